//! The mean of a lane's latest deltas.

use crate::sim::limits::SMOOTHED_FRAMES;
use crate::units::Nanos;

const KEPT: usize = SMOOTHED_FRAMES as usize;

#[derive(Debug, Clone, Copy, smart_default::SmartDefault)]
pub(super) struct Smoother {
    /// Delta `n` is at `n % KEPT`.
    #[default([0; KEPT])]
    deltas: [Nanos; KEPT],
    count: usize,
    /// What the last division left over.
    remainder: Nanos,
}

impl Smoother {
    /// Takes a delta, and returns the mean of the last so many, or of all that there have been
    /// since smoothing began.
    #[inline]
    pub fn smooth(&mut self, delta: Nanos, frames: u32) -> Nanos {
        if frames == 1 {
            self.count = 0;
            return delta;
        }
        self.deltas[self.count % KEPT] = delta;
        self.count += 1;
        let frames = self.count.min(frames as usize);
        let latest = (self.count - frames..self.count).map(|index| self.deltas[index % KEPT]);
        let sum = latest.fold(self.remainder, Nanos::saturating_add);
        self.remainder = sum % frames as Nanos;
        sum / frames as Nanos
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rounding_is_carried() {
        let mut smoother = Smoother::default();
        // 10, then 21 ÷ 2, then (31 + 1) ÷ 3, (31 + 2) ÷ 3 and 30 ÷ 3.
        let means = [10, 11, 10, 10, 10].map(|delta| smoother.smooth(delta, 3));
        assert_eq!(means, [10, 10, 10, 11, 10]);
    }
}
