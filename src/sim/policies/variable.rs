use super::listing::{self, Annotation};
use super::policy::Policy;
use super::spec::{Overload, PLAIN, PolicySpec};
use crate::sim::{Ledger, Settings};
use crate::units::Nanos;
pub static SPEC: PolicySpec = PolicySpec {
    about: "One tick of the frame's own length. Simple, and different on every computer.",
    has_alpha: false,
    overload: Overload::OneTickAFrame,
    listing: &[
        listing::READ_CLOCK,
        ("tick(delta)", Annotation::Ticks),
        listing::JOBS,
        listing::DRAW_CURRENT,
    ],
    build: |settings, _| Box::new(Variable { step: None, last: settings.period() }),
    ..PLAIN
};

#[derive(Debug, Clone)]
struct Variable {
    step: Option<Nanos>,
    last: Nanos,
}

impl Policy for Variable {
    fn begin(&mut self, delta: Nanos, _: &Settings, _: &mut Ledger) {
        self.step = Some(delta);
        self.last = delta.max(1);
    }

    fn next_tick(&mut self) -> Option<Nanos> {
        self.step.take()
    }

    fn period(&self) -> Nanos {
        self.last
    }

    fn held(&self) -> Nanos {
        self.step.unwrap_or(0)
    }

    fn queued(&self) -> u64 {
        self.step.is_some().into()
    }

    fn alpha(&self) -> f32 {
        1.0
    }
}
