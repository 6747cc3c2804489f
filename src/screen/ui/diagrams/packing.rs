//! A frame as a box that its ticks, jobs and drawing are packed into, and the jobs that wait outside.

use egui::{Align2, Painter, Rangef, Rect, StrokeKind, Ui, pos2, vec2};

use super::cells::{self, Caption, fitting};
use crate::app::Command;
use crate::document::Part;
use crate::screen::ui::{Bars, Cx, handle, paint, theme};
use crate::sim::{FrameRecord, Key, Value};
use crate::units::{MICROSECOND, Nanos, counted, readable, time};

/// The box takes this share of the width, and the rest is for work that does not fit in it.
const BOX_SHARE: f32 = 0.7;
/// The last frame with jobs stays in view for so many frames.
const LINGER: usize = 180;
const ALLOWANCE_STEP: Nanos = 500 * MICROSECOND;
const WAITING_PITCH: f32 = 16.0;

/// From a time within a frame to a place.
struct Shelf {
    rect: Rect,
    refresh: Nanos,
}

impl Shelf {
    fn x(&self, time: Nanos) -> f32 {
        let share = BOX_SHARE * time as f32 / self.refresh as f32;
        (self.rect.left() + self.rect.width() * share.min(1.0)).round()
    }

    fn time(&self, x: f32) -> Nanos {
        ((x - self.rect.left()) / self.rect.width() / BOX_SHARE * self.refresh as f32) as Nanos
    }
}

pub fn show(ui: &Ui, cx: &mut Cx, room: Rect) -> Caption {
    let painter = ui.painter();
    let scenario = cx.run.scenario();
    let is_locked = scenario.is_homework() && !scenario.editable.contains(&Key::Allowance);
    let can_drag = cx.shows(Part::Setting(Key::Allowance)) && !is_locked;
    let mut in_words = Vec::new();
    for (lane, cell) in cells::for_lanes(painter, cx, room) {
        let frame = frame_to_show(cx, lane);
        let y = |share: f32| (cell.top() + cell.height() * share).round();
        let top = y(0.0) + 44.0;
        let shelf = Shelf {
            rect: Rect::from_x_y_ranges(cell.x_range(), top..=(top + 24.0).max(y(0.48))),
            refresh: time::period_of(frame.refresh_hz.into()),
        };
        draw_work(painter, cx, &shelf, frame);
        allowance(
            ui,
            cx,
            &shelf,
            lane,
            frame.spent.replay + frame.tick_work(),
            can_drag && lane == cx.run.selected(),
        );

        let words = outcome(frame, shelf.refresh);
        let font = if cell.width() > 520.0 { theme::LARGE_PROSE } else { theme::BODY };
        let galley = painter.layout(words.clone(), font, cx.theme.text, cell.width());
        let at = shelf.rect.left_bottom() + vec2(0.0, 28.0);
        let said = paint::put(painter, at, Align2::LEFT_TOP, galley);
        let waiting = cx.run.tracks()[lane].last_frame().deferred;
        draw_waiting(painter, cx, cell.with_min_y(said.bottom() + 8.0), waiting);
        in_words.push(format!("{}: {words} {} waiting", cx.names[lane], counted(waiting, "job")));
    }
    Caption { in_words: in_words.join(". "), hint: can_drag.then_some("Drag the allowance") }
}

/// The frame that is stuck in its jobs, or else the latest that ran any. A burst's last frame is
/// seldom full, and gives way to the one before.
fn frame_to_show<'a>(cx: &Cx<'a>, lane: usize) -> &'a FrameRecord {
    let track = &cx.run.tracks()[lane];
    let open = track.runner().lane().record();
    if cx.run.is_stuck(lane) && open.jobs > 0 {
        return open;
    }
    let now = track.last_frame();
    let before = |frame: &&'a FrameRecord| track.trace().get(frame.frame.saturating_sub(1));
    let latest = std::iter::successors(Some(now), before).take(LINGER).find(|frame| frame.jobs > 0);
    let Some(latest) = latest else { return cx.steady_frame(lane) };
    before(&latest)
        .filter(|fuller| latest.deferred == 0 && fuller.jobs > latest.jobs)
        .unwrap_or(latest)
}

fn work(frame: &FrameRecord) -> Nanos {
    frame.spent.total() - frame.spent.app
}

fn outcome(frame: &FrameRecord, refresh: Nanos) -> String {
    if frame.frame == 0 {
        return "No frame has run yet.".into();
    }
    let fate = if work(frame) > refresh { "too much, so the picture is late" } else { "it fits" };
    let jobs = counted(frame.jobs, "job");
    format!("At {}: {jobs}, {} of work: {fate}.", time::moment(frame.start), readable(work(frame)))
}

fn draw_work(painter: &Painter, cx: &Cx, shelf: &Shelf, frame: &FrameRecord) {
    let down = shelf.rect.y_range().shrink(5.0);
    let parts = [
        ("replayed tick", frame.replayed(), frame.spent.replay, cx.theme.snapshot),
        ("tick", frame.ticks, frame.tick_work(), cx.theme.tick),
        ("job", frame.jobs.into(), frame.spent.jobs, cx.theme.job),
        ("draw", 1, frame.spent.render, cx.theme.drawn),
        ("stall", 1, frame.spent.hitch, cx.theme.frame),
    ];
    let mut from = 0;
    for (name, count, length, colour) in parts.into_iter().filter(|part| part.1 > 0 && part.2 > 0) {
        let is_countable = shelf.x(length / count as Nanos) - shelf.x(0) >= 5.0;
        let blocks = if is_countable { count as Nanos } else { 1 };
        for block in 0..blocks {
            let [left, right] =
                [block, block + 1].map(|edge| shelf.x(from + length / blocks * edge));
            if left >= shelf.rect.right() {
                break;
            }
            let rect = Rect::from_x_y_ranges(left + 1.0..=(right - 1.0).max(left + 2.0), down);
            painter.rect_filled(rect, 3.0, colour);
            let words = if is_countable { name.into() } else { counted(count, name) };
            fitting(painter, rect, &[&words], &theme::BODY, cx.theme.ink_on(colour));
        }
        from += length;
    }
    if from > shelf.time(shelf.rect.right()) {
        let x = shelf.rect.right() - 12.0;
        let from = pos2(x, down.min - 1.0);
        paint::cut_mark(painter, from, pos2(x, down.max + 1.0), cx.theme.background);
    }

    let the_box = shelf.rect.with_max_x(shelf.x(shelf.refresh));
    painter.rect_stroke(the_box, 4.0, (2.5, cx.theme.frame), StrokeKind::Outside);
    let words = format!("one frame: {}", readable(shelf.refresh));
    let at = the_box.right_bottom() + vec2(0.0, 6.0);
    painter.text(at, Align2::RIGHT_TOP, words, theme::BODY, cx.theme.frame);
}

/// A bracket over the time that the jobs may take.
fn allowance(ui: &Ui, cx: &mut Cx, shelf: &Shelf, lane: usize, begins: Nanos, can_drag: bool) {
    let settings = cx.run.settings(lane);

    let has_a_limit = settings.allowance > 0;
    let ends = if has_a_limit { shelf.x(begins + settings.allowance) } else { shelf.rect.right() };
    let across = Rangef::new(shelf.x(begins), ends.min(shelf.rect.right() - 8.0));
    let y = shelf.rect.top() - 16.0;
    let words = match (settings.allowance, settings.max_jobs) {
        (0, Some(most)) => format!("at most {} a frame", counted(most, "job")),
        (0, None) => "no limit on jobs".into(),
        (allowance, _) => format!("allowance {}", readable(allowance)),
    };
    let painter = ui.painter();
    cx.body(words).put(painter, pos2(across.min, y - 9.0), Align2::LEFT_BOTTOM);
    if settings.allowance > 0 || can_drag {
        let corners =
            [(across.min, y + 8.0), (across.min, y), (across.max, y), (across.max, y + 8.0)];
        painter.line(corners.map(|(x, y)| pos2(x, y)).into(), (1.5, cx.theme.text));
    }
    if !can_drag {
        return;
    }
    let value = time::millis(settings.allowance);
    let grip = handle::knob(ui, cx, pos2(across.max, y + 3.0), "Allowance in the frame", value);
    // The drag counts from where it began, since the ticks before the jobs change as it goes.
    let wanted = match grip.dragged_from(shelf.time(across.max) - begins) {
        Some((moved, from)) => {
            (from + shelf.time(shelf.rect.left() + moved) + ALLOWANCE_STEP / 2) / ALLOWANCE_STEP
                * ALLOWANCE_STEP
        }
        None if grip.nudge != 0 => settings.allowance + grip.nudge * ALLOWANCE_STEP,
        None => return,
    };
    cx.command(Command::Set(Key::Allowance, Value::Time(wanted.max(ALLOWANCE_STEP))));
}

/// A square for each, as far as there is room.
fn draw_waiting(painter: &Painter, cx: &Cx, room: Rect, waiting: u32) {
    if room.height() < 16.0 {
        return;
    }
    let words = format!("{} waiting", counted(waiting, "job"));
    let said = painter.text(room.min, Align2::LEFT_TOP, words, theme::BODY, cx.theme.weak);
    let pile = room.with_min_y(said.bottom() + 4.0);
    let columns = ((pile.width() / WAITING_PITCH) as u32).max(1);
    let places = columns * (pile.height() / WAITING_PITCH) as u32;
    let mut bars = Bars::new(cx.hatching);
    for job in 0..waiting.min(places) {
        let corner =
            pile.min.round() + vec2((job % columns) as f32, (job / columns) as f32) * WAITING_PITCH;
        let square = Rect::from_min_size(corner, egui::Vec2::splat(WAITING_PITCH - 3.0));
        bars.fill(square, cx.theme.job);
    }
    bars.paint(painter);
}
