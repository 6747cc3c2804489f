use glam::Vec2;

use crate::units::{Better, Figure, Unit};
use crate::world::Body;
use crate::world::rules::{Mark, Rules, SMALL_ARENA, SceneKind, TickInput};

pub static KIND: SceneKind = SceneKind {
    name: "cannon",
    about: "Fires a shot in each tick that sees a key press.",
    size: SMALL_ARENA,
    crowd: false,
    ghosts: false,
    figures: &[Figure::new("shots", "shots", Unit::None, Better::Neither)],
    build: |_, _| {
        let unfired = (0..MAGAZINE).map(|id| Body::new(id, Vec2::ZERO, Vec2::ZERO, 0.0));
        (Box::new(Cannon { shots: 0 }), unfired.collect())
    },
};

const MAGAZINE: u32 = 32;
const RADIUS: f32 = 0.2;
const SPEED: f32 = 3.0;
/// Two barrels fire in turn, so that a doubled press shows as a pair.
const BARRELS: [Vec2; 2] = [Vec2::new(1.0, 2.2), Vec2::new(1.0, 2.8)];

#[derive(Debug, Clone)]
struct Cannon {
    shots: u64,
}

impl Rules for Cannon {
    fn tick(&mut self, bodies: &mut Vec<Body>, seconds: f32, input: TickInput) {
        if input.pressed {
            let shot = &mut bodies[(self.shots % u64::from(MAGAZINE)) as usize];
            *shot = Body::new(shot.id, BARRELS[(self.shots % 2) as usize], Vec2::X * SPEED, RADIUS);
            self.shots += 1;
        }
        for shot in bodies {
            shot.drift(seconds);
            if shot.position.x > SMALL_ARENA.x - RADIUS {
                *shot = Body::new(shot.id, Vec2::ZERO, Vec2::ZERO, 0.0);
            }
        }
    }

    fn marks(&self, _: f32) -> Vec<Mark> {
        let barrel =
            |muzzle: Vec2| Mark::Block { min: Vec2::new(0.0, muzzle.y - 0.25), max: muzzle + 0.25 };
        BARRELS.map(barrel).into()
    }

    fn figures(&self) -> Vec<f64> {
        vec![self.shots as f64]
    }
}
