//! The whole of a capture in a strip, or of two, on which a part is chosen.

use std::ops::Range;

use egui::{Align2, Rangef, Rect, Response, Sense, Stroke, Ui, pos2, vec2};

use crate::app::Command;
use crate::capture::{Capture, Frames, Interval};
use crate::screen::ui::{Bars, Cx, Hint, paint};
use crate::units::{Nanos, millis, round_above, rounded};

/// It cuts off a frame that is longer than so many mean ones.
const MEAN_FRAMES_HIGH: f64 = 4.0;

/// Where times lie along the strip, and the frame time in ms that fills it.
struct StripScale {
    across: Rangef,
    span: Range<Nanos>,
    tallest: f64,
}

impl StripScale {
    fn of(captures: &[&Capture], across: Rangef) -> Self {
        let spans = || captures.iter().map(|capture| capture.frames().span());
        let start = spans().map(|span| span.start).min().unwrap_or(0);
        let end = spans().map(|span| span.end).fold(start + 1, Nanos::max);
        let height = |capture: &&Capture| {
            let figures = &capture.stream().figures;
            let mean = millis(figures.times.total) / figures.times.frames.max(1) as f64;
            millis(figures.times.longest).min(MEAN_FRAMES_HIGH * mean)
        };
        let tallest = round_above(captures.iter().map(height).fold(1.0, f64::max));
        Self { across, span: start..end, tallest }
    }

    fn length(&self) -> f64 {
        (self.span.end - self.span.start) as f64
    }

    fn x(&self, time: Nanos) -> f32 {
        let share = (time - self.span.start) as f64 / self.length();
        self.across.min + self.across.span() * share.clamp(0.0, 1.0) as f32
    }

    fn time(&self, x: f32) -> Nanos {
        let share = ((x - self.across.min) / self.across.span()).clamp(0.0, 1.0);
        self.span.start + (f64::from(share) * self.length()).round() as Nanos
    }
}

/// The moment of the stream at which the lanes' time is zero.
pub fn start_of_run(cx: &Cx) -> Nanos {
    cx.capture.map_or(0, |capture| capture.part().start)
}

pub fn show(ui: &mut Ui, cx: &mut Cx, captures: &[&Capture]) {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
    let (gutter, rect) = whole.split_left_right_at_x(whole.left() + 82.0);
    let response = ui.interact(rect, ui.scope_id().with("overview"), Sense::drag());
    response.read_as(egui::Role::Button, "The whole capture");
    let layout = StripScale::of(captures, rect.x_range());
    for (words, at, anchor) in [
        (format!("up to {} ms", rounded(layout.tallest)), gutter.left_top(), Align2::LEFT_TOP),
        ("drag a part".into(), gutter.left_bottom(), Align2::LEFT_BOTTOM),
    ] {
        cx.small(words).put(ui.painter(), at, anchor);
    }

    let chosen = dragged_across(ui, &response);
    let each = (rect.height() + 2.0) / captures.len() as f32;
    for (place, capture) in captures.iter().enumerate() {
        let top = rect.top() + place as f32 * each;
        let part = capture.part();
        let lit = chosen.unwrap_or(Rangef::new(layout.x(part.start), layout.x(part.end)));
        strip(ui, cx, &layout, capture.frames(), Rangef::new(top, top + each - 2.0), lit);
    }
    let stroke = Stroke::new(1.5, cx.theme.playhead);
    if !cx.shows_capture() {
        ui.painter().vline(layout.x(start_of_run(cx) + cx.run.playhead()), rect.y_range(), stroke);
    } else if let Some(range) = cx.view.captures.range {
        let in_view = layout.x(range.start)..=layout.x(range.start + range.span);
        let in_view = Rect::from_x_y_ranges(in_view, rect.y_range());
        ui.painter().rect_stroke(in_view, 0.0, stroke, egui::StrokeKind::Outside);
    }
    if response.drag_stopped()
        && let Some(chosen) = chosen
    {
        cx.command(Command::ChoosePart(layout.time(chosen.min)..layout.time(chosen.max)));
    }
    response.hint("Every frame time in the file. Drag across a part to keep only that, such as to leave out a loading screen.");
}

fn dragged_across(ui: &Ui, response: &Response) -> Option<Rangef> {
    let anchor = response.id.with("anchor");
    if response.drag_started() {
        let origin = ui.input(|input| input.pointer.press_origin())?;
        ui.data_mut(|data| data.insert_temp(anchor, origin.x));
    }
    let from: f32 = ui.data(|data| data.get_temp(anchor))?;
    let across = Rangef::new(from, response.interact_pointer_pos()?.x).as_positive();
    (across.span() > 3.0).then_some(across)
}

fn strip(ui: &Ui, cx: &Cx, layout: &StripScale, frames: &Frames, down: Rangef, lit: Rangef) {
    let span = frames.span();
    let mut bars = Bars::new(cx.hatching);
    let mut cuts = Vec::new();
    let mut first = 0;
    for column in layout.x(span.start) as u32..layout.x(span.end) as u32 {
        let across = Rangef::new(column as f32, column as f32 + 1.0);
        let last = frames.ended_by(layout.time(across.max)).min(frames.len().saturating_sub(1));
        let longest = frames.peak(Interval::FrameTime, first..frames.len().min(last + 1));
        first = last;
        let share = (millis(longest) / layout.tallest) as f32;
        let top = down.max - (down.span() * share.min(1.0)).max(1.0);
        match cuts.last_mut() {
            _ if share <= 1.001 => {}
            Some(Rangef { max, .. }) if *max >= across.min => *max = across.max,
            _ => cuts.push(across),
        }
        let colour = if across.intersects(lit) { cx.theme.frame } else { cx.theme.idle };
        bars.fill(Rect::from_x_y_ranges(across, top..=down.max), colour);
    }
    bars.paint(ui.painter());
    for across in cuts {
        let [from, to] = [across.min - 1.0, across.max + 1.0].map(|x| pos2(x, down.min + 7.0));
        paint::cut_mark(ui.painter(), from, to, cx.theme.background);
    }
}
