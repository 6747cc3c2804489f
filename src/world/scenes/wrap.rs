use glam::Vec2;

use crate::units::{Better, Figure, Unit};
use crate::world::body::{Body, fold};
use crate::world::rules::{Look, Rules, SMALL_ARENA, SceneKind, TickInput};

pub static KIND: SceneKind = SceneKind {
    name: "wrap",
    about: "A body that leaves on the right and comes back on the left.",
    size: SMALL_ARENA,
    crowd: false,
    ghosts: true,
    look: Look::Discs,
    autopilot: None,
    figures: &[Figure::new("smeared_frames", "smeared frames", Unit::None, Better::Lower)],
    build: |_, _| {
        let body = Body::new(0, Vec2::new(1.0, 1.5), Vec2::new(6.0, 1.2), RADIUS);
        (Box::new(Wrap { stride: f32::INFINITY, smeared_frames: 0 }), vec![body])
    },
};

const RADIUS: f32 = 0.28;

#[derive(Debug, Clone)]
struct Wrap {
    /// How far the body travelled in the last tick, not counting a wrap.
    stride: f32,
    smeared_frames: u64,
}

impl Rules for Wrap {
    fn tick(&mut self, bodies: &mut Vec<Body>, seconds: f32, input: TickInput) {
        for body in bodies {
            body.drift(seconds);
            fold(&mut body.position.y, &mut body.velocity.y, 1.0, SMALL_ARENA.y - 1.0);
            self.stride = body.velocity.length() * seconds;
            let wrapped = body.position.x.rem_euclid(SMALL_ARENA.x);
            if input.reset_previous {
                body.previous.x += wrapped - body.position.x;
            }
            body.position.x = wrapped;
        }
    }

    fn frame(&mut self, followed: &[Body], blend: f32, _: f32) {
        for body in followed {
            let drawn = body.drawn(blend);
            let astray = drawn.distance(body.previous).min(drawn.distance(body.position));
            self.smeared_frames += u64::from(astray > 1.01 * self.stride);
        }
    }

    fn figures(&self) -> Vec<f64> {
        vec![self.smeared_frames as f64]
    }
}
