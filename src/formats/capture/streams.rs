//! Sorts frames into streams, and counts the rows that are not frames.

use super::error::CaptureError;
use crate::machine::{Capture, Stream};
use crate::sim::limits;
use crate::units::Nanos;
use crate::units::numbers::counted;
use crate::units::time::{self, MILLISECOND};

pub const MOST_FRAMES: usize = 10_000_000;
const MOST_STREAMS: usize = 10_000;
const COMPOSITOR: &str = "dwm.exe";

#[derive(Debug, Default)]
pub struct Streams {
    pub all: Vec<(String, Vec<Nanos>)>,
    frames: usize,
    skipped: Vec<(&'static str, u64)>,
    pub warnings: Vec<String>,
    pub zero_is_a_frame: bool,
}

impl Streams {
    pub fn open(&mut self, name: String) -> Result<usize, CaptureError> {
        if self.all.len() == MOST_STREAMS {
            return Err(CaptureError::TooManyStreams);
        }
        self.all.push((name, Vec::new()));
        Ok(self.all.len() - 1)
    }

    pub fn add(&mut self, stream: usize, nanos: Option<f64>) -> Result<(), CaptureError> {
        match nanos.map(f64::round) {
            None => self.skip("no number in the frame time", 1),
            Some(time) if time < 0.0 => self.skip("a negative frame time", 1),
            Some(time) if time == 0.0 && !self.zero_is_a_frame => {
                self.skip("a frame time of zero", 1);
            }
            Some(time) if time > limits::SPAN as f64 => self.skip("a frame time over 24 hours", 1),
            Some(_) if self.frames == MOST_FRAMES => return Err(CaptureError::TooManyFrames),
            Some(time) => {
                self.all[stream].1.push(time as Nanos);
                self.frames += 1;
            }
        }
        Ok(())
    }

    pub fn skip(&mut self, why: &'static str, rows: u64) {
        match self.skipped.iter_mut().find(|(own, _)| *own == why) {
            Some((_, count)) => *count += rows,
            None => self.skipped.extend((rows > 0).then_some((why, rows))),
        }
    }

    /// The default stream is the busiest that is not the desktop compositor.
    pub fn finish(
        mut self,
        format: &'static str,
        column: &str,
        unit: Nanos,
    ) -> Result<Capture, CaptureError> {
        self.all.retain(|(_, deltas)| !deltas.is_empty());
        if self.all.iter().any(|(_, deltas)| {
            deltas.iter().map(|&delta| i128::from(delta)).sum::<i128>() > limits::LATEST.into()
        }) {
            return Err(CaptureError::TooLong);
        }
        let rank = |&index: &usize| {
            (!self.all[index].0.to_lowercase().starts_with(COMPOSITOR), self.all[index].1.len())
        };
        let Some(chosen) = (0..self.all.len()).rev().max_by_key(rank) else {
            let skipped = self
                .skipped
                .iter()
                .map(|(why, rows)| format!("; {}: {why}", counted(*rows, "row")));
            return Err(CaptureError::NoFrames { format, skipped: skipped.collect() });
        };
        let unit = time::readable(unit);
        let streams =
            self.all.into_iter().map(|(name, deltas)| Stream::new(name, deltas)).collect();
        let mut capture = Capture::new(
            format,
            format!("{column}, in {}", unit.trim_start_matches("1 ")),
            streams,
            chosen,
        );
        let mean = capture.stream().total / capture.deltas().len() as Nanos;
        if !(MILLISECOND / 20..=2_000 * MILLISECOND).contains(&mean) {
            self.warnings.push(format!(
                "the mean frame takes {}; check that the column holds frame times in that unit.",
                time::readable(mean)
            ));
        }
        capture.skipped = self.skipped;
        capture.warnings = self.warnings;
        Ok(capture)
    }
}
