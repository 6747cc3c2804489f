use super::spec::called;
use super::variable::Variable;
use super::{Accepts, Annotation, ENGINES, Overload, PLAIN, PolicySpec, listing};
use crate::sim::{Key, Value};
use crate::units::{MICROSECOND, SECOND};

pub static SPEC: PolicySpec = PolicySpec {
    group: ENGINES,
    about: "Unreal's physics as shipped: one step of the frame's own length, up to a limit.",
    variant: Some("as shipped"),
    keys: &[called("Max Physics Delta Time", Key::MaxDelta, Value::Time(SECOND / 30))
        .accepting(Accepts::Times(1_300 * MICROSECOND, SECOND))],
    has_alpha: false,
    has_due_times: false,
    overload: Overload::OneTickAFrame,
    listing: &[
        listing::READ_CLOCK,
        listing::CLAMP,
        ("tick(delta)", Annotation::Ticks),
        listing::JOBS,
        listing::DRAW_CURRENT,
    ],
    build: |settings, _| Box::new(Variable::new(settings.period())),
    ..PLAIN
};
