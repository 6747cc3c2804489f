//! One program's frame times, and what they come to.

use std::sync::Arc;

use crate::units::Nanos;
use crate::units::time::{millis, seconds};

const OVERVIEW_COLUMNS: usize = 1_024;
const WORST_LISTED: usize = 8;

#[derive(Debug)]
pub struct Stream {
    pub name: String,
    /// The column that was read, and its unit.
    pub column: String,
    /// Never empty.
    pub deltas: Vec<Nanos>,
    pub figures: Arc<FrameFigures>,
    /// The longest frame in each equal slice of its time.
    pub overview: Vec<Nanos>,
    /// Those that are about this stream alone.
    pub warnings: Vec<String>,
}

/// Of a stream, or of a part of one.
#[derive(Debug)]
pub struct FrameFigures {
    pub frames: usize,
    pub total: Nanos,
    pub low_1_fps: f64,
    /// The longest frames, longest first: when each ended in the stream's time, and its length.
    pub worst: Vec<(Nanos, Nanos)>,
}

impl Stream {
    pub fn new(
        name: String,
        column: String,
        mut deltas: Vec<Nanos>,
        warnings: Vec<String>,
    ) -> Self {
        deltas.shrink_to_fit();
        let figures = Arc::new(FrameFigures::of(&deltas, 0));
        let overview = overview(&deltas, figures.total);
        Self { name, column, deltas, figures, overview, warnings }
    }
}

impl FrameFigures {
    /// Of one frame or more, the first of which begins at `start`.
    pub(super) fn of(deltas: &[Nanos], start: Nanos) -> Self {
        let mut worst: Vec<(Nanos, Nanos)> = Vec::new();
        let mut end = start;
        for &delta in deltas {
            end += delta;
            if worst.get(WORST_LISTED - 1).is_none_or(|&(_, least)| delta > least) {
                worst.insert(worst.partition_point(|&(_, other)| other >= delta), (end, delta));
                worst.truncate(WORST_LISTED);
            }
        }
        let slowest = deltas.len().div_ceil(100);
        let mut sorted = deltas.to_vec();
        sorted.select_nth_unstable_by(slowest - 1, |a, b| b.cmp(a));
        let low_1_fps = rate(slowest, sorted[..slowest].iter().sum());
        Self { frames: deltas.len(), total: end - start, low_1_fps, worst }
    }

    pub fn average_fps(&self) -> f64 {
        rate(self.frames, self.total)
    }

    pub fn longest(&self) -> Nanos {
        self.worst[0].1
    }

    pub fn longest_ms(&self) -> f64 {
        millis(self.longest())
    }
}

fn overview(deltas: &[Nanos], total: Nanos) -> Vec<Nanos> {
    let mut columns = vec![0; OVERVIEW_COLUMNS.min(4 * deltas.len())];
    let columns_a_nanosecond = (columns.len() as f64 - 0.5) / total.max(1) as f64;
    let mut end = 0;
    let mut first = 0;
    for &delta in deltas {
        end += delta;
        let last = (end as f64 * columns_a_nanosecond) as usize;
        for column in &mut columns[first..=last] {
            *column = delta.max(*column);
        }
        first = last;
    }
    columns
}

fn rate(frames: usize, time: Nanos) -> f64 {
    if time > 0 { frames as f64 / seconds(time) } else { 0.0 }
}
