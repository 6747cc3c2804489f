//! What some frames come to.

use std::ops::Range;

use super::details::Detail;
use super::frames::{Frames, Interval};
use super::spread::Spread;
use super::stutters::{self, Stutter};
use crate::units::Nanos;
use crate::units::time::{HOUR, millis, seconds};

const WORST_LISTED: usize = 8;
/// Some versions of PresentMon write an animation error that has wrapped round.
const LARGEST_REAL_ERROR: Nanos = HOUR;

/// Of a stream, or of a part of one.
#[derive(Debug, Default)]
pub struct FrameFigures {
    pub frames: usize,
    pub total: Nanos,
    pub low_1_fps: f64,
    /// Of the frame times, by nearest rank.
    pub median: Nanos,
    pub p99: Nanos,
    pub p999: Nanos,
    /// The longest frames, longest first: when each ended in the stream's time, and its length.
    pub worst: Vec<(Nanos, Nanos)>,
    pub spread: Spread,
    /// Means, in milliseconds.
    pub cpu_busy_ms: Option<f64>,
    pub gpu_busy_ms: Option<f64>,
    /// `None` if no frame of the stream is known to have been shown.
    pub display: Option<DisplayFigures>,
    pub stutters: Vec<Stutter>,
}

#[derive(Debug)]
pub struct DisplayFigures {
    pub never_shown: u64,
    pub shown_out_of_order: u64,
    /// Of the times between pictures, if the file has any.
    pub longest: Option<Nanos>,
    pub spread: Spread,
    pub latency_ms: Option<f64>,
    /// The mean magnitude of the file's own, and how many had wrapped round and are left out.
    pub animation_error_ms: Option<f64>,
    pub wrapped_errors: u64,
}

impl FrameFigures {
    pub(super) fn of(frames: &Frames, part: Range<usize>, counts_forward: bool) -> Self {
        let deltas = &frames.deltas()[part.clone()];
        if deltas.is_empty() {
            return Self::default();
        }
        let mut ordered = deltas.to_vec();
        let mut at_rank = |thousandths: usize| {
            *ordered.select_nth_unstable((deltas.len() * thousandths).div_ceil(1_000) - 1).1
        };
        let [median, p99, p999] = [500, 990, 999].map(&mut at_rank);
        let slowest = deltas.len().div_ceil(100);
        ordered.select_nth_unstable_by(slowest - 1, |a, b| b.cmp(a));
        let low_1_fps = rate(slowest, ordered[..slowest].iter().sum());
        drop(ordered);

        let mean_of =
            |detail: Detail| mean_millis(frames.values(detail, part.clone()).map(|(_, time)| time));
        Self {
            frames: deltas.len(),
            total: deltas.iter().sum(),
            low_1_fps,
            median,
            p99,
            p999,
            worst: worst(deltas, frames.start_of(part.start)),
            spread: Spread::of(deltas.iter().copied()),
            cpu_busy_ms: mean_of(Detail::CpuBusy),
            gpu_busy_ms: mean_of(Detail::GpuBusy),
            display: frames.has_display().then(|| DisplayFigures::of(frames, &part)),
            stutters: stutters::find(frames, part.clone(), frames.seen_interval(), counts_forward),
        }
    }

    pub fn average_fps(&self) -> f64 {
        rate(self.frames, self.total)
    }

    pub fn longest(&self) -> Nanos {
        self.worst.first().map_or(0, |&(_, length)| length)
    }

    pub fn longest_ms(&self) -> f64 {
        millis(self.longest())
    }

    pub fn spread_of(&self, interval: Interval) -> Option<&Spread> {
        match interval {
            Interval::FrameTime => Some(&self.spread),
            Interval::BetweenPictures => {
                self.display.as_ref().filter(|own| own.longest.is_some()).map(|own| &own.spread)
            }
        }
    }

    /// The first of the longest.
    pub fn worst_stutter(&self) -> Option<&Stutter> {
        self.stutters.iter().rev().max_by_key(|stutter| stutter.length)
    }

    pub fn stutters_a_minute(&self) -> f64 {
        60.0 * rate(self.stutters.len(), self.total)
    }
}

impl DisplayFigures {
    fn of(frames: &Frames, part: &Range<usize>) -> Self {
        let all = |detail: Detail| frames.values(detail, part.clone()).map(|(_, value)| value);
        let errors = || all(Detail::AnimationError).map(i64::abs);
        Self {
            never_shown: all(Detail::WasShown).filter(|&was_shown| was_shown == 0).count() as u64,
            shown_out_of_order: all(Detail::ShownOutOfOrder).count() as u64,
            longest: all(Detail::BetweenPictures).max(),
            spread: Spread::of(all(Detail::BetweenPictures)),
            latency_ms: mean_millis(all(Detail::Latency)),
            animation_error_ms: mean_millis(errors().filter(|&size| size <= LARGEST_REAL_ERROR)),
            wrapped_errors: errors().filter(|&size| size > LARGEST_REAL_ERROR).count() as u64,
        }
    }
}

impl Frames {
    /// The nearest that they come to what the player saw.
    pub fn seen_interval(&self) -> Interval {
        if self.has_display() && self.has(Detail::BetweenPictures) {
            Interval::BetweenPictures
        } else {
            Interval::FrameTime
        }
    }
}

fn worst(deltas: &[Nanos], start: Nanos) -> Vec<(Nanos, Nanos)> {
    let mut worst: Vec<(Nanos, Nanos)> = Vec::new();
    let mut end = start;
    for &delta in deltas {
        end += delta;
        if worst.get(WORST_LISTED - 1).is_none_or(|&(_, least)| delta > least) {
            worst.insert(worst.partition_point(|&(_, other)| other >= delta), (end, delta));
            worst.truncate(WORST_LISTED);
        }
    }
    worst
}

fn mean_millis(times: impl Iterator<Item = Nanos>) -> Option<f64> {
    let mut sum = 0_i128;
    let mut count = 0_u32;
    for time in times {
        sum += i128::from(time);
        count += 1;
    }
    (count > 0).then(|| sum as f64 / f64::from(count) / 1e6)
}

fn rate(count: usize, time: Nanos) -> f64 {
    if time > 0 { count as f64 / seconds(time) } else { 0.0 }
}
