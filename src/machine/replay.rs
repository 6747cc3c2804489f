//! The machine that takes its frames from a log. A capture's log is whole from the start, a
//! followed file's grows as it is written, and a live run's as the window draws; the machine cannot tell.

use std::fmt::Debug;
use std::sync::Arc;

use super::{Machine, NextFrame, Showing, Work};
use crate::sim::{Ending, Lane, LoggedTicks, Settings, Sight, Sighting};
use crate::units::Nanos;

/// Frames that are only ever appended. A machine's clones all read the same log.
pub(super) trait ReplayLog: Debug + Send + Sync {
    /// The frame of that number, from 1, given when the one before it started.
    fn entry(&self, frame: u64, previous_start: Nanos) -> LogEntry;

    /// What became of a frame that has ended, which may be frame 0.
    fn fate(&self, _frame: u64) -> Fate {
        Fate::NotLogged
    }

    /// What the game's own loop did in that frame.
    fn own_ticks(&self, _frame: u64) -> Option<LoggedTicks> {
        None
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

#[derive(Debug, Clone, Copy)]
pub(super) enum Fate {
    /// The log holds only when frames started, so each counts as shown when it ended.
    NotLogged,
    /// Its latency runs from `lead` after its start.
    Shown {
        lead: Nanos,
        latency: Nanos,
    },
    NeverShown,
    /// The log has shown times, but not for this frame.
    Untimed,
    /// Its end is only assumed.
    Last {
        knows_showings: bool,
    },
}

#[derive(Debug, Clone)]
pub(super) struct Replay {
    log: Arc<dyn ReplayLog>,
    /// The number of the frame that has begun, or else of the last one.
    frame: u64,
    start: Nanos,
    previous_start: Nanos,
    /// The turn on the screen of the last frame that was reported.
    last_turn: Nanos,
}

impl Replay {
    pub fn new(log: Arc<dyn ReplayLog>) -> Self {
        Self { log, frame: 0, start: 0, previous_start: 0, last_turn: 0 }
    }

    fn next_entry(&self) -> LogEntry {
        self.log.entry(self.frame + 1, self.start)
    }

    /// A frame with no shown time has its turn when it ends, so that turns keep their order.
    fn sighting(&mut self, fate: Fate, end: Nanos) -> Sighting {
        let (turn, sight) = match fate {
            Fate::Shown { lead, latency } => {
                (self.start + lead + latency, Sight::Shown { latency })
            }
            Fate::NeverShown => (end, Sight::NeverShown),
            Fate::NotLogged | Fate::Untimed | Fate::Last { .. } => (end, Sight::Unknown),
        };
        self.last_turn = self.last_turn.max(turn).max(self.start);
        Sighting { turn: self.last_turn, sight }
    }
}

impl Machine for Replay {
    fn lead_in(&mut self) -> Option<Sighting> {
        let fate = self.log.fate(0);
        matches!(fate, Fate::Shown { .. } | Fate::NeverShown).then(|| self.sighting(fate, 0))
    }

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

    fn own_ticks(&self) -> Option<LoggedTicks> {
        self.log.own_ticks(self.frame)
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

    fn report(&mut self) -> Option<Showing> {
        let fate = self.log.fate(self.frame);
        let ending = match fate {
            Fate::NotLogged => return Some(Showing::InItsTurn),
            Fate::Last { knows_showings: false } => return Some(Showing::Assumed),
            Fate::Last { knows_showings: true } => Ending::Assumed,
            Fate::Shown { .. } | Fate::NeverShown | Fate::Untimed => Ending::Usual,
        };
        let end = self.frame_end()?;
        Some(Showing::Logged(self.sighting(fate, end), ending))
    }
}
