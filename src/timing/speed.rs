//! A clock's speed, in parts per million.

const MILLION: u128 = 1_000_000;

#[derive(Debug, Clone)]
pub(super) struct Speed {
    ppm: i32,
    /// Millionths of a nanosecond that earlier deltas have left over.
    remainder: u32,
}

impl Speed {
    pub const NORMAL: Self = Self { ppm: 0, remainder: 0 };

    pub const fn ppm(&self) -> i32 {
        self.ppm
    }

    pub const fn set_ppm(&mut self, ppm: i32) {
        assert!(ppm >= -(MILLION as i32), "a clock cannot run backwards");
        self.ppm = ppm;
    }

    #[cfg(feature = "interpreter")]
    pub const fn forget_remainder(&mut self) {
        self.remainder = 0;
    }

    /// The whole nanoseconds that a delta is worth. The longest `Duration` at the highest speed
    /// still fits in 128 bits.
    #[inline]
    pub const fn scale(&mut self, delta: u128) -> u128 {
        if self.ppm == 0 {
            return delta;
        }
        let millionths = delta * self.rate() + self.remainder as u128;
        self.remainder = (millionths % MILLION) as u32;
        millionths / MILLION
    }

    /// The shortest delta that is worth `wanted`, which must be above zero. A clock that stands
    /// still has none.
    pub const fn time_to_gain(&self, wanted: u128) -> Option<u128> {
        match self.rate() {
            0 => None,
            MILLION => Some(wanted),
            rate => Some((wanted * MILLION - self.remainder as u128).div_ceil(rate)),
        }
    }

    /// Millionths of a nanosecond for each real nanosecond.
    const fn rate(&self) -> u128 {
        MILLION.saturating_add_signed(self.ppm as i128)
    }
}
