//! How the hero moves.

use glam::Vec2;

use super::level::{self, GAP_LEFT, GAP_RIGHT, GROUND, PLATFORMS, SIZE};
use crate::world::arc::JumpArc;
use crate::world::body::Body;
use crate::world::hero::RADIUS;

const RUN_SPEED: f32 = 6.0;
// On paper these give 12² ÷ (2 × 36) = 2 m.
const TAKE_OFF: f32 = 12.0;
const GRAVITY: f32 = 36.0;
/// A press counts this many seconds before a landing, or after running off an edge. Without
/// that, a game feels as if it drops presses.
const GRACE: f32 = 0.1;
/// How far its centre can be past an edge while a foot is still on it.
const FOOTHOLD: f32 = 0.28;

#[derive(Debug, Clone, smart_default::SmartDefault)]
pub struct Movement {
    #[default(true)]
    pub is_standing: bool,
    /// From -1, which is left, to 1.
    #[default(1.0)]
    pub facing: f32,
    pub falls: u64,
    /// The latest jump from the ground.
    #[default(JumpArc::new(TAKE_OFF, GRAVITY, level::HIGH_LEDGE))]
    pub arc: JumpArc,
    is_on_arc: bool,
    press_left: f32,
    #[default(GRACE)]
    foothold_left: f32,
}

pub fn feet(centre: Vec2) -> f32 {
    centre.y - RADIUS
}

impl Movement {
    pub fn tick(&mut self, hero: &mut Body, seconds: f32, aim: f32, pressed: bool) {
        hero.previous = hero.position;
        self.take_off(hero, seconds, pressed);
        self.run(hero, seconds, aim);

        // Semi-implicit Euler, as nearly every game writes it.
        hero.velocity.y -= GRAVITY * seconds;
        hero.position.y += hero.velocity.y * seconds;

        self.land(hero);
        if self.is_on_arc {
            let height = feet(hero.position) - GROUND;
            self.arc.add_tick(seconds, height.max(0.0));
            self.is_on_arc = !self.is_standing && height > 0.0;
        }
        if hero.position.y < -RADIUS {
            self.come_back(hero, aim);
        }
    }

    fn take_off(&mut self, hero: &mut Body, seconds: f32, pressed: bool) {
        if pressed {
            self.press_left = GRACE;
        }
        if self.is_standing {
            self.foothold_left = GRACE;
        }
        if self.press_left > 0.0 && self.foothold_left > 0.0 {
            hero.velocity.y = TAKE_OFF;
            self.press_left = 0.0;
            self.foothold_left = 0.0;
            self.is_on_arc = self.is_standing && feet(hero.position) < GROUND + 0.01;
            if self.is_on_arc {
                self.arc.begin();
            }
        }
        self.press_left = (self.press_left - seconds).max(0.0);
        self.foothold_left = (self.foothold_left - seconds).max(0.0);
    }

    fn run(&mut self, hero: &mut Body, seconds: f32, aim: f32) {
        let is_in_the_gap = feet(hero.position) < GROUND - 0.01;
        let (left, right) = if is_in_the_gap { (GAP_LEFT, GAP_RIGHT) } else { (0.0, SIZE.x) };
        let goal = aim.clamp(left + RADIUS, right - RADIUS);
        let reach = RUN_SPEED * seconds;
        let stride = (goal - hero.position.x).clamp(-reach, reach);
        hero.position.x += stride;
        hero.velocity.x = stride / seconds;
        if stride.abs() > 0.05 * reach {
            self.facing = stride.signum();
        }
    }

    /// On the highest platform that its feet have passed on their way down.
    fn land(&mut self, hero: &mut Body) {
        // Standing, its feet are on the top to within rounding.
        let passed = feet(hero.position)..=feet(hero.previous) + 1e-4;
        let below = PLATFORMS.iter().filter(|platform| {
            (platform.left - FOOTHOLD..=platform.right + FOOTHOLD).contains(&hero.position.x)
                && passed.contains(&platform.top)
        });
        let floor = below.map(|platform| platform.top).reduce(f32::max);
        self.is_standing = floor.is_some();
        if let Some(floor) = floor {
            hero.position.y = floor + RADIUS;
            hero.velocity.y = 0.0;
        }
    }

    /// After a fall it drops in on the pointer's side of the gap, so one mistake is one fall.
    fn come_back(&mut self, hero: &mut Body, aim: f32) {
        let is_left = aim < f32::midpoint(GAP_LEFT, GAP_RIGHT);
        let x = if is_left { GAP_LEFT - 1.0 } else { GAP_RIGHT + 0.5 };
        *hero = Body::new(hero.id, Vec2::new(x, GROUND + 1.2), Vec2::ZERO, RADIUS);
        self.falls += 1;
    }
}
