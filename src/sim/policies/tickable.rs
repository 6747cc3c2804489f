use super::listing::{self, Beside, Program};
use super::{Carry, LIBRARY, PLAIN, Policy, PolicySpec, key};
use crate::sim::{Key, Ledger, Nanos, Settings, Value, time};
use crate::timing::tick_ahead::TickAhead;

pub static SPEC: PolicySpec = PolicySpec {
    name: "tickable",
    group: LIBRARY,
    about: "TickList: ticks run ahead of time and none is ever dropped, so the picture has no lag.",
    keys: &[key(Key::TickHz, Value::Number(31.25)), key(Key::ProcessTicks, Value::Flag(true))],
    listing: &[
        listing::READ_CLOCK,
        listing::FILL,
        ("while held > 0:", Beside::Pending),
        ("  process_tick()", Beside::Ticks),
        listing::DRAIN,
        ("alpha = 1 + held / period", Beside::Alpha),
        ("interpolate_tick(1 - alpha)", Beside::Nothing),
        ("advance_time(delta)", Beside::Delta),
        listing::JOBS,
        listing::DRAW,
    ],
    rust: Some(rust),
    build: |settings, carry| Box::new(Ahead::new(settings.period(), carry)),
    ..PLAIN
};

#[derive(Debug, Clone)]
struct Ahead {
    clock: TickAhead,
    queued: u64,
}

impl Ahead {
    fn new(period: Nanos, carry: Option<Carry>) -> Self {
        let mut clock = TickAhead::new(time::duration(period));
        if let Some(carry) = carry {
            // The tick that this makes due is the one that the old policy ran last.
            clock.advance(time::duration(
                ((carry.fraction * period as f64).round() as Nanos).max(1),
            ));
        }
        Self { clock, queued: carry.unwrap_or_default().backlog }
    }
}

impl Policy for Ahead {
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger) {
        if settings.process_ticks {
            self.queued += self.clock.advance(time::duration(delta)) as u64;
        } else {
            books.adjusted += delta;
        }
    }

    fn next_tick(&mut self) -> Option<Nanos> {
        self.queued = self.queued.checked_sub(1)?;
        Some(self.period())
    }

    fn period(&self) -> Nanos {
        time::nanos(self.clock.period())
    }

    fn held(&self) -> Nanos {
        self.queued as Nanos * self.period() - time::nanos(self.clock.until_next_tick())
    }

    fn queued(&self) -> u64 {
        self.queued
    }

    fn ticks_held(&self) -> f64 {
        1.0 + self.held() as f64 / self.period() as f64
    }

    fn alpha(&self) -> f32 {
        1.0 - self.clock.delta()
    }
}

fn rust(settings: &Settings) -> String {
    let items = &format!(
        "
const PERIOD: Duration = {};

#[derive(Clone, Copy, Default)]
struct Game {{
    previous: f32,
    current: f32,
    alpha: f32,
}}

impl Tickable for Game {{
    fn process_tick(&mut self) {{
        self.previous = self.current;
        self.current = tick(self.current, PERIOD.as_secs_f32());
    }}

    fn interpolate_tick(&mut self, delta: f32) {{
        self.alpha = 1.0 - delta;
    }}

    fn advance_time(&mut self, _seconds: f32) {{}}
}}
",
        listing::rust_duration(settings.period())
    );
    let setup = &format!(
        "    let mut list = TickList::with_period(PERIOD);
    let game = list.add(Game::default());
    list.set_process_tick(game, {});",
        settings.process_ticks
    );
    let frame = "        list.advance(delta);
        let Some(&Game { previous, current, alpha }) = list.get(game) else { break };";
    Program { imports: "TickList, Tickable", items, setup, frame }.source(settings)
}
