use std::time::Duration;

use super::listing::{self, Beside, Program};
use super::{Carry, LIBRARY, PLAIN, Policy, PolicySpec, key};
use crate::sim::{Key, Ledger, Nanos, Settings, Value, time};
use crate::{DEFAULT_MAX_CATCH_UP_TICKS, FrameClock};

pub static SPEC: PolicySpec = PolicySpec {
    name: "catch-up",
    group: LIBRARY,
    about: "FrameClock: an accumulator that drops the ticks above its cap.",
    keys: &[
        key(Key::TickHz, Value::Number(60.0)),
        key(Key::MaxTicks, Value::Number(DEFAULT_MAX_CATCH_UP_TICKS as f64)),
    ],
    listing: &[
        listing::READ_CLOCK,
        listing::FILL,
        ("due = floor(held / period)", Beside::Due),
        ("if due > cap:", Beside::Nothing),
        ("  held -= (due - cap) * period", Beside::Dropped),
        listing::WHILE_HELD,
        listing::REMEMBER,
        listing::TICK,
        listing::DRAIN,
        listing::ALPHA,
        listing::JOBS,
        listing::DRAW,
    ],
    rust: Some(rust),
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
        let now = time::duration(Carry::held(carry, period));
        clock.set_max_catch_up_ticks(u32::MAX);
        clock.update(Duration::ZERO);
        clock.update(now);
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
    }

    fn next_tick(&mut self) -> Option<Nanos> {
        self.clock.consume_tick().then_some(self.period)
    }

    fn period(&self) -> Nanos {
        self.period
    }

    fn held(&self) -> Nanos {
        time::nanos(self.clock.held())
    }

    fn queued(&self) -> u64 {
        self.clock.pending_ticks().into()
    }

    fn alpha(&self) -> f32 {
        self.clock.alpha()
    }
}

fn rust(settings: &Settings) -> String {
    let clock = if settings.tick_hz.fract() == 0.0 {
        format!("new({})", settings.tick_hz)
    } else {
        format!("with_period({})", listing::rust_duration(settings.period()))
    };
    let cap = settings.max_ticks.map_or("u32::MAX".into(), |cap| cap.to_string());
    let setup = &format!(
        "    let mut clock = FrameClock::{clock};
    clock.set_max_catch_up_ticks({cap});
    let mut game_time = Duration::ZERO;
    clock.update(game_time);
    let (mut previous, mut current) = (0.0, 0.0);"
    );
    let frame = "        game_time += delta;
        clock.update(game_time);
        while clock.consume_tick() {
            previous = current;
            current = tick(current, clock.tick_dt_secs() as f32);
        }
        let alpha = clock.alpha();";
    Program { imports: "FrameClock", items: "", setup, frame }.source(settings)
}
