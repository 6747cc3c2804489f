//! Long work that can be put down and taken up again, where there is no other thread to give it to.
//! It is `async` for that alone: it waits for nothing, and gives way after each slice.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::document::Scenario;
use crate::machine::Host;
use crate::run::Runner;
use crate::sim::FrameRecord;

/// Frames, ticks and jobs. With no world, they take well under a millisecond.
const STEPS_IN_A_SLICE: u32 = 1 << 11;

pub struct Sliced<'a>(Pin<Box<dyn Future<Output = ()> + 'a>>);

impl<'a> Sliced<'a> {
    pub fn new(work: impl Future<Output = ()> + 'a) -> Self {
        Self(Box::pin(work))
    }

    /// Does one slice, and more until `stop` says so. Returns whether the work is done, after
    /// which it must not be called again.
    pub fn work(&mut self, stop: impl Fn() -> bool) -> bool {
        while self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
            if stop() {
                return false;
            }
        }
        true
    }
}

pub async fn give_way() {
    let mut has_given_way = false;
    poll_fn(|_| {
        let state = if has_given_way { Poll::Ready(()) } else { Poll::Pending };
        has_given_way = true;
        state
    })
    .await;
}

/// Takes an offline run one slice further. Returns whether there is more of it.
pub fn run_a_slice(
    runner: &mut Runner,
    scenario: &Scenario,
    mut on_frame: impl FnMut(&FrameRecord),
) -> bool {
    let mut host = Host::frozen();
    let mut steps = 0;
    while steps < STEPS_IN_A_SLICE {
        let is_used_up = |_: &FrameRecord| {
            steps += 1;
            steps >= STEPS_IN_A_SLICE
        };
        match runner.frame(scenario, &mut host, is_used_up) {
            Some(frame) => on_frame(frame),
            None => return steps >= STEPS_IN_A_SLICE,
        }
        steps += 1;
    }
    true
}
