use super::spec::key;
use super::{PLAIN, PolicySpec};
use crate::sim::{Key, Value};
use crate::units::MILLISECOND;
pub static SPEC: PolicySpec = PolicySpec {
    about: "The last loop of Glenn Fiedler's \"Fix Your Timestep!\": clamp, accumulate, interpolate.",
    keys: &[
        key(Key::TickHz, Value::Number(100.0)),
        key(Key::MaxDelta, Value::Time(250 * MILLISECOND)),
    ],
    ..PLAIN
};
