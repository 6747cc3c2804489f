use super::spec::key;
use super::{Annotation, Overload, PLAIN, Policy, PolicySpec, listing};
use crate::sim::{Key, Ledger, Settings, Value};
use crate::units::{MICROSECOND, Nanos};
pub static SPEC: PolicySpec = PolicySpec {
    about: "Whole ticks, then one shorter tick for what is left. Nothing is carried over.",
    keys: &[key(Key::TickHz, Value::Number(60.0))],
    has_alpha: false,
    has_due_times: false,
    overload: Overload::KeepsEveryTick,
    listing: &[
        listing::READ_CLOCK,
        ("left = delta", Annotation::Filled),
        ("while left > 0:", Annotation::Pending),
        ("  step = min(left, period)", Annotation::Nothing),
        ("  tick(step)", Annotation::Ticks),
        ("  left -= step", Annotation::Held),
        listing::JOBS,
        listing::DRAW_CURRENT,
    ],
    build: |settings, _| Box::new(Substeps::new(settings.period(), false)),
    ..PLAIN
};

/// A remainder shorter than this is rounding, not a step. Without it, a 60 Hz display would give
/// a 60 Hz substep a second step of one nanosecond.
const LEAST_STEP: Nanos = MICROSECOND;

/// Cuts each delta into steps no longer than a period.
#[derive(Debug, Clone)]
pub(super) struct Substeps {
    period: Nanos,
    equal: bool,
    left: Nanos,
    steps: Nanos,
}

impl Substeps {
    pub fn new(period: Nanos, equal: bool) -> Self {
        Self { period, equal, left: 0, steps: 0 }
    }
}

impl Policy for Substeps {
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger) {
        self.left =
            books.clamp(delta, settings.max_ticks.map(|most| Nanos::from(most) * self.period));
        let whole = self.left / self.period;
        let remainder = self.left % self.period;
        self.steps = whole + Nanos::from(remainder >= LEAST_STEP || (whole == 0 && remainder > 0));
    }

    fn next_tick(&mut self) -> Option<Nanos> {
        (self.steps > 0).then(|| {
            let step =
                if self.equal || self.steps == 1 { self.left / self.steps } else { self.period };
            self.left -= step;
            self.steps -= 1;
            step
        })
    }

    fn period(&self) -> Nanos {
        self.period
    }

    fn held(&self) -> Nanos {
        self.left
    }

    fn queued(&self) -> u64 {
        self.steps as u64
    }
}
