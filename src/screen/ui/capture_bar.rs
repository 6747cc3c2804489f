//! The whole of a capture at a glance: its streams, its worst frames, and the part that is replayed.

use egui::{ComboBox, Label, Rect, RichText, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::Cx;
use super::hint::Hint;
use super::paint::{self, Bars};
use crate::app::Command;
use crate::machine::Capture;
use crate::screen::theme;
use crate::units::Nanos;
use crate::units::numbers::{counted, round_above, rounded};
use crate::units::time::{millis, moment, readable};

const WORST_SHOWN: usize = 5;
/// The overview cuts off a frame that is longer than so many mean ones. The worst are listed below it.
const MEAN_FRAMES_HIGH: f64 = 4.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some(capture) = cx.run.machine().capture() else { return };
    let figures = capture.figures();
    let part = capture.part();
    ui.horizontal(|ui| {
        if capture.streams.len() > 1 {
            streams(ui, cx, capture);
        }
        let which = if capture.is_whole() {
            String::new()
        } else {
            format!(", from {} to {}", moment(part.start), moment(part.end))
        };
        let frames = counted(figures.frames as u64, "frame");
        let fps = rounded(figures.average_fps());
        let low = rounded(figures.low_1_fps);
        ui.add(
            Label::new(format!(
                "{}{which}: {frames} in {}, {fps} fps, 1% low {low} fps",
                capture.name,
                readable(figures.total)
            ))
            .truncate(),
        );
    });
    overview(ui, cx, capture);
    ui.horizontal_wrapped(|ui| {
        ui.weak(if capture.is_whole() {
            "Worst frames"
        } else {
            "Worst frames, timed from the part's start"
        });
        for &(end, length) in figures.worst.iter().take(WORST_SHOWN) {
            let time = end - part.start;
            let button = egui::Button::new(
                RichText::new(format!("{} at {}", readable(length), moment(time)))
                    .font(theme::SMALL),
            );
            if ui.add(button).clicked() {
                // The frame whose delta it is starts when it ends.
                let shown = cx
                    .run
                    .selected_track()
                    .trace()
                    .at(time)
                    .filter(|record| record.start == time)
                    .map_or(time, |record| record.end);
                cx.command(Command::Seek(shown));
            }
        }
        if !capture.is_whole() && ui.button("Whole capture").clicked() {
            cx.command(Command::ChoosePart(0..Nanos::MAX));
        }
    });
    let notes = capture.notes().join(" ")
        + " A replay shows what a loop does with these frames, not what caused them.";
    ui.label(RichText::new(notes).font(theme::SMALL).color(if capture.warnings().is_empty() {
        cx.theme.weak
    } else {
        cx.theme.playhead
    }));
}

fn streams(ui: &mut Ui, cx: &mut Cx, capture: &Capture) {
    let list = |ui: &mut Ui| {
        for (index, stream) in capture.streams.iter().enumerate() {
            let words = format!(
                "{}. {} ({})",
                index + 1,
                stream.name,
                counted(stream.deltas.len() as u64, "frame")
            );
            if ui.selectable_label(index == capture.chosen, words).clicked() {
                cx.command(Command::ChooseStream(index));
            }
        }
    };
    ComboBox::from_id_salt("stream")
        .selected_text(format!("Stream {}", capture.chosen + 1))
        .show_ui(ui, list)
        .response
        .accessible_name("Stream");
}

fn overview(ui: &mut Ui, cx: &mut Cx, capture: &Capture) {
    let stream = capture.stream();
    let part = capture.part();
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
    let (gutter, rect) = whole.split_left_right_at_x(whole.left() + 82.0);
    let response = ui.interact(rect, ui.scope_id().with("overview"), Sense::drag());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, "The whole capture"));
    let x = |time: Nanos| {
        rect.left()
            + rect.width() * (time as f64 / stream.figures.total.max(1) as f64).min(1.0) as f32
    };
    let time = |x: f32| {
        (f64::from(((x - rect.left()) / rect.width()).clamp(0.0, 1.0))
            * stream.figures.total as f64)
            .round() as Nanos
    };
    let mean = millis(stream.figures.total) / stream.figures.frames.max(1) as f64;
    let tallest =
        round_above(millis(stream.figures.longest()).min(MEAN_FRAMES_HIGH * mean).max(1.0));
    let scale = format!("up to {} ms", rounded(tallest));
    let galley = ui.painter().layout_no_wrap(scale, theme::SMALL, cx.theme.weak);
    paint::put(ui.painter(), gutter.left_top(), egui::Align2::LEFT_TOP, galley);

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
    let width = rect.width() / stream.overview.len() as f32;
    for (column, &longest) in stream.overview.iter().enumerate() {
        let left = (rect.left() + column as f32 * width).floor();
        let share = (millis(longest) / tallest) as f32;
        let top = rect.bottom() - (rect.height() * share.min(1.0)).max(1.0);
        if share > 1.001 {
            cuts.push(left);
        }
        let colour = if left + width >= lit.start && left <= lit.end {
            cx.theme.frame
        } else {
            cx.theme.idle
        };
        bars.fill(Rect::from_x_y_ranges(left..=left + width.ceil(), top..=rect.bottom()), colour);
    }
    bars.paint(ui.painter());
    for left in cuts {
        let ends = [left - 1.0, left + width + 1.0].map(|x| egui::pos2(x, rect.top() + 7.0));
        paint::cut_mark(ui.painter(), ends[0], ends[1], cx.theme.background);
    }
    ui.painter().vline(
        x(part.start + cx.run.playhead()),
        rect.y_range(),
        Stroke::new(1.5, cx.theme.playhead),
    );
    if let Some(chosen) = chosen.filter(|_| response.drag_stopped()) {
        cx.command(Command::ChoosePart(time(chosen.start)..time(chosen.end)));
    }
    response.hint("Every frame time in the file. Drag across a part to replay only that, such as to leave out a loading screen.");
}
