use glam::Vec2;

use crate::units::{Better, Figure, Unit};
use crate::world::Body;
use crate::world::random::Random;
use crate::world::rules::{Look, Mark, Rules, SMALL_ARENA, SceneKind, TickInput};

pub static KIND: SceneKind = SceneKind {
    name: "wall",
    about: "Fast shots at a thin wall, which a long tick can step over.",
    size: SMALL_ARENA,
    crowd: false,
    ghosts: true,
    look: Look::Discs,
    autopilot: None,
    figures: &[
        Figure::new("stopped", "stopped", Unit::None, Better::Higher),
        Figure::new("tunnelled", "tunnelled", Unit::None, Better::Lower),
    ],
    build: |_, random| {
        let mut range = Range { random: random.clone(), stopped: 0, tunnelled: 0 };
        let shot = range.fire();
        (Box::new(range), vec![shot])
    },
};

const SPEED: f32 = 12.0;
const RADIUS: f32 = 0.15;
const WALL_X: f32 = 4.5;
const THICKNESS: f32 = 0.1;
/// A shot touches the wall while its centre is between these.
const NEAR: f32 = WALL_X - RADIUS;
const FAR: f32 = WALL_X + THICKNESS + RADIUS;

#[derive(Debug, Clone)]
struct Range {
    random: Random,
    stopped: u64,
    tunnelled: u64,
}

impl Range {
    fn fire(&mut self) -> Body {
        let muzzle = Vec2::new(self.random.between(RADIUS, 1.4), self.random.between(1.0, 4.0));
        Body::new(0, muzzle, Vec2::X * SPEED, RADIUS)
    }
}

impl Rules for Range {
    fn tick(&mut self, bodies: &mut Vec<Body>, seconds: f32, input: TickInput) {
        for shot in bodies {
            shot.drift(seconds);
            if shot.velocity.x > 0.0 && shot.previous.x < NEAR && shot.position.x >= NEAR {
                if input.swept || shot.position.x <= FAR {
                    shot.position.x = NEAR;
                    shot.velocity.x = -SPEED;
                    self.stopped += 1;
                } else {
                    self.tunnelled += 1;
                }
            }
            if !(RADIUS..SMALL_ARENA.x - RADIUS).contains(&shot.position.x) {
                *shot = self.fire();
            }
        }
    }

    fn marks(&self, _: f32) -> Vec<Mark> {
        vec![Mark::Block {
            min: Vec2::new(WALL_X, 0.0),
            max: Vec2::new(WALL_X + THICKNESS, SMALL_ARENA.y),
        }]
    }

    fn figures(&self) -> Vec<f64> {
        vec![self.stopped as f64, self.tunnelled as f64]
    }
}
