//! The latest frames as bars of one width on a linear scale, so that growth looks like growth.

use egui::{Align2, Color32, Painter, Rangef, Rect, Ui, pos2, vec2};

use super::cells::{self, Caption, fitting};
use crate::screen::ui::{Bars, Cx, handle, paint, theme};
use crate::sim::FrameRecord;
use crate::units::{MILLISECOND, Nanos, millis, readable, round_above, with_decimals};

const GUTTER: f32 = 58.0;
const BAR_PITCH: f32 = 34.0;
const ROW: f32 = 17.0;
/// The scale moves in wide steps. If it followed the bars, they would never be seen to grow.
const TOPS: [Nanos; 3] = [100 * MILLISECOND, 500 * MILLISECOND, 2_000 * MILLISECOND];

/// A frame, and how long it has taken so far.
type Timed<'a> = (&'a FrameRecord, Nanos);

pub fn show(ui: &Ui, cx: &mut Cx, room: Rect) -> Caption {
    let painter = ui.painter();
    let cells = cells::for_lanes(painter, cx, room);
    let count = (((cells[0].1.width() - GUTTER) / BAR_PITCH) as usize).clamp(4, 24);
    let lanes: Vec<Vec<Timed>> = cells.iter().map(|&(lane, _)| latest(cx, lane, count)).collect();
    let longest = lanes.iter().flatten().map(|&(_, length)| length).max().unwrap_or(0);
    let top = TOPS.into_iter().find(|&top| top >= longest);
    let top = top.unwrap_or_else(|| round_above(longest as f64) as Nanos);

    let mut in_words = Vec::new();
    for (&(lane, cell), bars) in cells.iter().zip(&lanes) {
        let far_corner = cell.max - vec2(0.0, 2.0 * ROW + 4.0);
        let plot = Rect::from_min_max(cell.min + vec2(GUTTER, 16.0), far_corner);
        axis(painter, cx, plot, top);
        draw_bars(painter, cx, plot, top, bars, count);
        let lengths: Vec<String> = bars.iter().map(|&(_, length)| readable(length)).collect();
        in_words.push(format!("{}: {}", cx.names[lane], lengths.join(", ")));
    }
    key(painter, cx, cells[0].1.left_top() + vec2(GUTTER + 8.0, 26.0));
    handle::scrub(ui, cx, room, 8 * MILLISECOND);
    Caption { in_words: in_words.join(". "), hint: Some("Drag sideways to go back and forth") }
}

/// Oldest first. A frame that is taking long is among them, and grows.
fn latest<'a>(cx: &Cx<'a>, lane: usize, count: usize) -> Vec<Timed<'a>> {
    let track = &cx.run.tracks()[lane];
    let open = track.runner().lane().record();
    let growing = cx.run.is_stuck(lane).then(|| (open, cx.run.playhead() - open.start));
    let shown = track.last_frame();
    let is_even = shown.length() < 100 * MILLISECOND && growing.is_none();
    // Bars that moved along in every frame would flicker, wherever they differ.
    let newest = if is_even { cx.steady_frame(lane) } else { shown };
    let numbers = (1..=newest.frame.min(track.trace().frames())).rev();
    let finished = numbers.map_while(|frame| track.trace().get(frame));
    let finished = finished.map(|frame| (frame, frame.length()));
    let mut bars: Vec<Timed> = growing.into_iter().chain(finished).take(count).collect();
    bars.reverse();
    bars
}

fn key(painter: &Painter, cx: &Cx, mut at: egui::Pos2) {
    let replays =
        cx.run.scenario().has_a_network().then_some(("replayed ticks", cx.theme.snapshot));
    let parts = [("drawing and waiting", cx.theme.frame), ("ticks", cx.theme.tick)];
    for (name, colour) in parts.into_iter().chain(replays) {
        painter.rect_filled(Rect::from_center_size(at, vec2(10.0, 10.0)), 0.0, colour);
        cx.small(name).put(painter, at + vec2(10.0, 0.0), Align2::LEFT_CENTER);
        at.y += ROW;
    }
}

fn axis(painter: &Painter, cx: &Cx, plot: Rect, top: Nanos) {
    let parts: Nanos = if plot.height() < 110.0 {
        2
    } else if top % (3 * MILLISECOND) == 0 {
        3
    } else if top == TOPS[1] {
        5
    } else {
        4
    };
    let label = |y: f32, words: &str, colour: Color32| {
        painter.text(pos2(plot.left() - 6.0, y), Align2::RIGHT_CENTER, words, theme::SMALL, colour);
    };
    for part in 0..=parts {
        let y = plot.bottom() - plot.height() * part as f32 / parts as f32;
        let stroke = (1.0, if part == 0 { cx.theme.idle } else { cx.theme.rule });
        painter.hline(plot.x_range(), y, stroke);
        if part > 0 {
            label(y, &readable(top * part / parts), cx.theme.weak);
        }
    }
    label(plot.bottom() + 3.0 + ROW / 2.0, "ticks run", cx.theme.tick);
    label(plot.bottom() + 3.0 + 1.5 * ROW, "dropped", cx.theme.lost);
}

fn draw_bars(painter: &Painter, cx: &Cx, plot: Rect, top: Nanos, frames: &[Timed], count: usize) {
    let pitch = plot.width() / count as f32;
    let y = |time: Nanos| (plot.bottom() - plot.height() * time as f32 / top as f32).round();
    let mut bars = Bars::new(cx.hatching);
    for (index, &(frame, length)) in frames.iter().enumerate() {
        let [left, right] = [index, index + 1].map(|edge| plot.left() + pitch * edge as f32);
        let slot = Rangef::new(left, right);
        let across = Rangef::new(slot.min.round() + 2.0, slot.max.round() - 2.0);
        let bar_top = y(length).min(plot.bottom() - paint::hairline(painter));
        let replay_top = y(frame.spent.replay.min(length));
        let ticks_top = y((frame.spent.replay + frame.tick_work()).min(length));
        bars.fill(Rect::from_x_y_ranges(across, bar_top..=ticks_top), cx.theme.frame);
        let replay = Rect::from_x_y_ranges(across, replay_top..=plot.bottom());
        pile(&mut bars, replay, frame.replayed(), cx.theme.snapshot);
        pile(
            &mut bars,
            Rect::from_x_y_ranges(across, ticks_top..=replay_top),
            frame.ticks,
            cx.theme.tick,
        );

        let row = |top: f32| Rect::from_x_y_ranges(slot, top..=top + ROW);
        let is_news =
            frames.get(index + 1).is_none_or(|&(_, next)| (next - length).abs() > length / 8);
        if is_news {
            let words = with_decimals(millis(length), 0);
            let room = row(bar_top - ROW).expand2(vec2(3.0, 0.0));
            fitting(painter, room, &[&words], &theme::SMALL, cx.theme.text);
        }
        let ticks = frame.ticks.to_string();
        fitting(painter, row(plot.bottom() + 3.0), &[&ticks], &theme::BODY, cx.theme.tick);
        if frame.dropped_ticks > 0 {
            let words = frame.dropped_ticks.to_string();
            let room = row(plot.bottom() + 3.0 + ROW);
            fitting(painter, room, &[&words], &theme::BODY, cx.theme.lost);
        }
    }
    bars.paint(painter);
}

/// Each tick is a block of its own, while there is room to tell them apart.
fn pile(bars: &mut Bars, rect: Rect, ticks: u64, colour: Color32) {
    let blocks = if rect.height() >= 3.0 * ticks as f32 { ticks } else { 1 };
    let edge =
        |block: u64| egui::lerp(rect.bottom()..=rect.top(), block as f32 / blocks as f32).round();
    for block in 0..blocks {
        let gap = if block > 0 { 1.0 } else { 0.0 };
        bars.fill(
            Rect::from_x_y_ranges(rect.x_range(), edge(block + 1)..=edge(block) - gap),
            colour,
        );
    }
}
