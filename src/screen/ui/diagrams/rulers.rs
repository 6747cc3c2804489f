//! Two rulers over the same time: frames above, ticks below, and what is left over between them.

use std::ops::Range;

use egui::{Align2, Painter, Rangef, Rect, StrokeKind, Ui, pos2, vec2};

use super::cells::{Caption, fitting};
use crate::app::{Command, LessonPlayer};
use crate::screen::ui::{Bars, Cx, handle, theme};
use crate::sim::FrameRecord;
use crate::units::{
    MILLISECOND, Nanos, SECOND, counted, millis, period_of, readable, roughly, rounded,
};

const NAMES_WIDTH: f32 = 66.0;
/// A narrower frame has no room for a handle.
const NARROWEST: f32 = 22.0;
/// The radius of the circle that counts a frame's ticks, and the least that holds its number.
const BADGE: f32 = 13.0;
const LEAST_NUMBERED_BADGE: f32 = 7.0;
/// In a narrower picture the rulers take the whole width, and their names go above and below them.
const LEAST_WIDTH_FOR_NAMES: f32 = 460.0;
const FEWEST_FRAMES: usize = 8;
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
    fn new(room: Rect, shown: Range<Nanos>) -> Self {
        let y = |share: f32| (room.top() + room.height() * share).round();
        let names = if room.width() >= LEAST_WIDTH_FOR_NAMES { NAMES_WIDTH } else { 3.0 };
        Self {
            across: Rangef::new(room.left() + names, room.right() - 14.0),
            start: shown.start,
            span: (shown.end - shown.start).max(1),
            frames: Rangef::new(y(0.09), y(0.28)),
            ticks: Rangef::new(y(0.64), y(0.83)),
        }
    }

    fn width_of(&self, frame: &FrameRecord) -> f32 {
        self.across.span() * (edge(frame) - edge_before(frame)) as f32 / self.span as f32
    }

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

pub fn show(ui: &Ui, cx: &mut Cx, room: Rect) -> Caption {
    let open = cx.run.selected_track().runner().lane();
    // A lesson's step gives the stretch of time to show. Otherwise it follows the latest frames.
    let is_fixed = cx.step.is_some() && cx.view.range.span <= SECOND;
    let is_calm = is_fixed || !cx.would_flicker(open.record().delta().max(MILLISECOND));
    let can_show_open = is_calm && !open.is_ticking();
    let last = if can_show_open { open.record() } else { cx.steady_frame(cx.run.selected()) };
    let shown = if is_fixed {
        cx.view.range.start..cx.view.range.start + cx.view.range.span
    } else {
        held_still_in_a_drag(ui, latest_stretch(cx, last))
    };
    let since_the_start = back_from(cx, last).take_while(|frame| edge(frame) > shown.start);
    let frames: Vec<_> = since_the_start.filter(|frame| edge(frame) <= shown.end).collect();
    let rulers = Rulers::new(room, shown);

    let painter = ui.painter();
    empty_rulers(painter, cx, &rulers, room.left());
    if last.frame == open.record().frame {
        draw_frame_under_way(painter, cx, &rulers, last);
    }
    // Every frame has its circle, so they are as small as the narrowest frame makes them.
    let narrowest = frames.iter().map(|frame| rulers.width_of(frame)).fold(f32::MAX, f32::min);
    let radius = (narrowest / 2.0).clamp(2.0, BADGE);
    for frame in &frames {
        draw_frame(painter, cx, &rulers, frame, radius);
        draw_ticks(painter, cx, &rulers, frame, radius);
    }
    let (can_drag, hint) = dragging(cx, is_calm);
    let held = if can_drag { drag_edges(ui, cx, &rulers, &frames) } else { None };
    if let Some(frame) = held.or(frames.first().copied()) {
        draw_remainder(painter, cx, &rulers, frame);
    }

    let counts: Vec<String> = frames.iter().rev().map(|frame| frame.ticks.to_string()).collect();
    let left_over = roughly(last.total.held);
    let in_words = format!("Ticks in each frame: {}. {left_over} left over.", counts.join(", "));
    Caption { in_words, hint }
}

/// That frame, and those before it.
fn back_from<'a>(
    cx: &Cx<'a>,
    last: &'a FrameRecord,
) -> impl Iterator<Item = &'a FrameRecord> + use<'a> {
    let trace = cx.run.selected_track().trace();
    let first = Some(last).filter(|last| last.frame > 0);
    std::iter::successors(first, |frame| trace.get(frame.frame - 1)).take(MOST_FRAMES)
}

/// Some frames and a few ticks, with a little room for the next frame.
fn latest_stretch(cx: &Cx, last: &FrameRecord) -> Range<Nanos> {
    let mut start = edge(last);
    for (count, frame) in (1..).zip(back_from(cx, last)) {
        start = edge_before(frame);
        if count >= FEWEST_FRAMES && edge(last) - start >= 3 * last.period {
            break;
        }
    }
    start..edge(last) + ((edge(last) - start) / 8).max(MILLISECOND)
}

/// The rulers must not slide about under the edge that is being dragged.
fn held_still_in_a_drag(ui: &Ui, latest: Range<Nanos>) -> Range<Nanos> {
    let id = ui.scope_id().with("stretch");
    let is_dragging =
        ui.input(|input| input.pointer.any_down()) && ui.rect_contains_pointer(ui.max_rect());
    let shown =
        if is_dragging { ui.data(|data| data.get_temp(id)).unwrap_or(latest) } else { latest };
    ui.data_mut(|data| data.insert_temp(id, shown.clone()));
    shown
}

/// Whether edges can be dragged, and what to say of that.
fn dragging(cx: &Cx, is_calm: bool) -> (bool, Option<&'static str>) {
    // A task and homework are judged on the frames that they were written with.
    let is_judged =
        cx.step.is_some_and(|step| step.task.is_some()) || cx.run.scenario().is_homework();
    if is_judged || cx.bench.lesson().is_some_and(LessonPlayer::has_more_to_tell) {
        (false, None)
    } else if !cx.is_modelled {
        (false, Some("Switch to Model, to drag the edge of a frame"))
    } else if is_calm {
        (true, Some("Drag the edge of a frame"))
    } else {
        (false, Some("Pause, to drag the edge of a frame"))
    }
}

fn draw_frame_under_way(painter: &Painter, cx: &Cx, rulers: &Rulers, frame: &FrameRecord) {
    let so_far = cx.run.playhead() - frame.start.max(0);
    let outline = rulers.block(edge(frame), edge(frame) + so_far, rulers.frames);
    if outline.is_positive() {
        painter.rect_stroke(outline, 4.0, (1.5, cx.theme.frame), StrokeKind::Inside);
    }
}

fn empty_rulers(painter: &Painter, cx: &Cx, rulers: &Rulers, left: f32) {
    for (name, down, colour) in
        [("Frames", rulers.frames, cx.theme.frame), ("Ticks", rulers.ticks, cx.theme.tick)]
    {
        let (y, anchor, font) = match rulers.across.min - left >= NAMES_WIDTH {
            true => (down.center(), Align2::LEFT_CENTER, theme::PROSE),
            false if down == rulers.frames => (down.min - 3.0, Align2::LEFT_BOTTOM, theme::BODY),
            false => (down.max + 8.0, Align2::LEFT_TOP, theme::BODY),
        };
        painter.text(pos2(left, y), anchor, name, font, colour);
        let rect = Rect::from_x_y_ranges(rulers.across, down).expand(2.0);
        painter.rect_stroke(rect, 5.0, (1.0, cx.theme.rule), StrokeKind::Outside);
    }
}

/// Its block, and under its edge the number of ticks that it ran.
fn draw_frame(painter: &Painter, cx: &Cx, rulers: &Rulers, frame: &FrameRecord, radius: f32) {
    let block = rulers.block(edge_before(frame), edge(frame), rulers.frames);
    painter.rect_filled(block, 4.0, cx.theme.frame);
    let length = edge(frame) - edge_before(frame);
    let words = if length == frame.delta() {
        [readable(length), rounded(millis(length))]
    } else {
        // A clamp or a time scale has given the accumulator another time than the frame took.
        [format!("{}, counted as {}", readable(frame.delta()), readable(length)), String::new()]
    };
    let ink = cx.theme.ink_on(cx.theme.frame);
    fitting(painter, block.shrink2(vec2(5.0, 0.0)), &[&words[0], &words[1]], &theme::PROSE, ink);

    let x = rulers.x(edge(frame));
    let badge = badge(rulers, frame);
    painter.vline(x, rulers.frames.max..=badge.y - radius - 1.0, (1.0, cx.theme.weak));
    painter.vline(x, badge.y + radius + 1.0..=rulers.ticks.min - 3.0, (1.0, cx.theme.idle));
    let fill = if frame.ticks > 0 { cx.theme.tick } else { cx.theme.raised };
    painter.circle_filled(badge, radius, fill);
    if radius >= LEAST_NUMBERED_BADGE {
        let font = if frame.ticks < 100 && radius > 10.0 { theme::PROSE } else { theme::SMALL };
        let words = frame.ticks.to_string();
        painter.text(badge, Align2::CENTER_CENTER, words, font, cx.theme.ink_on(fill));
    }
}

fn badge(rulers: &Rulers, frame: &FrameRecord) -> egui::Pos2 {
    pos2(rulers.x(edge(frame)), egui::lerp(rulers.frames.max..=rulers.ticks.min, 0.36))
}

/// The ticks that it ran, each tied to it, then any that it dropped, and what it left over.
fn draw_ticks(painter: &Painter, cx: &Cx, rulers: &Rulers, frame: &FrameRecord, radius: f32) {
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
            let is_one_tick = blocks as u64 == frame.ticks;
            let words = if is_one_tick { readable(length) } else { counted(frame.ticks, "tick") };
            let choices = [&words[..], &rounded(millis(length))];
            fitting(painter, block, &choices, &theme::PROSE, cx.theme.ink_on(cx.theme.tick));
            let badge = badge(rulers, frame);
            let towards = (block.center_top() - badge).normalized();
            painter
                .line_segment([badge + radius * towards, block.center_top()], (1.5, cx.theme.tick));
        }
    }
    let mut bars = Bars::new(cx.hatching);
    bars.add(rulers.block(ran_to, counted_to, rulers.ticks), cx.theme.lost, true);
    let above = Rangef::new(rulers.ticks.min - 11.0, rulers.ticks.min - 4.0);
    let held = rulers.block(counted_to, edge(frame), above);
    bars.fill(held.expand2(vec2(1.0, 0.0)), cx.theme.held);
    bars.paint(painter);
}

fn draw_remainder(painter: &Painter, cx: &Cx, rulers: &Rulers, frame: &FrameRecord) {
    let left_over = rulers.block(edge(frame) - frame.total.held, edge(frame), rulers.ticks);
    if left_over.is_positive() {
        painter.rect_filled(left_over, 4.0, cx.theme.held);
    }
    let words = match frame.total.held {
        held @ 0.. => format!("{} left over", roughly(held)),
        held => format!("{} ahead of the clock", roughly(-held)),
    };
    let galley = painter.layout_no_wrap(words, theme::LARGE_PROSE, cx.theme.held);
    let half = galley.size().x / 2.0;
    // It keeps clear of the ruler's name, where that is below it.
    let leftmost = rulers.across.min.max(NAMES_WIDTH) + half;
    let x = left_over.center().x.min(rulers.across.max - half).max(leftmost);
    painter.galley(pos2(x - half, rulers.ticks.max + 8.0), galley, cx.theme.held);
}

/// Returns the frame whose edge is being held.
fn drag_edges<'a>(
    ui: &Ui,
    cx: &mut Cx,
    rulers: &Rulers,
    frames: &[&'a FrameRecord],
) -> Option<&'a FrameRecord> {
    let mut held = None;
    let settings = cx.run.settings(cx.run.selected());
    for &frame in frames.iter().rev() {
        let length = edge(frame) - edge_before(frame);
        // The time before frame 1 is no frame's to lengthen, and only real time can be.
        if frame.frame == 1 || length != frame.delta() || rulers.width_of(frame) < NARROWEST {
            continue;
        }
        let centre = pos2(rulers.x(edge(frame)), rulers.frames.center());
        let name = format!("Edge of frame {}", frame.frame);
        let apart = centre.x - rulers.x(edge_before(frame));
        let grip = handle::knob_in_a_row(ui, cx, centre, &name, millis(length), apart);
        let wanted = match grip.dragged_to() {
            Some(x) => (rulers.time(x) - edge_before(frame)) / MILLISECOND * MILLISECOND,
            // With vsync it can only move by whole refreshes, and goes up to the next one.
            None if settings.present.waits_for_refresh() && grip.nudge < 0 => {
                length - period_of(settings.refresh_hz) - MILLISECOND / 2
            }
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
