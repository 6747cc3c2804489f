//! The four ways in which a client answers an error in its position.

use crate::sim::Steering;
use crate::units::Nanos;

/// `step` catches up at half the rate at which it slows down. Mirror has the same two speeds.
const STEP_UP_PPM: i32 = 20_000;
const STEP_DOWN_PPM: i32 = -40_000;
/// `slew` runs this much faster when it is one tick behind, and never more. Unity's Netcode for
/// Entities has the same limit.
const SLEW_PPM: Nanos = 100_000;
/// `step` and `slew` would need seconds to mend a larger error, so they jump.
const TICKS_WORTH_A_JUMP: Nanos = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    /// The next frame runs at this speed, in parts per million.
    Speed(i32),
    /// The client skips so many ticks, and its next frame runs at the normal speed.
    Jump(i64),
}

impl Steering {
    /// `error` is how far the client is behind where it should be.
    pub fn remedy(self, error: Nanos, period: Nanos) -> Remedy {
        let jumps = match self {
            Self::None => false,
            Self::Snap => error.abs() > period,
            Self::Step | Self::Slew => error.abs() > TICKS_WORTH_A_JUMP * period,
        };
        if jumps {
            return Remedy::Jump((error + period / 2).div_euclid(period));
        }
        Remedy::Speed(match self {
            Self::Step if error > period => STEP_UP_PPM,
            Self::Step if error < -period => STEP_DOWN_PPM,
            Self::Slew => (error * SLEW_PPM).div_euclid(period).clamp(-SLEW_PPM, SLEW_PPM) as i32,
            Self::None | Self::Snap | Self::Step => 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Remedy::{Jump, Speed};

    #[test]
    fn each_rule_changes_its_answer_just_past_its_limits() {
        let remedies = |rule: Steering| {
            [-10_501, -1_001, -3, 1_000, 10_000].map(|error| rule.remedy(error, 1_000))
        };
        assert_eq!(remedies(Steering::None), [Speed(0); 5]);
        assert_eq!(remedies(Steering::Snap), [Jump(-11), Jump(-1), Speed(0), Speed(0), Jump(10)]);
        assert_eq!(
            remedies(Steering::Step),
            [Jump(-11), Speed(-40_000), Speed(0), Speed(0), Speed(20_000)]
        );
        assert_eq!(
            remedies(Steering::Slew),
            [Jump(-11), Speed(-100_000), Speed(-300), Speed(100_000), Speed(100_000)]
        );
    }
}
