//! The client's frames, and the numbers of the ticks that they ran.

use egui::{Align2, Color32, Painter, Rangef, Rect, pos2};

use super::lane_view::{LINE, LaneView};
use crate::screen::ui::diagrams::cells::fitting;
use crate::screen::ui::{Bars, Cx, Text, paint, theme};
use crate::sim::{FrameRecord, NetworkFrame};
use crate::units::{Nanos, readable};

/// Ticks that cost nothing are still drawn this wide, in points.
const LEAST_TICK_WIDTH: f32 = 3.0;

pub fn draw(painter: &Painter, cx: &Cx, view: &LaneView) {
    let mut bars = Bars::new(cx.hatching);
    let mut labels = Vec::new();
    for frame in &view.frames {
        draw_frame(&mut bars, &mut labels, cx, view, frame);
    }
    bars.paint(painter);
    mark_starved_frames(painter, cx, view);
    for (bar, choices, fill) in labels {
        let choices = choices.each_ref().map(String::as_str);
        fitting(painter, bar, &choices, &theme::SMALL, cx.theme.ink_on(fill));
    }
    write_above(painter, cx, view);
}

/// A bar, the ways to name it from the longest to the shortest, and its colour.
type Label = (Rect, [String; 2], Color32);

fn draw_frame(
    bars: &mut Bars,
    labels: &mut Vec<Label>,
    cx: &Cx,
    view: &LaneView,
    frame: &FrameRecord,
) {
    let end = end_in_view(view, frame);
    let bar = |from: Nanos, to: Nanos| view.axis.bar(from, to.min(end), view.frames_row);
    let Some(whole) = bar(frame.start, end) else { return };
    bars.fill(whole, cx.theme.idle);

    let ticks_start = frame.start + frame.spent.replay;
    let worked_until = frame.start.saturating_add(frame.spent.total());
    if let Some(stall) = bar(worked_until - frame.spent.hitch, worked_until) {
        bars.fill(stall, cx.theme.frame);
        let words = [format!("a stall of {}", readable(frame.spent.hitch)), "stall".into()];
        labels.push((stall, words, cx.theme.frame));
    }
    if let Some(replay) = bar(frame.start, ticks_start) {
        bars.fill(replay, cx.theme.snapshot);
    }
    let ticking = frame.tick_work().max(view.axis.length(LEAST_TICK_WIDTH + 1.0));
    if let (1.., Some(ticks)) = (frame.ticks, bar(ticks_start, ticks_start + ticking)) {
        bars.fill(ticks, cx.theme.tick);
        labels.push((
            ticks,
            [format!("runs {}", frame.ticks), frame.ticks.to_string()],
            cx.theme.tick,
        ));
    }
}

/// A starved frame has a hatched foot.
fn mark_starved_frames(painter: &Painter, cx: &Cx, view: &LaneView) {
    let foot = Rangef::new(view.frames_row.center().round(), view.frames_row.max);
    let mut bars = Bars::new(cx.hatching);
    for frame in view.frames.iter().filter(|frame| frame.network.is_some_and(|own| own.is_starved))
    {
        if let Some(bar) = view.axis.bar(frame.start, end_in_view(view, frame), foot) {
            bars.add(bar, cx.theme.snapshot, true);
        }
    }
    bars.paint(painter);
}

/// A frame that is under way reaches up to the present.
fn end_in_view(view: &LaneView, frame: &FrameRecord) -> Nanos {
    if frame.end > frame.start { frame.end.min(view.now) } else { view.now }
}

/// Says what was dropped, jumped over or replayed, and numbers the ticks wherever that leaves room.
fn write_above(painter: &Painter, cx: &Cx, view: &LaneView) {
    let every = view.numbered_every();
    let frames = || view.frames.iter().filter_map(|frame| Some((*frame, frame.network?)));
    let news = frames()
        .filter_map(|(frame, network)| Some((frame, news_of(frame, network)?, cx.theme.lost)));
    let costly = frames().filter(|(frame, _)| frame.spent.replay > 0);
    let replays =
        costly.map(|(frame, own)| (frame, format!("replays {}", own.replayed), cx.theme.snapshot));
    let numbers = frames().filter_map(|(frame, network)| {
        let number = network.tick / every * every;
        (network.tick - number < frame.pending).then(|| (frame, number.to_string(), cx.theme.tick))
    });
    let mut taken: Vec<Rangef> = Vec::new();
    for (frame, words, colour) in news.chain(replays).chain(numbers) {
        let galley = Text::new(words, theme::SMALL, colour).lay_out(painter);
        let half = galley.size().x / 2.0;
        let x = view.point(frame.start, 0.0).x;
        let across = Rangef::point(x.min(view.axis.across.max - half)).expand(half);
        let is_free = !taken.iter().any(|other| other.expand(6.0).intersects(across));
        if is_free && x >= view.axis.across.min {
            let at = pos2(across.min, view.frames_row.min - LINE / 2.0);
            paint::put(painter, at, Align2::LEFT_CENTER, galley);
            taken.push(across);
        }
    }
}

fn news_of(frame: &FrameRecord, network: NetworkFrame) -> Option<String> {
    let dropped =
        (frame.books.dropped > 0).then(|| format!("drops {}", frame.books.dropped / frame.period));
    let jumped = match network.jumped {
        0 => None,
        ticks @ 1.. => Some(format!("jumps {ticks} on")),
        ticks => Some(format!("jumps {} back", -ticks)),
    };
    let parts: Vec<String> = dropped.into_iter().chain(jumped).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}
