//! A capture as the log that a replay reads.
//!
//! Frame `n` has the `n`-th frame time as its delta, so it lasts for the one after that. It is
//! therefore the next row that tells when it was shown, and the first row tells of frame 0.

use std::ops::Range;
use std::sync::Arc;

use super::Work;
use super::replay::{LogEntry, ReplayLog};
use crate::capture::{Capture, Detail, Feed, Stream};
use crate::sim::{Journey, LoggedTicks, TickDebt};
use crate::statistics::FrameTimes;
use crate::units::Nanos;

/// The rows of a stream that a run is on, by their numbers in the whole stream.
struct LogRows<'a> {
    stream: &'a Stream,
    numbers: Range<u64>,
    may_grow: bool,
}

impl LogRows<'_> {
    /// Finds the run's row of that number, from 1, if it has come and is still held.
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

    fn journey(&self, frame: u64, start: Nanos) -> Option<Journey> {
        let frames = &self.stream.frames;
        let of_row = |index: usize| frames.journey_from(index, start);
        frames.has(Detail::Latency).then(|| self.index(frame + 1).map(of_row).unwrap_or_default())
    }
}

/// The frames of a part of a capture. If its file is being followed, they go on as rows are added.
#[derive(Debug)]
pub enum CaptureLog {
    Whole(Capture),
    Growing { feed: Feed, stream: usize, first_row: u64 },
}

impl CaptureLog {
    pub fn of(capture: &Capture) -> Self {
        let first_row = capture.frames().forgotten();
        match capture.feed() {
            Some(feed) => Self::Growing { feed: feed.clone(), stream: capture.chosen(), first_row },
            None => Self::Whole(capture.clone()),
        }
    }

    fn with_rows<T>(&self, read: impl FnOnce(LogRows) -> T) -> T {
        match self {
            Self::Whole(capture) => {
                let forgotten = capture.frames().forgotten();
                let part = capture.indices();
                let numbers = forgotten + part.start as u64..forgotten + part.end as u64;
                read(LogRows { stream: capture.stream(), numbers, may_grow: false })
            }
            Self::Growing { feed, stream, first_row } => {
                feed.with_stream(*stream, |stream, may_grow| {
                    read(LogRows { stream, numbers: *first_row..stream.frames.count(), may_grow })
                })
            }
        }
    }
}

impl ReplayLog for CaptureLog {
    fn entry(&self, frame: u64, previous_start: Nanos) -> LogEntry {
        self.with_rows(|rows| rows.entry(frame, previous_start))
    }

    fn journey(&self, frame: u64, start: Nanos) -> Option<Journey> {
        self.with_rows(|rows| rows.journey(frame, start))
    }

    fn known_frame_times(&self) -> Option<FrameTimes> {
        if let Self::Whole(capture) = self { Some(capture.figures().times) } else { None }
    }

    fn made_up_later(&self, period: Option<Nanos>) -> Arc<[Nanos]> {
        let Self::Whole(capture) = self else { return Arc::default() };
        let rows = capture.stream().own_rows(capture.indices());
        let rows = rows.map(|(delta, row)| (delta, row.with_period(period)));
        TickDebt::made_up_later(TickDebt::owed_after_each(rows)).into()
    }

    fn is_last(&self, frame: u64) -> bool {
        self.with_rows(|rows| rows.index(frame + 1).is_none())
    }

    fn own_ticks(&self, frame: u64) -> Option<LoggedTicks> {
        self.with_rows(|rows| rows.stream.own_ticks(rows.index(frame)?))
    }
}
