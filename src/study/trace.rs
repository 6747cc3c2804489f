//! A lane's recent frames, and a pyramid of their maxima for the graphs.

use std::collections::VecDeque;
use std::ops::{Index, Range};

use crate::sim::time::millis;
use crate::sim::{FrameRecord, Nanos};

/// Each bucket merges this many of the level below.
const FAN: u64 = 4;
const LEVELS: usize = 10;
/// More than a wide screen has columns, so that coarse levels reach further back than the records.
const FEWEST_BUCKETS: usize = 4_096;
/// Entries kept beyond a ring's share, so that a bucket can be rebuilt after the run is cut back.
pub(super) const SLACK: usize = 2 * FAN as usize;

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
    Lag,
    Hitch,
    Changed,
}

const SERIES: usize = Series::Changed as usize + 1;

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
        let ms = |time: Nanos| millis(time) as f32;
        let ticks = |time: Nanos| time as f32 / record.period as f32;
        let (length, error, lag) = (record.length(), record.animation_error(), record.lag());
        let maxima = [
            ms(length),
            ms(record.spent.injected().min(length)),
            ms(record.spent.total().min(length)),
            1000.0 / record.refresh_hz,
            record.ticks as f32,
            (record.ticks + record.backlog) as f32,
            record.due() as f32,
            record.cap.unwrap_or(0) as f32,
            ticks(record.books.lost()),
            ticks(record.books.clamped),
            record.deferred as f32,
            ms(record.spent.jobs),
            ms(record.allowance),
            ms(error.max(0)),
            ms(-error.min(0)),
            ms(lag.max(0)),
            ms(record.spent.hitch),
            u8::from(record.changed).into(),
        ];
        Self { start: record.start, end: record.shown, maxima }
    }

    pub fn merge(&mut self, later: &Self) {
        self.end = later.end;
        for (own, other) in self.maxima.iter_mut().zip(later.maxima) {
            *own = if other > *own { other } else { *own };
        }
    }
}

/// The latest entries of a list that only grows at its end.
#[derive(Debug, Clone)]
struct Ring<T> {
    entries: VecDeque<T>,
    forgotten: u64,
    capacity: usize,
}

impl<T: Copy + Default> Ring<T> {
    fn claim_memory(&mut self) {
        let held = self.entries.len();
        self.entries.resize(self.capacity, T::default());
        std::hint::black_box(&mut self.entries).truncate(held);
    }

    fn new(capacity: usize) -> Self {
        // Reserved at once: growing would copy it all in the middle of a live frame.
        Self { entries: VecDeque::with_capacity(capacity), forgotten: 0, capacity }
    }

    fn end(&self) -> u64 {
        self.forgotten + self.entries.len() as u64
    }

    fn get(&self, index: u64) -> Option<&T> {
        self.entries.get(index.checked_sub(self.forgotten)? as usize)
    }

    fn push(&mut self, entry: T) {
        if self.entries.len() == self.capacity {
            self.entries.pop_front();
            self.forgotten += 1;
        }
        self.entries.push_back(entry);
    }

    fn truncate(&mut self, end: u64) {
        self.forgotten = self.forgotten.min(end);
        self.entries.truncate((end - self.forgotten) as usize);
    }
}

#[derive(Debug, Clone)]
pub struct Trace {
    records: Ring<FrameRecord>,
    /// Entry `k` is level `k + 1`, whose buckets hold `FAN^(k + 1)` frames. Only whole ones are kept.
    levels: [Ring<Bucket>; LEVELS],
}

impl Trace {
    /// It holds the last `frames` frames in full.
    pub fn new(frames: usize) -> Self {
        let buckets = |level: usize| {
            (frames / FAN.pow(level as u32 + 1) as usize).max(FEWEST_BUCKETS) + SLACK
        };
        Self {
            records: Ring::new(frames + SLACK),
            levels: std::array::from_fn(|level| Ring::new(buckets(level))),
        }
    }

    /// Makes the system hand over its pages now, rather than one by one in the middle of live frames.
    pub(super) fn claim_memory(&mut self) {
        self.records.claim_memory();
        self.levels.iter_mut().for_each(Ring::claim_memory);
    }

    pub fn push(&mut self, record: &FrameRecord) {
        self.records.push(*record);
        let mut count = self.records.end();
        for level in 0..LEVELS {
            if !count.is_multiple_of(FAN) {
                break;
            }
            let mut children = (count - FAN..count).filter_map(|index| self.bucket(level, index));
            let Some(mut merged) = children.next() else { break };
            children.for_each(|child| merged.merge(&child));
            self.levels[level].push(merged);
            count /= FAN;
        }
    }

    /// Forgets everything after that frame.
    pub fn truncate(&mut self, frames: u64) {
        self.records.truncate(frames);
        for (level, ring) in (1..).zip(&mut self.levels) {
            ring.truncate(frames / FAN.pow(level));
        }
    }

    pub fn get(&self, frame: u64) -> Option<&FrameRecord> {
        self.records.get(frame.checked_sub(1)?)
    }

    pub fn records(&self) -> &VecDeque<FrameRecord> {
        &self.records.entries
    }

    /// How many of the run's first frames are no longer held in full.
    pub fn forgotten(&self) -> u64 {
        self.records.forgotten
    }

    /// The frame that is under way at that time, or the first one after it.
    pub fn at(&self, time: Nanos) -> Option<&FrameRecord> {
        self.records().get(self.records().partition_point(|record| record.shown <= time))
    }

    pub fn records_in(&self, span: Range<Nanos>) -> impl Iterator<Item = &FrameRecord> + Clone {
        let first = self.records().partition_point(|record| record.shown <= span.start);
        self.records().range(first..).take_while(move |record| record.start < span.end)
    }

    /// Visits, in order, buckets that cover the span. Each is no longer than `resolution`, unless
    /// it is one frame or its frames are forgotten, so the work follows the screen's width.
    pub fn visit(&self, span: &Range<Nanos>, resolution: Nanos, visit: &mut impl FnMut(&Bucket)) {
        let mut first = self.levels[LEVELS - 1].forgotten;
        for level in (0..=LEVELS).rev() {
            let end = if level == 0 { self.records.end() } else { self.levels[level - 1].end() };
            (first..end).for_each(|index| self.descend(level, index, span, resolution, visit));
            first = end * FAN;
        }
    }

    pub fn bytes(&self) -> usize {
        let buckets: usize = self.levels.iter().map(|level| level.entries.len()).sum();
        self.records().len() * size_of::<FrameRecord>() + buckets * size_of::<Bucket>()
    }

    fn descend(
        &self,
        level: usize,
        index: u64,
        span: &Range<Nanos>,
        resolution: Nanos,
        visit: &mut impl FnMut(&Bucket),
    ) {
        let Some(below) = level.checked_sub(1) else {
            let record = self
                .records
                .get(index)
                .filter(|record| record.shown > span.start && record.start < span.end);
            return record.into_iter().for_each(|record| visit(&Bucket::of(record)));
        };
        let Some(bucket) =
            self.levels[below].get(index).filter(|b| b.end > span.start && b.start < span.end)
        else {
            return;
        };
        let forgotten =
            if below == 0 { self.records.forgotten } else { self.levels[below - 1].forgotten };
        if bucket.end - bucket.start <= resolution || (index + 1) * FAN <= forgotten {
            return visit(bucket);
        }
        if index * FAN < forgotten {
            // Its first children are forgotten: it stands in for them, and the rest speak for themselves.
            let end = self.bucket(below, forgotten).map_or(bucket.end, |held| held.start);
            if end > span.start {
                visit(&Bucket { end, ..*bucket });
            }
        }
        (index * FAN..(index + 1) * FAN)
            .for_each(|child| self.descend(below, child, span, resolution, visit));
    }

    fn bucket(&self, level: usize, index: u64) -> Option<Bucket> {
        match level {
            0 => self.records.get(index).map(Bucket::of),
            _ => self.levels[level - 1].get(index).copied(),
        }
    }
}
