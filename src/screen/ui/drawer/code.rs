//! The selected lane's policy as pseudocode, with one frame's values beside it.

use egui::{Align2, Sense, Ui, vec2};

use crate::screen::ui::view::moment::MomentKind;
use crate::screen::ui::{Cx, Hint, Text, controls, theme};
use crate::sim::policies::{Annotation, DRAW_CURRENT};
use crate::sim::{Draw, FrameRecord};
use crate::units::{counted, readable, rounded};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let run = cx.run;
    let settings = run.settings(run.selected());
    let track = run.selected_track();
    let listing = settings.policy.spec().listing;
    let lane = track.runner().lane();
    let by_tick = run.transport().is_at_a_tick() && cx.moment.kind == MomentKind::Examined;
    let record = cx.moment.frame(run, run.selected());
    let tick_line = listing.iter().position(|(_, annotation)| {
        matches!(annotation, Annotation::Ticks | Annotation::TickLength)
    });
    // A frame step stops where the picture is drawn, and a tick step in the loop.
    let marked = if by_tick { tick_line } else { run.is_paused().then_some(listing.len() - 1) };
    for (index, &(code, annotation)) in listing.iter().enumerate() {
        let draws_latest = annotation == Annotation::Drawn && settings.draw == Draw::Latest;
        let code = if draws_latest { DRAW_CURRENT.0 } else { code };
        let comes_after_ticks =
            [Annotation::Alpha, Annotation::Jobs, Annotation::Drawn, Annotation::Reported];
        let is_still_to_come =
            by_tick && lane.is_ticking() && comes_after_ticks.contains(&annotation);
        let value = match annotation {
            _ if is_still_to_come => String::new(),
            // Until its ticks are done, a frame has booked what it drops only as time.
            Annotation::Due if by_tick => counted(
                record.pending + (record.books.dropped.max(0) / record.period) as u64,
                "tick",
            ),
            Annotation::Held if by_tick => readable(lane.held()),
            Annotation::Ticks if by_tick => format!("{} of {}", record.ticks, record.pending),
            _ => value(annotation, record),
        };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::hover());
        response.read_as(egui::Role::Label, format_args!("{code} {value}"));
        let painter = ui.painter();
        if marked == Some(index) {
            painter.rect_filled(rect, 2.0, cx.theme.selection);
        }
        let value = Text::new(value, theme::SMALL, cx.theme.accent).within(90.0);
        let value = value.put(painter, rect.right_center(), Align2::RIGHT_CENTER);
        let code = Text::new(code, theme::CODE, cx.theme.text).within(value.left() - rect.left());
        code.put(painter, rect.left_center(), Align2::LEFT_CENTER);
    }
    ui.add_space(4.0);
    controls::open_as_a_script(ui, cx);
    let is_in_the_library = settings.policy.spec().library_type.is_some();
    let button = ui.add_enabled(is_in_the_library, egui::Button::new("Copy as Rust"));
    let clicked = button
        .hint_if_disabled("The timing library has catch-up, step-limit, frame-locked and tickable.")
        .clicked();
    if clicked && let Some(program) = crate::formats::rust::program(&settings) {
        ui.ctx().copy_text(program);
        cx.say("Copied a whole program with these settings.".into());
    }
}

fn value(annotation: Annotation, record: &FrameRecord) -> String {
    let books = record.books;
    let less = |time: i64| if time == 0 { String::new() } else { readable(-time) };
    match annotation {
        Annotation::Nothing => String::new(),
        Annotation::Delta => readable(record.delta()),
        Annotation::Clamped => less(books.clamped),
        Annotation::Adjusted => less(books.adjusted),
        Annotation::Dropped => less(books.dropped),
        Annotation::Filled => {
            readable(record.held_before() + books.elapsed - books.clamped - books.adjusted)
        }
        Annotation::Due => counted(record.pending + record.dropped_ticks, "tick"),
        Annotation::Pending => counted(record.ticks, "time"),
        Annotation::Ticks => counted(record.ticks, "tick"),
        Annotation::TickLength => readable(books.simulated / record.ticks.max(1) as i64),
        Annotation::Held => readable(record.total.held),
        Annotation::Alpha => format!("{:.3}", record.alpha),
        Annotation::Reported if record.reported.fract() == 0.0 => rounded(record.reported),
        Annotation::Reported => readable((record.reported * 1e9) as i64),
        Annotation::Jobs => counted(record.jobs, "job"),
        Annotation::Drawn => format!("at {}", readable(record.drawn)),
    }
}
