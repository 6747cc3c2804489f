use crate::world::collider::{ARENA, Collider, FIGURES};
use crate::world::rules::{Look, SceneKind};

pub static KIND: SceneKind = SceneKind {
    name: "gas",
    about: "No gravity, and nothing lost in a collision.",
    size: ARENA,
    crowd: true,
    ghosts: true,
    look: Look::Discs,
    autopilot: None,
    figures: FIGURES,
    build: |count, random| Collider::start(count, 0.0, random),
};
