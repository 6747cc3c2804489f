//! What the discs, dots and rings of a scene are.

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use super::steering;
use crate::document::{Part, Tool};
use crate::screen::ui::{Cx, Text, paint, theme};
use crate::world::{Look, World};

/// The width of one entry.
const WIDTH: f32 = 122.0;
const TIGHT_WIDTH: f32 = 93.0;
pub const HEIGHT: f32 = 22.0;

#[derive(Clone, Copy)]
enum Symbol {
    Drawn,
    PastFrames,
    Previous,
    Current,
    Pointer,
}

pub fn is_wanted(cx: &Cx) -> bool {
    cx.run.selected_track().picture().world.is_some_and(World::shows_detail)
}

pub fn fits_in_column(cx: &Cx, room: Vec2) -> bool {
    room.x >= WIDTH && room.y >= (HEIGHT + 4.0) * entries(cx).len() as f32
}

fn entries(cx: &Cx) -> Vec<Symbol> {
    let scene = cx.run.scenario().scene.kind;
    let mut entries = Vec::new();
    if scene.look == Look::Discs {
        entries.push(Symbol::Drawn);
    }
    entries.push(Symbol::PastFrames);
    if cx.shows_ghosts() {
        entries.extend([Symbol::Previous, Symbol::Current]);
    }
    if scene.autopilot.is_some() {
        entries.push(Symbol::Pointer);
    }
    entries
}

/// In a row that starts at the left of the room. Returns the room that is left.
pub fn show_from_the_left(ui: &Ui, cx: &Cx, room: Rect) -> Rect {
    const LEFT_FREE: f32 = 240.0;
    let count = if is_wanted(cx) { entries(cx).len() as f32 } else { return room };
    let each = if room.width() >= WIDTH * count + LEFT_FREE { WIDTH } else { TIGHT_WIDTH };
    let (used, free) = room.split_left_right_at_x((room.left() + each * count).min(room.right()));
    show(ui, cx, used);
    free
}

/// In a row, or in a column if the room is tall enough for one.
pub fn show(ui: &Ui, cx: &Cx, room: Rect) {
    let entries = entries(cx);
    let is_a_column = room.height() > 2.0 * HEIGHT;
    let is_tight = !is_a_column && room.width() < WIDTH * entries.len() as f32;
    let (width, font) = if is_tight { (TIGHT_WIDTH, theme::SMALL) } else { (WIDTH, theme::BODY) };
    let step = if is_a_column { vec2(0.0, HEIGHT + 4.0) } else { vec2(width, 0.0) };
    let size = vec2(width, 18.0) + step * (entries.len() - 1) as f32;
    let used = Rect::from_center_size(room.center(), size);
    if used.width() > room.width() + 1.0 {
        return;
    }
    for (place, entry) in entries.into_iter().enumerate() {
        let at = used.min + vec2(if is_tight { 7.0 } else { 13.0 }, 9.0) + step * place as f32;
        let words = symbol(ui.painter(), cx, entry, at);
        let galley = Text::new(words, font.clone(), cx.theme.weak).line(ui.painter(), WIDTH);
        let at = at + vec2(if is_tight { 11.0 } else { 14.0 }, 0.0);
        paint::put(ui.painter(), at, Align2::LEFT_CENTER, galley);
    }
    cx.point_at(ui, Part::Tool(Tool::Ghosts), used);
}

/// Returns what it is called.
fn symbol(painter: &Painter, cx: &Cx, entry: Symbol, at: Pos2) -> &'static str {
    let ring = Stroke::new(1.5, cx.theme.tick);
    match entry {
        Symbol::Drawn => {
            painter.circle_filled(at, 7.0, cx.theme.drawn);
            "drawn now"
        }
        Symbol::PastFrames => {
            let dot = |x: f32| Shape::circle_filled(at + vec2(x, 0.0), 2.0, cx.theme.frame);
            painter.extend([-6.0, 0.0, 6.0].map(dot));
            "past frames"
        }
        Symbol::Previous => {
            paint::dashed_ring(painter, at, 6.5, ring);
            "previous tick"
        }
        Symbol::Current => {
            painter.circle_stroke(at, 6.0, ring);
            "current tick"
        }
        Symbol::Pointer => {
            steering::pointer(painter, cx, at);
            "the pointer"
        }
    }
}
