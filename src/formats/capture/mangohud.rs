//! MangoHud logs state neither their unit nor whether a row is a frame. The other columns tell.

use super::error::CaptureError;
use super::layout::Layout;
use super::streams::{MOST_FRAMES, Streams};
use crate::machine::Capture;
use crate::units::time::{MICROSECOND, MILLISECOND};

/// The medians are taken over so many rows.
const WITNESSES: usize = 100_000;
/// Halfway, in ratio, between a second in milliseconds and a second in microseconds.
const BETWEEN_UNITS: f64 = 31_623.0;
const MOST_MISMATCH: f64 = 0.1;

#[derive(Debug, Default)]
pub struct Log {
    times: Vec<f64>,
    /// fps × frametime: a second, in the log's unit.
    seconds: Vec<f64>,
    /// The step of `elapsed` ÷ frametime: the log's unit, if no frame is missing.
    units: Vec<f64>,
    last_elapsed: Option<f64>,
}

impl Log {
    pub fn add(
        &mut self,
        time: f64,
        fps: Option<f64>,
        elapsed: Option<f64>,
    ) -> Result<(), CaptureError> {
        if self.times.len() == MOST_FRAMES {
            return Err(CaptureError::TooManyFrames);
        }
        let before = std::mem::replace(&mut self.last_elapsed, elapsed);
        if time > 0.0 && self.times.len() < WITNESSES {
            self.seconds.extend(fps.filter(|&fps| fps > 0.0).map(|fps| fps * time));
            self.units.extend(elapsed.zip(before).map(|(now, before)| (now - before) / time));
        }
        self.times.push(time);
        Ok(())
    }

    pub fn finish(self, mut streams: Streams, layout: &Layout) -> Result<Capture, CaptureError> {
        let second = median(self.seconds.iter().copied());
        if second.is_none() && !self.times.is_empty() {
            streams.warnings.push(
                "the fps column gives no clue to the unit, so milliseconds were assumed.".into(),
            );
        }
        let unit = if second.is_some_and(|second| second > BETWEEN_UNITS) {
            MICROSECOND
        } else {
            MILLISECOND
        };
        let mismatch = median(self.units.iter().map(|own| (own / unit as f64 - 1.0).abs()));
        let sampled = mismatch.is_some_and(|mismatch| mismatch > MOST_MISMATCH);
        if mismatch.is_none() && self.times.len() > 1 {
            streams.warnings.push(
                "with no elapsed column, there is no telling whether this log is sampled.".into(),
            );
        }
        if sampled {
            streams.warnings.push("this log is sampled: a row is a snapshot, the frames between rows are missing, and the figures describe rows. Record with log_interval=0.".into());
        }
        let stream = streams.open(String::new())?;
        for time in &self.times {
            streams.add(stream, Some(time * unit as f64))?;
        }
        let mut capture = streams.finish(layout.format, &layout.column_name, unit)?;
        capture.sampled = sampled;
        Ok(capture)
    }
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
