use crate::world::collider::Collider;
use crate::world::rules::SceneKind;

pub static KIND: SceneKind = SceneKind {
    name: "gas",
    about: "No gravity, and nothing lost in a collision.",
    build: |count, random| Collider::start(count, 0.0, random),
    ..super::balls::KIND
};
