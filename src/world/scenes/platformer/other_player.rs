//! The other player of a game on a network. On the server they run from side to side at one speed,
//! so any unevenness on a client's screen is the network's doing.

use glam::Vec2;

use super::level::{GAP_LEFT, GAP_RIGHT, GROUND, SIZE};
use crate::units::{MILLISECOND, Nanos};
use crate::world::hero::{Mood, Pose, RADIUS};

const LAP: Nanos = 5_000 * MILLISECOND;
/// They turn round this far from each side of the level, in metres.
const TURNS_AT: f32 = 0.5;
/// Their jump starts and ends this far from the gap.
const RUN_UP: f32 = 0.5;
const JUMP_HEIGHT: f32 = 1.0;

/// Their pose that share of the way from one snapshot to the next, given the snapshots' times.
pub fn other_player(from: Nanos, to: Nanos, share: f32) -> Pose {
    let centre = place_on_the_server(from).lerp(place_on_the_server(to), share);
    Pose {
        centre,
        facing: if from % LAP < LAP / 2 { -1.0 } else { 1.0 },
        is_in_the_air: centre.y > GROUND + RADIUS + 0.01,
        mood: Mood::Calm,
    }
}

/// They start at the right, away from the hero.
fn place_on_the_server(time: Nanos) -> Vec2 {
    let of_the_lap = (time % LAP) as f32 / LAP as f32;
    let x = TURNS_AT + (SIZE.x - 2.0 * TURNS_AT) * (2.0 * of_the_lap - 1.0).abs();
    let half_the_jump = (GAP_RIGHT - GAP_LEFT) / 2.0 + RUN_UP;
    let from_the_top = (x - f32::midpoint(GAP_LEFT, GAP_RIGHT)) / half_the_jump;
    let height = JUMP_HEIGHT * (1.0 - from_the_top * from_the_top).max(0.0);
    Vec2::new(x, GROUND + RADIUS + height)
}
