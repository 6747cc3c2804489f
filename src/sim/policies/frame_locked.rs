use super::spec::key;
use super::step_limit::Stepper;
use super::{Annotation, LIBRARY, LibraryType, Overload, PLAIN, PolicySpec, listing};
use crate::TimeMode;
use crate::sim::{Key, Value};

pub static SPEC: PolicySpec = PolicySpec {
    group: LIBRARY,
    about: "StepClock, deterministic: exactly one tick a frame, however long the frame took.",
    keys: &[key(Key::TickHz, Value::Number(60.0))],
    has_alpha: false,
    has_due_times: false,
    scales_step: true,
    listing: &[
        listing::READ_CLOCK,
        ("# the delta is ignored", Annotation::Adjusted),
        ("step = period * time_scale", Annotation::TickLength),
        ("tick(step)", Annotation::Ticks),
        listing::JOBS,
        listing::DRAW_CURRENT,
    ],
    overload: Overload::OneTickAFrame,
    library_type: Some(LibraryType::StepClock(TimeMode::Deterministic)),
    build: |settings, _| Box::new(Stepper::new(settings, TimeMode::Deterministic, 0)),
    ..PLAIN
};
