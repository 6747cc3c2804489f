use super::{Annotation, Overload, PLAIN, Policy, PolicySpec, listing};
use crate::sim::{Ledger, Settings};
use crate::units::Nanos;
pub static SPEC: PolicySpec = PolicySpec {
    about: "One tick of the frame's own length. Simple, and different on every computer.",
    has_alpha: false,
    has_due_times: false,
    overload: Overload::OneTickAFrame,
    listing: &[
        listing::READ_CLOCK,
        ("tick(delta)", Annotation::Ticks),
        listing::JOBS,
        listing::DRAW_CURRENT,
    ],
    build: |settings, _| Box::new(Variable::new(settings.period())),
    ..PLAIN
};

/// One tick a frame, as long as the delta, or as the clamp if its settings have one.
#[derive(Debug, Clone)]
pub(super) struct Variable {
    step: Option<Nanos>,
    last: Nanos,
}

impl Variable {
    pub fn new(period: Nanos) -> Self {
        Self { step: None, last: period }
    }
}

impl Policy for Variable {
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger) {
        let step = books.clamp(delta, settings.max_delta);
        self.step = Some(step);
        self.last = step.max(1);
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
}
