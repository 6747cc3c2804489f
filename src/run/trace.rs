//! A lane's recent frames, and a pyramid of their maxima for the graphs.

use std::collections::VecDeque;
use std::ops::{Index, Range};

use crate::sim::FrameRecord;
use crate::statistics::{Maxima, Pyramid, Ring};
use crate::units::{Nanos, millis};

/// Each bucket merges this many of the level below.
const FAN: u64 = 4;
const LEVELS: usize = 10;
/// More than a wide screen has columns, so that coarse levels reach further back than the records.
const FEWEST_BUCKETS: usize = 4_096;
/// Entries kept beyond a ring's share, so that a bucket can be rebuilt after the run is cut back.
const SLACK: usize = 2 * FAN as usize;

/// What the graphs draw. Times are in milliseconds, and stacked series include those below them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Series {
    Length,
    Injected,
    Busy,
    Refresh,
    Ran,
    RanAndBacklog,
    Due,
    Cap,
    LostTicks,
    ClampedTicks,
    Deferred,
    Work,
    Allowance,
    ErrorAhead,
    ErrorBehind,
    Age,
    Latency,
    LeadAhead,
    LeadBehind,
    NeededLead,
    Missed,
    Starved,
    WindowHeld,
}

const SERIES: usize = Series::WindowHeld as usize + 1;

/// The greatest value of each series over some frames.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bucket {
    pub start: Nanos,
    pub end: Nanos,
    maxima: [f32; SERIES],
}

impl Index<Series> for Bucket {
    type Output = f32;

    fn index(&self, series: Series) -> &f32 {
        &self.maxima[series as usize]
    }
}

impl Bucket {
    pub fn of(record: &FrameRecord) -> Self {
        Self::up_to(record, record.end)
    }

    /// For a frame whose work is done, and whose end has not been logged. It is as wide as its delta.
    pub fn of_unknown_length(record: &FrameRecord) -> Self {
        Self::lasting(record, record.start + record.delta(), 0)
    }

    /// For a frame that is still under way at `end`.
    pub fn up_to(record: &FrameRecord, end: Nanos) -> Self {
        let length = if record.end_is_assumed { 0 } else { end - record.start };
        Self::lasting(record, end, length)
    }

    fn lasting(record: &FrameRecord, end: Nanos, length: Nanos) -> Self {
        let ms = |time: Nanos| millis(time) as f32;
        let ticks = |time: Nanos| time as f32 / record.period as f32;
        let network = record.network.unwrap_or_default();
        let maxima = [
            ms(length),
            ms(record.spent.injected().min(length)),
            ms(record.spent.total().min(length)),
            if record.has_display() { 1000.0 / record.refresh_hz } else { 0.0 },
            record.ticks as f32,
            (record.ticks + record.backlog) as f32,
            record.due() as f32,
            record.cap.unwrap_or(0) as f32,
            ticks(record.books.lost()),
            ticks(record.books.clamped),
            record.deferred as f32,
            ms(record.spent.jobs),
            ms(record.allowance),
            ms(record.animation_error.max(0)),
            ms(-record.animation_error.min(0)),
            ms(record.age_reached(end)),
            ms(record.latency().unwrap_or(0)),
            ticks(network.lead.max(0)),
            ticks(-network.lead.min(0)),
            ticks(network.needed_lead),
            network.missed as f32,
            u8::from(network.is_starved).into(),
            u8::from(record.was_held).into(),
        ];
        Self { start: record.start, end, maxima }
    }

    /// A bucket that has one series alone, as a capture's chart needs.
    pub fn with(series: Series, value: f32) -> Self {
        let mut bucket = Self::default();
        bucket.maxima[series as usize] = value;
        bucket
    }

    /// A series that rises with time, as it stood so long before the bucket's end.
    pub fn earlier(mut self, series: Series, by: Nanos) -> Self {
        self.maxima[series as usize] -= millis(by) as f32;
        self
    }
}

impl Maxima for Bucket {
    fn merge(&mut self, later: &Self) {
        self.end = later.end;
        for (own, other) in self.maxima.iter_mut().zip(later.maxima) {
            *own = if other > *own { other } else { *own };
        }
    }
}

#[derive(Clone, derive_more::Debug)]
#[debug("Trace({} frames, the last {:?})", self.frames(), self.records().back())]
pub struct Trace {
    lead_in: Option<FrameRecord>,
    records: Ring<FrameRecord>,
    pyramid: Pyramid<Bucket, FAN>,
}

impl Trace {
    /// It holds the last `frames` frames in full.
    pub fn new(frames: usize) -> Self {
        let buckets = |level: usize| {
            (frames / FAN.pow(level as u32 + 1) as usize).max(FEWEST_BUCKETS) + SLACK
        };
        Self {
            lead_in: None,
            records: Ring::with_capacity(frames + SLACK),
            pyramid: Pyramid {
                levels: (0..LEVELS).map(buckets).map(Ring::with_capacity).collect(),
            },
        }
    }

    pub(super) fn claim_memory(&mut self) {
        self.records.claim_memory();
        self.pyramid.levels.iter_mut().for_each(Ring::claim_memory);
    }

    /// Gives back the room that it has not used.
    pub(super) fn release_memory(&mut self) {
        self.records.release_memory();
        self.pyramid.levels.iter_mut().for_each(Ring::release_memory);
    }

    pub fn push(&mut self, record: &FrameRecord) {
        if record.frame == 1 {
            self.lead_in = Some(record.lead_in());
        }
        self.records.push(*record);
        self.pyramid.grow(self.records.end(), |index| self.records.get(index).map(Bucket::of));
    }

    /// Forgets the frames that start at or after `time`.
    pub fn forget_from(&mut self, time: Nanos) {
        let held = self.records().partition_point(|record| record.start < time);
        let frames = self.records.forgotten() + held as u64;
        self.records.truncate(frames);
        self.pyramid.truncate(frames);
        if frames == 0 {
            self.lead_in = None;
        }
    }

    /// Frame 0, once frame 1 has told how long it was. No record of the run has that length.
    pub fn lead_in(&self) -> Option<&FrameRecord> {
        self.lead_in.as_ref()
    }

    pub fn get(&self, frame: u64) -> Option<&FrameRecord> {
        self.records.get(frame.checked_sub(1)?)
    }

    pub fn records(&self) -> &VecDeque<FrameRecord> {
        self.records.entries()
    }

    /// How many of the run's first frames are no longer held in full.
    pub fn forgotten(&self) -> u64 {
        self.records.forgotten()
    }

    /// How many frames it has been given.
    pub fn frames(&self) -> u64 {
        self.records.end()
    }

    /// The last frame that is too old to go back to, once there is one.
    pub fn last_expired(&self) -> Option<&FrameRecord> {
        let last = self.records().get(SLACK - 1).or(self.records().back());
        if self.records.forgotten() == 0 { None } else { last }
    }

    /// The frame that is under way at that time, or the first one after it.
    pub fn at(&self, time: Nanos) -> Option<&FrameRecord> {
        self.records().get(self.records().partition_point(|record| record.end <= time))
    }

    pub fn records_in(&self, span: Range<Nanos>) -> impl Iterator<Item = &FrameRecord> + Clone {
        let first = self.records().partition_point(|record| record.end <= span.start);
        self.records().range(first..).take_while(move |record| record.start < span.end)
    }

    /// Visits, in order, buckets that cover the span. Each is no longer than `resolution`, unless
    /// it is one frame or its frames are forgotten, so the work follows the screen's width.
    pub fn visit(&self, span: &Range<Nanos>, resolution: Nanos, visit: &mut impl FnMut(&Bucket)) {
        let mut first = self.pyramid.levels[LEVELS - 1].forgotten();
        for level in (0..=LEVELS).rev() {
            let end =
                if level == 0 { self.records.end() } else { self.pyramid.levels[level - 1].end() };
            for index in first..end {
                self.descend(level, index, span, resolution, visit);
            }
            first = end * FAN;
        }
    }

    pub fn bytes(&self) -> usize {
        self.records.bytes() + self.pyramid.bytes()
    }

    fn descend(
        &self,
        level: usize,
        index: u64,
        span: &Range<Nanos>,
        resolution: Nanos,
        visit: &mut impl FnMut(&Bucket),
    ) {
        let is_in_view = |start: Nanos, end: Nanos| end > span.start && start < span.end;
        let Some(below) = level.checked_sub(1) else {
            if let Some(record) =
                self.records.get(index).filter(|own| is_in_view(own.start, own.end))
            {
                visit(&Bucket::of(record));
            }
            return;
        };
        let bucket = self.pyramid.levels[below].get(index);
        let Some(bucket) = bucket.filter(|own| is_in_view(own.start, own.end)) else { return };
        let children = below.checked_sub(1).map(|level| &self.pyramid.levels[level]);
        let forgotten = children.map_or(self.records.forgotten(), Ring::forgotten);
        if bucket.end - bucket.start <= resolution || (index + 1) * FAN <= forgotten {
            return visit(bucket);
        }
        if index * FAN < forgotten {
            // Its first children are forgotten: it stands in for them, and the rest speak for themselves.
            let first_held =
                self.pyramid.get(below, forgotten, |index| self.records.get(index).map(Bucket::of));
            let end = first_held.map_or(bucket.end, |held| held.start);
            if end > span.start {
                visit(&Bucket { end, ..*bucket });
            }
        }
        for child in index * FAN..(index + 1) * FAN {
            self.descend(below, child, span, resolution, visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames of 10 ns, of which frame `spike` runs 99 ticks and the others one.
    fn extend(trace: &mut Trace, frames: u64, spike: u64) {
        for frame in trace.frames() + 1..=frames {
            let start = 10 * frame as Nanos;
            let ticks = if frame == spike { 99 } else { 1 };
            let record = FrameRecord { frame, start, ticks, period: 1, ..FrameRecord::default() };
            let record = FrameRecord { end: start + 10, ..record };
            trace.push(&record);
        }
    }

    /// Each bucket's start, end and most ticks.
    fn buckets(trace: &Trace, resolution: Nanos) -> Vec<(Nanos, Nanos, u32)> {
        let mut found = Vec::new();
        trace.visit(&(0..Nanos::MAX), resolution, &mut |bucket| {
            found.push((bucket.start, bucket.end, bucket[Series::Ran] as u32));
        });
        found
    }

    #[test]
    fn four_frames_merge_into_a_bucket_that_keeps_their_maximum() {
        let mut trace = Trace::new(100);
        extend(&mut trace, 9, 6);
        assert_eq!(buckets(&trace, 40), [(10, 50, 1), (50, 90, 99), (90, 100, 1)]);
        assert_eq!(buckets(&trace, 39).len(), 9);
    }

    #[test]
    fn a_spike_that_is_cut_off_leaves_its_bucket() {
        let mut trace = Trace::new(100);
        extend(&mut trace, 16, 7);
        trace.forget_from(70);
        assert_eq!(trace.frames(), 6);
        extend(&mut trace, 16, 0);
        assert_eq!(buckets(&trace, 160), [(10, 170, 1)]);
    }

    #[test]
    fn buckets_cover_forgotten_frames_with_no_gap() {
        let mut trace = Trace::new(10);
        extend(&mut trace, 41, 2);
        let found = buckets(&trace, 1);
        assert_eq!((found[0], found[found.len() - 1]), ((10, 50, 99), (410, 420, 1)));
        assert!(found.windows(2).all(|pair| pair[0].1 == pair[1].0));
    }
}
