//! Carries key presses from frames to ticks, and counts what goes wrong on the way.

use crate::sim::Input;
use crate::sim::schedule::arrivals::{Arrivals, Bursts};
use crate::units::Nanos;

/// Nothing limits how many presses may wait, so only so many keep their exact times.
const MOST_TIMED_EXACTLY: usize = 1_024;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Presses {
    pub total: u64,
    /// Seen by no tick.
    pub lost: u64,
    /// Seen by more than one tick.
    pub doubled: u64,
}

/// The presses that a frame's ticks were the first to see.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SeenPresses {
    pub count: u64,
    /// When the first of them was made.
    pub first: Nanos,
    /// The sum of how much later than that the others were.
    later: Nanos,
}

impl SeenPresses {
    fn add(&mut self, made: Nanos) {
        if self.count == 0 {
            self.first = made;
        }
        self.count += 1;
        self.later = self.later.saturating_add(made - self.first);
    }

    pub fn sum_of_times(self) -> i128 {
        i128::from(self.count) * i128::from(self.first) + i128::from(self.later)
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct PressQueue {
    pub counts: Presses,
    waiting: Arrivals,
    /// By this frame's ticks, of a press that lasts for the frame.
    sightings: u64,
}

impl PressQueue {
    pub fn add(&mut self, presses: Bursts) {
        self.counts.total += presses.times;
        self.waiting.add_within(presses, MOST_TIMED_EXACTLY);
    }

    /// Whether this tick sees a press.
    pub fn read(&mut self, input: Input, seen: &mut SeenPresses) -> bool {
        if self.sightings > 0 {
            self.sightings += 1;
            return true;
        }
        let Some(press) = self.waiting.take() else { return false };
        seen.add(press.at);
        if input == Input::PerFrame {
            self.sightings = 1;
        }
        true
    }

    pub fn end_frame(&mut self, input: Input) {
        if input == Input::PerFrame {
            self.counts.lost += self.waiting.waiting();
            self.counts.doubled += u64::from(self.sightings > 1);
            self.waiting.clear();
            self.sightings = 0;
        }
    }

    pub fn bytes(&self) -> usize {
        self.waiting.bytes()
    }
}
