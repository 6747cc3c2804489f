use super::accumulator::Accumulator;
use super::spec::called;
use super::{Accepts, Annotation, ENGINES, LimitOn, PLAIN, Policy, PolicySpec, listing};
use crate::sim::{Key, Ledger, Settings, Value};
use crate::units::{MILLISECOND, Nanos, SECOND};
pub static SPEC: PolicySpec = PolicySpec {
    group: ENGINES,
    about: "MonoGame's fixed step: waits for a whole tick, limits what it holds, and has no alpha.",
    keys: &[
        called("1 ÷ TargetElapsedTime", Key::TickHz, Value::Number(60.0)),
        called("MaxElapsedTime", Key::MaxDelta, Value::Time(500 * MILLISECOND))
            .accepting(Accepts::AtLeastOneTick),
    ],
    limit_is_on: LimitOn::HeldTime,
    has_alpha: false,
    draws_only_after_a_tick: true,
    listing: &[
        listing::READ_CLOCK,
        listing::FILL,
        ("if held < period: wait again", Annotation::Nothing),
        ("held = min(held, largest)", Annotation::Clamped),
        listing::WHILE_HELD,
        listing::TICK,
        listing::DRAIN,
        ("lag += ticks - 1", Annotation::Nothing),
        ("IsRunningSlowly from lag 5 to 0", Annotation::Reported),
        listing::JOBS,
        listing::DRAW_CURRENT,
    ],
    reports: Some("running_slowly"),
    build: |settings, carry| {
        let period = (SECOND as f64 / settings.tick_hz / TIME_SPAN_TICK as f64).round() as Nanos
            * TIME_SPAN_TICK;
        Box::new(MonoGame {
            accumulator: Accumulator::new(period, carry),
            lag: 0,
            running_slowly: false,
        })
    },
    ..PLAIN
};

/// .NET counts time in these, which makes 60 Hz 16,666,700 ns.
const TIME_SPAN_TICK: Nanos = 100;
const LAG_THAT_IS_SLOW: u64 = 5;

#[derive(Debug, Clone)]
struct MonoGame {
    accumulator: Accumulator,
    lag: u64,
    running_slowly: bool,
}

impl Policy for MonoGame {
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger) {
        // The engine refuses a limit below its period, which would never let it tick.
        let limit = settings.max_delta.map(|limit| limit.max(self.period()));
        self.accumulator.held = books.clamp(self.held() + delta, limit);
        let ticks = self.queued();
        if ticks > 0 {
            self.lag += ticks - 1;
            self.running_slowly =
                self.lag >= LAG_THAT_IS_SLOW || (self.running_slowly && self.lag > 0);
            self.lag = self.lag.saturating_sub((ticks == 1).into());
        }
    }

    fn next_tick(&mut self) -> Option<Nanos> {
        self.accumulator.next_tick()
    }

    fn period(&self) -> Nanos {
        self.accumulator.period
    }

    fn held(&self) -> Nanos {
        self.accumulator.held
    }

    fn reported(&self) -> f64 {
        u8::from(self.running_slowly).into()
    }
}
