use glam::Vec2;

use crate::units::{Better, Figure, Unit};
use crate::world::Body;
use crate::world::rules::{Look, Rules, SMALL_ARENA, SceneKind, TickInput};
use crate::world::shape::{Paint, Shape, Shapes};

pub static KIND: SceneKind = SceneKind {
    name: "cannon",
    about: "Fires a shot in each tick that sees a key press.",
    size: SMALL_ARENA,
    crowd: false,
    ghosts: false,
    look: Look::Discs,
    autopilot: None,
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

    fn draw(&self, _: &[Body], _: f32, shapes: &mut Shapes) {
        const GROUND: f32 = 1.0;
        let earth = Vec2::new(SMALL_ARENA.x, GROUND);
        shapes.scenery.push(Shape::block(earth / 2.0, earth, 0.0, Paint::Distant));
        // The barrels are in front, so that a shot comes out of one.
        let cannon = &mut shapes.actors;
        for breech in BARRELS {
            cannon.extend([
                Shape::disc(breech - Vec2::X * 0.78, 0.11, Paint::Metal),
                Shape::pill(breech - Vec2::X * 0.2, Vec2::new(1.05, 0.56), Paint::Metal),
                Shape::block(breech + Vec2::X * 0.5, Vec2::new(1.2, 0.46), 0.03, Paint::Metal),
                Shape::block(breech + Vec2::X * 1.1, Vec2::new(0.16, 0.56), 0.06, Paint::Metal),
            ]);
        }
        let hub = Vec2::new(1.05, GROUND + 0.62);
        let trail = Shape::pill(hub - Vec2::new(0.5, 0.28), Vec2::new(1.2, 0.2), Paint::Wood);
        cannon.push(trail.turned(0.5));
        cannon.push(Shape::disc(hub, 0.62, Paint::Wood));
        cannon.push(Shape::disc(hub, 0.49, Paint::Black));
        for spoke in 0..4 {
            let angle = spoke as f32 * std::f32::consts::FRAC_PI_4;
            cannon.push(Shape::pill(hub, Vec2::new(1.1, 0.09), Paint::Wood).turned(angle));
        }
        cannon.push(Shape::disc(hub, 0.13, Paint::Metal));
    }

    fn figures(&self) -> Vec<f64> {
        vec![self.shots as f64]
    }
}
