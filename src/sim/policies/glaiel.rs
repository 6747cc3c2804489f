use super::accumulator::Accumulator;
use super::spec::key;
use super::{Annotation, LimitOn, PLAIN, Policy, PolicySpec, listing};
use crate::sim::{Key, Ledger, Settings, Value};
use crate::units::{MICROSECOND, Nanos, time};
pub static SPEC: PolicySpec = PolicySpec {
    about: "Tyler Glaiel's loop: snaps deltas to the display, averages them, and starts afresh after a stall.",
    keys: &[key(Key::TickHz, Value::Number(60.0)), key(Key::MaxTicks, Value::Number(8.0))],
    reads: &[Key::RefreshHz],
    limit_is_on: LimitOn::HeldTime,
    listing: &[
        listing::READ_CLOCK,
        ("if delta > cap * period:", Annotation::Nothing),
        ("  delta = period", Annotation::Clamped),
        ("snap delta to whole refreshes", Annotation::Adjusted),
        ("delta = mean of the last four", Annotation::Reported),
        listing::FILL,
        ("if held > cap * period: held = 0", Annotation::Dropped),
        listing::WHILE_HELD,
        listing::TICK,
        listing::DRAIN,
        listing::ALPHA,
        listing::JOBS,
        listing::DRAW,
    ],
    reports: Some("variable_step"),
    build: |settings, carry| {
        let period = settings.period();
        let accumulator = Accumulator::new(period, carry);
        Box::new(Glaiel {
            accumulator,
            history: [period; 4],
            remainder: 0,
            first: carry.is_none(),
            step: 0,
        })
    },
    ..PLAIN
};

const SNAP_WITHIN: Nanos = 200 * MICROSECOND;
const MOST_REFRESHES_SNAPPED: Nanos = 8;

#[derive(Debug, Clone)]
struct Glaiel {
    accumulator: Accumulator,
    history: [Nanos; 4],
    remainder: Nanos,
    first: bool,
    step: Nanos,
}

impl Policy for Glaiel {
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger) {
        let period = self.period();
        let limit = settings.max_ticks.map_or(Nanos::MAX, |cap| Nanos::from(cap) * period);
        let counted = books.clamp(delta, (delta > limit).then_some(period));

        let refresh = time::period_of(settings.refresh_hz.round());
        let mut refreshes = (1..=MOST_REFRESHES_SNAPPED).map(|count| count * refresh);
        let snapped =
            refreshes.find(|whole| (counted - whole).abs() < SNAP_WITHIN).unwrap_or(counted);

        self.history.rotate_left(1);
        self.history[3] = snapped;
        let sum = self.history.iter().sum::<Nanos>() + self.remainder;
        self.step = sum / 4;
        self.remainder = sum % 4;
        books.adjusted += counted - self.step;
        self.accumulator.held += self.step;

        if self.first || self.held() > limit {
            let account = if self.first { &mut books.adjusted } else { &mut books.dropped };
            *account += std::mem::take(&mut self.accumulator.held);
            self.step = period;
            self.first = false;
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
        time::seconds(self.step)
    }
}
