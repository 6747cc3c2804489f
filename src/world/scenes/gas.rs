use super::SceneKind;
use crate::world::collider::{ARENA, Collider, FIGURES};

pub static KIND: SceneKind = SceneKind {
    name: "gas",
    about: "No gravity, and nothing lost in a collision.",
    size: ARENA,
    crowd: true,
    ghosts: true,
    figures: FIGURES,
    switch: None,
    build: |count, random| Collider::start(count, 0.0, random),
};
