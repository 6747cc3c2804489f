use super::listing::{self, Beside};
use super::step_limit::{self, Stepper};
use super::{LIBRARY, PLAIN, PolicySpec, key};
use crate::TimeMode;
use crate::sim::{Key, Value};

pub static SPEC: PolicySpec = PolicySpec {
    name: "frame-locked",
    group: LIBRARY,
    about: "StepClock, deterministic: exactly one tick a frame, however long the frame took.",
    keys: &[key(Key::TickHz, Value::Number(60.0))],
    has_alpha: false,
    scales_step: true,
    listing: &[
        listing::READ_CLOCK,
        ("# the delta is ignored", Beside::Adjusted),
        ("step = period * time_scale", Beside::TickLength),
        ("tick(step)", Beside::Ticks),
        listing::JOBS,
        listing::DRAW_CURRENT,
    ],
    rust: Some(|settings| step_limit::rust(settings, TimeMode::Deterministic)),
    build: |settings, _| Box::new(Stepper::new(settings, TimeMode::Deterministic, 0)),
    ..PLAIN
};
