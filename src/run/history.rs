//! What a track keeps of its past: the frames for the graphs, and checkpoints to rewind from.

use super::checkpoints::Checkpoints;
use super::{Journal, Runner, Trace};
use crate::units::Nanos;

#[derive(Debug)]
pub(super) struct History {
    pub trace: Trace,
    pub checkpoints: Checkpoints,
    journal: Journal,
}

impl History {
    /// The last `frames` frames can be rewound to.
    pub fn new(start: Runner, frames: usize, journal: Journal) -> Self {
        Self { trace: Trace::new(frames), checkpoints: Checkpoints::new(start), journal }
    }

    /// Adds the frame that the runner's machine has just reported.
    pub fn add_frame(&mut self, runner: &Runner) {
        let record = runner.last_reported();
        // After an edit the runner may start again from a checkpoint, and pass frames that still
        // stand. A picture in a mailbox does not stand if the edit changed whether it is replaced.
        if self.trace.get(record.frame).is_some_and(|old| old.shown != record.shown) {
            self.trace.forget_from(record.start);
        }
        if record.frame > self.trace.frames() {
            self.trace.push(record);
            self.journal.note_frame(runner.lane().index(), record);
        }
    }

    /// The runner must be between two frames.
    pub fn offer_checkpoint(&mut self, runner: &Runner) {
        let expired = self.trace.last_expired().map_or(0, |record| record.frame);
        self.checkpoints.offer(runner, expired);
    }

    /// The earliest time that can be rewound to.
    pub fn start(&self) -> Nanos {
        let expired = self.trace.last_expired().map_or(0, |record| record.end);
        expired.max(self.checkpoints.oldest().settles_at())
    }
}
