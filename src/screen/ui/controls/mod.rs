//! The controls. Each acts at once, on the selected lane or on all.

mod dial;
mod events;
mod groups;
mod lanes;
mod machine;
mod more;
mod network;
mod page_parts;
mod policy_menu;
mod setting;
mod swipe;

use egui::Ui;

pub use events::{burst, spiral_button, spiral_key, stall, stall_button, usual_burst, usual_stall};
pub use groups::side_by_side;
pub use more::{open_as_a_script, show as more, tabs as more_tabs};

use super::Cx;
use crate::document::{Action, LessonStep, Part};

/// All of them, one above another.
pub fn panel(ui: &mut Ui, cx: &mut Cx) {
    if lanes::are_the_subject(cx) && !cx.sizes.is_narrow {
        lanes::show(ui, cx);
        ui.separator();
    }
    groups::stacked(ui, cx);
    ui.separator();
    if lanes::are_the_subject(cx) && cx.sizes.is_narrow {
        lanes::show(ui, cx);
        ui.separator();
    }
    more::tabs(ui, cx);
    more(ui, cx);
}

/// Only what homework lets its student change.
pub fn for_homework(ui: &mut Ui, cx: &mut Cx) {
    if cx.lanes.len() > 1 {
        ui.horizontal(|ui| lanes::choose(ui, cx));
    }
    for &key in &cx.run.scenario().editable {
        setting::show(ui, cx, key);
    }
}

/// Only what a lesson's step is about.
pub fn for_step(ui: &mut Ui, cx: &mut Cx, step: &LessonStep) {
    for &part in step.show.iter().filter(|part| matches!(part, Part::Setting(_) | Part::Action(_)))
    {
        let shown = ui.scope(|ui| match part {
            Part::Setting(key) => setting::show(ui, cx, key),
            Part::Action(Action::Stall) => stall_button(ui, cx, ui.available_width()),
            Part::Action(Action::Hitches) => {
                events::hitch_length(ui, cx);
                events::hitch_interval(ui, cx);
            }
            Part::Action(Action::Jobs) => events::jobs(ui, cx),
            Part::Action(Action::Press) => events::press_button(ui, cx),
            Part::Action(Action::Outage) => events::outage_button(ui, cx, ui.available_width()),
            Part::Graph(_) | Part::Tool(_) | Part::Diagram(_) => {}
        });
        cx.point_at(ui, part, shown.response.rect);
    }
}
