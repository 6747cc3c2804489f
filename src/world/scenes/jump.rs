use glam::Vec2;

use crate::units::{Better, Figure, Unit};
use crate::world::Body;
use crate::world::rules::{Look, Mark, Rules, SceneKind, TickInput};

pub static KIND: SceneKind = SceneKind {
    name: "jump",
    about: "A platformer's jump, whose height depends on the length of a tick.",
    size: ARENA,
    crowd: false,
    ghosts: true,
    look: Look::Discs,
    autopilot: None,
    figures: &[Figure::new("jump_height_m", "jump height", Unit::Metres, Better::Neither)],
    build: |_, _| {
        let hero = Body::new(0, Vec2::new(1.0, RADIUS), Vec2::new(2.4, TAKE_OFF), RADIUS);
        (Box::new(Jump { highest: 0.0 }), vec![hero])
    },
};

/// Upright, so that three side by side show their heights.
const ARENA: Vec2 = Vec2::new(3.6, 4.6);
const RADIUS: f32 = 0.25;
// On paper these give 21² ÷ (2 × 63) = 3.5 m.
const TAKE_OFF: f32 = 21.0;
const GRAVITY: f32 = 63.0;

#[derive(Debug, Clone)]
struct Jump {
    highest: f32,
}

impl Rules for Jump {
    fn tick(&mut self, bodies: &mut Vec<Body>, seconds: f32, _: TickInput) {
        for hero in bodies {
            // Semi-implicit Euler, as nearly every game writes it.
            hero.velocity.y -= GRAVITY * seconds;
            hero.drift(seconds);
            hero.bounce_sideways(ARENA.x);
            if hero.position.y <= RADIUS {
                hero.position.y = RADIUS;
                hero.velocity.y = TAKE_OFF;
            }
            self.highest = self.highest.max(hero.position.y - RADIUS);
        }
    }

    fn marks(&self, _: f32) -> Vec<Mark> {
        vec![Mark::Level {
            height: self.highest + 2.0 * RADIUS,
            label: format!("{:.2} m", self.highest),
        }]
    }

    fn figures(&self) -> Vec<f64> {
        vec![self.highest.into()]
    }
}
