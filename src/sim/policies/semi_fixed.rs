use super::listing::{self, Beside};
use super::{LEAST_STEP, PLAIN, Policy, PolicySpec, key};
use crate::sim::{Key, Ledger, Nanos, Settings, Value};

pub static SPEC: PolicySpec = PolicySpec {
    name: "semi-fixed",
    about: "Whole ticks, then one shorter tick for what is left. Nothing is carried over.",
    keys: &[key(Key::TickHz, Value::Number(60.0))],
    has_alpha: false,
    listing: &[
        listing::READ_CLOCK,
        ("left = delta", Beside::Filled),
        ("while left > 0:", Beside::Pending),
        ("  step = min(left, period)", Beside::Nothing),
        ("  tick(step)", Beside::Ticks),
        ("  left -= step", Beside::Held),
        listing::JOBS,
        listing::DRAW_CURRENT,
    ],
    build: |settings, _| Box::new(Substeps::new(settings.period(), false)),
    ..PLAIN
};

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
        let (whole, remainder) = (self.left / self.period, self.left % self.period);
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

    fn alpha(&self) -> f32 {
        1.0
    }
}
