//! What the discs, dots and rings of a scene are.

use egui::{Align2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use super::{Cx, paint};
use crate::document::{Part, Tool};
use crate::screen::theme;

/// Of one entry.
pub const WIDTH: f32 = 126.0;
const ENTRIES: [&str; 4] = ["drawn now", "past frames", "previous tick", "current tick"];

/// In a row, or in a column if the room is taller than it is wide.
pub fn show(ui: &Ui, cx: &Cx, room: Rect, ghosts: bool) {
    let painter = ui.painter();
    let theme = cx.theme;
    let entries = &ENTRIES[..if ghosts { 4 } else { 2 }];
    let step =
        if room.width() > room.height() + WIDTH { vec2(WIDTH, 0.0) } else { vec2(0.0, 28.0) };
    let used = Rect::from_center_size(
        room.center(),
        vec2(WIDTH, 18.0) + step * (entries.len() - 1) as f32,
    );
    if used.width() > room.width() + 1.0 {
        return;
    }
    for (entry, &words) in entries.iter().enumerate() {
        let at = used.min + vec2(15.0, 9.0) + step * entry as f32;
        let ring = Stroke::new(1.5, theme.tick);
        let dash = |dash: u8| {
            Shape::line_segment(
                [0.0, 0.6].map(|end| at + 6.5 * Vec2::angled(f32::from(dash) * 1.047 + end)),
                ring,
            )
        };
        match entry {
            0 => _ = painter.circle_filled(at, 7.0, theme.drawn),
            1 => painter.extend(
                [-6.0, 0.0, 6.0].map(|x| Shape::circle_filled(at + vec2(x, 0.0), 2.0, theme.frame)),
            ),
            2 => painter.extend((0..6).map(dash)),
            _ => _ = painter.circle_stroke(at, 6.0, ring),
        }
        paint::put(
            painter,
            at + vec2(14.0, 0.0),
            Align2::LEFT_CENTER,
            paint::line(painter, words, theme::BODY, theme.weak, WIDTH),
        );
    }
    cx.point_at(ui, Part::Tool(Tool::Ghosts), used);
}
