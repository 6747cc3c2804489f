use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// A disc. The renderer uploads these bytes as they are, as one instance.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Body {
    /// Where it was before the last tick.
    pub previous: Vec2,
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub id: u32,
}

impl Body {
    pub fn new(id: u32, position: Vec2, velocity: Vec2, radius: f32) -> Self {
        Self { previous: position, position, velocity, radius, id }
    }

    /// Where the vertex shader puts it.
    pub fn drawn(&self, blend: f32) -> Vec2 {
        self.previous.lerp(self.position, blend)
    }

    /// One tick in a straight line.
    pub fn drift(&mut self, seconds: f32) {
        self.previous = self.position;
        self.position += self.velocity * seconds;
    }

    /// Turns it back from the side walls, as many times as it passed them.
    pub fn bounce_sideways(&mut self, width: f32) {
        fold(&mut self.position.x, &mut self.velocity.x, self.radius, width - self.radius);
    }
}

/// Mirrors a coordinate into `low..=high`, and its speed with it.
#[inline]
pub fn fold(place: &mut f32, speed: &mut f32, low: f32, high: f32) {
    if (low..=high).contains(place) {
        return;
    }
    let span = high - low;
    let along = (*place - low).rem_euclid(2.0 * span);
    if along > span {
        *speed = -*speed;
    }
    *place = (high - (along - span).abs()).clamp(low, high);
}
