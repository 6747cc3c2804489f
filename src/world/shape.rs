//! Flat shapes, from which a scene that is more than discs is drawn.

use glam::Vec2;

/// What a shape is made of. The theme has a colour for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Hero,
    OtherPlayer,
    /// Eyes, teeth and the like.
    White,
    Black,
    Enemy,
    Flag,
    Wood,
    Metal,
    /// Hills and clouds.
    Distant,
    /// A tile of a level, by its number. It is unlit while its job waits.
    Earth(u32),
    Turf(u32),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    /// With corners of this radius.
    Box(f32),
    /// Its tip is at the middle of the top.
    Triangle,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shape {
    pub centre: Vec2,
    pub size: Vec2,
    /// In radians, against the clock.
    pub angle: f32,
    pub form: Form,
    pub paint: Paint,
}

/// In the order of drawing. Trails and ghosts go between the two.
#[derive(Debug, Default)]
pub struct Shapes {
    pub scenery: Vec<Shape>,
    pub actors: Vec<Shape>,
}

impl Shape {
    pub(super) fn block(centre: Vec2, size: Vec2, corner: f32, paint: Paint) -> Self {
        Self { centre, size, angle: 0.0, form: Form::Box(corner), paint }
    }

    /// As round as its size allows.
    pub(super) fn pill(centre: Vec2, size: Vec2, paint: Paint) -> Self {
        Self::block(centre, size, size.min_element() / 2.0, paint)
    }

    pub(super) fn disc(centre: Vec2, radius: f32, paint: Paint) -> Self {
        Self::pill(centre, Vec2::splat(2.0 * radius), paint)
    }

    pub(super) fn triangle(centre: Vec2, size: Vec2, paint: Paint) -> Self {
        Self { centre, size, angle: 0.0, form: Form::Triangle, paint }
    }

    pub(super) fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }
}
