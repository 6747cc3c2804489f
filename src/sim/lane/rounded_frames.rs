//! A game that keeps to its display may log the same rounded delta in frame after frame. Those
//! roundings add up: 16.7 ms at 60 fps gains 120 ms in a minute, which would look like lost time.

use crate::units::Nanos;

/// A longer frame is a stall, and stalls are too few for their roundings to add up.
const MOST_REFRESHES: f64 = 4.0;

/// Deltas that are whole refreshes of a display, and were rounded when they were written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rounding {
    /// The length of one refresh, in nanoseconds.
    pub refresh: f64,
    /// A written delta is a multiple of this time.
    pub step: Nanos,
}

impl Rounding {
    /// The length of the refreshes that would be written as that delta, if there are any.
    pub fn true_length(&self, written: Nanos) -> Option<Nanos> {
        let length = self.nearest_length(written);
        let rounded = (length as f64 / self.step as f64).round() as Nanos * self.step;
        (rounded == written).then_some(length)
    }

    /// How much too long a delta is written, if it is within a step and a half of whole refreshes.
    /// That takes in the rounded length and its two neighbours.
    pub fn error_of(&self, written: Nanos) -> Option<Nanos> {
        Some(written - self.nearest_length(written))
            .filter(|error| error.abs() <= 3 * self.step / 2)
    }

    fn nearest_length(&self, written: Nanos) -> Nanos {
        let refreshes = (written as f64 / self.refresh).round().clamp(1.0, MOST_REFRESHES);
        (refreshes * self.refresh).round() as Nanos
    }
}

/// A rounding that most of a log's frames fit, and what those frames add up to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RoundedFrames {
    pub rounding: Rounding,
    pub written_time: Nanos,
    pub true_time: Nanos,
    pub ticks: f64,
    /// By so many ticks a game that keeps up may differ from its frames' time.
    pub error_of_ticks: f64,
}

impl RoundedFrames {
    /// Whether ticks of that period fit the true time, and fit it better than the written time.
    pub fn are_borne_out(&self, period: Nanos) -> bool {
        let ticks_off = |time: Nanos| (time as f64 / period as f64 - self.ticks).abs();
        ticks_off(self.true_time) <= self.error_of_ticks.min(ticks_off(self.written_time))
    }

    /// Gives a delta without its rounding, if the ticks bear the rounding out.
    pub fn unrounded(&self, written: Nanos, period: Nanos) -> Nanos {
        self.rounding.true_length(written).filter(|_| self.are_borne_out(period)).unwrap_or(written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_few_whole_refreshes_have_a_true_length() {
        let rounding = Rounding { refresh: 1e9 / 60.0, step: 100_000 };
        let lengths = [16_700_000, 33_300_000, 16_600_000, 83_300_000, 0];
        assert_eq!(
            lengths.map(|written| rounding.true_length(written)),
            [Some(16_666_667), Some(33_333_333), None, None, None]
        );
    }
}
