//! The record of a jump, to hold against the curve that its numbers promise.

use glam::Vec2;

/// Ticks closer together than this, in seconds, are not all kept: they could not be told apart.
const LEAST_STEP: f32 = 0.004;

#[derive(Debug, Clone, PartialEq)]
pub struct JumpArc {
    /// In metres a second, and metres a second squared.
    pub take_off: f32,
    pub gravity: f32,
    /// The height of the ledge that it is meant to reach.
    pub ledge: f32,
    /// Seconds since the take-off and height, after each tick. It is empty until the first jump.
    pub steps: Vec<Vec2>,
    pub highest: f32,
    seconds: f32,
}

impl JumpArc {
    pub(super) fn new(take_off: f32, gravity: f32, ledge: f32) -> Self {
        Self { take_off, gravity, ledge, steps: Vec::new(), highest: 0.0, seconds: 0.0 }
    }

    /// On the exact parabola.
    pub fn true_height(&self, seconds: f32) -> f32 {
        self.take_off * seconds - 0.5 * self.gravity * seconds * seconds
    }

    /// How long the exact jump stays in the air.
    pub fn true_seconds(&self) -> f32 {
        2.0 * self.take_off / self.gravity
    }

    pub(super) fn begin(&mut self) {
        self.steps.clear();
        self.steps.push(Vec2::ZERO);
        self.highest = 0.0;
        self.seconds = 0.0;
    }

    pub(super) fn add_tick(&mut self, seconds: f32, height: f32) {
        self.seconds += seconds;
        self.highest = self.highest.max(height);
        if self.steps.last().is_some_and(|last| self.seconds - last.x >= LEAST_STEP) {
            self.steps.push(Vec2::new(self.seconds, height));
        }
    }
}
