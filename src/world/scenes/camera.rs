use glam::Vec2;

use crate::units::{Better, Figure, Unit};
use crate::world::body::{Body, fold};
use crate::world::hero::{self, Mood, Pose};
use crate::world::rules::{Look, Rules, SMALL_ARENA, SceneKind, TickInput};
use crate::world::shape::{Paint, Shape, Shapes};

pub static KIND: SceneKind = SceneKind {
    name: "camera",
    about: "A runner, followed by a smooth camera that moves once a frame.",
    size: SMALL_ARENA,
    crowd: false,
    ghosts: true,
    look: Look::Shapes,
    autopilot: None,
    figures: &[Figure::new("shake_mm", "shake", Unit::Millimetres, Better::Lower)],
    build: |_, _| {
        let runner =
            Body::new(0, Vec2::new(HOME + SPEED / STIFFNESS, 1.5), Vec2::new(SPEED, 2.5), 0.28);
        (Box::new(Camera::default()), vec![runner])
    },
};

const SPEED: f32 = 10.0;
/// Where in the view the camera would like the runner to be.
const HOME: f32 = 2.0;
/// The share of the gap that the camera closes in a second, were the gap to stay.
const STIFFNESS: f32 = 5.0;
const POST_SPACING: f32 = 4.0;
/// The track repeats at this length, which keeps coordinates small enough for an `f32`.
const LAP: f32 = 16.0 * POST_SPACING;
/// The camera has found its pace by then.
const SETTLED: f32 = 1.0;

#[derive(Debug, Clone, Default)]
struct Camera {
    x: f32,
    runner_in_view: f32,
    seconds: f32,
    shaken: f64,
    frames_measured: u64,
}

impl Rules for Camera {
    fn tick(&mut self, bodies: &mut Vec<Body>, seconds: f32, _: TickInput) {
        for runner in bodies {
            runner.drift(seconds);
            fold(&mut runner.position.y, &mut runner.velocity.y, 1.2, SMALL_ARENA.y - 1.0);
            let laps = (runner.position.x / LAP).floor() * LAP;
            runner.position.x -= laps;
            runner.previous.x -= laps;
            self.x -= laps;
        }
    }

    fn frame(&mut self, followed: &[Body], blend: f32, seconds: f32) {
        for runner in followed {
            let drawn = runner.drawn(blend).x;
            let pull = STIFFNESS * seconds;
            self.x += (drawn - HOME - self.x) * pull / (1.0 + pull);
            let before = std::mem::replace(&mut self.runner_in_view, drawn - self.x);
            self.seconds += seconds;
            if self.seconds > SETTLED {
                self.shaken += f64::from((self.runner_in_view - before).abs());
                self.frames_measured += 1;
            }
        }
    }

    fn camera(&self) -> Vec2 {
        Vec2::new(self.x, 0.0)
    }

    fn draw(&self, bodies: &[Body], blend: f32, shapes: &mut Shapes) {
        let first = (-self.x).rem_euclid(POST_SPACING);
        for x in [first - POST_SPACING, first, first + POST_SPACING] {
            let hill =
                Shape::triangle(Vec2::new(x + 2.0, 0.6), Vec2::new(3.0, 1.2), Paint::Distant);
            let post = Shape::block(Vec2::new(x, 0.45), Vec2::new(0.18, 1.0), 0.05, Paint::Wood);
            shapes.scenery.extend([hill, post]);
        }
        for runner in bodies {
            let centre = runner.drawn(blend) - self.camera();
            let pose = Pose { centre, facing: 1.0, is_in_the_air: true, mood: Mood::Happy };
            hero::draw(pose, &mut shapes.actors);
        }
    }

    fn figures(&self) -> Vec<f64> {
        vec![1000.0 * self.shaken / self.frames_measured.max(1) as f64]
    }
}
