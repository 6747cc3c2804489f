//! Sorts frames into streams, and counts the rows that are not frames.

use super::error::CaptureError;
use super::generated;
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
    pub all: Vec<Gathered>,
    frames: usize,
    skipped: Vec<(&'static str, u64)>,
    pub warnings: Vec<String>,
    /// Whether the game itself wrote the file. A frame may then take no time, and none is generated.
    pub is_games_own_log: bool,
}

/// A stream's frames so far.
#[derive(Debug, Default)]
pub struct Gathered {
    pub name: String,
    pub deltas: Vec<Nanos>,
    /// Where its frame times came from, if not from the file's usual column.
    pub column: Option<&'static str>,
    pub warnings: Vec<String>,
}

impl Streams {
    pub fn open(&mut self, name: String) -> Result<usize, CaptureError> {
        if self.all.len() == MOST_STREAMS {
            return Err(CaptureError::TooManyStreams);
        }
        self.all.push(Gathered { name, ..Gathered::default() });
        Ok(self.all.len() - 1)
    }

    pub fn add(&mut self, stream: usize, nanos: Option<f64>) -> Result<(), CaptureError> {
        match nanos.map(f64::round) {
            None => self.skip("no number in the frame time", 1),
            Some(time) if time < 0.0 => self.skip("a negative frame time", 1),
            Some(time) if time == 0.0 && !self.is_games_own_log => {
                self.skip("a frame time of zero", 1);
            }
            Some(time) if time > limits::SPAN as f64 => self.skip("a frame time over 24 hours", 1),
            Some(_) if self.frames == MOST_FRAMES => return Err(CaptureError::TooManyFrames),
            Some(time) => {
                self.all[stream].deltas.push(time as Nanos);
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
        self.all.retain(|stream| !stream.deltas.is_empty());
        let length =
            |stream: &Gathered| stream.deltas.iter().copied().map(i128::from).sum::<i128>();
        if self.all.iter().any(|stream| length(stream) > limits::LATEST.into()) {
            return Err(CaptureError::TooLong);
        }
        let rank = |&index: &usize| {
            let Gathered { name, deltas, .. } = &self.all[index];
            (!name.to_lowercase().starts_with(COMPOSITOR), deltas.len())
        };
        let Some(chosen) = (0..self.all.len()).rev().max_by_key(rank) else {
            let skipped = self
                .skipped
                .iter()
                .map(|(why, rows)| format!("; {}: {why}", counted(*rows, "row")));
            return Err(CaptureError::NoFrames { format, skipped: skipped.collect() });
        };
        let unit = time::readable(unit);
        let complete = |mut stream: Gathered| {
            if !self.is_games_own_log {
                stream.warnings.extend(generated::warn_of_bursts(&stream.deltas));
            }
            stream.warnings.extend(warn_of_unlikely_mean(&stream.deltas));
            let column = format!(
                "{}, in {}",
                stream.column.unwrap_or(column),
                unit.trim_start_matches("1 ")
            );
            Stream::new(stream.name, column, stream.deltas, stream.warnings)
        };
        let mut capture =
            Capture::new(format, self.all.into_iter().map(complete).collect(), chosen);
        capture.skipped = self.skipped;
        capture.file_warnings = self.warnings;
        Ok(capture)
    }
}

fn warn_of_unlikely_mean(deltas: &[Nanos]) -> Option<String> {
    let mean = deltas.iter().sum::<Nanos>() / deltas.len() as Nanos;
    let is_likely = (MILLISECOND / 20..=2_000 * MILLISECOND).contains(&mean);
    (!is_likely).then(|| {
        format!(
            "the mean frame takes {}; check that the column holds frame times in that unit.",
            time::readable(mean)
        )
    })
}
