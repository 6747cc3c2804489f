use glam::Vec2;

use crate::units::{Better, Figure, Unit};
use crate::world::autopilot::Autopilot;
use crate::world::body::Body;
use crate::world::hero::{self, Mood, Pose, RADIUS};
use crate::world::rules::{Easing, Look, Rules, SceneKind, TickInput};
use crate::world::shape::Shapes;

pub static KIND: SceneKind = SceneKind {
    name: "follower",
    about: "Glides after the pointer, by closing a share of the distance in each tick.",
    size: ARENA,
    crowd: false,
    ghosts: true,
    look: Look::Shapes,
    autopilot: Some(&Autopilot {
        route: &[
            (0, LEFT),
            (504, LEFT),
            (505, RIGHT),
            (2_004, RIGHT),
            (2_005, LEFT),
            (3_000, LEFT),
        ],
        presses: &[],
    }),
    figures: &[Figure::new("settle_ms", "time to settle", Unit::Milliseconds, Better::Neither)],
    build: |_, _| {
        let body = Body::new(0, Vec2::new(LEFT, ARENA.y / 2.0), Vec2::ZERO, RADIUS);
        (Box::new(Glider { aim: LEFT, leap: None, settled_in: 0.0 }), vec![body])
    },
};

const ARENA: Vec2 = Vec2::new(8.0, 1.8);
const LEFT: f32 = 1.0;
const RIGHT: f32 = 7.0;
/// The share of the distance that is closed in a tick, or in 1/60 s with the exponential form.
const SHARE: f32 = 0.1;
/// A move of the pointer by this much in one tick is a leap, and is timed.
const LEAST_LEAP: f32 = 1.0;
/// It has settled once this share of a leap is left.
const SETTLED: f32 = 0.1;

#[derive(Debug, Clone)]
struct Glider {
    aim: f32,
    leap: Option<Leap>,
    /// After the latest leap, in seconds.
    settled_in: f32,
}

#[derive(Debug, Clone, Copy)]
struct Leap {
    distance: f32,
    seconds_since: f32,
}

impl Rules for Glider {
    fn tick(&mut self, bodies: &mut Vec<Body>, seconds: f32, input: TickInput) {
        let share = match input.easing {
            Easing::Lerp => SHARE,
            // The system's own power would differ in its last bits from one system to another.
            Easing::Exponential => 1.0 - libm::powf(1.0 - SHARE, 60.0 * seconds),
        };
        for body in bodies {
            if (input.aim - self.aim).abs() >= LEAST_LEAP {
                let distance = (input.aim - body.position.x).abs();
                self.leap = Some(Leap { distance, seconds_since: 0.0 });
            }
            self.aim = input.aim;
            body.previous = body.position;
            body.position.x += (input.aim - body.position.x) * share;

            let Some(leap) = &mut self.leap else { continue };
            leap.seconds_since += seconds;
            if (input.aim - body.position.x).abs() <= SETTLED * leap.distance {
                self.settled_in = leap.seconds_since;
                self.leap = None;
            }
        }
    }

    fn draw(&self, bodies: &[Body], blend: f32, shapes: &mut Shapes) {
        for body in bodies {
            let centre = body.drawn(blend);
            let facing = (self.aim - centre.x).clamp(-1.0, 1.0);
            let pose = Pose { centre, facing, is_in_the_air: true, mood: Mood::Calm };
            hero::draw(pose, &mut shapes.actors);
        }
    }

    fn figures(&self) -> Vec<f64> {
        vec![1000.0 * f64::from(self.settled_in)]
    }
}
