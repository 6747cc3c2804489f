//! The accumulator as a gauge: one cell fills, whole ticks line up, and what passes the cap spills.

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::document::{Part, Tool};
use crate::run::Topic;
use crate::screen::ui::{Bars, Cx, Hint, Text, paint, theme};
use crate::sim::{Draw, FrameRecord};
use crate::units::{MILLISECOND, Nanos, counted, readable, time, with_decimals};

pub const HEIGHT: f32 = 44.0;
/// The most ticks of this much real time stay lit, since cells that followed each frame would flash.
const AFTERGLOW: Nanos = 250 * MILLISECOND;
const MOST_FRAMES_OF_AFTERGLOW: usize = 256;
const ABOUT: &str = "Each frame pours its time into the left cell. A full cell is one tick, and moves to the right to be run. What passes the cap spills, and is lost.";

pub fn show(ui: &mut Ui, cx: &Cx, lane: usize, rect: Rect) {
    let track = &cx.run.tracks()[lane];
    let settings = cx.run.settings(lane);
    let theme = cx.theme;
    let rect = rect.with_min_y(rect.top() + 5.0);
    let (words, cells) = rect.shrink2(vec2(0.0, 1.0)).split_top_bottom_at_y(rect.top() + 19.0);
    let (filling, queue) = cells.split_left_right_at_fraction(0.34);
    let queue = queue.with_min_x(queue.left() + 10.0);
    let (frame, pick) = frame_to_show(cx, lane);
    let now = track.last_frame();
    // A cell that filled and emptied many times a second would flash, so then it shows samples.
    let sample = if cx.would_flicker(now.period) { cx.steady_frame(lane) } else { now };
    let share = if settings.policy.spec().has_alpha { sample.alpha } else { 0.0 };

    let painter = ui.painter();
    let mut bars = Bars::new(cx.hatching);
    let filled_to = filling.left() + filling.width() * share.clamp(0.0, 1.0);
    bars.fill(filling.with_max_x(filled_to), theme.waiting);
    painter.rect_stroke(filling, 0.0, Stroke::new(1.0, theme.weak), StrokeKind::Outside);
    let cap_x = line_up(&mut bars, cx, &frame, queue, paint::hairline(painter));
    bars.paint(painter);
    if settings.policy.spec().has_alpha && sample.frame != now.frame {
        let x = filling.left() + filling.width() * now.alpha.clamp(0.0, 1.0);
        painter.vline(x, filling.bottom() - 5.0..=filling.bottom(), Stroke::new(2.0, theme.text));
    }

    let is_roomy = rect.width() > 520.0;
    let held = match (settings.policy.spec().has_alpha, settings.draw) {
        (false, _) => "holds nothing".into(),
        (true, Draw::Latest) => format!("{:.0}% of a tick", (share * 100.0).min(99.0)),
        (true, _) => format!("alpha {:.2}", if share < 1.0 { share.min(0.99) } else { 1.0 }),
    };
    let held = match filling.width() {
        _ if is_roomy => format!("Accumulator: {held}"),
        ..70.0 => held.replace("alpha ", "").replace(" of a tick", ""),
        _ => held,
    };
    let at = words.left_center();
    paint::counter(painter, at, queue.left() - 2.0, &held, &theme::BODY, theme.text);
    let fitted =
        |words: String| Text::new(words, theme::BODY, theme.text).line(painter, queue.width());
    let ticks =
        paint::whole_or(fitted(outcome(&frame, pick)), || fitted(brief_outcome(&frame, pick)));
    let taken =
        paint::put(painter, pos2(queue.left(), words.center().y), Align2::LEFT_CENTER, ticks);
    if let Some((x, cap)) = cap_x.zip(frame.cap) {
        painter.vline(x, cells.y_range().expand(2.0), Stroke::new(2.0, theme.text));
        let label = Text::new(format!("cap {cap}"), theme::SMALL, theme.weak).lay_out(painter);
        if x - label.size().x / 2.0 > taken.right() + 6.0 {
            paint::put(painter, pos2(x, words.center().y), Align2::CENTER_CENTER, label);
        }
    }
    let response =
        ui.interact(rect, ui.scope_id().with(("gauge", lane)), Sense::hover()).hint(ABOUT);
    response.read_as(egui::Role::Meter, format_args!("{held}; {}", outcome(&frame, pick)));
    cx.point_at(ui, Part::Tool(Tool::Gauge), rect.expand2(vec2(3.0, 1.0)));
}

/// Which frame's ticks the gauge shows. The words say so, unless it is the present one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pick {
    Present,
    /// The one that the sentence is about.
    Earlier,
    BusiestOfLate,
}

fn frame_to_show(cx: &Cx, lane: usize) -> (FrameRecord, Pick) {
    let run = cx.run;
    let remark = cx.remark(lane);
    let track = &run.tracks()[lane];
    let now = track.last_frame();
    if run.transport().is_at_a_tick() && lane == run.selected() {
        return (*track.runner().lane().record(), Pick::Present);
    }
    if remark.topic >= Topic::CaughtUp && remark.frame.due() >= now.due() {
        let pick = if remark.frame.frame == now.frame { Pick::Present } else { Pick::Earlier };
        return (remark.frame, pick);
    }
    let glow = time::scaled(AFTERGLOW, run.transport().apparent_speed());
    if run.is_paused() || glow < 2 * now.delta() {
        return (*now, Pick::Present);
    }
    let recent =
        track.trace().records_in(now.start - glow..now.start).take(MOST_FRAMES_OF_AFTERGLOW);
    (*recent.chain([now]).max_by_key(|record| record.due()).unwrap_or(now), Pick::BusiestOfLate)
}

/// Draws a cell for each tick, and returns where the cap is.
fn line_up(bars: &mut Bars, cx: &Cx, frame: &FrameRecord, rect: Rect, least: f32) -> Option<f32> {
    let ran = frame.ticks as f64;
    let kept = (frame.ticks + frame.backlog) as f64;
    let due = kept + frame.books.lost() as f64 / frame.period as f64;
    let cap = frame.cap.map(f64::from);
    // The cap keeps its place, and whatever lies beyond is squeezed into the last third.
    let within = cap.unwrap_or_else(|| (due.ceil().max(4.0) as u64).next_power_of_two() as f64);
    let share = if cap.is_some() { 2.0 / 3.0 } else { 1.0 };
    let beyond = (due - within).max(within / 2.0);
    let x = |ticks: f64| {
        rect.left()
            + rect.width()
                * (share * ticks.min(within) / within
                    + (1.0 - share) * (ticks - within).max(0.0) / beyond) as f32
    };
    let mut stretch = |from: f64, to: f64, colour: egui::Color32, is_hatched: bool| {
        let is_countable = to > from && x(to) - x(from) >= 5.0 * (to - from) as f32;
        let step = if is_countable { 1.0 } else { to - from };
        for cell in
            (0..).map(|cell| from + f64::from(cell) * step).take_while(|&cell| cell < to - 1e-9)
        {
            let left = x(cell).round();
            let right = x((cell + step).min(to)).round();
            let across = left..=(right - 2.0).max(left + least);
            bars.add(Rect::from_x_y_ranges(across, rect.y_range()), colour, is_hatched);
        }
    };
    stretch(0.0, ran, cx.theme.tick, false);
    stretch(ran, kept, cx.theme.waiting, false);
    stretch(kept, due, cx.theme.lost, true);
    stretch(due.ceil(), within, cx.theme.rule, false);
    cap.map(|cap| x(cap).round() - 1.0)
}

fn outcome(frame: &FrameRecord, pick: Pick) -> String {
    let count = |ticks: u64| with_decimals(ticks as f64, 0);
    let ran = counted(frame.ticks, "tick");
    let is_a_peak = pick == Pick::BusiestOfLate && frame.ticks > 0;
    let parts = [
        Some(if is_a_peak { format!("up to {ran} a frame") } else { format!("{ran} ran") }),
        (frame.backlog > 0).then(|| format!("{} wait", count(frame.backlog))),
        (frame.dropped_ticks > 0).then(|| format!("{} dropped", count(frame.dropped_ticks))),
        (frame.books.clamped > 0).then(|| format!("{} clamped", readable(frame.books.clamped))),
    ];
    when(frame, pick) + &parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn brief_outcome(frame: &FrameRecord, pick: Pick) -> String {
    let ran = frame.ticks;
    let fates = match (frame.books.lost() / frame.period, frame.backlog) {
        (0, 0) if pick == Pick::BusiestOfLate => format!("up to {ran}"),
        (0, 0) => format!("{ran} ran"),
        (0, backlog) => format!("{ran} ran, {backlog} wait"),
        (lost, _) => format!("{ran} ran, {lost} lost"),
    };
    when(frame, pick) + &fates
}

fn when(frame: &FrameRecord, pick: Pick) -> String {
    if pick == Pick::Earlier {
        format!("at {}: ", time::moment(frame.start))
    } else {
        String::new()
    }
}
