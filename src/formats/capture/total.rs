//! A total that has the shape of a frame's row. It is told by being the sum of the rows above it,
//! at the end of the file, so the last frames are held back until more have come.

use std::collections::VecDeque;

use super::Parsed;
use super::streams::{MISFIT, Sink};
use crate::capture::CaptureEntry;
use crate::units::Nanos;

/// An average, a maximum and the like may stand beside the total.
const MOST_ROWS_OF_A_SUMMARY: usize = 8;
/// The sum of fewer frames, for each of those rows, is too easily a frame of its own.
const FEWEST_SUMMED: usize = 5;
/// A spreadsheet may round a total or an average, by up to one part in so many.
const PARTS_OF_A_SUM: Nanos = 1_000;
const PARTS_OF_A_MEAN: Nanos = 200;
const MOST_HELD: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    WholeFile,
    /// A frame is handed on at once, unless it could be a total.
    AsWritten,
}

pub struct TotalFilter<'a> {
    sink: Sink<'a>,
    delivery: Delivery,
    held: VecDeque<CaptureEntry>,
    /// The frames that have been handed on.
    frames: usize,
    sum: Nanos,
    last: Nanos,
}

impl<'a> TotalFilter<'a> {
    pub fn new(sink: Sink<'a>, delivery: Delivery) -> Self {
        Self { sink, delivery, held: VecDeque::new(), frames: 0, sum: 0, last: 0 }
    }

    #[inline]
    pub fn take(&mut self, entry: CaptureEntry) -> Parsed<()> {
        self.held.push_back(entry);
        let sure = if self.delivery == Delivery::AsWritten { self.start_of_summary() } else { 0 };
        self.hand_on(sure.max(self.held.len().saturating_sub(MOST_HELD)))
    }

    /// Returns how many rows it has left out.
    pub fn finish(mut self) -> Parsed<usize> {
        self.hand_on(self.start_of_summary())?;
        let mut left_out = 0;
        for mut entry in self.held {
            if matches!(entry, CaptureEntry::Frame { .. }) {
                entry = CaptureEntry::Skipped(MISFIT);
                left_out += 1;
            }
            (self.sink)(entry)?;
        }
        Ok(left_out)
    }

    #[inline]
    fn hand_on(&mut self, count: usize) -> Parsed<()> {
        for entry in self.held.drain(..count) {
            if let CaptureEntry::Frame { delta, .. } = entry {
                self.frames += 1;
                self.last = delta;
                self.sum = self.sum.saturating_add(delta);
            }
            (self.sink)(entry)?;
        }
        Ok(())
    }

    /// How many of the held entries are no part of a summary, if the file ends here.
    fn start_of_summary(&self) -> usize {
        let length = |(place, entry): (usize, &CaptureEntry)| match entry {
            CaptureEntry::Frame { delta, .. } => Some((place, *delta)),
            _ => None,
        };
        let rows: Vec<(usize, Nanos)> = self.held.iter().enumerate().filter_map(length).collect();
        let mut sum = self.sum;
        let mut last = self.last;
        let mut closest = None;
        for (above, &(place, delta)) in rows.iter().enumerate() {
            let summary = &rows[above..];
            let frames = self.frames + above;
            let error = summary.iter().map(|&(_, total)| (total - sum).abs()).min().unwrap_or(sum);
            // A total that is not alone must have the average beside it, where a frame would
            // have more frames like the one before.
            let mean = sum / frames.max(1) as Nanos;
            let is_the_mean = |&(_, own): &(usize, Nanos)| {
                own != last && (own - mean).abs() < mean / PARTS_OF_A_MEAN
            };
            if (summary.len() == 1 || summary.iter().any(is_the_mean))
                && summary.len() <= MOST_ROWS_OF_A_SUMMARY
                && frames >= FEWEST_SUMMED * summary.len()
                && error < sum / PARTS_OF_A_SUM
                && closest.is_none_or(|(least, _)| error <= least)
            {
                closest = Some((error, place));
            }
            last = delta;
            sum = sum.saturating_add(delta);
        }
        closest.map_or(self.held.len(), |(_, place)| place)
    }
}
