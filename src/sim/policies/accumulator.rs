use super::{Carry, Policy};
use crate::sim::{Ledger, Settings};
use crate::units::Nanos;
/// The textbook accumulator, with whichever of a clamp and a limit on ticks its settings have.
/// The limit drops nothing.
#[derive(Debug, Clone)]
pub(super) struct Accumulator {
    pub period: Nanos,
    pub held: Nanos,
    ticks_left: u64,
}

impl Accumulator {
    pub fn new(period: Nanos, carry: Option<Carry>) -> Self {
        Self { period, held: Carry::held(carry, period), ticks_left: u64::MAX }
    }
}

impl Policy for Accumulator {
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger) {
        self.held += books.clamp(delta, settings.max_delta);
        self.ticks_left = settings.max_ticks.map_or(u64::MAX, u64::from);
    }

    fn next_tick(&mut self) -> Option<Nanos> {
        (self.held >= self.period && self.ticks_left > 0).then(|| {
            self.held -= self.period;
            self.ticks_left -= 1;
            self.period
        })
    }

    fn period(&self) -> Nanos {
        self.period
    }

    fn held(&self) -> Nanos {
        self.held
    }
}
