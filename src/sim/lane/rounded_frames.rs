//! A game that keeps to its display may log the same rounded delta in frame after frame. Those
//! roundings add up: 16.7 ms at 60 fps gains 120 ms in a minute, which would look like lost time.

use crate::units::{Nanos, SECOND};

/// A display made for video runs this much slower than its name says, as 59.94 Hz does.
const SLOWNESS_OF_VIDEO: f64 = 1.001;

/// What a log's ticks show about the delta that most of its frames have.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RoundedFrames {
    /// That delta, as the log has it.
    pub written: Nanos,
    /// The time that the log's last digit stands for.
    pub last_digit: Nanos,
    /// The ticks in such a frame on average, and how far that figure may be off.
    pub ticks: f64,
    pub error_of_ticks: f64,
    /// By how much the frames among them are longer than the written delta, on average.
    pub longer_by: f64,
}

impl RoundedFrames {
    /// How much too long each such frame is written. That is zero unless the ticks contradict the
    /// written delta, and the frames of a whole frame rate would be rounded to it.
    pub fn excess(&self, period: Nanos) -> Nanos {
        let written = self.written as f64;
        let measured = self.ticks * period as f64 - self.longer_by;
        if (measured - written).abs() <= self.error_of_ticks * period as f64 {
            return 0;
        }
        let whole = SECOND as f64 / (SECOND as f64 / measured).round();
        let rounds_to_it = |length: &f64| (length - written).abs() <= self.last_digit as f64 / 2.0;
        let distance = |length: &f64| (length - measured).abs();
        let nearest = [written, whole, whole * SLOWNESS_OF_VIDEO]
            .into_iter()
            .filter(rounds_to_it)
            .min_by(|one, other| distance(one).total_cmp(&distance(other)));
        nearest.map_or(0, |length| self.written - length.round() as Nanos)
    }
}
