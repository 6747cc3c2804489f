//! The story at its full size: a headline, a sentence, the frame's ticks, and what to try.

use egui::{Align2, Rangef, Rect, Ui, UiBuilder, pos2};

use super::spiral;
use super::words::{self, OtherCap, Words};
use crate::analysis::Spiral;
use crate::run::Topic;
use crate::screen::fonts;
use crate::screen::ui::charts::limits;
use crate::screen::ui::stage::gauge::{self, GaugeParts};
use crate::screen::ui::stage::tick_cells::TickCells;
use crate::screen::ui::{Cx, Hint, Text, prose, theme};
use crate::sim::Key;

/// A narrower card puts its parts above one another, and keeps more lines for its words.
const WIDE: f32 = 560.0;
const FOOT: f32 = 40.0;
const TALLEST_PICTURE: f32 = 120.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, room: Rect) {
    let state = Spiral::of(cx.run);
    let Words { headline, text } = Words::of(cx, state.as_ref());
    let is_wide = room.width() >= WIDE;
    let (title, font) = match (is_wide, room.height() >= 250.0) {
        (true, true) => (theme::TITLE, theme::LARGE_PROSE),
        (true, false) => (theme::HEADLINE, theme::PROSE),
        (false, _) => (theme::LARGE_PROSE, theme::PROSE),
    };
    // The words have a fixed height, so that nothing below them moves when they change.
    let lines = if is_wide { 2.0 } else { 4.0 };
    let words_end = room.top() + 1.3 * (title.size + lines * font.size) + 4.0;
    let mut words = ui.new_child(UiBuilder::new().id_salt("story").max_rect(room));
    words.spacing_mut().item_spacing.y = 2.0;
    prose::heading(&mut words, cx.theme, &headline, &title);
    prose::led_by(&mut words, cx.theme, "", &text, &font);

    let height = (room.bottom() - FOOT - 10.0 - words_end).clamp(gauge::HEIGHT, TALLEST_PICTURE);
    let picture = Rect::from_x_y_ranges(room.x_range(), words_end..=words_end + height);
    let footer =
        picture.with_min_y(picture.bottom() + 4.0).with_max_y(picture.bottom() + 4.0 + FOOT);
    match state.and_then(|own| own.covers_and_costs) {
        Some((covers, costs)) => spiral::cost_against_period(ui, cx, covers, costs, picture),
        None => gauge::show(ui, cx, cx.run.selected(), picture),
    }
    let other_cap = OtherCap::of(cx);
    if let Some(state) = state {
        spiral::buttons(ui, cx, &state, footer.shrink2(egui::vec2(0.0, 3.0)));
    } else if let Some(other) = &other_cap {
        under_another_cap(ui, cx, other, picture, footer);
    } else if let Some(suggestion) = words::about_waiting_change(cx).or(words::suggestion(cx)) {
        let mut footer = ui.new_child(UiBuilder::new().id_salt("suggestion").max_rect(footer));
        footer.add_space(6.0);
        let font = if is_wide { font } else { theme::BODY };
        footer.label(egui::RichText::new(suggestion).font(font).color(cx.theme.accent));
    }
    if state.is_none() {
        let gauge = GaugeParts::of(picture).ticks;
        let y = if other_cap.is_some() { footer.center().y } else { gauge.center().y };
        cap_knob(ui, cx, gauge.x_range(), y);
    }
}

/// Beside a stall's ticks the cap can be dragged too. Its knob is on the row that shows it as it is now.
fn cap_knob(ui: &Ui, cx: &mut Cx, across: Rangef, y: f32) {
    let lane = cx.run.selected();
    let frame = cx.moment.frame(cx.run, lane);
    let is_a_stall = !cx.moment.is_now() && Topic::of(frame).is_about_a_stall();
    if let Some(cap) = cx.run.settings(lane).max_ticks
        && is_a_stall
        && limits::has_a_handle(cx, lane, Key::MaxTicks)
    {
        let cells = TickCells::of(cx, frame);
        let cell_width = cells.cell_width(across.span());
        let x = (across.min + cell_width * cap as f32 - 1.0).min(across.max);
        if limits::knob_on_cells(ui, cx, lane, pos2(x, y), cell_width) {
            cells.hold_scale(cx);
        }
    }
}

/// A second row of the same ticks, under the gauge's own.
fn under_another_cap(ui: &Ui, cx: &Cx, other: &OtherCap, gauge: Rect, footer: Rect) {
    let painter = ui.painter();
    let parts = GaugeParts::of(gauge);
    let (premise, lost) = other.in_words();
    let would = format!("it would have {lost}");
    let cells = Rect::from_x_y_ranges(parts.ticks.x_range(), footer.shrink(6.0).y_range());
    let frame = cx.moment.frame(cx.run, cx.run.selected());
    TickCells::of(cx, frame).with_cap(other.cap, other.ran).draw(painter, cx, cells);
    let width = parts.accumulator.width() + 8.0;
    let at = pos2(footer.left(), footer.center().y);
    Text::new(&premise, fonts::bold(16.0), cx.theme.accent).put(painter, at, Align2::LEFT_BOTTOM);
    let text =
        Text::new(if width > 190.0 { &would } else { &lost }, fonts::bold(15.0), cx.theme.text)
            .within(width);
    text.put(painter, at, Align2::LEFT_TOP);
    let response = ui.interact(footer, ui.scope_id().with("other cap"), egui::Sense::hover());
    response.read_as(egui::Role::Label, format_args!("{premise} {would}"));
}
