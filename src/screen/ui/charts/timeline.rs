//! Zoomed in: each frame as a bar of what it did, above the accumulator's sawtooth.

use egui::{Align2, Color32, Painter, Rangef, Rect, Stroke, Ui, pos2, vec2};

use super::refresh_marks;
use super::ruler::{self, TITLE_WIDTH};
use crate::screen::theme::Theme;
use crate::screen::ui::{Bars, Cx, Text, TimeAxis, lane_title, paint, theme};
use crate::sim::FrameRecord;
use crate::units::{Nanos, counted, readable};

const KEY_HEIGHT: f32 = 20.0;
/// More frames than this in view are thinner than a pixel.
const MOST_FRAMES: usize = 12_000;

/// A frame, and where its bar ends. For one that is under way, that is the present.
type FrameBar<'a> = (&'a FrameRecord, Nanos);

/// The parts of a frame, in the order in which it does them.
fn parts(theme: &Theme) -> [(&'static str, Color32); 7] {
    [
        ("replay", theme.snapshot),
        ("ticks", theme.tick),
        ("jobs", theme.job),
        ("render", theme.drawn),
        ("hitch", theme.frame),
        ("this app", theme.text),
        ("waiting", theme.idle),
    ]
}

pub fn show(ui: &Ui, cx: &mut Cx, whole: Rect) {
    let corner = whole.min + vec2(TITLE_WIDTH, KEY_HEIGHT);
    let area = Rect::from_min_max(corner, whole.max - vec2(0.0, ruler::HEIGHT));
    let axis = TimeAxis::new(cx.view.range, area.x_range(), ui.pixels_per_point());
    let height = area.height() / cx.lanes.len() as f32;
    let row = |place: usize| {
        Rect::from_min_size(area.min + vec2(0.0, place as f32 * height), vec2(area.width(), height))
    };
    let regions: Vec<_> =
        cx.lanes.iter().enumerate().map(|(place, &lane)| (lane, axis, row(place))).collect();
    ruler::interact(ui, cx, &regions);
    key(ui.painter(), cx, pos2(area.left(), whole.top() + KEY_HEIGHT / 2.0 - 2.0));
    for (lane, _, rect) in regions {
        let track = &cx.run.tracks()[lane];
        let rect = rect.shrink2(vec2(0.0, 3.0));
        let now = cx.run.transport().horizon();
        let lead_in = track.trace().lead_in().filter(|lead_in| lead_in.end > axis.span().start);
        let finished =
            lead_in.into_iter().chain(track.trace().records_in(axis.span())).take(MOST_FRAMES);
        let open = track.unfinished_frame().filter(|open| open.start < now.min(axis.span().end));
        let finished = finished.map(|frame| (frame, frame.end));
        let frames: Vec<FrameBar> = finished.chain(open.map(|frame| (frame, now))).collect();
        let (band, below) =
            rect.split_top_bottom_at_y(rect.top() + (rect.height() * 0.4).min(56.0).round());
        let title = if cx.lanes.len() > 1 { lane_title(cx, lane) } else { "Frames".into() };
        let heading = |words: String, y: f32, colour: Color32| {
            let text = Text::new(words, theme::BODY, colour).within(TITLE_WIDTH - 8.0);
            text.put(ui.painter(), pos2(whole.left(), y), Align2::LEFT_CENTER);
        };
        heading(title, band.center().y, cx.theme.text);
        if rect.height() > 50.0 {
            heading("Accumulator".into(), below.center().y, cx.theme.weak);
        }
        let painter = ui.painter_at(rect.expand2(vec2(0.0, 3.0)));
        refresh_marks::draw(&painter, cx, lane, &axis, rect.y_range().expand(3.0));
        bars(&painter, cx, &axis, &frames, band.y_range());
        sawtooth(&painter, cx, &axis, &frames, below.shrink2(vec2(0.0, 3.0)).y_range());
    }
    ruler::draw(ui.painter(), cx, &axis, area.y_range());
}

fn key(painter: &Painter, cx: &Cx, mut at: egui::Pos2) {
    let can_happen = |&(name, _): &(&str, Color32)| match name {
        "this app" => cx.is_live,
        "replay" => cx.run.scenario().has_a_network(),
        _ => true,
    };
    for (name, colour) in parts(cx.theme).into_iter().filter(can_happen) {
        let rect = Rect::from_center_size(at + vec2(5.0, 0.0), vec2(10.0, 10.0));
        painter.rect_filled(rect, 0.0, colour);
        at.x =
            cx.small(name).put(painter, at + vec2(14.0, 0.0), Align2::LEFT_CENTER).right() + 14.0;
    }
    let has_refreshes = |&lane: &usize| cx.run.settings(lane).present.has_fixed_rate();
    if cx.is_modelled && cx.lanes.iter().any(has_refreshes) {
        painter.vline(at.x + 4.0, at.y - 6.0..=at.y + 6.0, Stroke::new(1.0, cx.theme.weak));
        cx.small("display refresh").put(painter, at + vec2(10.0, 0.0), Align2::LEFT_CENTER);
    }
}

fn bars(painter: &Painter, cx: &Cx, axis: &TimeAxis, frames: &[FrameBar], down: Rangef) {
    let mut bars = Bars::new(cx.hatching);
    let mut labels = Vec::new();
    for &(frame, frame_end) in frames {
        let spent = frame.spent;
        let lengths = [
            spent.replay,
            spent.ticks + spent.physics,
            spent.jobs,
            spent.render,
            spent.hitch,
            spent.app,
            Nanos::MAX,
        ];
        let mut from = frame.start;
        let end = axis.x(frame_end) - 2.0;
        for (part, (length, (name, colour))) in lengths.into_iter().zip(parts(cx.theme)).enumerate()
        {
            let to = from.saturating_add(length).min(frame_end);
            let across = Rangef::new(axis.x(from), axis.x(to).min(end));
            let count = [frame.replayed(), frame.ticks, frame.jobs.into()]
                .get(part)
                .copied()
                .unwrap_or(1)
                .max(1);
            let is_countable = (to - from) / axis.resolution / count as Nanos >= 4;
            let is_in_view = to > from && to > axis.span().start;
            let pieces = if is_countable { count as Nanos } else { 1 };
            let edge = |piece: Nanos| axis.x(from + (to - from) / pieces * piece);
            for piece in 0..if is_in_view { pieces } else { 0 } {
                let right = if piece + 1 == pieces { across.max } else { edge(piece + 1) - 1.0 };
                let across = edge(piece)..=right.max(edge(piece) + axis.pixel);
                bars.fill(Rect::from_x_y_ranges(across, down), colour);
            }
            let words = match part {
                0 => format!("{} replayed", frame.replayed()),
                1 => counted(frame.ticks, "tick"),
                2 => counted(frame.jobs, "job"),
                _ => name.into(),
            };
            if across.span() > 34.0 && down.span() > 13.0 {
                labels.push((across, [format!("{words}, {}", readable(to - from)), words], colour));
            }
            from = to;
        }
    }
    bars.paint(painter);
    for (across, choices, fill) in labels {
        let mut galleys = choices
            .into_iter()
            .map(|words| Text::new(words, theme::SMALL, cx.theme.ink_on(fill)).lay_out(painter));
        if let Some(galley) = galleys.find(|galley| galley.size().x + 4.0 < across.span()) {
            let place = Rect::from_center_size(pos2(across.center(), down.center()), galley.size());
            paint::tag(painter, place, galley, fill);
        }
    }
}

/// What is held, in ticks. It rises as time passes, and falls as a frame counts its ticks.
fn sawtooth(painter: &Painter, cx: &Cx, axis: &TimeAxis, frames: &[FrameBar], down: Rangef) {
    let in_ticks = |frame: &FrameRecord, time: Nanos| time as f32 / frame.period as f32;
    let filled = |frame: &FrameRecord| {
        let counted = frame.delta() - frame.books.clamped - frame.books.adjusted;
        in_ticks(frame, frame.held_before() + counted)
    };
    let after = |frame: &FrameRecord| {
        filled(frame) - in_ticks(frame, frame.books.simulated + frame.books.dropped)
    };
    let (low, high) = frames.iter().fold((0.0_f32, 1.2_f32), |(low, high), &(frame, end)| {
        let by_its_end = after(frame) + in_ticks(frame, end - frame.start);
        (low.min(after(frame)), high.max(filled(frame)).max(by_its_end))
    });
    let y = |ticks: f32| down.max - down.span() * (ticks - low) / (high - low);
    let x = |time: Nanos| {
        axis.across.min
            + ((time - axis.span().start) as f64 / axis.resolution as f64) as f32 * axis.pixel
    };
    painter.hline(axis.across, y(0.0), Stroke::new(1.0, cx.theme.idle));
    let one_tick = [axis.across.min, axis.across.max].map(|x| pos2(x, y(1.0)));
    painter.extend(egui::Shape::dashed_line(&one_tick, Stroke::new(1.0, cx.theme.idle), 4.0, 4.0));
    let is_roomy = down.span() > 36.0;
    if is_roomy {
        cx.small("one tick").put(painter, one_tick[1] - vec2(6.0, 0.0), Align2::RIGHT_BOTTOM);
    }
    for (index, &(frame, end)) in frames.iter().enumerate() {
        let rises_to = frames
            .get(index + 1)
            .map_or(after(frame) + in_ticks(frame, end - frame.start), |(next, _)| filled(next));
        let start = x(frame.start);
        let kept = filled(frame) - in_ticks(frame, frame.books.dropped);
        let ends = [pos2(start, y(after(frame))), pos2(x(end), y(rises_to))];
        painter.line_segment(ends, Stroke::new(2.0, cx.theme.held));
        painter.vline(start, y(filled(frame))..=y(kept), Stroke::new(3.0, cx.theme.lost));
        painter.vline(start, y(kept)..=y(after(frame)), Stroke::new(3.0, cx.theme.tick));
        let start = start.max(axis.across.min);
        if is_roomy && x(end).min(axis.across.max) - start > 180.0 {
            let dropped =
                (frame.dropped_ticks > 0).then(|| format!(", {} dropped", frame.dropped_ticks));
            let dropped = dropped.unwrap_or_default();
            let words =
                format!("{}{dropped}, alpha {:.2}", counted(frame.ticks, "tick"), frame.alpha);
            let at = pos2(start + 6.0, down.min);
            painter.text(at, Align2::LEFT_TOP, words, theme::SMALL, cx.theme.text);
        }
    }
}
