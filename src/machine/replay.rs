//! The machine that takes its frames from a log. A capture's log is whole from the start, and a
//! live run's grows as the window draws; the machine cannot tell.

use std::fmt::Debug;
use std::sync::Arc;

use super::{Machine, NextFrame, Report, Work};
use crate::sim::{FrameRecord, Settings};
use crate::units::Nanos;

/// Frames that are only ever appended. A machine's clones all read the same log.
pub(super) trait FrameLog: Debug + Send + Sync {
    /// The frame of that number, from 1, given when the one before it started.
    fn entry(&self, frame: u64, previous_start: Nanos) -> Entry;

    /// Hears how many jobs a frame ran, which only a log that is being made has a use for.
    fn note_jobs(&self, _frame: u64, _jobs: u32) {}
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Entry {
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

    fn next_entry(&self) -> Entry {
        self.log.entry(self.frame + 1, self.start)
    }
}

impl Machine for Replay {
    fn next_frame(&self, _: Nanos) -> NextFrame {
        match self.next_entry() {
            Entry::Frame { start, .. } => NextFrame::At(start),
            Entry::NotYet => NextFrame::NotYet,
            Entry::Over => NextFrame::Over,
        }
    }

    fn begin_frame(&mut self) -> Work {
        let Entry::Frame { start, work, .. } = self.next_entry() else {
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

    fn submit(&mut self, record: &FrameRecord, _: &Settings) {
        self.log.note_jobs(self.frame, record.jobs);
    }

    fn report(&self) -> Option<Report> {
        match self.log.entry(self.frame, self.previous_start) {
            Entry::Frame { end, .. } => end.map(Report::shown_at_end),
            Entry::NotYet | Entry::Over => None,
        }
    }
}
