//! When a display of a fixed rate refreshes. Refresh `k` falls at `floor(k · 10⁹ / hz)`.

use crate::units::{Nanos, SECOND, time};

/// Rates are counted in whole nanohertz, which keeps a decimal one such as 59.94 exact.
const SCALE: u64 = (SECOND * SECOND) as u64;

/// The first refresh that is not before `time`.
pub fn refresh_from(time: Nanos, hz: f64) -> Nanos {
    Refresh::first_from(time, hz).time
}

/// The last refresh that is not after `time`.
pub fn refresh_by(time: Nanos, hz: f64) -> Nanos {
    // A period is rounded down, so the refresh that is wanted may lie one nanosecond further back.
    let earlier = refresh_from(time - time::period_of(hz), hz);
    let next = refresh_from(earlier + 1, hz);
    if next <= time { next } else { earlier }
}

/// One refresh, from which the next can be found with no division. A run asks for one in each frame.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Refresh {
    hz: f64,
    nanohertz: u64,
    /// Whole nanoseconds, and what is left over in parts of `nanohertz`.
    period: (Nanos, u64),
    time: Nanos,
    left_over: u64,
    /// This is the answer for any time after that, and up to its own.
    after: Nanos,
}

impl Refresh {
    fn first_from(time: Nanos, hz: f64) -> Self {
        let nanohertz = (hz * SECOND as f64 + 0.5) as u64;
        let number = (time.max(0) as u128 * u128::from(nanohertz)).div_ceil(SCALE.into());
        let exact = number * u128::from(SCALE);
        let whole = exact / u128::from(nanohertz);
        Self {
            hz,
            nanohertz,
            period: ((SCALE / nanohertz) as Nanos, SCALE % nanohertz),
            time: whole.try_into().unwrap_or(Nanos::MAX),
            left_over: (exact - whole * u128::from(nanohertz)) as u64,
            after: time.saturating_sub(1),
        }
    }

    /// Moves to the first refresh that is not before `time`, and returns when that is.
    #[inline]
    pub fn go_to(&mut self, time: Nanos, hz: f64) -> Nanos {
        let is_same_rate = hz.to_bits() == self.hz.to_bits();
        if is_same_rate && time > self.time {
            self.step();
        }
        if !is_same_rate || time <= self.after || time > self.time {
            *self = Self::first_from(time, hz);
        }
        self.time
    }

    /// How many refreshes at its rate lie strictly between two others.
    #[inline]
    pub fn count_between(&self, earlier: Nanos, later: Nanos) -> u32 {
        if later - earlier <= self.period.0 + 1 {
            return 0;
        }
        ((time::seconds(later - earlier) * self.hz + 0.5) as u32).saturating_sub(1)
    }

    fn step(&mut self) {
        self.after = self.time;
        self.time = self.time.saturating_add(self.period.0);
        self.left_over += self.period.1;
        if self.left_over >= self.nanohertz {
            self.left_over -= self.nanohertz;
            self.time = self.time.saturating_add(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_finds_the_refreshes_of_the_formula_whatever_it_is_asked_next() {
        let by_formula = |number: Nanos| number * 100 * SECOND / 5_994;
        let mut refresh = Refresh::default();
        for number in (1..20_000).chain([5, 5, 4, 900, 902]) {
            assert_eq!(refresh.go_to(by_formula(number - 1) + 1, 59.94), by_formula(number));
            assert_eq!(refresh.go_to(by_formula(number), 59.94), by_formula(number));
        }
        assert_eq!(refresh.go_to(1, 50.0), SECOND / 50);
    }
}
