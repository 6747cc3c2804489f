use super::listing::{self, Beside};
use super::semi_fixed::Substeps;
use super::{ENGINES, PLAIN, PolicySpec, called};
use crate::sim::{Key, Value};

pub static SPEC: PolicySpec = PolicySpec {
    name: "unreal",
    group: ENGINES,
    about: "Unreal's physics sub-stepping, from its manual: equal substeps share each frame.",
    keys: &[
        called("Max Substep Delta Time", Key::TickHz, Value::Number(60.0)),
        called("Max Substeps", Key::MaxTicks, Value::Number(6.0)),
    ],
    has_alpha: false,
    listing: &[
        listing::READ_CLOCK,
        ("delta = min(delta, cap * period)", Beside::Clamped),
        ("count = ceil(delta / period)", Beside::Pending),
        ("step = delta / count", Beside::TickLength),
        ("repeat count times:", Beside::Nothing),
        ("  tick(step)", Beside::Ticks),
        listing::JOBS,
        listing::DRAW_CURRENT,
    ],
    build: |settings, _| Box::new(Substeps::new(settings.period(), true)),
    ..PLAIN
};
