//! The few buttons that a presenter keeps, in the place of the menus and the sliders.

use egui::{Align, Layout, Ui};

use super::menus;
use crate::screen::ui::{Cx, Hint, controls};

const BUTTON_WIDTH: f32 = 110.0;

pub fn buttons(ui: &mut Ui, cx: &mut Cx) {
    ui.spacing_mut().interact_size.y = 32.0;
    ui.horizontal(|ui| {
        controls::stall_button(ui, cx, BUTTON_WIDTH);
        controls::spiral_button(ui, cx, BUTTON_WIDTH);
        menus::play_and_restart(ui, cx);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Leave").hint("Leave presenter mode (T or Escape)").clicked() {
                cx.view.is_presenting = false;
            }
        });
    });
}
