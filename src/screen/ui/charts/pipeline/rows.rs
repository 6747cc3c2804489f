//! The four rows of one lane's pipeline. A frame has the same number and colour in each.

use egui::{Align2, Painter, Rangef, Rect, pos2};

use super::marks::{self, Sketch, THIN};
use crate::analysis::{FramesInView, PressPath};
use crate::machine::refresh_from;
use crate::screen::ui::charts::refresh_marks;
use crate::screen::ui::{Cx, TimeAxis, theme};
use crate::sim::{FrameRecord, Journey, Present, limits};
use crate::units::{Nanos, readable};

const GAP: f32 = 4.0;

pub struct Rows<'a> {
    axis: &'a TimeAxis,
    frames: &'a FramesInView<'a>,
    /// Nothing later than this has happened yet.
    now: Nanos,
    pub cpu: Rangef,
    gpu: Rangef,
    queue: Rangef,
    /// Frames that are in the queue together each have a line of its row.
    queue_lines: u64,
    pub display: Rangef,
}

impl<'a> Rows<'a> {
    pub fn new(axis: &'a TimeAxis, frames: &'a FramesInView, down: Rangef, now: Nanos) -> Self {
        let queue_lines = most_queued(frames);
        let for_queue = (0.7 * queue_lines as f32).max(1.0);
        let row_height = (down.span().max(0.0) + GAP) / (3.0 + for_queue);
        let y = |rows: f32| (down.min + row_height * rows).round();
        let row = |from: f32, to: f32| Rangef::new(y(from), y(to) - GAP);
        Self {
            axis,
            frames,
            now,
            cpu: row(0.0, 1.0),
            gpu: row(1.0, 2.0),
            queue: row(2.0, 2.0 + for_queue),
            queue_lines,
            display: row(2.0 + for_queue, 3.0 + for_queue),
        }
    }

    pub fn draw(&self, painter: &Painter, cx: &Cx, lane: usize, press: Option<PressPath>) {
        let settings = cx.run.scenario().settings_at(lane, self.now);
        self.names(painter, cx, settings.present != Present::None);
        let down = Rangef::new(self.cpu.min - 2.0, self.display.max + 4.0);
        refresh_marks::draw(painter, cx, lane, self.axis, down);

        let mut sketch = Sketch::new(cx);
        for (place, &record) in self.frames.0.iter().enumerate() {
            let frame = record.frame;
            let on_cpu = self.cpu_bar(&mut sketch, record);
            if press.is_some_and(|path| path.seen_by == frame) {
                sketch.outlines.extend(on_cpu);
            }
            let Some(journey) = record.modelled_picture() else { continue };
            let next = self.frames.next_picture(place);
            let bars = [
                self.gpu_bar(&mut sketch, record, journey),
                self.queue_bar(&mut sketch, frame, journey, next),
                self.display_bar(&mut sketch, record, next, settings.refresh_hz),
            ];
            if press.is_some_and(|path| path.shown_by == frame) {
                sketch.outlines.extend(bars.into_iter().flatten());
            }
        }
        sketch.paint(painter, cx);
        if marks::sleeps_in_steps(&settings) {
            self.timer_steps(painter, cx, settings.sleep_step);
        }
    }

    fn names(&self, painter: &Painter, cx: &Cx, has_display: bool) {
        let font = if self.cpu.span() < 13.0 { theme::SMALL } else { theme::BODY };
        let write = |at: egui::Pos2, anchor: Align2, words: &str| {
            painter.text(at, anchor, words, font.clone(), cx.theme.weak);
        };
        let rows = [
            ("CPU", self.cpu),
            ("GPU", self.gpu),
            ("queue", self.queue),
            ("display", self.display),
        ];
        for (name, down) in &rows[..if has_display { rows.len() } else { 1 }] {
            write(pos2(self.axis.across.min - 8.0, down.center()), Align2::RIGHT_CENTER, name);
        }
        if !has_display {
            let middle = pos2(self.axis.across.center(), self.queue.center());
            let words = "A server has no GPU, no queue and no display. In the gaps, it sleeps.";
            write(middle, Align2::CENTER_CENTER, words);
        }
    }

    /// As much of that time as is in view and has happened, if any is.
    fn bar(&self, from: Nanos, to: Nanos, down: Rangef) -> Option<Rect> {
        self.axis.bar(from, to.min(self.now), down)
    }

    fn cpu_bar(&self, sketch: &mut Sketch, record: &FrameRecord) -> Option<Rect> {
        let Some(journey) = record.journey else {
            let so_far = self.bar(record.start, self.now, self.cpu)?;
            sketch.numbered(so_far, record.frame, None, self.axis.across.max);
            return Some(so_far);
        };
        let hitch = record.spent.hitch;
        let worked_until = record.start.saturating_add(record.spent.total().max(1));
        if let Some(bar) = self.bar(worked_until - hitch, worked_until, self.cpu) {
            let words = vec![format!("hitch, {}", readable(hitch)), "hitch".into()];
            sketch.hatched(bar, record.frame, words);
        }
        let floor = Rangef::new(self.cpu.max - THIN, self.cpu.max);
        if let Some(held) = self.bar(worked_until, journey.submitted, floor) {
            sketch.plain(held, record.frame);
        }
        let work = self.bar(record.start, worked_until - hitch, self.cpu)?;
        let has_ended = record.end > record.start;
        let free_until = match (hitch, has_ended) {
            (0, true) => self.axis.x(record.end),
            (0, false) => self.axis.across.max,
            _ => work.right(),
        };
        sketch.numbered(work, record.frame, Some(record.spent.total() - hitch), free_until);
        Some(work)
    }

    fn gpu_bar(&self, sketch: &mut Sketch, record: &FrameRecord, journey: Journey) -> Option<Rect> {
        // Several can be waiting, in the gap above the row.
        let top = self.gpu.min - GAP + (record.frame % 3) as f32;
        let line = Rangef::new(top, top + THIN);
        if let Some(wait) = self.bar(journey.submitted, journey.gpu_start, line) {
            sketch.plain(wait, record.frame);
        }
        let work = self.bar(journey.gpu_start, journey.gpu_done, self.gpu)?;
        // The next frame cannot reach the GPU before it has started.
        let has_ended = record.end > record.start;
        let free_until = if has_ended { self.axis.x(record.end) } else { self.axis.across.max };
        let length = journey.gpu_done - journey.gpu_start;
        sketch.numbered(work, record.frame, Some(length), free_until.max(work.right()));
        Some(work)
    }

    fn queue_bar(
        &self,
        sketch: &mut Sketch,
        frame: u64,
        journey: Journey,
        next: Option<Journey>,
    ) -> Option<Rect> {
        let height = (self.queue.span() + 1.0) / self.queue_lines as f32;
        let top = self.queue.min + height * (frame % self.queue_lines) as f32;
        let down = Rangef::new(top.round(), (top + height).round() - 1.0);
        let leaves_at = leaves_queue(journey, next);
        let is_replaced = next.is_some_and(|next| next.replaces_previous);
        if is_replaced && leaves_at < self.now && self.axis.span().contains(&leaves_at) {
            sketch.crosses.push(pos2(self.axis.x(leaves_at) - 6.0, down.center()));
        }
        let wait = self.bar(journey.gpu_done, leaves_at, down)?;
        let length = (!is_replaced).then_some(leaves_at - journey.gpu_done);
        sketch.numbered(wait, frame, length, wait.right());
        Some(wait)
    }

    /// The first time that a picture is on the screen is plain, and each further refresh is hatched.
    fn display_bar(
        &self,
        sketch: &mut Sketch,
        record: &FrameRecord,
        next: Option<Journey>,
        hz: f64,
    ) -> Option<Rect> {
        if next.is_some_and(|next| next.replaces_previous) {
            return None;
        }
        let journey = record.journey?;
        let frame = record.frame;
        let until = next.map_or(self.now, |next| next.flip).min(self.now);
        // The rate may have been another when this frame ran.
        let own_hz = record.refresh_hz;
        let hz = if (hz as f32).to_bits() == own_hz.to_bits() { hz } else { own_hz.into() };
        let next_refresh = |time: Nanos| refresh_from(time + 1, hz);
        let mut repeats_from = until;
        if journey.present.is_some_and(Present::has_fixed_rate) {
            repeats_from = next_refresh(refresh_from(journey.flip, hz)).min(until);
        }
        let mut from = repeats_from.max(self.axis.span().start);
        while from < until {
            let to = next_refresh(from).min(until);
            if let Some(repeat) = self.bar(from, to, self.display) {
                sketch.hatched(repeat, frame, vec![format!("{frame} again"), "again".into()]);
            }
            from = to;
        }
        let mut first = self.bar(journey.flip, repeats_from, self.display)?;
        // With frames left out between them, two pictures in a row can have the same colour.
        if journey.replaces_previous && first.width() > 4.0 * GAP {
            first.min.x += GAP / 2.0;
        }
        sketch.numbered(first, frame, None, first.right());
        Some(first)
    }

    fn timer_steps(&self, painter: &Painter, cx: &Cx, step: Nanos) {
        let span = self.axis.span();
        if (step / self.axis.resolution) as f32 * self.axis.pixel < 8.0 {
            return;
        }
        for count in span.start / step + 1..=(span.end - 1) / step {
            marks::timer_step(painter, cx, pos2(self.axis.x(count * step), self.cpu.max));
        }
    }
}

/// A picture leaves the queue when it is flipped, or when the next one is ready to replace it.
fn leaves_queue(journey: Journey, next: Option<Journey>) -> Nanos {
    next.filter(|next| next.replaces_previous).map_or(journey.flip, |next| next.gpu_done)
}

/// The most frames from one that is in the queue to the last that joins it there.
fn most_queued(frames: &FramesInView) -> u64 {
    /// A full queue, and one more in the compositor.
    const MOST: usize = limits::QUEUE as usize + 1;
    let overlap = |place: usize| {
        let leaves_at =
            leaves_queue(frames.0[place].modelled_picture()?, frames.next_picture(place));
        let joins =
            |later: &&&FrameRecord| later.journey.is_some_and(|own| own.gpu_done < leaves_at);
        Some(frames.0[place..].iter().take(MOST).take_while(joins).count() as u64)
    };
    (0..frames.0.len()).filter_map(overlap).max().unwrap_or(1).max(1)
}
