use super::{PLAIN, PolicySpec, key};
use crate::sim::time::MILLISECOND;
use crate::sim::{Key, Value};

pub static SPEC: PolicySpec = PolicySpec {
    name: "gaffer",
    about: "The last loop of Glenn Fiedler's \"Fix Your Timestep!\": clamp, accumulate, interpolate.",
    keys: &[
        key(Key::TickHz, Value::Number(100.0)),
        key(Key::MaxDelta, Value::Time(250 * MILLISECOND)),
    ],
    ..PLAIN
};
