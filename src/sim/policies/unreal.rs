use super::semi_fixed::Substeps;
use super::spec::called;
use super::{Accepts, Annotation, ENGINES, PLAIN, PolicySpec, listing};
use crate::sim::{Key, Value};
pub static SPEC: PolicySpec = PolicySpec {
    group: ENGINES,
    about: "Unreal with Substepping on, which it is not as shipped: equal substeps share each frame.",
    variant: Some("substepping on"),
    keys: &[
        called("1 ÷ Max Substep Delta Time", Key::TickHz, Value::Number(60.0)),
        called("Max Substeps", Key::MaxTicks, Value::Number(6.0))
            .accepting(Accepts::CountsUpTo(16)),
    ],
    has_alpha: false,
    has_due_times: false,
    listing: &[
        listing::READ_CLOCK,
        ("delta = min(delta, cap * period)", Annotation::Clamped),
        ("count = ceil(delta / period)", Annotation::Pending),
        ("step = delta / count", Annotation::TickLength),
        ("repeat count times:", Annotation::Nothing),
        ("  tick(step)", Annotation::Ticks),
        listing::JOBS,
        listing::DRAW_CURRENT,
    ],
    build: |settings, _| Box::new(Substeps::new(settings.period(), true)),
    ..PLAIN
};
