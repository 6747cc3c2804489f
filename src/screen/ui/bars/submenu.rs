//! A menu within a menu.

use egui::Ui;

use crate::screen::ui::Cx;

pub type Items = fn(&mut Ui, &mut Cx);

/// One that opens to the side needs room, and a pointer that hovers. The narrow layout has neither.
pub fn submenu(ui: &mut Ui, cx: &mut Cx, name: &str, items: Items) {
    if cx.sizes.is_narrow {
        ui.collapsing(name, |ui| items(ui, cx));
    } else {
        ui.menu_button(name, |ui| items(ui, cx));
    }
}
