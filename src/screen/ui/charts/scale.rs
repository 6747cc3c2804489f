//! A graph's upright axis. It is linear, and it leaves out a lone spike that would flatten the rest.

use egui::Rangef;

use crate::units::round_above;

/// A value is a spike if it is this many times both of its neighbours. In a spiral each frame is
/// less than that times the one before, so a spiral is never cut.
const SPIKE: f32 = 3.0;
/// A spike is only cut if showing it whole would make the rest this many times lower.
const WORTH_CUTTING: f32 = 2.5;

/// The greatest of some values, and the greatest that is no spike.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Heights {
    pub peak: f32,
    sustained: f32,
}

impl Heights {
    /// Takes in one more series, in the order of time.
    pub fn add(&mut self, values: impl Iterator<Item = f32>) {
        let mut before = 0.0_f32;
        let mut values = values.peekable();
        while let Some(value) = values.next() {
            let beside = before.max(values.peek().copied().unwrap_or(0.0));
            self.peak = self.peak.max(value);
            if value <= SPIKE * beside {
                self.sustained = self.sustained.max(value);
            }
            before = value;
        }
    }

    /// Where the axis ends. It reaches a limit too, unless that is far above everything.
    pub fn top(self, least: f32, limit: f32) -> f32 {
        let is_limit_near = limit <= 8.0 * self.peak.max(least);
        let calm = self.sustained.max(least).max(if is_limit_near { 1.2 * limit } else { 0.0 });
        let would_flatten = self.sustained > 0.0 && self.peak > WORTH_CUTTING * calm;
        round_above(if would_flatten { calm } else { calm.max(self.peak) }.into()) as f32
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub top: f32,
    pub baseline: f32,
    /// The height of `top`, and of a pixel, in points.
    pub reach: f32,
    pixel: f32,
}

impl Scale {
    /// `is_signed` puts the baseline in the middle.
    pub fn new(top: f32, down: Rangef, is_signed: bool, pixel: f32) -> Self {
        let baseline = if is_signed { down.center().round() } else { down.max };
        Self { top, baseline, reach: baseline - down.min, pixel }
    }

    /// In whole pixels, and never none for something.
    pub fn height(&self, value: f32) -> f32 {
        // Less than this is rounding.
        if value < 1e-3 {
            return 0.0;
        }
        (self.reach * (value / self.top).min(1.0) / self.pixel).round().max(1.0) * self.pixel
    }

    pub fn cuts(&self, value: f32) -> bool {
        value > self.top * 1.001
    }
}

#[cfg(test)]
#[expect(clippy::float_cmp, reason = "the tops are round numbers")]
mod tests {
    use super::*;

    fn top_of(values: &[f32]) -> f32 {
        let mut heights = Heights::default();
        heights.add(values.iter().copied());
        heights.top(30.0, 16.7)
    }

    #[test]
    fn a_lone_spike_is_cut_and_a_spiral_is_not() {
        assert_eq!(top_of(&[17.0, 17.0, 600.0, 17.0]), 30.0);
        assert_eq!(top_of(&[17.0, 33.0, 67.0, 117.0, 183.0, 283.0, 433.0, 667.0]), 800.0);
    }

    #[test]
    fn a_spike_is_whole_where_it_flattens_little_or_nothing() {
        assert_eq!(top_of(&[17.0, 17.0, 55.0, 17.0]), 60.0);
        assert_eq!(top_of(&[0.0, 0.0, 600.0, 0.0]), 600.0);
    }

    #[test]
    fn twice_the_value_is_twice_as_high() {
        let scale = Scale::new(800.0, Rangef::new(0.0, 80.0), false, 1.0);
        assert_eq!(
            [0.0, 1.0, 200.0, 400.0, 9e9].map(|value| scale.height(value)),
            [0.0, 1.0, 20.0, 40.0, 80.0]
        );
    }
}
