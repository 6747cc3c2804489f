//! Adding, choosing, naming and removing lanes.

use egui::{Button, Ui};

use crate::app::Command;
use crate::screen::ui::{Cx, Hint, text_field};
use crate::sim::limits;

/// With many lanes, or with a capture, another loop is the thing to try.
pub fn are_the_subject(cx: &Cx) -> bool {
    cx.lanes.len() > 1 || cx.capture.is_some()
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let count = cx.names.len();
    let selected = cx.run.selected();
    let about = if cx.run.settings(selected).policy.spec().is_logged {
        "See what another rule would have done with the same frames."
    } else {
        "Copy this loop, to compare two settings side by side. It restarts the run."
    };
    if count == 1 {
        let button = Button::new("Compare with a second loop");
        let button =
            ui.add_sized([ui.available_width(), ui.spacing().interact_size.y], button).hint(about);
        return cx.on_click(&button, Command::AddLane(selected, Vec::new()));
    }
    ui.horizontal(|ui| {
        choose(ui, cx);
        let add =
            ui.add_enabled(count < limits::LANES, Button::new("+")).accessible_name("Add a lane");
        let button = add.hint(about).hint_if_disabled("Six lanes is the limit.");
        cx.on_click(&button, Command::AddLane(selected, Vec::new()));
        ui.add_space(6.0);
        let mut all = cx.bench.session().edits_all;
        let about = "Controls act on every lane, not just the selected one.";
        if ui.checkbox(&mut all, "Edit all").hint(about).changed() {
            cx.command(Command::EditAll(all));
        }
    });
    ui.horizontal(|ui| {
        // The name is trimmed when it is stored, so the text being typed is kept apart.
        let id = ui.scope_id().with(("name", selected));
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let typing = if has_focus { ui.data(|data| data.get_temp(id)) } else { None };
        let mut name: String =
            typing.or_else(|| cx.run.scenario().lanes[selected].name.clone()).unwrap_or_default();
        let field = text_field(&mut name).id(id).hint_text("Name").char_limit(limits::NAME);
        let field = field.desired_width(ui.available_width() - 84.0);
        if ui.add(field).accessible_name("Lane name").changed() {
            cx.command(Command::RenameLane(selected, name.clone()));
        }
        ui.data_mut(|data| data.insert_temp(id, name));
        cx.on_click(&ui.button("Remove"), Command::RemoveLane(selected));
    });
}

pub fn choose(ui: &mut Ui, cx: &mut Cx) {
    ui.label("Lane");
    ui.spacing_mut().item_spacing.x = 2.0;
    for lane in 0..cx.names.len() {
        let button = ui.selectable_label(lane == cx.run.selected(), (lane + 1).to_string());
        let button = button.accessible_name(format!("Lane {}", lane + 1)).hint(&cx.names[lane]);
        cx.on_click(&button, Command::Select(lane));
    }
}
