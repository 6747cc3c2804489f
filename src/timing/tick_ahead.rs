use std::time::Duration;

use super::nanos::{ratio, saturating_duration};

/// Counts ticks that run ahead of time: after `T` in all, `ceil(T / period)` are due.
#[derive(Debug, Clone)]
pub(crate) struct TickAhead {
    period: u128,
    /// How far the last tick reaches past the present. Always less than a period.
    lead: u128,
}

impl TickAhead {
    pub(crate) const fn new(period: Duration) -> Self {
        assert!(!period.is_zero(), "the tick period must be above zero");
        Self { period: period.as_nanos(), lead: 0 }
    }

    /// Moves the present on, and returns the ticks that this makes due.
    pub(crate) fn advance(&mut self, delta: Duration) -> u128 {
        let delta = delta.as_nanos();
        let ticks = delta.saturating_sub(self.lead).div_ceil(self.period);
        self.lead = self.lead + ticks * self.period - delta;
        ticks
    }

    pub(crate) const fn period(&self) -> Duration {
        saturating_duration(self.period)
    }

    pub(crate) const fn until_next_tick(&self) -> Duration {
        saturating_duration(self.lead)
    }

    /// The time until the next tick, in periods.
    pub(crate) fn delta(&self) -> f32 {
        ratio(self.lead, self.period)
    }
}
