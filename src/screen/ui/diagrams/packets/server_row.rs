//! The server's ticks, and why it missed the input of any.

use egui::{Align2, Painter, Rangef, Rect, Stroke, StrokeKind, pos2};

use super::lane_view::{LINE, LaneView};
use crate::screen::ui::{Bars, Cx, Text, paint, theme};
use crate::sim::MissReason;

pub fn draw(painter: &Painter, cx: &Cx, view: &LaneView) {
    let mut bars = Bars::new(cx.hatching);
    let mut missed = Vec::new();
    let every = view.numbered_every();
    for &(tick, miss) in &view.ticks {
        let cell = cell_of(view, tick);
        match miss {
            Some(reason) => missed.push((cell, reason)),
            None => bars.fill(cell, cx.theme.tick),
        }
        if tick % every == 0 && cell.left() + 16.0 < view.axis.across.max {
            let at = pos2(cell.center().x, view.server_row.max + LINE / 2.0);
            painter.text(at, Align2::CENTER_CENTER, tick.to_string(), theme::SMALL, cx.theme.tick);
        }
    }
    bars.paint(painter);
    for (cell, reason) in missed {
        mark(painter, cx, cell, reason);
    }
    name_the_reasons(painter, cx, view);
}

/// A tick runs at the left edge of its cell.
fn cell_of(view: &LaneView, tick: u64) -> Rect {
    let left = view.axis.x(view.time_of(tick));
    let width = (0.72 * view.pitch()).round().clamp(4.0, 22.0);
    Rect::from_x_y_ranges(left..=left + width, view.server_row)
}

/// Each reason has a look of its own, so that colour alone does not tell them apart.
pub fn mark(painter: &Painter, cx: &Cx, cell: Rect, reason: MissReason) {
    let stroke = Stroke::new(1.5, cx.theme.lost);
    match reason {
        MissReason::Late => {
            let mut bars = Bars::new(cx.hatching);
            bars.add(cell, cx.theme.lost, true);
            bars.paint(painter);
        }
        MissReason::Lost => {
            let reach = cell.size().min_elem().max(8.0) / 2.0;
            paint::cross(painter, cell.center(), reach, Stroke::new(2.0, cx.theme.lost));
        }
        MissReason::JumpedOver => _ = painter.rect_stroke(cell, 0.0, stroke, StrokeKind::Inside),
    }
}

/// Each unbroken run of one reason gets a bracket, and its words if they have room.
fn name_the_reasons(painter: &Painter, cx: &Cx, view: &LaneView) {
    let top = view.server_row.max + LINE;
    let mut free_from = f32::MIN;
    for run in view.ticks.chunk_by(|a, b| a.1 == b.1) {
        let ((first, Some(reason)), (last, _)) = (run[0], run[run.len() - 1]) else { continue };
        let across = Rangef::new(cell_of(view, first).left(), cell_of(view, last).right());
        painter.hline(across, top, Stroke::new(1.5, cx.theme.lost));
        let words = match run.len() {
            1 => reason.name().into(),
            count => format!("{count} {}", reason.name()),
        };
        let galley = Text::new(words, theme::SMALL, cx.theme.lost).lay_out(painter);
        let width = galley.size().x;
        let left = (across.center() - width / 2.0).min(view.axis.across.max - width).max(free_from);
        if left <= across.max && left + width <= view.axis.across.max {
            free_from =
                paint::put(painter, pos2(left, top), Align2::LEFT_TOP, galley).right() + 8.0;
        }
    }
}
