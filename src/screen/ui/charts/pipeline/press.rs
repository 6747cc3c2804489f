//! The one press that is traced through a lane's pipeline.

use std::ops::Range;

use egui::{Align2, Painter, Shape, Stroke, pos2, vec2};

use super::rows::Rows;
use crate::analysis::{FramesInView, PressPath};
use crate::screen::ui::{Cx, Text, TimeAxis, paint, theme};
use crate::units::{MILLISECOND, Nanos, readable};

/// One at the pointer, or else a real one, or else one at a round time. It also says if it is real.
pub fn choose(
    frames: &FramesInView,
    seen: &Range<Nanos>,
    whole: Range<Nanos>,
    hovered: Option<Nanos>,
) -> Option<(PressPath, bool)> {
    let supposed = |time: Nanos| frames.press_at(time).filter(|path| seen.contains(&path.shown_at));
    if let Some(time) = hovered {
        return supposed(time).map(|path| (path, false));
    }
    if let Some(path) = frames.last_press(seen) {
        return Some((path, true));
    }
    let is_real_one_coming =
        frames.0.iter().any(|frame| frame.presses.count > 0 && frame.presses.first >= whole.start);
    // It keeps its time as the picture scrolls, until it leaves at the left.
    let spacing = ((whole.end - whole.start) / 3 / MILLISECOND).max(1) * MILLISECOND;
    // A fifth more keeps it off the start of a frame, where it would not have to wait.
    let round_time = (whole.start / spacing + 1) * spacing + spacing / 5;
    if is_real_one_coming { None } else { supposed(round_time).map(|path| (path, false)) }
}

/// Why the press takes longer than a frame's latency.
pub fn explain(path: PressPath) -> String {
    let PressPath { seen_by, shown_by, .. } = path;
    let wait = readable(path.seen_at - path.pressed_at);
    let seen = format!("It waits {wait} for a tick, in frame {seen_by}");
    if shown_by == seen_by { seen } else { format!("{seen}, which {shown_by} replaces") }
}

/// A press whose picture is not in view.
pub fn untraced(painter: &Painter, cx: &Cx, axis: &TimeAxis, time: Nanos, y: f32) {
    let x = axis.x(time);
    painter.circle_filled(pos2(x, y), 4.5, cx.theme.accent);
    write_beside(painter, cx, axis, "a press here shows too late to be in view", [x, x], y);
}

/// An arrow at height `y` from the press to its picture, with a line down from each end.
pub fn trace(
    painter: &Painter,
    cx: &Cx,
    axis: &TimeAxis,
    rows: &Rows,
    path: PressPath,
    words: &str,
    y: f32,
) {
    let colour = cx.theme.accent;
    let [from, to] = [path.pressed_at, path.shown_at].map(|time| axis.x(time));
    let down = |x: f32, bottom: f32| {
        painter.extend(Shape::dashed_line(&[pos2(x, y), pos2(x, bottom)], (1.5, colour), 4.0, 3.0));
    };
    down(from, rows.cpu.max);
    down(to, rows.display.min);
    painter.hline(from..=to, y, Stroke::new(2.0, colour));
    painter.circle_filled(pos2(from, y), 4.5, colour);
    let head = vec![pos2(to - 8.0, y - 5.0), pos2(to + 1.0, y), pos2(to - 8.0, y + 5.0)];
    painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
    write_beside(painter, cx, axis, words, [from, to], y);
}

/// On the arrow between those two places, or else after it, or else before it.
fn write_beside(painter: &Painter, cx: &Cx, axis: &TimeAxis, words: &str, ends: [f32; 2], y: f32) {
    let [from, to] = ends;
    let galley = Text::new(words, theme::BODY, cx.theme.accent).line(painter, axis.across.span());
    let width = galley.size().x;
    let left = if to - from > width + 40.0 {
        f32::midpoint(from, to) - width / 2.0
    } else if to + 8.0 + width <= axis.across.max {
        to + 8.0
    } else {
        (from - 10.0 - width).max(axis.across.min)
    };
    let place = Align2::LEFT_CENTER.anchor_size(pos2(left, y), galley.size());
    painter.rect_filled(place.expand2(vec2(3.0, 0.0)), 0.0, cx.theme.background);
    paint::put(painter, place.min, Align2::LEFT_TOP, galley);
}
