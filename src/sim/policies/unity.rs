use super::spec::called;
use super::{Accepts, ENGINES, PLAIN, PolicySpec};
use crate::sim::{Key, Value};
use crate::units::SECOND;
pub static SPEC: PolicySpec = PolicySpec {
    group: ENGINES,
    about: "Unity 6, from its manual: clamps the delta and runs every FixedUpdate that is due.",
    keys: &[
        called("1 ÷ Time.fixedDeltaTime", Key::TickHz, Value::Number(50.0)),
        called("Time.maximumDeltaTime", Key::MaxDelta, Value::Time(SECOND / 3))
            .accepting(Accepts::AtLeastOneTick),
    ],
    time_scale_name: Some("Time.timeScale"),
    interpolation_name: Some("Rigidbody.interpolation"),
    ..PLAIN
};
