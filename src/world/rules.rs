//! What a kind of scene is: its description, and the rules that move its bodies.

use std::any::Any;
use std::fmt::Debug;

use dyn_clone::DynClone;
use glam::Vec2;

use super::arc::JumpArc;
use super::autopilot::Autopilot;
use super::{Body, Random, Shapes};
use crate::names::named_choice;
use crate::units::Figure;

/// Narrow enough for three lanes side by side.
pub const SMALL_ARENA: Vec2 = Vec2::new(8.0, 5.0);

pub type Start = (Box<dyn Rules>, Vec<Body>);

#[derive(Debug)]
pub struct SceneKind {
    pub name: &'static str,
    pub about: &'static str,
    pub size: Vec2,
    /// Whether it has as many bodies as it is asked for, rather than a cast of its own.
    pub crowd: bool,
    /// Whether ghosts and trails help to read it.
    pub ghosts: bool,
    pub look: Look,
    /// A scene that is steered with the pointer has one, to play it until a person does.
    pub autopilot: Option<&'static Autopilot>,
    /// The summary figures that it measures.
    pub figures: &'static [Figure],
    pub build: fn(u32, &mut Random) -> Start,
}

/// How a scene's bodies are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Discs,
    /// By the scene itself.
    Shapes,
}

named_choice!(Easing { Lerp = "lerp", Exponential = "exponential" });

impl PartialEq for SceneKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// What the lane tells a tick, apart from its length.
#[derive(Debug, Clone, Copy, Default)]
pub struct TickInput {
    pub pressed: bool,
    /// Where the pointer is, in metres from the left.
    pub aim: f32,
    /// What the tick costs to run, in seconds.
    pub cost: f32,
    pub easing: Easing,
    /// A body that teleports takes its previous state along.
    pub reset_previous: bool,
    /// Test a body's whole path for hits, not just its end.
    pub swept: bool,
}

/// Scenery that is not a body.
#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Block {
        min: Vec2,
        max: Vec2,
    },
    /// A labelled line across the arena.
    Level {
        height: f32,
        label: String,
    },
    /// A bar across the arena, filled from the left.
    Bar {
        height: f32,
        filled: f32,
        label: &'static str,
        by_ticks: bool,
    },
}

pub trait Rules: Any + Debug + DynClone + Send + Sync {
    /// Moves the bodies, leaving in each where it was before.
    fn tick(&mut self, bodies: &mut Vec<Body>, seconds: f32, input: TickInput);

    /// Runs once a frame. It must not affect a later tick's bodies.
    fn frame(&mut self, _followed: &[Body], _blend: f32, _seconds: f32) {}

    /// A copy of other rules of the same scene, which keeps what these have measured in frames.
    fn with_ticks_of(&self, other: &dyn Rules) -> Box<dyn Rules> {
        dyn_clone::clone_box(other)
    }

    fn camera(&self) -> Vec2 {
        Vec2::ZERO
    }

    fn marks(&self, _blend: f32) -> Vec<Mark> {
        Vec::new()
    }

    /// Whatever of it is not a disc, relative to the camera.
    fn draw(&self, _bodies: &[Body], _blend: f32, _shapes: &mut Shapes) {}

    fn last_jump(&self) -> Option<&JumpArc> {
        None
    }

    /// For the checksum, where the bodies alone would not tell two runs apart.
    fn hash_of_the_past(&self) -> Option<u64> {
        None
    }

    /// In the order of [`SceneKind::figures`].
    fn figures(&self) -> Vec<f64>;
}

dyn_clone::clone_trait_object!(Rules);
