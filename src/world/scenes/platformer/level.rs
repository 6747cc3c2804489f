//! The ground that the hero stands on, and the view behind it.

use glam::Vec2;

use crate::world::shape::{Paint, Shape};

pub const SIZE: Vec2 = Vec2::new(10.0, 5.0);
pub const GROUND: f32 = 1.0;
pub const GAP_LEFT: f32 = 3.0;
pub const GAP_RIGHT: f32 = 4.5;
/// Above the ground. A jump reaches it with ticks of 1/40 s, and not with longer ones.
pub const HIGH_LEDGE: f32 = 1.85;
/// The foot of its pole.
pub const FLAG: Vec2 = Vec2::new(7.0, GROUND + HIGH_LEDGE);
pub const HOME: f32 = 1.0;

const TILE: f32 = 0.25;
pub const TILES: u32 = 150;

/// Something to stand on. A ledge can be jumped through from below.
pub struct Slab {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    rows: u32,
}

pub static PLATFORMS: [Slab; 4] = [
    Slab { left: 0.0, right: GAP_LEFT, top: GROUND, rows: 4 },
    Slab { left: GAP_RIGHT, right: SIZE.x, top: GROUND, rows: 4 },
    Slab { left: 5.5, right: 7.5, top: GROUND + HIGH_LEDGE, rows: 1 },
    // The long way to the flag, for a loop whose jumps are too low.
    Slab { left: 8.25, right: 9.75, top: GROUND + 0.9, rows: 1 },
];

pub fn draw(shapes: &mut Vec<Shape>) {
    draw_distance(shapes);
    let mut number = 0;
    for platform in &PLATFORMS {
        let columns = ((platform.right - platform.left) / TILE).round() as u32;
        for column in 0..columns {
            for row in 0..platform.rows {
                let centre = Vec2::new(
                    platform.left + (column as f32 + 0.5) * TILE,
                    platform.top - (row as f32 + 0.5) * TILE,
                );
                let paint = if row == 0 { Paint::Turf(number) } else { Paint::Earth(number) };
                shapes.push(Shape::block(centre, Vec2::splat(0.92 * TILE), 0.035, paint));
                number += 1;
            }
        }
    }
}

fn draw_distance(shapes: &mut Vec<Shape>) {
    for (x, width, height) in [(0.7, 2.6, 1.5), (2.0, 2.0, 0.9), (5.7, 2.4, 1.0), (8.3, 3.6, 1.7)] {
        let centre = Vec2::new(x, GROUND + height / 2.0);
        shapes.push(Shape::triangle(centre, Vec2::new(width, height), Paint::Distant));
    }
    for (x, y) in [(1.7, 3.9), (4.4, 4.3), (8.8, 4.0)] {
        shapes.push(Shape::pill(Vec2::new(x, y), Vec2::new(1.3, 0.32), Paint::Distant));
        shapes.push(Shape::disc(Vec2::new(x - 0.12, y + 0.17), 0.28, Paint::Distant));
    }
}

/// `raised` runs from 0, at the foot of the pole, to 1.
pub fn draw_flag(raised: f32, shapes: &mut Vec<Shape>) {
    const POLE: f32 = 1.3;
    shapes.push(Shape::pill(FLAG + Vec2::Y * POLE / 2.0, Vec2::new(0.06, POLE), Paint::Metal));
    shapes.push(Shape::disc(FLAG + Vec2::Y * POLE, 0.07, Paint::Flag));
    let cloth = FLAG + Vec2::new(0.31, 0.3 + 0.72 * raised);
    let pennant = Shape::triangle(cloth, Vec2::new(0.42, 0.56), Paint::Flag);
    shapes.push(pennant.turned(-std::f32::consts::FRAC_PI_2));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_has_as_many_tiles_as_it_says() {
        let mut shapes = Vec::new();
        draw(&mut shapes);
        let is_a_tile = |shape: &&Shape| matches!(shape.paint, Paint::Earth(_) | Paint::Turf(_));
        assert_eq!(shapes.iter().filter(is_a_tile).count(), TILES as usize);
    }
}
