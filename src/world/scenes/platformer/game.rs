//! The game's rules, and the robot that plays it.

use std::any::Any;

use glam::Vec2;

use super::bats::Bats;
use super::level::{self, FLAG, GROUND, HOME};
use super::movement::{Movement, feet};
use crate::units::{Better, Figure, Unit};
use crate::world::arc::JumpArc;
use crate::world::autopilot::Autopilot;
use crate::world::body::Body;
use crate::world::hero::{self, Mood, Pose, RADIUS};
use crate::world::random::hash_with;
use crate::world::rules::{Look, Rules, SceneKind, TickInput};
use crate::world::shape::Shapes;

pub static KIND: SceneKind = SceneKind {
    name: "platformer",
    about: "A game to play: the hero runs to your pointer, and jumps on a click.",
    size: level::SIZE,
    crowd: false,
    ghosts: true,
    look: Look::Shapes,
    autopilot: Some(&AUTOPILOT),
    figures: &[
        Figure::new("flags", "flags", Unit::None, Better::Higher),
        Figure::new("falls", "falls", Unit::None, Better::Lower),
        Figure::new("jump_height_m", "jump height", Unit::Metres, Better::Neither),
        Figure::new("overshoot_m", "depth in the ground", Unit::Metres, Better::Lower),
    ],
    build: |_, _| {
        let hero = Body::new(0, Vec2::new(HOME, GROUND + RADIUS), Vec2::ZERO, RADIUS);
        (Box::new(Game::default()), vec![hero])
    },
};

/// Over the gap, straight up to the flag, round to it again by the low ledge, and home.
static AUTOPILOT: Autopilot = Autopilot {
    route: &[
        (0, HOME),
        (500, HOME),
        (1_610, 6.0),
        (2_600, 6.0),
        (2_850, 7.0),
        (3_600, 7.0),
        (4_050, 9.0),
        (5_300, 9.0),
        (5_750, 7.0),
        (6_100, 7.0),
        (6_550, 5.0),
        (6_900, 5.0),
        (7_790, HOME),
        (8_000, HOME),
    ],
    presses: &[890, 2_000, 4_400, 5_300, 6_960],
};

const SECONDS_TO_RAISE_THE_FLAG: f32 = 0.3;

#[derive(Debug, Clone, Default)]
struct Game {
    movement: Movement,
    bats: Bats,
    /// It holds until the hero is home again.
    has_flag: bool,
    flag_raised: f32,
    flags: u64,
    highest_jump: f32,
    overshoot: f32,
    /// A hash of the hero's whole path, since two games that end in one spot may differ.
    path_hash: u64,
}

impl Game {
    fn tend_flag(&mut self, hero: &Body, seconds: f32) {
        let is_on_the_ledge = self.movement.is_standing && feet(hero.position) > FLAG.y - 0.01;
        let passed = hero.previous.x.min(hero.position.x)..=hero.previous.x.max(hero.position.x);
        let nearest = FLAG.x.clamp(*passed.start(), *passed.end());
        if is_on_the_ledge && (nearest - FLAG.x).abs() < 1.5 * RADIUS && !self.has_flag {
            self.has_flag = true;
            self.flags += 1;
        } else if hero.position.x < HOME + 1.0 {
            self.has_flag = false;
        }
        let direction = if self.has_flag { 1.0 } else { -1.0 };
        self.flag_raised =
            (self.flag_raised + direction * seconds / SECONDS_TO_RAISE_THE_FLAG).clamp(0.0, 1.0);
    }

    fn mood(&self, hero: &Body) -> Mood {
        if feet(hero.position) < GROUND - 0.1 || self.bats.are_here() {
            Mood::Scared
        } else if self.has_flag {
            Mood::Happy
        } else {
            Mood::Calm
        }
    }
}

impl Rules for Game {
    fn tick(&mut self, bodies: &mut Vec<Body>, seconds: f32, input: TickInput) {
        for hero in bodies {
            self.movement.tick(hero, seconds, input.aim, input.pressed);
            self.bats.tick(seconds, input.cost, hero.position);
            self.tend_flag(hero, seconds);
            self.highest_jump = self.highest_jump.max(self.movement.arc.highest);
            for coordinate in hero.position.to_array() {
                self.path_hash = hash_with(self.path_hash, coordinate.to_bits().into());
            }
        }
    }

    fn frame(&mut self, followed: &[Body], blend: f32, _: f32) {
        for hero in if self.movement.is_standing { followed } else { &[] } {
            self.overshoot = self.overshoot.max(hero.position.y - hero.drawn(blend).y);
        }
    }

    fn with_ticks_of(&self, other: &dyn Rules) -> Box<dyn Rules> {
        let other: &Self = (other as &dyn Any).downcast_ref().expect("both worlds have one scene");
        Box::new(Self { overshoot: self.overshoot, ..other.clone() })
    }

    fn draw(&self, bodies: &[Body], blend: f32, shapes: &mut Shapes) {
        level::draw(&mut shapes.scenery);
        level::draw_flag(self.flag_raised, &mut shapes.scenery);
        self.bats.draw(blend, &mut shapes.actors);
        for hero in bodies {
            let pose = Pose {
                centre: hero.drawn(blend),
                facing: self.movement.facing,
                is_in_the_air: !self.movement.is_standing,
                mood: self.mood(hero),
            };
            hero::draw(pose, &mut shapes.actors);
        }
    }

    fn last_jump(&self) -> Option<&JumpArc> {
        Some(&self.movement.arc)
    }

    fn hash_of_the_past(&self) -> Option<u64> {
        Some(self.path_hash)
    }

    fn figures(&self) -> Vec<f64> {
        let falls = self.movement.falls;
        vec![self.flags as f64, falls as f64, self.highest_jump.into(), self.overshoot.into()]
    }
}
