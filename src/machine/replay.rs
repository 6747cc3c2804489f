//! The machine that takes its frames from a log. A capture's log is whole from the start, and a
//! live run's grows as the window draws; the machine cannot tell.

use std::fmt::Debug;
use std::sync::Arc;

use super::{Machine, NextFrame, Showing, Work};
use crate::sim::{Lane, Settings};
use crate::units::Nanos;

/// Frames that are only ever appended. A machine's clones all read the same log.
pub(super) trait FrameLog: Debug + Send + Sync {
    /// The frame of that number, from 1, given when the one before it started.
    fn entry(&self, frame: u64, previous_start: Nanos) -> LogEntry;

    /// Whether the end that it gives for that frame is only assumed.
    fn assumes_end_of(&self, _frame: u64) -> bool {
        false
    }

    /// Hears how many jobs a frame ran, which only a log that is being made has a use for.
    fn note_jobs(&self, _frame: u64, _jobs: u32) {}
}

#[derive(Debug, Clone, Copy)]
pub(super) enum LogEntry {
    Frame { start: Nanos, end: Option<Nanos>, work: Work },
    NotYet,
    Over,
}

#[derive(Debug, Clone)]
pub(super) struct Replay {
    log: Arc<dyn FrameLog>,
    /// The number of the frame that has begun, or else of the last one.
    frame: u64,
    start: Nanos,
    previous_start: Nanos,
}

impl Replay {
    pub fn new(log: Arc<dyn FrameLog>) -> Self {
        Self { log, frame: 0, start: 0, previous_start: 0 }
    }

    fn next_entry(&self) -> LogEntry {
        self.log.entry(self.frame + 1, self.start)
    }
}

impl Machine for Replay {
    fn next_frame(&self, _: Nanos) -> NextFrame {
        match self.next_entry() {
            LogEntry::Frame { start, .. } => NextFrame::At(start),
            LogEntry::NotYet => NextFrame::NotYet,
            LogEntry::Over => NextFrame::Over,
        }
    }

    fn begin_frame(&mut self) -> Work {
        let LogEntry::Frame { start, work, .. } = self.next_entry() else {
            unreachable!("a frame begins only once the log has it");
        };
        self.frame += 1;
        self.previous_start = self.start;
        self.start = start;
        work
    }

    fn read_clock(&mut self, _: Nanos, _: &Settings) -> Nanos {
        self.start
    }

    fn submit(&mut self, lane: &mut Lane) {
        self.log.note_jobs(self.frame, lane.record().jobs);
    }

    fn frame_end(&self) -> Option<Nanos> {
        match self.log.entry(self.frame, self.previous_start) {
            LogEntry::Frame { end, .. } => end,
            LogEntry::NotYet | LogEntry::Over => None,
        }
    }

    /// A log holds only when frames started, so each counts as shown when it ended.
    fn report(&mut self) -> Option<Showing> {
        let is_assumed = self.log.assumes_end_of(self.frame);
        Some(if is_assumed { Showing::Assumed } else { Showing::InItsTurn })
    }
}
