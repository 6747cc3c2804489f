//! The cap and the allowance, as lines across their graphs that can be dragged up and down.

use egui::{Align2, CursorIcon, Pos2, Rangef, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::Scale;
use crate::app::Command;
use crate::document::Part;
use crate::screen::fonts;
use crate::screen::ui::view::graph_editing::{HeldScale, LimitDrag};
use crate::screen::ui::{Bars, Cx, Text, handle, paint, theme};
use crate::sim::{Key, Settings, Value, limits};
use crate::units::{MICROSECOND, MILLISECOND, Nanos, time};

/// The room that a handle takes, to the right of the bars.
pub const GUTTER: f32 = 76.0;
const HANDLE_HEIGHT: f32 = 24.0;
/// A press this many points from the line takes hold of it.
const REACH: f32 = 5.0;
/// An allowance moves in such steps, and a key moves it by five of them.
const ALLOWANCE_STEP: Nanos = 100 * MICROSECOND;

/// Whether the user may change that limit of that lane here.
pub fn has_a_handle(cx: &Cx, lane: usize, key: Key) -> bool {
    let scenario = cx.run.scenario();
    let settings = cx.run.settings(lane);
    let is_allowed = match cx.step {
        Some(step) => cx.shows(Part::Setting(key)) && lane == step.select,
        None => !scenario.is_homework() || scenario.editable.contains(&key),
    };
    is_allowed && settings.uses(key) && cx.run.machine().why_unused(key, &settings).is_none()
}

/// The limit in the unit of its graph, unless there is none.
pub fn level(settings: &Settings, key: Key) -> Option<f32> {
    match settings.get(key) {
        Value::Number(ticks) => Some(ticks as f32),
        Value::Time(time @ 1..) => Some(time::millis(time) as f32),
        _ => None,
    }
}

fn value_at(key: Key, level: f32) -> Value {
    if key == Key::MaxTicks {
        return Value::Number(level.round().clamp(1.0, u32::MAX as f32 / 2.0).into());
    }
    let steps = (level * MILLISECOND as f32 / ALLOWANCE_STEP as f32).round() as Nanos;
    Value::Time((steps.max(1) * ALLOWANCE_STEP).min(limits::SPAN))
}

/// Draws the lane's present limit across the graph, with its handle at the right end. A limit that
/// is off, or above the scale, waits at the top.
pub fn show(ui: &Ui, cx: &mut Cx, lane: usize, key: Key, scale: &Scale, across: Rangef) {
    let settings = cx.run.settings(lane);
    let present = level(&settings, key);
    let shown = present.unwrap_or(scale.top).min(scale.top);
    let y = scale.baseline - scale.height(shown);
    // The handle stays clear of the headings above and below.
    let inset = (HANDLE_HEIGHT / 2.0 - 2.0).min(scale.reach / 2.0);
    let middle = y.max(scale.baseline - scale.reach + inset).min(scale.baseline - inset);
    let body = Rect::from_x_y_ranges(
        across.max + 6.0..=across.max + GUTTER,
        middle - HANDLE_HEIGHT / 2.0..=middle + HANDLE_HEIGHT / 2.0,
    );
    let name = match cx.lanes.len() {
        1 => format!("{} line", key.spec().label),
        _ => format!("{} line of {}", key.spec().label, cx.names[lane]),
    };

    let along = Rect::from_x_y_ranges(across, y - REACH..=y + REACH);
    let sense = if present.is_some() { Sense::DRAG } else { Sense::hover() };
    let on_line = ui.interact(along, ui.scope_id().with((key, lane, "line")), sense);
    let target = Rect::from_center_size(body.center(), body.size().max(cx.sizes.least_grip));
    let grip = handle::upright_grip(ui, cx, target, &name, present.unwrap_or(0.0).into());
    let is_lit = grip.response.hovered() || grip.is_held() || on_line.dragged();
    let either = if present.is_some() { grip.response.union(on_line) } else { grip.response };

    let from = present.unwrap_or(shown);
    if either.drag_started() {
        let per_point = scale.top.max(from) / scale.reach;
        cx.view.editing.limit = Some(LimitDrag { picked_up: settings.get(key), from, per_point });
    }
    if either.hovered() || either.dragged() {
        cx.view.editing.scale_to_hold = Some(HeldScale { key, top: scale.top });
    }
    let moved = either.dragged().then(|| -total_drag(ui).y);
    follow(cx, lane, key, moved, (from, grip.nudge));
    either.on_hover_cursor(CursorIcon::ResizeVertical);

    if present.is_some_and(|present| !scale.cuts(present)) {
        // The solid line is the limit that the frames had. It hides this dashed one wherever the two agree.
        let mut bars = Bars::new(cx.hatching);
        bars.add(
            Rect::from_x_y_ranges(across.min..=body.left(), y - 2.0..=y),
            cx.theme.accent,
            true,
        );
        bars.paint(ui.painter());
    }
    draw_handle(ui, body, &words(&settings, key), is_lit);
}

/// The cap as a knob on a row of ticks, whose cells are that wide. Returns whether it is being dragged.
pub fn knob_on_cells(ui: &Ui, cx: &mut Cx, lane: usize, centre: Pos2, cell_width: f32) -> bool {
    let Some(from) = level(&cx.run.settings(lane), Key::MaxTicks) else { return false };
    let grip = handle::knob(ui, cx, centre, "Cap on the ticks", from.into());
    if grip.response.drag_started() {
        let picked_up = cx.run.settings(lane).get(Key::MaxTicks);
        cx.view.editing.limit = Some(LimitDrag { picked_up, from, per_point: 1.0 / cell_width });
    }
    let moved = grip.response.dragged().then(|| total_drag(ui).x);
    follow(cx, lane, Key::MaxTicks, moved, (from, grip.nudge));
    moved.is_some()
}

fn total_drag(ui: &Ui) -> Vec2 {
    ui.input(|input| input.pointer.total_drag_delta()).unwrap_or_default()
}

/// Changes the limit by a drag of so many points, or else by so many presses of a key.
fn follow(cx: &mut Cx, lane: usize, key: Key, moved: Option<f32>, (present, nudge): (f32, i64)) {
    let step = if key == Key::MaxTicks { 1.0 } else { 0.5 };
    let wanted = match cx.view.editing.limit.zip(moved) {
        Some((drag, 0.0)) => drag.picked_up,
        Some((drag, moved)) => value_at(key, drag.from + moved * drag.per_point),
        _ if nudge != 0 => value_at(key, present + step * nudge as f32),
        _ => return,
    };
    if wanted != cx.run.settings(lane).get(key) {
        cx.command(Command::Select(lane));
        cx.command(Command::Revise(key, wanted));
    }
}

fn words(settings: &Settings, key: Key) -> String {
    match settings.get(key) {
        value if key == Key::MaxTicks => key.phrase(value),
        value => key.show(value),
    }
}

fn draw_handle(ui: &Ui, body: Rect, words: &str, is_lit: bool) {
    let painter = ui.painter();
    let body = if is_lit { body.expand(1.5) } else { body };
    painter.rect(body, 6.0, theme::CALL, (1.0, theme::ON_CALL), StrokeKind::Outside);
    let arrows = pos2(body.left() + 9.0, body.center().y);
    paint::polygon(painter, arrows, &[(0.0, -7.0), (4.0, -2.0), (-4.0, -2.0)], theme::ON_CALL);
    paint::polygon(painter, arrows, &[(0.0, 7.0), (-4.0, 2.0), (4.0, 2.0)], theme::ON_CALL);
    let text = Text::new(words, fonts::bold(14.0), theme::ON_CALL).within(body.width() - 17.0);
    text.put(painter, body.center() + vec2(6.0, 0.0), Align2::CENTER_CENTER);
}
