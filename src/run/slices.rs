//! The one way to cut long work into slices, so that a frame can do a little of it. The work is
//! written as `async` code for that alone: it waits for nothing, and gives way after each slice.

use std::future::poll_fn;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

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

    /// Does one slice, and more until `should_stop` says so. Once it has returned the result, it
    /// must not be called again.
    pub fn work(&mut self, should_stop: impl Fn() -> bool) -> Option<T> {
        loop {
            match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(result) => return Some(result),
                Poll::Pending if should_stop() => return None,
                Poll::Pending => {}
            }
        }
    }
}

/// Does all of the work at once, where no frame is waiting.
pub fn without_pause<T>(work: impl Future<Output = T>) -> T {
    Sliced::new(work).work(|| false).expect("nothing stops the work")
}

/// Ends a slice.
pub async fn give_way() {
    let mut has_given_way = false;
    poll_fn(|_| {
        let state = if has_given_way { Poll::Ready(()) } else { Poll::Pending };
        has_given_way = true;
        state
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
