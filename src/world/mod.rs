//! The scenes and their physics. Lengths are metres, with the origin at the bottom left.

mod arc;
mod autopilot;
mod body;
mod collider;
pub mod grid;
mod hero;
mod online;
pub mod random;
mod rules;
pub mod scenes;
mod shape;
mod sort;
mod trail;

use glam::Vec2;

pub use arc::JumpArc;
pub use autopilot::Autopilot;
pub use body::Body;
pub use online::{Correction, Online};
pub use rules::{Easing, Look, Mark, SceneKind, TickInput};
pub use shape::{Form, Paint, Shape, Shapes};
pub use trail::{Dot, Trail};

use random::Random;
use rules::Rules;

use crate::units::Figure;

/// Beyond this many bodies, ghosts and trails would be a blur, and are left out.
const MOST_BODIES_WITH_DETAIL: usize = 1_000;

/// What a scenario says about its scene.
#[derive(Debug, Clone, Copy, PartialEq, smart_default::SmartDefault)]
pub struct SceneSpec {
    #[default(scenes::ALL[0])]
    pub kind: &'static SceneKind,
    #[default(24)]
    pub bodies: u32,
    /// The world stands still after this many ticks, so that lanes can be compared at one tick.
    pub stop_at_tick: Option<u64>,
}

/// A scene as it runs: the bodies' previous and current states, and what moves once a frame.
#[derive(Debug, Clone)]
pub struct World {
    spec: SceneSpec,
    rules: Box<dyn Rules>,
    bodies: Vec<Body>,
    ticks: u64,
    /// It rises whenever the bodies change. `ticks` cannot tell that, since a correction takes it back.
    revision: u64,
    online: Online,
    trail: Trail,
    blend: f32,
    last_input: TickInput,
}

impl World {
    /// `lead_in` is a tick's length in seconds. The previous state starts that far in the past,
    /// so that the picture moves from the first frame.
    pub fn new(spec: SceneSpec, seed: u64, lead_in: f32) -> Self {
        let (rules, mut bodies) = (spec.kind.build)(spec.bodies, &mut Random::new(seed));
        for body in &mut bodies {
            let radius = Vec2::splat(body.radius);
            body.previous =
                (body.position - body.velocity * lead_in).clamp(radius, spec.kind.size - radius);
        }
        let aim = spec.kind.autopilot.map_or(0.0, |autopilot| autopilot.aim(0));
        let mut world = Self {
            spec,
            rules,
            bodies,
            ticks: 0,
            revision: 0,
            online: Online::default(),
            trail: Trail::default(),
            blend: 1.0,
            last_input: TickInput { aim, ..TickInput::default() },
        };
        world.follow();
        world
    }

    pub fn tick(&mut self, seconds: f32, input: TickInput) {
        if !self.is_stopped() {
            self.rules.tick(&mut self.bodies, seconds, input);
            self.last_input = input;
            self.ticks += 1;
            self.revision += 1;
            self.online.is_waiting = false;
            self.follow();
        }
    }

    /// What a tick is given when it has no input of its own: the last aim, and no press.
    pub fn held_input(&self) -> TickInput {
        TickInput { pressed: false, ..self.last_input }
    }

    /// Takes all that ticks have made of another world of the same scene. What this one has drawn stays.
    pub fn take_state_of(&mut self, other: &Self) {
        self.rules = self.rules.with_ticks_of(&*other.rules);
        self.bodies.clone_from(&other.bodies);
        self.ticks = other.ticks;
        self.last_input = other.last_input;
        self.revision += 1;
        self.follow();
    }

    /// Notes that a correction has moved the first body from there to where it is.
    pub fn note_correction(&mut self, from: Vec2) {
        if let Some(hero) = self.lead() {
            self.online.note_correction(from, hero.position);
        }
    }

    /// Lets a tick pass without moving anything.
    pub fn wait(&mut self) {
        self.online.is_waiting = true;
    }

    pub fn show_other_player(&mut self, pose: hero::Pose) {
        self.online.other_player = Some(pose);
    }

    pub fn online(&self) -> &Online {
        &self.online
    }

    /// Notes that a frame of this length draws the bodies at `blend`: 0 is the previous state, 1
    /// the current one, and more is a guess ahead. The work does not grow with the bodies.
    pub fn frame(&mut self, blend: f32, seconds: f32) {
        self.blend = if self.is_stopped() || self.online.is_waiting { 1.0 } else { blend };
        self.online.pass_time(seconds);
        self.rules.frame(self.trail.followed(), self.blend, seconds);
        self.trail.flash(self.blend, self.rules.camera());
    }

    /// Notes that the frame before the last was never shown, so that it leaves no dot.
    pub fn unshow_previous_frame(&mut self) {
        self.trail.unflash_previous();
    }

    /// Becomes a copy of a later state of the same run, without copying bodies that did not move.
    pub fn catch_up_with(&mut self, later: &Self) {
        if self.revision != later.revision {
            self.bodies.clone_from(&later.bodies);
        }
        self.rules = later.rules.clone();
        self.trail = later.trail.clone();
        self.ticks = later.ticks;
        self.revision = later.revision;
        self.online = later.online;
        self.blend = later.blend;
        self.last_input = later.last_input;
    }

    pub fn kind(&self) -> &'static SceneKind {
        self.spec.kind
    }

    /// In no fixed order: the collider keeps neighbours together.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Within one run, equal revisions have equal bodies.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn blend(&self) -> f32 {
        self.blend
    }

    pub fn camera(&self) -> Vec2 {
        self.rules.camera()
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    pub fn marks(&self) -> Vec<Mark> {
        self.rules.marks(self.blend)
    }

    pub fn shapes(&self) -> Shapes {
        let mut shapes = Shapes::default();
        self.online.draw(&mut shapes.actors);
        self.rules.draw(&self.bodies, self.blend, &mut shapes);
        shapes
    }

    /// The hero's latest, in a scene that keeps one.
    pub fn last_jump(&self) -> Option<&JumpArc> {
        self.rules.last_jump()
    }

    /// The first body, in a scene that is small enough to follow one.
    pub fn lead(&self) -> Option<Body> {
        self.trail.followed().first().copied()
    }

    /// The first body after one more tick, with the pointer there and no press.
    pub fn lead_after_tick(&self, seconds: f32, aim: Option<f32>) -> Option<Body> {
        self.lead()?;
        let aim = aim.unwrap_or(self.last_input.aim);
        let mut next = self.clone();
        next.tick(seconds, TickInput { aim, ..self.held_input() });
        next.lead()
    }

    /// What the scene measures, with the present values.
    pub fn figures(&self) -> impl Iterator<Item = (&'static Figure, f64)> + use<> {
        self.spec.kind.figures.iter().zip(self.rules.figures())
    }

    pub fn is_stopped(&self) -> bool {
        self.spec.stop_at_tick.is_some_and(|last| self.ticks >= last)
    }

    pub fn shows_detail(&self) -> bool {
        self.spec.kind.ghosts && self.bodies.len() <= MOST_BODIES_WITH_DETAIL
    }

    /// A hash of every bit of the current state.
    pub fn checksum(&self) -> u64 {
        let pair = |v: Vec2| u64::from(v.x.to_bits()) << 32 | u64::from(v.y.to_bits());
        self.bodies
            .iter()
            .flat_map(|body| [u64::from(body.id), pair(body.position), pair(body.velocity)])
            .chain(self.rules.hash_of_the_past())
            .fold(0, random::hash_with)
    }

    fn follow(&mut self) {
        if self.shows_detail() {
            self.trail.follow(&self.bodies);
        }
    }
}
