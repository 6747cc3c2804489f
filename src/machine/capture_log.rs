//! A capture as the log that a replay reads.
//!
//! Frame `n` has the `n`-th frame time as its delta, so it lasts for the one after that. It is
//! therefore the next row that tells when it was shown, and the first row tells of frame 0.

use std::ops::Range;

use super::Work;
use super::replay::{Fate, LogEntry, ReplayLog};
use crate::capture::{Capture, Detail, Feed, Outcome, Stream};
use crate::sim::LoggedTicks;
use crate::units::Nanos;

/// The rows of a stream that a run is on, by their numbers in the whole stream.
struct Rows<'a> {
    stream: &'a Stream,
    numbers: Range<u64>,
    may_grow: bool,
}

impl Rows<'_> {
    /// Of the run's row `n`, from 1, if that has come and is still held.
    fn index(&self, row: u64) -> Option<usize> {
        let number =
            Some(self.numbers.start + row - 1).filter(|number| self.numbers.contains(number))?;
        Some(number.checked_sub(self.stream.frames.forgotten())? as usize)
    }

    fn delta(&self, row: u64) -> Option<Nanos> {
        self.index(row).map(|index| self.stream.frames.deltas()[index])
    }

    fn entry(&self, frame: u64, previous_start: Nanos) -> LogEntry {
        let Some(delta) = self.delta(frame) else {
            return if self.may_grow { LogEntry::NotYet } else { LogEntry::Over };
        };
        let start = previous_start + delta;
        // Nothing says how long the last frame was, so it repeats its delta.
        let length = self.delta(frame + 1).or((!self.may_grow).then_some(delta));
        LogEntry::Frame { start, end: length.map(|length| start + length), work: Work::Given }
    }

    fn fate(&self, frame: u64) -> Fate {
        let frames = &self.stream.frames;
        let knows_showings = frames.has(Detail::Latency);
        let Some(index) = self.index(frame + 1) else { return Fate::Last { knows_showings } };
        match (frames.outcome(index), frames.get(Detail::Latency, index)) {
            _ if !knows_showings => Fate::NotLogged,
            (Some(Outcome::NeverShown), _) => Fate::NeverShown,
            (_, Some(latency)) => {
                Fate::Shown { lead: frames.get(Detail::Lead, index).unwrap_or(0), latency }
            }
            (_, None) => Fate::Untimed,
        }
    }

    fn own_ticks(&self, frame: u64) -> Option<LoggedTicks> {
        self.stream.own_ticks(self.index(frame)?)
    }
}

/// A part of a capture that is there from the start.
#[derive(Debug)]
pub struct WholeLog(pub Capture);

impl WholeLog {
    fn rows(&self) -> Rows<'_> {
        let forgotten = self.0.frames().forgotten();
        let part = self.0.indices();
        let numbers = forgotten + part.start as u64..forgotten + part.end as u64;
        Rows { stream: self.0.stream(), numbers, may_grow: false }
    }
}

impl ReplayLog for WholeLog {
    fn entry(&self, frame: u64, previous_start: Nanos) -> LogEntry {
        self.rows().entry(frame, previous_start)
    }

    fn fate(&self, frame: u64) -> Fate {
        self.rows().fate(frame)
    }

    fn own_ticks(&self, frame: u64) -> Option<LoggedTicks> {
        self.rows().own_ticks(frame)
    }
}

/// A stream of a feed, from the frame of one number on.
#[derive(Debug)]
pub struct GrowingLog {
    pub feed: Feed,
    pub stream: usize,
    pub first: u64,
}

impl GrowingLog {
    fn with_rows<T>(&self, read: impl FnOnce(Rows) -> T) -> T {
        self.feed.with_stream(self.stream, |stream, may_grow| {
            read(Rows { stream, numbers: self.first..stream.frames.count(), may_grow })
        })
    }
}

impl ReplayLog for GrowingLog {
    fn entry(&self, frame: u64, previous_start: Nanos) -> LogEntry {
        self.with_rows(|rows| rows.entry(frame, previous_start))
    }

    fn fate(&self, frame: u64) -> Fate {
        self.with_rows(|rows| rows.fate(frame))
    }

    fn own_ticks(&self, frame: u64) -> Option<LoggedTicks> {
        self.with_rows(|rows| rows.own_ticks(frame))
    }
}
