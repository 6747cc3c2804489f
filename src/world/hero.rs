//! What the hero looks like, in every scene that has one.

use glam::Vec2;

use super::{Paint, Shape};

pub const RADIUS: f32 = 0.3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Happy,
    Scared,
}

#[derive(Debug, Clone, Copy)]
pub struct Pose {
    pub centre: Vec2,
    /// From -1, which is left, to 1.
    pub facing: f32,
    pub is_in_the_air: bool,
    pub mood: Mood,
}

pub fn draw(pose: Pose, shapes: &mut Vec<Shape>) {
    let at = |x: f32, y: f32| pose.centre + Vec2::new(x, y);
    let face = 0.08 * pose.facing;
    // The feet follow the distance covered, so they need no clock.
    let stride = if pose.is_in_the_air { 0.05 } else { 0.05 * (9.0 * pose.centre.x).sin() };
    for side in [-1.0, 1.0] {
        let ear = Shape::triangle(at(0.17 * side, 0.31), Vec2::new(0.2, 0.2), Paint::Hero);
        shapes.push(ear.turned(-0.3 * side));
        shapes.push(Shape::pill(
            at((0.13 + stride) * side, -0.25),
            Vec2::new(0.2, 0.1),
            Paint::Hero,
        ));
    }
    shapes.push(Shape::block(at(0.0, 0.02), Vec2::new(0.6, 0.54), 0.21, Paint::Hero));
    for side in [-1.0, 1.0] {
        let eye = at(face + 0.115 * side, 0.09);
        let pupil = if pose.mood == Mood::Scared { 0.028 } else { 0.048 };
        shapes.push(Shape::pill(eye, Vec2::new(0.17, 0.21), Paint::White));
        shapes.push(Shape::disc(eye + Vec2::new(0.03 * pose.facing, 0.0), pupil, Paint::Black));
    }
    let mouth = at(face, -0.12);
    shapes.push(match pose.mood {
        Mood::Calm => Shape::pill(mouth, Vec2::new(0.13, 0.04), Paint::Black),
        Mood::Scared => Shape::pill(mouth, Vec2::new(0.1, 0.13), Paint::Black),
        Mood::Happy => {
            Shape::triangle(mouth, Vec2::new(0.24, 0.12), Paint::Black).turned(std::f32::consts::PI)
        }
    });
}
