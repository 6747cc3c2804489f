//! Two rulers over the same time: frames above, ticks below, and what is left over between them.

use egui::{Align2, Painter, Rangef, Rect, StrokeKind, Ui, pos2, vec2};

use super::cells::{Drawn, fitting};
use crate::app::Command;
use crate::screen::theme;
use crate::screen::ui::paint::Bars;
use crate::screen::ui::{Cx, handle};
use crate::sim::FrameRecord;
use crate::units::Nanos;
use crate::units::numbers::{counted, rounded};
use crate::units::time::{MILLISECOND, SECOND, millis, readable};

const NAMES_WIDTH: f32 = 66.0;
const MOST_FRAMES: usize = 64;
/// More ticks than this in one frame are drawn as one block.
const MOST_TICKS: u64 = 40;

/// The time along both is what the accumulator has been given.
struct Rulers {
    across: Rangef,
    start: Nanos,
    span: Nanos,
    frames: Rangef,
    ticks: Rangef,
}

impl Rulers {
    fn x(&self, time: Nanos) -> f32 {
        let share = (time - self.start) as f32 / self.span as f32;
        self.across.min + self.across.span() * share.clamp(0.0, 1.0)
    }

    fn time(&self, x: f32) -> Nanos {
        self.start + ((x - self.across.min) / self.across.span() * self.span as f32) as Nanos
    }

    fn block(&self, from: Nanos, to: Nanos, down: Rangef) -> Rect {
        Rect::from_x_y_ranges(self.x(from).round() + 1.0..=self.x(to).round() - 1.0, down)
    }
}

/// Where a frame read the clock, and where the one before it did.
fn edge(frame: &FrameRecord) -> Nanos {
    frame.total.simulated + frame.total.held + frame.total.dropped
}

fn edge_before(frame: &FrameRecord) -> Nanos {
    edge(frame) - (frame.books.simulated + frame.books.held + frame.books.dropped)
}

pub fn show(ui: &Ui, cx: &mut Cx, room: Rect) -> Drawn {
    let lane = cx.run.selected();
    let track = &cx.run.tracks()[lane];
    let open = track.runner().lane();
    let is_calm = !cx.would_flicker(open.record().delta().max(MILLISECOND));
    let is_fitted = cx.step.is_some() && cx.view.range.span <= SECOND;
    let last = if (is_calm || is_fitted) && !open.is_ticking() {
        open.record()
    } else {
        cx.steady_frame(lane)
    };
    let (start, span) = if is_fitted {
        (cx.view.range.start, cx.view.range.span)
    } else {
        let span = (8 * last.delta()).max(4 * last.period);
        ((edge(last) + span / 8 - span).max(0), span)
    };
    let y = |share: f32| (room.top() + room.height() * share).round();
    let rulers = Rulers {
        across: Rangef::new(room.left() + NAMES_WIDTH, room.right() - 14.0),
        start,
        span,
        frames: Rangef::new(y(0.09), y(0.28)),
        ticks: Rangef::new(y(0.64), y(0.83)),
    };

    let before = |frame: &&FrameRecord| track.trace().get(frame.frame - 1);
    let frames: Vec<&FrameRecord> =
        std::iter::successors(Some(last).filter(|last| last.frame > 0), before)
            .take_while(|frame| edge(frame) > start)
            .filter(|frame| edge(frame) <= start + span)
            .take(MOST_FRAMES)
            .collect();
    let painter = ui.painter();
    empty_rulers(painter, cx, &rulers, room.left());
    if last.frame == open.record().frame && cx.run.playhead() > last.start {
        // The frame that is under way, as far as it has come.
        let now = edge(last) + cx.run.playhead() - last.start.max(0);
        let growing = rulers.block(edge(last), now, rulers.frames);
        if growing.is_positive() {
            painter.rect_stroke(growing, 4.0, (1.5, cx.theme.frame), StrokeKind::Inside);
        }
    }
    for frame in &frames {
        draw_frame(painter, cx, &rulers, frame);
        draw_ticks(painter, cx, &rulers, frame);
    }
    // A task is judged on the frames that it was written with.
    let is_locked = cx.is_hands_off() || cx.step.is_some_and(|step| step.task.is_some());
    let can_drag = cx.run.machine().is_modelled() && !is_locked && (is_calm || is_fitted);
    let held = if can_drag { drag_edges(ui, cx, &rulers, &frames) } else { None };
    if let Some(frame) = held.or(frames.first().copied()) {
        draw_remainder(painter, cx, &rulers, frame);
    }

    let counts: Vec<String> = frames.iter().rev().map(|frame| frame.ticks.to_string()).collect();
    let in_words = format!(
        "Ticks in each frame: {}. {} left over.",
        counts.join(", "),
        readable(last.total.held)
    );
    let hint = match (can_drag, cx.run.machine().is_modelled()) {
        (true, _) => "Drag the edge of a frame",
        (false, true) => "Pause, to drag the edge of a frame",
        (false, false) => "Switch to Model, to drag the edge of a frame",
    };
    Drawn { in_words, hint: (!is_locked).then_some(hint) }
}

fn empty_rulers(painter: &Painter, cx: &Cx, rulers: &Rulers, left: f32) {
    for (name, down, colour) in
        [("Frames", rulers.frames, cx.theme.frame), ("Ticks", rulers.ticks, cx.theme.tick)]
    {
        painter.text(pos2(left, down.center()), Align2::LEFT_CENTER, name, theme::PROSE, colour);
        let rect = Rect::from_x_y_ranges(rulers.across, down).expand(2.0);
        painter.rect_stroke(rect, 5.0, (1.0, cx.theme.rule), StrokeKind::Outside);
    }
}

/// Its block, and under its edge the number of ticks that it ran.
fn draw_frame(painter: &Painter, cx: &Cx, rulers: &Rulers, frame: &FrameRecord) {
    let block = rulers.block(edge_before(frame), edge(frame), rulers.frames);
    painter.rect_filled(block, 4.0, cx.theme.frame);
    let length = edge(frame) - edge_before(frame);
    let words = [readable(length), rounded(millis(length))];
    let ink = cx.theme.ink_on(cx.theme.frame);
    fitting(painter, block.shrink2(vec2(5.0, 0.0)), &[&words[0], &words[1]], &theme::PROSE, ink);

    let x = rulers.x(edge(frame));
    let badge = badge(rulers, frame);
    painter.vline(x, rulers.frames.max..=badge.y - 14.0, (1.0, cx.theme.weak));
    painter.vline(x, badge.y + 14.0..=rulers.ticks.min - 3.0, (1.0, cx.theme.idle));
    let fill = if frame.ticks > 0 { cx.theme.tick } else { cx.theme.raised };
    painter.circle_filled(badge, 13.0, fill);
    painter.text(
        badge,
        Align2::CENTER_CENTER,
        frame.ticks.to_string(),
        theme::PROSE,
        cx.theme.ink_on(fill),
    );
}

fn badge(rulers: &Rulers, frame: &FrameRecord) -> egui::Pos2 {
    pos2(rulers.x(edge(frame)), egui::lerp(rulers.frames.max..=rulers.ticks.min, 0.36))
}

/// The ticks that it ran, each tied to it, then any that it dropped, and what it left over.
fn draw_ticks(painter: &Painter, cx: &Cx, rulers: &Rulers, frame: &FrameRecord) {
    let counted_to = edge(frame) - frame.total.held;
    let ran_to = counted_to - frame.books.dropped;
    let ran_from = ran_to - frame.books.simulated;
    let blocks = if frame.ticks <= MOST_TICKS { frame.ticks as Nanos } else { 1 };
    for index in 0..blocks {
        let length = frame.books.simulated / blocks;
        let block =
            rulers.block(ran_from + index * length, ran_from + (index + 1) * length, rulers.ticks);
        if block.is_positive() {
            painter.rect_filled(block, 4.0, cx.theme.tick);
            let words = if blocks as u64 == frame.ticks {
                readable(length)
            } else {
                counted(frame.ticks, "tick")
            };
            fitting(
                painter,
                block,
                &[&words, &rounded(millis(length))],
                &theme::PROSE,
                cx.theme.ink_on(cx.theme.tick),
            );
            let badge = badge(rulers, frame);
            let towards = (block.center_top() - badge).normalized();
            painter
                .line_segment([badge + 13.0 * towards, block.center_top()], (1.5, cx.theme.tick));
        }
    }
    let mut bars = Bars::new(cx.hatching);
    bars.add(rulers.block(ran_to, counted_to, rulers.ticks), cx.theme.lost, true);
    let above = Rangef::new(rulers.ticks.min - 11.0, rulers.ticks.min - 4.0);
    bars.fill(
        rulers.block(counted_to, edge(frame), above).expand2(vec2(1.0, 0.0)),
        cx.theme.waiting,
    );
    bars.paint(painter);
}

fn draw_remainder(painter: &Painter, cx: &Cx, rulers: &Rulers, frame: &FrameRecord) {
    let left_over = rulers.block(edge(frame) - frame.total.held, edge(frame), rulers.ticks);
    if left_over.is_positive() {
        painter.rect_filled(left_over, 4.0, cx.theme.waiting);
    }
    let words = match frame.total.held {
        held @ 0.. => format!("{} left over", readable(held)),
        held => format!("{} ahead of the clock", readable(-held)),
    };
    let galley = painter.layout_no_wrap(words, theme::LARGE_PROSE, cx.theme.waiting);
    let half = galley.size().x / 2.0;
    let x = left_over.center().x.min(rulers.across.max - half).max(rulers.across.min + half);
    painter.galley(pos2(x - half, rulers.ticks.max + 8.0), galley, cx.theme.waiting);
}

/// Returns the frame whose edge is being held.
fn drag_edges<'a>(
    ui: &Ui,
    cx: &mut Cx,
    rulers: &Rulers,
    frames: &[&'a FrameRecord],
) -> Option<&'a FrameRecord> {
    let mut held = None;
    // The time before frame 1 is no frame's to lengthen.
    for &frame in frames.iter().rev().filter(|frame| frame.frame > 1) {
        let length = edge(frame) - edge_before(frame);
        let centre = pos2(rulers.x(edge(frame)), rulers.frames.center());
        let grip =
            handle::knob(ui, cx, centre, &format!("Edge of frame {}", frame.frame), millis(length));
        let wanted = match grip.dragged_to() {
            Some(x) => (rulers.time(x) - edge_before(frame)) / MILLISECOND * MILLISECOND,
            None => length + grip.nudge * MILLISECOND,
        };
        // Past the playhead, the edge would vanish from under the pointer.
        let longest = length + (cx.run.playhead() - frame.start - 1) / MILLISECOND * MILLISECOND;
        if grip.is_held() {
            held = Some(frame);
        }
        if wanted != length {
            cx.command(Command::Pause(true));
            cx.command(Command::Stretch(frame.frame - 1, wanted.min(longest)));
        }
    }
    held
}
