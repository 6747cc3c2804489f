//! What is in a scene besides its bodies.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

use crate::run::Track;
use crate::screen::theme::Theme;
use crate::screen::ui::{Cx, theme};
use crate::world::Mark;

/// Each job relights the next tile of the game's level, and a waiting job leaves its tile unlit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Jobs {
    done: u64,
    waiting: u64,
}

impl Jobs {
    pub fn of(track: &Track) -> Self {
        let record = track.picture().record;
        Self { done: record.total_jobs, waiting: record.deferred.into() }
    }

    pub fn leave_unlit(self, tile: u64, tiles: u64) -> bool {
        (tile + tiles - self.done % tiles) % tiles < self.waiting
    }
}

pub fn mark(painter: &Painter, theme: &Theme, mark: &Mark, arena: Rect, scale: f32) {
    let place = |x: f32, y: f32| arena.left_bottom() + vec2(x, -y) * scale;
    match mark {
        Mark::Block { min, max } => {
            let rect = Rect::from_two_pos(place(min.x, min.y), place(max.x, max.y));
            _ = painter.rect_filled(rect, 0.0, theme.weak);
        }
        Mark::Level { height, label } => {
            let left = place(0.0, *height);
            painter.hline(arena.x_range(), left.y, Stroke::new(1.0, theme.weak));
            let at = left + vec2(6.0, -2.0);
            painter.text(at, Align2::LEFT_BOTTOM, label, theme::PROSE, theme.text);
        }
        Mark::Bar { height, filled, label, by_ticks } => {
            let far_corner = place(arena.width() / scale - 0.4, height + 0.6);
            let whole = Rect::from_two_pos(place(0.4, *height), far_corner);
            let rect = whole.with_max_x(whole.left() + whole.width() * filled);
            painter.rect_filled(rect, 0.0, if *by_ticks { theme.tick } else { theme.frame });
            painter.rect_stroke(whole, 0.0, Stroke::new(1.0, theme.idle), StrokeKind::Outside);
            let at = whole.left_top() - vec2(0.0, 2.0);
            painter.text(at, Align2::LEFT_BOTTOM, label, theme::BODY, theme.text);
        }
    }
}

pub fn spinner(painter: &Painter, cx: &Cx, arena: Rect) {
    let centre = arena.right_top() + vec2(-14.0, 13.0);
    let arc = (0..=12).map(|step| {
        centre + 7.0 * Vec2::angled(cx.transitions.spinner_angle() + step as f32 * 0.36)
    });
    painter.line(arc.collect(), Stroke::new(2.5, cx.theme.frame));
    if arena.width() > 240.0 {
        cx.small("advance_time").put(painter, centre - vec2(13.0, 0.0), Align2::RIGHT_CENTER);
    }
}
