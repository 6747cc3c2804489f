//! What the graphs and the timeline share: times, marks, the playhead and the pointer.

use egui::{
    Align2, Painter, PointerButton, Pos2, Rangef, Rect, Response, Sense, Stroke, Ui, Vec2, pos2,
    vec2,
};

use crate::app::Command;
use crate::screen::fonts;
use crate::screen::ui::view::moment::MomentKind;
use crate::screen::ui::{Cx, Drawer, Hint, Text, TimeAxis, TimeRange, paint};
use crate::sim::limits;
use crate::units::{MINUTE, Nanos, SECOND, time, with_decimals};

/// The column of titles on the left of a chart that the lanes share.
pub const TITLE_WIDTH: f32 = 132.0;
pub const HEIGHT: f32 = 20.0;
/// A click this many points from a frame that stands out means that frame.
const REACH: f32 = 4.0;

/// Clicks, drags and the wheel, over each lane's region. Returns the lane and time under the pointer.
pub fn interact(ui: &Ui, cx: &mut Cx, areas: &[(usize, TimeAxis, Rect)]) -> Option<(usize, Nanos)> {
    let mut hovered = None;
    for &(lane, axis, rect) in areas {
        let response =
            ui.interact(rect, ui.scope_id().with(("time", lane)), Sense::CLICK | Sense::DRAG);
        response.read_as(egui::Role::Button, format_args!("Frames of {}", cx.names[lane]));
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let Some(pointer) = (if cx.is_hands_off() { None } else { pointer }) else { continue };
        let time = axis.time(pointer.x);
        let nanos_a_point = axis.resolution as f32 / axis.pixel;
        hovered = Some((lane, time));
        if !response.is_pointer_button_down_on() && time <= cx.run.transport().horizon() {
            cx.view.pointing.note(ui.ctx(), time, cx.run.playhead());
        }
        if response.clicked() {
            let trace = cx.run.tracks()[lane].trace();
            let reach = (REACH * nanos_a_point) as Nanos;
            let busiest =
                trace.records_in(time - 2 * reach..time + reach).max_by_key(|record| record.due());
            let under = trace.at(time);
            let frame = busiest
                .filter(|busiest| {
                    busiest.length() < 2 * reach
                        && under.is_some_and(|under| busiest.due() > under.due() + 1)
                })
                .or(under);
            cx.command(Command::Select(lane));
            cx.command(Command::Seek(frame.map_or(time, |record| record.end)));
            // In a crowded layout a drawer would push the graph from under the pointer.
            if cx.is_the_instrument {
                cx.view.drawer = cx.view.drawer.or(Some(Drawer::Inspector));
            }
        } else if response.dragged_by(PointerButton::Primary) {
            cx.command(Command::Seek(time));
        } else if response.dragged() {
            let shift = (-response.drag_delta().x * nanos_a_point) as Nanos;
            cx.view.range.pan(shift, cx.run.transport().horizon());
        }
        if let Some((factor, sideways)) = wheel(ui, &response) {
            let anchor = if cx.run.is_paused() { time } else { cx.run.playhead() };
            cx.view.range.zoom(factor, anchor);
            cx.view.range.pan((-sideways * nanos_a_point) as Nanos, cx.run.transport().horizon());
        }
    }
    hovered
}

/// Zooms and pans a chart that has no playhead, where any drag pans. Returns whether the range moved.
pub fn zoom_and_pan(ui: &Ui, response: &Response, axis: &TimeAxis, range: &mut TimeRange) -> bool {
    let before = *range;
    let mut shift = -response.drag_delta().x;
    if let Some(((factor, sideways), pointer)) = wheel(ui, response).zip(response.hover_pos()) {
        range.zoom(factor, axis.time(pointer.x));
        shift -= sideways;
    }
    range.pan((shift * axis.resolution as f32 / axis.pixel) as Nanos, 2 * limits::LATEST);
    *range != before
}

/// The factor by which the wheel or a pinch zooms over the chart, and how far it scrolls sideways.
fn wheel(ui: &Ui, chart: &Response) -> Option<(f64, f32)> {
    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
    let is_turned = scroll != Vec2::ZERO || (pinch - 1.0).abs() > 1e-6;
    (is_turned && chart.hovered()).then(|| (f64::from((-scroll.y / 160.0).exp() / pinch), scroll.x))
}

/// Round times under an axis that lies at `y`, but for any that `taken` would cover.
pub fn times(painter: &Painter, cx: &Cx, axis: &TimeAxis, y: f32, taken: Rect) {
    let (step, marks) = axis.marks(if axis.across.span() < 200.0 { 44.0 } else { 64.0 });
    for mark in marks {
        let x = axis.x(mark);
        painter.vline(x + 0.5, y - 1.0..=y + 3.0, Stroke::new(1.0, cx.theme.idle));
        let galley = cx.small(label(mark, step)).lay_out(painter);
        let half = galley.size().x / 2.0;
        let centre = x.max(axis.across.min + half);
        let is_covered = centre + half > taken.left() && centre - half < taken.right();
        if x + half <= axis.across.max + 4.0 && !is_covered {
            paint::put(painter, pos2(centre, y + 4.0), Align2::CENTER_TOP, galley);
        }
    }
}

/// Times below `down`, and the moment as a line across it.
pub fn draw(painter: &Painter, cx: &Cx, axis: &TimeAxis, down: Rangef) {
    draw_across(painter, cx, axis, &[down], down.max);
}

/// Times below `foot`, and the moment as a line across each of the plots.
pub fn draw_across(painter: &Painter, cx: &Cx, axis: &TimeAxis, plots: &[Rangef], foot: f32) {
    let line = |x: f32, stroke: Stroke| {
        for &down in plots {
            painter.vline(x, down, stroke);
        }
    };
    let span = axis.span();
    let playhead = cx.run.playhead();
    let is_in_view = |time: Nanos| (span.start..=span.end).contains(&time);
    let marked = if is_in_view(cx.moment.time) { cx.moment.time } else { playhead };
    let mut taken = Rect::NOTHING;
    if is_in_view(marked) {
        line(axis.x(marked), Stroke::new(1.5, cx.theme.text));
        taken = flag(painter, cx, axis, marked, foot + 2.0).expand2(vec2(4.0, 0.0));
    }
    times(painter, cx, axis, foot, taken);
    let earliest = cx.run.history_start();
    if earliest > span.start && earliest < span.end {
        let x = axis.x(earliest);
        line(x, Stroke::new(1.0, cx.theme.weak));
        let y = plots.first().map_or(foot, |first| first.center());
        note(painter, cx, "can rewind to here", axis, pos2(x, y));
    }
    // Elsewhere the graphs end at the playhead, which says where it is.
    if marked != playhead && playhead < cx.run.transport().horizon() && is_in_view(playhead) {
        line(axis.x(playhead) + 0.5, Stroke::new(1.0, cx.theme.weak));
    }
}

/// A few words to the right of a place, as far as there is room.
pub fn note(painter: &Painter, cx: &Cx, words: &str, axis: &TimeAxis, at: Pos2) {
    let galley = cx.small(words).line(painter, axis.across.span());
    let left = (at.x + 4.0).min(axis.across.max - galley.size().x);
    let rect = Rect::from_min_size(pos2(left, at.y), galley.size());
    paint::tag(painter, rect, galley, cx.theme.background);
}

/// Says which time is marked. Returns the room that it took.
fn flag(painter: &Painter, cx: &Cx, axis: &TimeAxis, marked: Nanos, top: f32) -> Rect {
    let state = if cx.run.is_over() { "ended" } else { "paused" };
    let words = match marked == cx.run.playhead() {
        true if cx.run.is_paused() => format!("{state} at {:.3} s", time::seconds(marked)),
        true if cx.moment.kind != MomentKind::Event => "now".into(),
        _ => time::moment(cx.moment.frame(cx.run, cx.run.selected()).start),
    };
    let galley = Text::new(words, fonts::bold(12.5), cx.theme.background).lay_out(painter);
    let half = galley.size().x / 2.0 + 5.0;
    let x = axis.x(marked).min(axis.across.max + 6.0 - half).max(axis.across.min + half);
    let place = Rect::from_center_size(pos2(x, top + 8.5), vec2(2.0 * half, 17.0));
    painter.rect_filled(place, 4.0, cx.theme.text);
    paint::put(painter, place.center(), Align2::CENTER_CENTER, galley);
    place
}

fn label(time: Nanos, step: Nanos) -> String {
    match step {
        _ if step >= 60 * MINUTE => format!("{} h", time / (60 * MINUTE)),
        _ if step >= MINUTE => format!("{} min", time / MINUTE),
        _ if time < SECOND && step < SECOND / 10 => {
            format!("{} ms", with_decimals(time::millis(time), 3))
        }
        _ => format!("{} s", with_decimals(time::seconds(time), 6)),
    }
}
