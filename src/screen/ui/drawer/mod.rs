//! The panel that opens beside the scene: one frame's arithmetic, the loop as code, or more controls.

mod code;
mod inspector;

use egui::{Align, Layout, ScrollArea, Ui};

use super::{Cx, Drawer, controls};
use crate::document::{Part, Tool};

pub fn show(ui: &mut Ui, cx: &mut Cx, drawer: Drawer) {
    let part = Part::Tool(if drawer == Drawer::Code { Tool::Code } else { Tool::Inspector });
    cx.point_at(ui, part, ui.max_rect().expand2(egui::vec2(2.0, 0.0)));
    // A lesson's own drawer cannot be closed.
    if cx.view.drawer.is_some() {
        ui.horizontal(|ui| tabs(ui, cx, drawer));
    }
    if drawer != Drawer::MoreControls {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 16.0;
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match drawer {
        Drawer::Inspector => inspector::show(ui, cx),
        Drawer::Code => code::show(ui, cx),
        Drawer::MoreControls => controls::more(ui, cx),
    });
}

fn tabs(ui: &mut Ui, cx: &mut Cx, drawer: Drawer) {
    if drawer == Drawer::MoreControls {
        controls::more_tabs(ui, cx);
    } else {
        ui.selectable_value(&mut cx.view.drawer, Some(Drawer::Inspector), "Frame");
        ui.selectable_value(&mut cx.view.drawer, Some(Drawer::Code), "Code");
    }
    let close = |ui: &mut Ui| ui.button("×").accessible_name("Close the drawer");
    if ui.with_layout(Layout::right_to_left(Align::Center), close).inner.clicked() {
        cx.view.drawer = None;
    }
}
