//! PresentMon logs that say which rows are generated frames. `MsBetweenPresents` counts from the
//! present before, generated or not, so which column is right is known only at the end.

use super::error::CaptureError;
use super::generated::{self, APP_START};
use super::streams::{MOST_FRAMES, Streams};
use crate::units::time::MILLISECOND;

#[derive(Debug, Default)]
pub struct Log {
    /// By the number of the stream.
    streams: Vec<Rows>,
    frames: usize,
}

#[derive(Debug, Default)]
struct Rows {
    /// Of the game's own frames, in ms: since the last present, and until the game's next frame.
    /// NaN is a cell with no number.
    times: Vec<[f64; 2]>,
    has_generated: bool,
}

impl Log {
    pub fn note_generated(&mut self, stream: usize) {
        self.rows(stream).has_generated = true;
    }

    pub fn add(
        &mut self,
        stream: usize,
        between_presents: f64,
        app_start: Option<f64>,
    ) -> Result<(), CaptureError> {
        if self.frames == MOST_FRAMES {
            return Err(CaptureError::TooManyFrames);
        }
        self.frames += 1;
        self.rows(stream).times.push([between_presents, app_start.unwrap_or(f64::NAN)]);
        Ok(())
    }

    pub fn hand_to(self, streams: &mut Streams) -> Result<(), CaptureError> {
        for (stream, Rows { times, has_generated }) in self.streams.into_iter().enumerate() {
            let uses_app_start =
                has_generated && times.iter().any(|[_, app_start]| *app_start > 0.0);
            if uses_app_start {
                streams.all[stream].column = Some(APP_START);
            } else if has_generated {
                streams.all[stream].warnings.push(generated::warning_of_short_frames());
            }
            for [between_presents, app_start] in times {
                let time = if uses_app_start { app_start } else { between_presents };
                streams.add(stream, (!time.is_nan()).then_some(time * MILLISECOND as f64))?;
            }
        }
        Ok(())
    }

    fn rows(&mut self, stream: usize) -> &mut Rows {
        if stream >= self.streams.len() {
            self.streams.resize_with(stream + 1, Rows::default);
        }
        &mut self.streams[stream]
    }
}
