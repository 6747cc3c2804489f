//! One frame's arithmetic, and where all of the run's time went.

use egui::{Align, Color32, Layout, Rect, RichText, Sense, Ui, vec2};

use crate::screen::ui::view::moment::MomentKind;
use crate::screen::ui::{Bars, Cx, theme};
use crate::sim::{Fate, Ledger};
use crate::units::{Nanos, counted, millis, readable, with_decimals};

fn precisely(time: Nanos) -> String {
    format!("{:.3} ms", millis(time))
}

pub fn show(ui: &mut Ui, cx: &Cx) {
    // Inside a frame its arithmetic is not yet whole.
    let is_inside = cx.run.transport().is_at_a_tick() && cx.moment.kind == MomentKind::Examined;
    let lane = cx.run.selected();
    let record =
        if is_inside { cx.run.tracks()[lane].last_frame() } else { cx.moment.frame(cx.run, lane) };
    let books = record.books;
    let theme = cx.theme;
    let (number, lane) = (with_decimals(record.frame as f64, 0), &cx.names[lane]);
    ui.weak(format!("Frame {number} of {lane}, at {}", readable(record.start)));
    let mut row = |words: &str, value: String, colour: Color32| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(words).color(colour));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.monospace(value));
        });
    };
    row("Held before", precisely(record.held_before()), theme.held);
    row("plus the delta", precisely(books.elapsed), theme.frame);
    if books.clamped != 0 {
        row("less what was clamped off", precisely(books.clamped), theme.lost);
    }
    if books.adjusted != 0 {
        let words = if books.adjusted > 0 { "less an adjustment" } else { "plus an adjustment" };
        row(words, precisely(books.adjusted.abs()), theme.weak);
    }
    let [ran, dropped] = [record.ticks, record.dropped_ticks].map(|ticks| counted(ticks, "tick"));
    row(&format!("less {ran} run"), precisely(books.simulated), theme.tick);
    row(&format!("less {dropped} dropped"), precisely(books.dropped), theme.lost);
    row("leaves held", precisely(record.total.held), theme.held);
    let words = format!("Alpha, with ticks of {}", readable(record.period));
    row(&words, format!("{:.4}   ", record.alpha), theme.text);
    if record.jobs > 0 || record.deferred > 0 {
        let words = format!("{} run, {} deferred", counted(record.jobs, "job"), record.deferred);
        row(&words, precisely(record.spent.jobs), theme.text);
    }
    if let Some(network) = record.network {
        row(&format!("Lead, at tick {}", network.tick), precisely(network.lead), theme.text);
        if network.is_corrected {
            let words = format!("{} replayed", counted(network.replayed, "tick"));
            row(&words, precisely(record.spent.replay), theme.snapshot);
        }
    }
    if let Some(journey) = record.modelled_picture() {
        row("Handed to the GPU after", precisely(journey.submitted - record.start), theme.text);
        row("GPU done after", precisely(journey.gpu_done - record.start), theme.text);
    }
    let shown_after = match (record.latency(), record.fate()) {
        (Some(latency), _) => Some(precisely(latency)),
        (None, Some(Fate::NeverShown)) => Some("never   ".into()),
        (None, _) => record.modelled_picture().map(|_| "not yet   ".into()),
    };
    if let Some(time) = shown_after {
        row("Shown after", time, theme.text);
    }
    ui.add_space(6.0);
    ledger(ui, cx, &record.total);
}

fn ledger(ui: &mut Ui, cx: &Cx, total: &Ledger) {
    let theme = cx.theme;
    let terms = [
        ("simulated", total.simulated, theme.tick, false),
        ("held", total.held, theme.held, false),
        ("dropped", total.dropped, theme.lost, true),
        ("clamped", total.clamped, theme.lost, false),
        ("adjusted", total.adjusted, theme.weak, false),
    ];
    ui.weak(format!("Where the run's {} went", readable(total.elapsed)));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    // A negative term is time that was borrowed or invented; it is named, but takes no room.
    let whole: Nanos = terms.iter().map(|term| term.1.max(0)).sum();
    let mut bars = Bars::new(cx.hatching);
    let mut left = rect.left();
    for &(_, time, colour, is_hatched) in terms.iter().filter(|term| term.1 > 0) {
        let width = 2.0 + (rect.width() - 10.0) * (time as f64 / whole as f64) as f32;
        bars.add(Rect::from_x_y_ranges(left..=left + width, rect.y_range()), colour, is_hatched);
        left += width;
    }
    bars.paint(ui.painter());
    ui.horizontal_wrapped(|ui| {
        for (name, time, colour, _) in terms.into_iter().filter(|term| term.1 != 0) {
            let words = RichText::new(format!("{name} {}", readable(time)));
            ui.add(egui::Label::new(words.font(theme::SMALL).color(colour)).extend());
        }
    });
}
