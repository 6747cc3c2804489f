use super::spec::key;
use super::{Annotation, Overload, PLAIN, PolicySpec, listing};
use crate::sim::{Key, Value};
pub static SPEC: PolicySpec = PolicySpec {
    about: "A cap that forgets nothing: after a stall the world runs fast until it has caught up.",
    keys: &[key(Key::TickHz, Value::Number(60.0)), key(Key::MaxTicks, Value::Number(8.0))],
    overload: Overload::KeepsEveryTick,
    listing: &[
        listing::READ_CLOCK,
        listing::FILL,
        ("while held >= period, to cap:", Annotation::Pending),
        listing::REMEMBER,
        listing::TICK,
        listing::DRAIN,
        ("alpha = min(held / period, 1)", Annotation::Alpha),
        listing::JOBS,
        listing::DRAW,
    ],
    ..PLAIN
};
