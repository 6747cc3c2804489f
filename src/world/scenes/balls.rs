use crate::world::collider::{ARENA, Collider, FIGURES};
use crate::world::rules::{Look, SceneKind};

/// More than Earth's, so that a bounce takes little over a second.
const GRAVITY: f32 = 14.0;

pub static KIND: SceneKind = SceneKind {
    name: "balls",
    about: "Balls that bounce for ever under gravity.",
    size: ARENA,
    crowd: true,
    ghosts: true,
    look: Look::Discs,
    autopilot: None,
    figures: FIGURES,
    build: |count, random| Collider::start(count, GRAVITY, random),
};
