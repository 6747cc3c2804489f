//! The selected lane's policy as pseudocode, with one frame's values beside it.

use egui::{Align2, Sense, Ui, WidgetInfo, vec2};

use super::{Cx, Message, Request, paint};
use crate::screen::theme;
use crate::sim::FrameRecord;
use crate::sim::policies::listing::Beside;
use crate::sim::time::{counted, readable, rounded};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let (bench, settings) = (cx.bench, cx.bench.settings(cx.bench.selected()));
    let (track, listing) = (bench.selected_track(), settings.policy.listing);
    let (lane, by_tick) = (track.runner().lane(), bench.is_stepping_by_tick());
    let record = if by_tick { lane.record() } else { track.picture().record };
    let tick_line =
        listing.iter().position(|(_, beside)| matches!(beside, Beside::Ticks | Beside::TickLength));
    // A frame step stops where the picture is drawn, and a tick step in the loop.
    let marked = if by_tick { tick_line } else { bench.is_paused().then_some(listing.len() - 1) };
    for (index, &(code, beside)) in listing.iter().enumerate() {
        let is_still_to_come = by_tick
            && lane.is_ticking()
            && matches!(beside, Beside::Alpha | Beside::Jobs | Beside::Drawn | Beside::Reported);
        let value = match beside {
            _ if is_still_to_come => String::new(),
            // Until its ticks are done, a frame has booked what it drops only as time.
            Beside::Due if by_tick => {
                counted(record.pending + (record.books.dropped / record.period) as u64, "tick")
            }
            Beside::Held if by_tick => readable(lane.held()),
            Beside::Ticks if by_tick => format!("{} of {}", record.ticks, record.pending),
            _ => value(beside, record),
        };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(egui::Role::Label, true, format!("{code} {value}").trim())
        });
        let painter = ui.painter();
        if marked == Some(index) {
            painter.rect_filled(rect, 2.0, cx.theme.selection);
        }
        let value = paint::put(
            painter,
            rect.right_center(),
            Align2::RIGHT_CENTER,
            paint::line(painter, value, theme::SMALL, cx.theme.playhead, 90.0),
        );
        paint::put(
            painter,
            rect.left_center(),
            Align2::LEFT_CENTER,
            paint::line(painter, code, theme::CODE, cx.theme.text, value.left() - rect.left()),
        );
    }
    ui.add_space(4.0);
    let button = ui.add_enabled(settings.policy.rust.is_some(), egui::Button::new("Copy as Rust"));
    let clicked = button
        .on_disabled_hover_text(
            "The timing library has catch-up, step-limit, frame-locked and tickable.",
        )
        .clicked();
    if let Some(rust) = settings.policy.rust.filter(|_| clicked) {
        ui.ctx().copy_text(rust(&settings));
        cx.request(Request::Say(Message {
            text: "Copied a whole program with these settings.".into(),
            is_error: false,
        }));
    }
}

fn value(beside: Beside, record: &FrameRecord) -> String {
    let books = record.books;
    let less = |time: i64| if time == 0 { String::new() } else { readable(-time) };
    match beside {
        Beside::Nothing => String::new(),
        Beside::Delta => readable(record.delta()),
        Beside::Clamped => less(books.clamped),
        Beside::Adjusted => less(books.adjusted),
        Beside::Dropped => less(books.dropped),
        Beside::Filled => {
            readable(record.held_before() + books.elapsed - books.clamped - books.adjusted)
        }
        Beside::Due => counted(record.pending + record.dropped_ticks, "tick"),
        Beside::Pending => counted(record.ticks, "time"),
        Beside::Ticks => counted(record.ticks, "tick"),
        Beside::TickLength => readable(books.simulated / record.ticks.max(1) as i64),
        Beside::Held => readable(record.total.held),
        Beside::Alpha => format!("{:.3}", record.alpha),
        Beside::Reported if record.reported.fract() == 0.0 => rounded(record.reported),
        Beside::Reported => readable((record.reported * 1e9) as i64),
        Beside::Jobs => counted(record.jobs, "job"),
        Beside::Drawn => format!("at {}", readable(record.drawn)),
    }
}
