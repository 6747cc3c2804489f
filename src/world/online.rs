//! What a client's world shows because it has a server.

use glam::Vec2;

use super::hero::{self, Pose};
use super::shape::{Paint, Shape};

/// A smaller correction, in metres, is hidden by the hero's own body.
const LEAST_WORTH_SHOWING: f32 = 0.15;
/// A correction is marked for so many seconds, which is long enough to read its label.
const CORRECTION_SHOWS: f32 = 0.7;

/// A correction moved the hero from one place to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Correction {
    pub from: Vec2,
    pub to: Vec2,
    /// It is 1 at first, and falls towards 0.
    pub freshness: f32,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Online {
    pub other_player: Option<Pose>,
    pub correction: Option<Correction>,
    /// Whether the world stands still until the client's count of ticks has caught up with it.
    pub is_waiting: bool,
}

impl Online {
    /// A small correction does not take the place of a large one that is still being shown.
    pub(super) fn note_correction(&mut self, from: Vec2, to: Vec2) {
        let shown = self.correction.map_or(0.0, |old| old.freshness * old.from.distance(old.to));
        if from.distance(to) > shown.max(LEAST_WORTH_SHOWING) {
            self.correction = Some(Correction { from, to, freshness: 1.0 });
        }
    }

    pub(super) fn pass_time(&mut self, seconds: f32) {
        if let Some(correction) = &mut self.correction {
            correction.freshness -= seconds / CORRECTION_SHOWS;
        }
        self.correction.take_if(|correction| correction.freshness <= 0.0);
    }

    pub(super) fn draw(&self, shapes: &mut Vec<Shape>) {
        let Some(pose) = self.other_player else { return };
        let first = shapes.len();
        hero::draw(pose, shapes);
        for shape in shapes[first..].iter_mut().filter(|shape| shape.paint == Paint::Hero) {
            shape.paint = Paint::OtherPlayer;
        }
    }
}
