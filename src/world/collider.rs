//! Discs in a box, with perfectly elastic collisions: the physics of `balls` and `gas`.

use std::f32::consts::PI;

use glam::Vec2;

use super::body::fold;
use super::grid::Grid;
use super::rules::{Rules, Start, TickInput};
use super::{Body, Random};
use crate::units::{Better, Figure, Unit};

pub const ARENA: Vec2 = Vec2::new(12.0, 5.0);
pub const FIGURES: &[Figure] =
    &[Figure::new("overshoot_m", "overshoot", Unit::Metres, Better::Lower)];

/// The share of the arena that a crowd covers: busy, but far from jamming.
const COVERAGE: f32 = 0.1;
const LARGEST_MEAN_RADIUS: f32 = 0.24;
const RADIUS_SPREAD: f32 = 0.25;
/// Bodies large enough to watch get substeps, so that they don't sink into each other at a low
/// tick rate. A crowd's tick is one step, and its cost does not depend on the rate.
const MOST_BODIES_WITH_SUBSTEPS: usize = 1_000;
const SUBSTEP_HZ: f32 = 100.0;
const MOST_SUBSTEPS: f32 = 32.0;

#[derive(Debug, Clone)]
pub struct Collider {
    grid: Grid,
    gravity: f32,
    /// The furthest that a followed body was drawn beyond a wall.
    overshoot: f32,
}

impl Collider {
    /// Scatters bodies so that none touch. Small bodies move in proportion to their size.
    pub fn start(count: u32, gravity: f32, random: &mut Random) -> Start {
        let share = ARENA.element_product() / count as f32;
        let mean_radius = (COVERAGE * share / PI).sqrt().min(LARGEST_MEAN_RADIUS);
        let pace = (mean_radius * 8.0).min(1.0);
        let columns = (ARENA.x / share.sqrt()).ceil().min(count as f32) as u32;
        let plot = ARENA / Vec2::new(columns as f32, count.div_ceil(columns.max(1)) as f32);
        let bodies = (0..count).map(|id| {
            let radius = mean_radius * random.between(1.0 - RADIUS_SPREAD, 1.0 + RADIUS_SPREAD);
            let corner = plot * Vec2::new((id % columns) as f32, (id / columns) as f32);
            let within = Vec2::new(
                random.between(radius, plot.x - radius),
                random.between(radius, plot.y - radius),
            );
            let mut sign = || if random.below(2) == 0 { -1.0 } else { 1.0 };
            let signs = Vec2::new(sign(), sign());
            let speed = Vec2::new(random.between(6.5, 8.5), random.between(2.0, 5.0));
            Body::new(id, corner + within, signs * speed * pace, radius)
        });
        let grid = Grid::new(ARENA, mean_radius * (1.0 + RADIUS_SPREAD));
        (Box::new(Self { grid, gravity: gravity * pace * pace, overshoot: 0.0 }), bodies.collect())
    }
}

impl Rules for Collider {
    fn tick(&mut self, bodies: &mut Vec<Body>, seconds: f32, _: TickInput) {
        let substeps = if bodies.len() <= MOST_BODIES_WITH_SUBSTEPS {
            (seconds * SUBSTEP_HZ).ceil().clamp(1.0, MOST_SUBSTEPS)
        } else {
            1.0
        };
        let step = seconds / substeps;
        let gravity = self.gravity;
        for substep in 0..substeps as u32 {
            self.grid.update(bodies, move |body| {
                if substep == 0 {
                    body.previous = body.position;
                }
                fly(body, step, gravity);
            });
            self.grid.resolve(bodies, collide);
        }
    }

    fn frame(&mut self, followed: &[Body], blend: f32, _: f32) {
        for body in followed {
            let beyond = (body.drawn(blend) - ARENA / 2.0).abs() + body.radius - ARENA / 2.0;
            self.overshoot = self.overshoot.max(beyond.max_element());
        }
    }

    fn figures(&self) -> Vec<f64> {
        vec![self.overshoot.into()]
    }
}

/// Follows the exact parabola, and bounces off the walls.
#[inline]
fn fly(body: &mut Body, seconds: f32, gravity: f32) {
    let height = body.position.y;
    let rise = body.velocity.y;
    body.position += (body.velocity - Vec2::new(0.0, 0.5 * gravity * seconds)) * seconds;
    body.velocity.y -= gravity * seconds;
    let radius = Vec2::splat(body.radius);
    if (body.position.cmplt(radius) | body.position.cmpgt(ARENA - radius)).any() {
        bounce(body, gravity, height, rise);
    }
}

#[cold]
fn bounce(body: &mut Body, gravity: f32, height_before: f32, rise_before: f32) {
    body.bounce_sideways(ARENA.x);
    fold(&mut body.position.y, &mut body.velocity.y, body.radius, ARENA.y - body.radius);
    if gravity > 0.0 {
        // Mirroring changed the height, so take the speed that leaves the energy as it was.
        let apex = height_before + rise_before * rise_before / (2.0 * gravity);
        body.position.y = body.position.y.min(apex).max(body.radius);
        let speed = (2.0 * gravity * (apex - body.position.y).max(0.0)).sqrt();
        body.velocity.y = speed.copysign(body.velocity.y);
    }
}

/// Only velocities change: pushing bodies apart would add energy, and could push one outside.
#[inline]
fn collide(a: &mut Body, b: &mut Body) {
    let between = b.position - a.position;
    let closing = (a.velocity - b.velocity).dot(between);
    let mass_a = a.radius * a.radius;
    let mass_b = b.radius * b.radius;
    let push = between * (2.0 * closing / (between.length_squared() * (mass_a + mass_b)));
    if closing > 0.0 && push.is_finite() {
        a.velocity -= push * mass_b;
        b.velocity += push * mass_a;
    }
}
