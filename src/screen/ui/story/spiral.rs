//! The parts of a spiral's story: its cause as a picture, and the two ways out.

use egui::{Align2, Button, Rect, RichText, Sense, Ui, UiBuilder, pos2, vec2};

use crate::analysis::{Protection, Spiral};
use crate::app::Command;
use crate::screen::fonts;
use crate::screen::ui::{Bars, Cx, Hint, Text, theme, widgets};
use crate::units::{Nanos, readable};

const WIDEST_BUTTON: f32 = 190.0;
const GAP: f32 = 8.0;

/// Two bars on one scale: the time that a tick covers, and the time that it takes.
pub fn cost_against_period(ui: &Ui, cx: &Cx, covers: Nanos, costs: Nanos, room: Rect) {
    const NAMES_WIDTH: f32 = 130.0;
    let painter = ui.painter();
    let each = (room.height() - 6.0) / 2.0;
    let rows =
        [("One tick covers", covers, cx.theme.tick), ("but it costs", costs, cx.theme.frame)];
    for (place, (name, length, colour)) in rows.into_iter().enumerate() {
        let top = room.top() + 6.0 + each * place as f32;
        let width = (room.width() - NAMES_WIDTH) * length as f32 / costs.max(covers) as f32;
        let bar = Rect::from_min_size(
            pos2(room.left() + NAMES_WIDTH, top),
            vec2(width.max(2.0), each - 4.0),
        );
        let mut bars = Bars::new(cx.hatching);
        bars.fill(bar, colour);
        bars.paint(painter);
        let name = Text::new(name, theme::PROSE, cx.theme.text);
        name.put(painter, pos2(room.left(), bar.center().y), Align2::LEFT_CENTER);
        let (x, ink) = if width > 90.0 {
            (bar.left(), cx.theme.ink_on(colour))
        } else {
            (bar.right(), cx.theme.text)
        };
        let value = Text::new(readable(length), fonts::bold(16.0), ink);
        value.put(painter, pos2(x + GAP, bar.center().y), Align2::LEFT_CENTER);
    }
    let response = ui.interact(room, ui.scope_id().with("cost and period"), Sense::hover());
    let (covers, costs) = (readable(covers), readable(costs));
    response
        .read_as(egui::Role::Image, format_args!("One tick covers {covers}, but it costs {costs}"));
}

/// Protect and Back to normal keep their places through the whole story, and Protect is only disabled once it is used.
pub fn buttons(ui: &mut Ui, cx: &mut Cx, state: &Spiral, room: Rect) {
    let size = vec2(((room.width() - GAP) / 2.0).min(WIDEST_BUTTON), room.height());
    let protection = Protection::of(cx.run);
    let limits = protection.describe(cx.run);
    let price = protection.price(cx.run);
    let can_protect = state.can_protect(&protection);
    // An engine's own name for its limit would not fit on the button.
    let is_only_a_cap = cx.lanes.len() == 1 && limits.starts_with("cap ");
    let words = match (can_protect, protection.lanes.is_empty()) {
        (false, _) => "Protected".into(),
        (true, true) => "Go on".into(),
        (true, false) if is_only_a_cap => format!("Protect: {limits}"),
        (true, false) => "Protect".into(),
    };
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let mut ui = ui.new_child(UiBuilder::new().id_salt("ways out").max_rect(room).layout(layout));
    ui.spacing_mut().item_spacing.x = GAP;

    let protect = ui.add_enabled_ui(can_protect, |ui| widgets::call_button(ui, &words, size)).inner;
    let about =
        format!("End the spiral with {limits}. {} (P)", price.as_deref().unwrap_or_default());
    let protect = if protection.lanes.is_empty() {
        protect
    } else {
        protect.accessible_name(format!("Protect: {limits}")).hint(about)
    };
    cx.on_click(&protect, Command::Protect);
    if state.covers_and_costs.is_some() {
        let button = Button::new(RichText::new("Back to normal").font(theme::PROSE)).truncate();
        let back = ui.add_sized(size, button.corner_radius(6));
        cx.on_click(
            &back.hint("Go back to the settings from before the spiral."),
            Command::Recover,
        );
    }
    if let Some(price) = price.filter(|_| ui.available_width() > 200.0) {
        let words = format!("Protect sets {limits}. {price}");
        ui.add(egui::Label::new(RichText::new(words).font(theme::SMALL).weak()).wrap());
    }
}
