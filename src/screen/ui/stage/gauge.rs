//! The accumulator as a gauge: one cell fills, whole ticks line up, and what passes the cap spills.

use egui::{Align2, FontId, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::tick_cells::TickCells;
use crate::document::{Part, Tool};
use crate::screen::ui::{Bars, Cx, Hint, Text, paint, theme};
use crate::sim::{Draw, FrameRecord};
use crate::units::{counted, readable, with_decimals};

pub const HEIGHT: f32 = 44.0;
const ABOUT: &str = "Each frame pours its time into the left cell. A full cell is one tick, and moves to the right to be run. What passes the cap spills, and is lost.";

/// Where the parts of a gauge go: a line of words, over the accumulator and the ticks' cells.
pub struct GaugeParts {
    pub words: Rect,
    pub accumulator: Rect,
    pub ticks: Rect,
    pub font: FontId,
}

impl GaugeParts {
    pub fn of(rect: Rect) -> Self {
        let font = if rect.height() >= 60.0 { theme::PROSE } else { theme::BODY };
        let rect = rect.with_min_y(rect.top() + 5.0).shrink2(vec2(0.0, 1.0));
        let (words, cells) = rect.split_top_bottom_at_y(rect.top() + font.size + 6.0);
        let (accumulator, ticks) =
            cells.split_left_right_at_x(rect.left() + (0.34 * rect.width()).min(200.0));
        Self { words, accumulator, ticks: ticks.with_min_x(ticks.left() + 10.0), font }
    }
}

pub fn show(ui: &Ui, cx: &Cx, lane: usize, rect: Rect) {
    let parts = GaugeParts::of(rect);
    let painter = ui.painter();
    let held = accumulator(ui, cx, lane, &parts);

    let busiest = cx.moment.busiest_of_late(cx.run, lane);
    let frame = busiest.unwrap_or(cx.moment.frame(cx.run, lane));
    let cap_x = TickCells::of(cx, frame).draw(painter, cx, parts.ticks);
    let outcome = outcome(frame, busiest.is_some());
    let cap = cap_x.zip(frame.cap).map(|(x, cap)| {
        let label = Text::new(format!("cap {cap}"), parts.font.clone(), cx.theme.accent);
        let label = label.lay_out(painter);
        (x - label.size().x / 2.0, label)
    });
    let fitted = |words: &str, end: f32| {
        Text::new(words, parts.font.clone(), cx.theme.text).line(painter, end - parts.ticks.left())
    };
    // The words are shortened to leave room for the cap's label, which moves aside if that is not enough.
    let end = cap.as_ref().map_or(parts.ticks.right(), |(left, _)| left - 6.0);
    let brief = || fitted(&brief_outcome(frame, busiest.is_some()), parts.ticks.right());
    let words = paint::whole_or(fitted(&outcome, end), brief);
    let at = pos2(parts.ticks.left(), parts.words.center().y);
    let taken = paint::put(painter, at, Align2::LEFT_CENTER, words);
    if let Some((left, label)) = cap {
        let left = left.max(taken.right() + 6.0);
        if left + label.size().x <= parts.ticks.right() {
            paint::put(painter, pos2(left, at.y), Align2::LEFT_CENTER, label);
        }
    }
    let response =
        ui.interact(rect, ui.scope_id().with(("gauge", lane)), Sense::hover()).hint(ABOUT);
    response.read_as(egui::Role::Meter, format_args!("{held}; {outcome}"));
    cx.point_at(
        ui,
        Part::Tool(Tool::Gauge),
        rect.with_min_y(parts.words.top()).expand2(vec2(3.0, 1.0)),
    );
}

/// Draws the cell that fills, and returns what it says.
fn accumulator(ui: &Ui, cx: &Cx, lane: usize, parts: &GaugeParts) -> String {
    let settings = cx.run.settings(lane);
    let has_alpha = settings.policy.spec().has_alpha;
    let now = cx.run.tracks()[lane].last_frame();
    // A cell that fills slowly enough can be watched as it fills.
    let follows_each_frame = cx.moment.is_now() && !cx.would_flicker(now.period);
    let frame = if follows_each_frame { now } else { cx.moment.frame(cx.run, lane) };
    let share = if has_alpha { frame.alpha.clamp(0.0, 1.0) } else { 0.0 };

    let painter = ui.painter();
    let cell = parts.accumulator;
    let mut bars = Bars::new(cx.hatching);
    bars.fill(cell.with_max_x(cell.left() + cell.width() * share), cx.theme.held);
    bars.paint(painter);
    painter.rect_stroke(cell, 0.0, Stroke::new(1.0, cx.theme.idle), StrokeKind::Inside);

    let held = match (has_alpha, settings.draw) {
        (false, _) => "holds nothing".into(),
        (true, Draw::Latest) => format!("{:.0}% of a tick", (share * 100.0).min(99.0)),
        (true, _) => format!("alpha {:.2}", if share < 1.0 { share.min(0.99) } else { 1.0 }),
    };
    let held = match cell.width() {
        190.0.. => format!("Accumulator: {}", held.replace(" of a tick", "")),
        ..70.0 => held.replace("alpha ", "").replace(" of a tick", ""),
        _ => held,
    };
    let end = parts.ticks.left() - 2.0;
    paint::counter(painter, parts.words.left_center(), end, &held, &parts.font, cx.theme.text);
    held
}

fn outcome(frame: &FrameRecord, is_a_peak: bool) -> String {
    let count = |ticks: u64| with_decimals(ticks as f64, 0);
    let ran = counted(frame.ticks, "tick");
    let parts = [
        Some(if is_a_peak && frame.ticks > 0 {
            format!("up to {ran} a frame")
        } else {
            format!("{ran} ran")
        }),
        (frame.backlog > 0).then(|| format!("{} wait", count(frame.backlog))),
        (frame.dropped_ticks > 0).then(|| format!("{} dropped", count(frame.dropped_ticks))),
        (frame.books.clamped > 0).then(|| format!("{} clamped", readable(frame.books.clamped))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn brief_outcome(frame: &FrameRecord, is_a_peak: bool) -> String {
    let ran = frame.ticks;
    match (frame.books.lost() / frame.period, frame.backlog) {
        (0, 0) if is_a_peak => format!("up to {ran}"),
        (0, 0) => format!("{ran} ran"),
        (0, backlog) => format!("{ran} ran, {backlog} wait"),
        (lost, _) => format!("{ran} ran, {lost} lost"),
    }
}
