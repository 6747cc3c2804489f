//! What some frame times come to. A run and a capture report these same figures.

use super::{Histogram, at_rank, percentile};
use crate::units::{MILLISECOND, Nanos, SECOND, millis, seconds};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct FrameTimes {
    pub frames: u64,
    pub total: Nanos,
    pub longest: Nanos,
    /// These four are in nanoseconds, and are zero if there are no frames.
    pub median: f64,
    p99: f64,
    p999: f64,
    mean_of_slowest_hundredth: f64,
}

impl FrameTimes {
    pub fn exactly(deltas: &[Nanos]) -> Self {
        let frames = deltas.len() as u64;
        let mut ordered = deltas.to_vec();
        let [median, p99, p999] =
            [500, 990, 999].map(|share| percentile(&mut ordered, share).unwrap_or(0) as f64);
        let slowest = frames.div_ceil(100);
        at_rank(&mut ordered, frames - slowest);
        let of_slowest: Nanos = ordered[(frames - slowest) as usize..].iter().sum();
        Self {
            frames,
            total: deltas.iter().sum(),
            longest: deltas.iter().copied().max().unwrap_or(0),
            median,
            p99,
            p999,
            mean_of_slowest_hundredth: of_slowest as f64 / slowest.max(1) as f64,
        }
    }

    /// The percentiles and the slowest hundredth are within 0.1%, which is the width of a bin.
    pub fn of_histogram(deltas: &Histogram) -> Self {
        let [median, p99, p999] = [500, 990, 999].map(|share| deltas.percentile(share));
        Self {
            frames: deltas.count(),
            total: deltas.bins().map(|bin| bin.sum).sum(),
            longest: deltas.longest(),
            median,
            p99,
            p999,
            mean_of_slowest_hundredth: deltas.mean_of_longest(deltas.count().div_ceil(100).max(1)),
        }
    }

    pub fn average_fps(&self) -> f64 {
        quotient(self.frames as f64, seconds(self.total))
    }

    pub fn low_1_fps(&self) -> f64 {
        quotient(SECOND as f64, self.mean_of_slowest_hundredth)
    }

    pub fn p99_ms(&self) -> f64 {
        self.p99 / MILLISECOND as f64
    }

    pub fn p999_ms(&self) -> f64 {
        self.p999 / MILLISECOND as f64
    }

    pub fn longest_ms(&self) -> f64 {
        millis(self.longest)
    }
}

/// A rate over no time is reported as zero, since JSON has no NaN.
pub fn quotient(amount: f64, over: f64) -> f64 {
    if over > 0.0 { amount / over } else { 0.0 }
}
