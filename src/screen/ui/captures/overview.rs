//! The whole of a capture in a strip, on which a part of it is chosen.

use egui::{Rangef, Rect, Sense, Stroke, Ui, WidgetInfo, vec2};

use crate::app::Command;
use crate::machine::{Capture, Interval};
use crate::screen::theme;
use crate::screen::ui::Cx;
use crate::screen::ui::hint::Hint;
use crate::screen::ui::paint::{self, Bars};
use crate::units::Nanos;
use crate::units::numbers::{round_above, rounded};
use crate::units::time::millis;

/// It cuts off a frame that is longer than so many mean ones.
const MEAN_FRAMES_HIGH: f64 = 4.0;

/// The moment of the stream at which the lanes' time is zero.
pub fn start_of_run(cx: &Cx) -> Nanos {
    cx.run.machine().capture().map_or(0, |capture| capture.part().start)
}

pub fn show(ui: &mut Ui, cx: &mut Cx, capture: &Capture) {
    let frames = capture.frames();
    let figures = &capture.stream().figures;
    let part = capture.part();
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
    let (gutter, rect) = whole.split_left_right_at_x(whole.left() + 82.0);
    let response = ui.interact(rect, ui.scope_id().with("overview"), Sense::drag());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, "The whole capture"));
    let all = frames.span();
    let length = (all.end - all.start).max(1) as f64;
    let x = |time: Nanos| {
        rect.left() + rect.width() * ((time - all.start) as f64 / length).clamp(0.0, 1.0) as f32
    };
    let time = |x: f32| {
        all.start
            + (f64::from(((x - rect.left()) / rect.width()).clamp(0.0, 1.0)) * length).round()
                as Nanos
    };
    let mean = millis(figures.total) / figures.frames.max(1) as f64;
    let tallest = round_above(millis(figures.longest()).min(MEAN_FRAMES_HIGH * mean).max(1.0));
    let scale = format!("up to {} ms", rounded(tallest));
    for (words, at, anchor) in [
        (scale, gutter.left_top(), egui::Align2::LEFT_TOP),
        ("drag a part".into(), gutter.left_bottom(), egui::Align2::LEFT_BOTTOM),
    ] {
        ui.painter().text(at, anchor, words, theme::SMALL, cx.theme.weak);
    }

    let anchor = response.id.with("anchor");
    if let Some(origin) =
        ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started())
    {
        ui.data_mut(|data| data.insert_temp(anchor, origin.x));
    }
    let dragged = response.interact_pointer_pos().zip(ui.data(|data| data.get_temp::<f32>(anchor)));
    let chosen = dragged
        .map(|(now, from)| now.x.min(from)..now.x.max(from))
        .filter(|chosen| chosen.end - chosen.start > 3.0);
    let lit = chosen.clone().unwrap_or(x(part.start)..x(part.end));

    let mut bars = Bars::new(cx.hatching);
    let mut cuts = Vec::new();
    let mut first = 0;
    for column in 0..rect.width() as u32 {
        let across = Rangef::new(rect.left() + column as f32, rect.left() + column as f32 + 1.0);
        let last = frames.ended_by(time(across.max)).min(frames.len().saturating_sub(1));
        let longest = frames.peak(Interval::FrameTime, first..frames.len().min(last + 1));
        first = last;
        let share = (millis(longest) / tallest) as f32;
        let top = rect.bottom() - (rect.height() * share.min(1.0)).max(1.0);
        match cuts.last_mut() {
            _ if share <= 1.001 => {}
            Some(Rangef { max, .. }) if *max >= across.min => *max = across.max,
            _ => cuts.push(across),
        }
        let is_lit = across.max >= lit.start && across.min <= lit.end;
        let colour = if is_lit { cx.theme.frame } else { cx.theme.idle };
        bars.fill(Rect::from_x_y_ranges(across, top..=rect.bottom()), colour);
    }
    bars.paint(ui.painter());
    for across in cuts {
        let ends = [across.min - 1.0, across.max + 1.0].map(|x| egui::pos2(x, rect.top() + 7.0));
        paint::cut_mark(ui.painter(), ends[0], ends[1], cx.theme.background);
    }
    let stroke = Stroke::new(1.5, cx.theme.playhead);
    if !cx.shows_capture() {
        ui.painter().vline(x(start_of_run(cx) + cx.run.playhead()), rect.y_range(), stroke);
    } else if let Some(range) = cx.view.captures.range {
        let in_view =
            Rect::from_x_y_ranges(x(range.start)..=x(range.start + range.span), rect.y_range());
        ui.painter().rect_stroke(in_view, 0.0, stroke, egui::StrokeKind::Outside);
    }
    if let Some(chosen) = chosen.filter(|_| response.drag_stopped()) {
        cx.command(Command::ChoosePart(time(chosen.start)..time(chosen.end)));
    }
    response.hint("Every frame time in the file. Drag across a part to keep only that, such as to leave out a loading screen.");
}
