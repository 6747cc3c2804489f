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
        let refreshes = (written as f64 / self.refresh).round().clamp(1.0, MOST_REFRESHES);
        let length = refreshes * self.refresh;
        let rounded = (length / self.step as f64).round() as Nanos * self.step;
        (rounded == written).then_some(length.round() as Nanos)
    }
}

/// A rounding that nearly all of a log's frames fit, and what those frames add up to.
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
    /// Gives a delta without its rounding, if ticks of that period bear the rounding out.
    pub fn unrounded(&self, written: Nanos, period: Nanos) -> Nanos {
        let ticks_off = |time: Nanos| (time as f64 / period as f64 - self.ticks).abs();
        let is_borne_out =
            ticks_off(self.true_time) <= self.error_of_ticks.min(ticks_off(self.written_time));
        self.rounding.true_length(written).filter(|_| is_borne_out).unwrap_or(written)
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
