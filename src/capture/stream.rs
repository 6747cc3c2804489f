//! One program's frames, and what they come to.

use std::ops::Range;
use std::sync::Arc;

use super::{Detail, FrameFigures, Frames, tick_rate};
use crate::sim::{LoggedJobs, LoggedTicks};
use crate::units::{Nanos, period_of};

const NOT_ITS_OWN_TICKS: &str = "the column ticks looks like a running count or a timestamp, not the ticks that each frame ran, so it was left out.";

/// What a file's reader says of a stream.
#[derive(Debug, Clone, Default)]
pub struct Heading {
    pub name: String,
    /// The column that was read, and its unit.
    pub column: String,
    /// Whether a time between pictures is on the row of the first of the two.
    pub counts_forward: bool,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Stream {
    pub heading: Heading,
    pub frames: Frames,
    /// These two are as of the last summing up.
    pub figures: Arc<FrameFigures>,
    doubts: Vec<String>,
    /// The tick rate that its ticks suggest, from the frame of each number on. There are several
    /// if the frames came a few at a time. `None` is that the column turned out to be something else.
    inferred_rates: Vec<(u64, Option<f64>)>,
}

impl Stream {
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        let has_odd_ticks = self.frames.has(Detail::Ticks) && !self.has_ticks();
        let given = self.heading.warnings.iter().chain(&self.doubts).map(String::as_str);
        given.chain(has_odd_ticks.then_some(NOT_ITS_OWN_TICKS))
    }

    /// Whether the game logged its own ticks.
    pub fn has_ticks(&self) -> bool {
        self.inferred_rates.last().is_some_and(|(_, rate)| rate.is_some())
    }

    pub fn has_jobs(&self) -> bool {
        let of_jobs = [Detail::Jobs, Detail::Work, Detail::Deferred];
        self.has_ticks() && of_jobs.into_iter().any(|detail| self.frames.has(detail))
    }

    pub(super) fn figures_of(&self, part: Range<usize>) -> Arc<FrameFigures> {
        Arc::new(FrameFigures::of(&self.frames, part, self.heading.counts_forward))
    }

    /// `doubts` are about whether its frame times are what they seem.
    pub fn sum_up(&mut self, doubts: Vec<String>) {
        self.figures = self.figures_of(0..self.frames.len());
        self.doubts = doubts;
    }

    /// Finds the tick rate of the frames from `first` on, from the evidence of all that it holds.
    pub(super) fn infer_rate(&mut self, first: u64) {
        if !self.frames.has(Detail::Ticks) {
            return;
        }
        let rate = tick_rate::infer(&self.frames);
        if self.inferred_rates.last().is_none_or(|&(_, last)| last != rate) {
            self.inferred_rates.push((first, rate));
        }
    }

    pub fn own_ticks(&self, index: usize) -> Option<LoggedTicks> {
        let number = self.frames.forgotten() + index as u64;
        let in_force = self.inferred_rates.partition_point(|&(from, _)| from <= number);
        let rate = self.inferred_rates.get(in_force.saturating_sub(1))?.1?;
        let get = |detail: Detail| self.frames.get(detail, index);
        let count = |detail: Detail| get(detail).unwrap_or(0);
        Some(LoggedTicks {
            ticks: count(Detail::Ticks) as u64,
            dropped: count(Detail::DroppedTicks) as u64,
            alpha: get(Detail::Alpha).map(|alpha| alpha as f64 / Detail::WHOLE_ALPHA),
            period: get(Detail::Period).unwrap_or_else(|| period_of(rate)),
            jobs: self.has_jobs().then(|| LoggedJobs {
                count: count(Detail::Jobs) as u32,
                work: count(Detail::Work) as Nanos,
                deferred: count(Detail::Deferred) as u32,
            }),
        })
    }
}
