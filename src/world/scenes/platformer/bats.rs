//! The enemies. There is one for each millisecond by which a tick is expensive, so that a cost can
//! be seen. They crowd the hero and bounce off it, and do it no harm.

use glam::Vec2;

use super::level::{GROUND, SIZE};
use crate::world::body::Body;
use crate::world::hero;
use crate::world::shape::{Paint, Shape};

/// What a tick of the game is taken to cost with no enemy in it, in seconds.
const QUIET_COST: f32 = 0.005;
const COST_OF_ONE: f32 = 0.001;
const MOST: usize = 24;
const RADIUS: f32 = 0.15;
const SPEED: f32 = 7.0;
/// Seconds in which one turns most of the way towards where it wants to go.
const TURNING: f32 = 0.25;
const BOUNCE: f32 = 9.0;

#[derive(Debug, Clone, Default)]
pub struct Bats {
    flock: Vec<Body>,
    /// Where they are in their circling, from 0 to 1.
    phase: f32,
}

impl Bats {
    pub fn tick(&mut self, seconds: f32, tick_cost: f32, hero: Vec2) {
        let wanted = (((tick_cost - QUIET_COST) / COST_OF_ONE).round() as usize).min(MOST);
        while self.flock.len() < wanted {
            let id = self.flock.len() as u32;
            self.flock.push(Body::new(id, roost(id), Vec2::NEG_X * SPEED, RADIUS));
        }
        self.phase = (self.phase + seconds / 4.0).fract();
        for bat in &mut self.flock {
            let stays = (bat.id as usize) < wanted;
            let goal = if stays { place_in_swarm(bat.id, self.phase, hero) } else { roost(bat.id) };
            fly(bat, seconds, goal, hero);
        }
        while self.flock.len() > wanted && self.flock.last().is_some_and(is_out_of_sight) {
            self.flock.pop();
        }
    }

    pub fn are_here(&self) -> bool {
        !self.flock.iter().all(is_out_of_sight)
    }

    pub fn draw(&self, blend: f32, shapes: &mut Vec<Shape>) {
        for bat in &self.flock {
            let centre = bat.drawn(blend);
            let flap = 0.35 + 0.55 * zigzag(12.0 * self.phase + spread(bat.id));
            for side in [-1.0, 1.0] {
                let outwards = Vec2::from_angle(flap) * Vec2::new(side, 1.0);
                let wing =
                    Shape::triangle(centre + 0.24 * outwards, Vec2::new(0.26, 0.34), Paint::Enemy);
                shapes.push(wing.turned(side * (flap - std::f32::consts::FRAC_PI_2)));
            }
            shapes.push(Shape::disc(centre, RADIUS, Paint::Enemy));
            for side in [-1.0, 1.0] {
                let at = |x: f32, y: f32| centre + Vec2::new(x * side, y);
                shapes.push(Shape::triangle(at(0.08, 0.17), Vec2::new(0.1, 0.14), Paint::Enemy));
                shapes.push(Shape::disc(at(0.06, 0.02), 0.05, Paint::White));
                shapes.push(Shape::disc(at(0.05, 0.01), 0.025, Paint::Black));
            }
        }
    }
}

fn fly(bat: &mut Body, seconds: f32, goal: Vec2, hero: Vec2) {
    let wish = ((goal - bat.position) / (TURNING + seconds)).clamp_length_max(SPEED);
    bat.velocity = bat.velocity.lerp(wish, seconds / (TURNING + seconds));
    let from_hero = bat.position - hero;
    if from_hero.length() < RADIUS + hero::RADIUS {
        bat.velocity = from_hero.normalize_or(Vec2::Y) * BOUNCE;
    }
    // One very long tick would otherwise throw it far out of the level.
    bat.drift(seconds.min(1.0));
}

fn is_out_of_sight(bat: &Body) -> bool {
    bat.position.x > SIZE.x + 3.0 * RADIUS
}

fn roost(id: u32) -> Vec2 {
    Vec2::new(SIZE.x + 0.8 + 0.08 * id as f32, 2.4 + 2.2 * spread(id))
}

fn place_in_swarm(id: u32, phase: f32, hero: Vec2) -> Vec2 {
    let across = zigzag(phase + spread(id)) * (1.2 + 0.07 * id as f32);
    let up = 2.3 + 1.2 * zigzag(2.0 * phase + 0.29 * id as f32);
    Vec2::new(hero.x.clamp(2.5, SIZE.x - 2.5) + across, GROUND + up)
}

/// From 0 to 1, and far apart for neighbours.
fn spread(id: u32) -> f32 {
    (0.618 * id as f32).fract()
}

/// Between -1 and 1, once a turn. A sine would differ in its last bits from one system to another.
fn zigzag(turns: f32) -> f32 {
    4.0 * (turns.fract() - 0.5).abs() - 1.0
}
