use std::time::Duration;

use super::spec::key;
use super::{Annotation, Carry, LIBRARY, LibraryType, PLAIN, Policy, PolicySpec, listing};
use crate::sim::{Key, Ledger, Settings, Value};
use crate::units::{Nanos, time};
use crate::{DEFAULT_MAX_CATCH_UP_TICKS, FrameClock};

pub static SPEC: PolicySpec = PolicySpec {
    group: LIBRARY,
    about: "FrameClock: an accumulator that drops the ticks above its cap.",
    keys: &[
        key(Key::TickHz, Value::Number(60.0)),
        key(Key::MaxTicks, Value::Number(DEFAULT_MAX_CATCH_UP_TICKS as f64)),
    ],
    listing: &[
        listing::READ_CLOCK,
        listing::FILL,
        ("due = floor(held / period)", Annotation::Due),
        ("if due > cap:", Annotation::Nothing),
        ("  held -= (due - cap) * period", Annotation::Dropped),
        listing::WHILE_HELD,
        listing::REMEMBER,
        listing::TICK,
        listing::DRAIN,
        listing::ALPHA,
        listing::JOBS,
        listing::DRAW,
    ],
    library_type: Some(LibraryType::FrameClock),
    build: |settings, carry| Box::new(CatchUp::new(settings.period(), carry)),
    ..PLAIN
};

#[derive(Debug, Clone)]
struct CatchUp {
    clock: FrameClock,
    period: Nanos,
    now: Duration,
}

impl CatchUp {
    fn new(period: Nanos, carry: Option<Carry>) -> Self {
        let mut clock = FrameClock::with_period(time::duration(period));
        let now = Duration::ZERO;
        clock.update(now);
        clock.hold(time::duration(Carry::held(carry, period)));
        Self { clock, period, now }
    }
}

impl Policy for CatchUp {
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger) {
        let dropped_before = self.clock.dropped_ticks();
        self.now += time::duration(delta);
        self.clock.set_max_catch_up_ticks(settings.max_ticks.unwrap_or(u32::MAX));
        self.clock.update(self.now);
        books.dropped += (self.clock.dropped_ticks() - dropped_before) as Nanos * self.period;
        if self.clock.speed_ppm() != 0 {
            books.adjusted += delta - time::nanos(self.clock.scaled_dt());
        }
    }

    fn next_tick(&mut self) -> Option<Nanos> {
        self.clock.consume_tick().then_some(self.period)
    }

    fn set_rate(&mut self, settings: &Settings) -> bool {
        self.period = settings.period();
        self.clock.set_period(time::duration(self.period));
        true
    }

    fn frame_clock(&mut self) -> Option<&mut FrameClock> {
        Some(&mut self.clock)
    }

    fn period(&self) -> Nanos {
        self.period
    }

    fn held(&self) -> Nanos {
        self.clock.held_nanos() as Nanos
    }

    fn queued(&self) -> u64 {
        self.clock.pending_ticks().into()
    }

    fn alpha(&self) -> f32 {
        self.clock.alpha()
    }
}
