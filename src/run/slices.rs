//! The one way to cut long work into slices, so that a frame can do a little of it. The work is
//! written as `async` code. It gives way after each slice, and waits for nothing but a script's log.

use std::future::poll_fn;
use std::ops::ControlFlow;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use super::Runner;
use crate::document::Scenario;
use crate::sim::FrameRecord;

/// With no world, so many frames, ticks and jobs take well under a millisecond.
const STEPS_IN_A_SLICE: usize = 2_048;

/// Work that is under way, and that ends with a `T`.
#[derive(derive_more::Debug)]
#[debug("Sliced")]
pub struct Sliced<'a, T>(Pin<Box<dyn Future<Output = T> + 'a>>);

impl<'a, T> Sliced<'a, T> {
    pub fn new(work: impl Future<Output = T> + 'a) -> Self {
        Self(Box::pin(work))
    }

    /// Does one slice, and more until `should_stop` says so or the work has to wait. Once it has
    /// returned the result, it must not be called again.
    pub fn work(&mut self, should_stop: impl Fn() -> bool) -> Option<T> {
        let can_go_on = Arc::new(CanGoOn::default());
        let waker = Waker::from(can_go_on.clone());
        loop {
            if let Poll::Ready(result) = self.0.as_mut().poll(&mut Context::from_waker(&waker)) {
                return Some(result);
            }
            if !can_go_on.0.swap(false, Ordering::Relaxed) || should_stop() {
                return None;
            }
        }
    }
}

/// Work that gives way sets this at once. Work that waits sets it only when its wait is over.
#[derive(Default)]
struct CanGoOn(AtomicBool);

impl Wake for CanGoOn {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Does all of the work at once, where no frame is waiting.
pub fn without_pause<T>(work: impl Future<Output = T>) -> T {
    pollster::block_on(work)
}

/// Does the work as [`without_pause`] does, but leaves it after any slice if `is_cancelled` says so.
pub fn unless_cancelled(work: impl Future<Output = ()>, is_cancelled: impl Fn() -> bool) {
    let mut work = pin!(work);
    without_pause(poll_fn(|context| {
        if is_cancelled() { Poll::Ready(()) } else { work.as_mut().poll(context) }
    }));
}

/// Ends a slice.
pub async fn give_way() {
    let mut has_given_way = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_given_way, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// Runs offline to the first frame that `is_wanted` picks, and returns that frame. If it picks none,
/// the runner goes to the end of its run.
pub async fn run_until(
    runner: &mut Runner,
    scenario: &Scenario,
    mut is_wanted: impl FnMut(&FrameRecord) -> bool,
) -> Option<FrameRecord> {
    loop {
        if let ControlFlow::Break(found) = run_one_slice(runner, scenario, &mut is_wanted) {
            return found;
        }
        give_way().await;
    }
}

/// Does one slice of [`run_until`], and breaks with its result once there is one.
#[inline]
pub fn run_one_slice(
    runner: &mut Runner,
    scenario: &Scenario,
    mut is_wanted: impl FnMut(&FrameRecord) -> bool,
) -> ControlFlow<Option<FrameRecord>> {
    // A tick takes about as long as one step for each body.
    let bodies = runner.lane().world().map_or(0, |world| world.bodies().len());
    let most_steps = (STEPS_IN_A_SLICE / (bodies + 1)).max(1);
    let mut steps = 0;
    let mut is_used_up = |_: &FrameRecord| {
        steps += 1;
        steps > most_steps
    };
    while let Some(record) = runner.next_frame(scenario, &mut is_used_up) {
        if is_wanted(record) {
            return ControlFlow::Break(Some(*record));
        }
    }
    if steps > most_steps { ControlFlow::Continue(()) } else { ControlFlow::Break(None) }
}
