//! Says which run of a script the scene shows, and offers another.

use egui::{Label, RichText, Ui};

use crate::app::{Command, ShownCheck};
use crate::screen::ui::bars::status;
use crate::screen::ui::widgets::Hint;
use crate::screen::ui::{Cx, controls};
use crate::sim::{Key, Value};

const DISPLAYS: [f64; 4] = [30.0, 60.0, 144.0, 240.0];

pub fn is_wanted(cx: &Cx) -> bool {
    cx.bench.session().setup().shown_check.is_some()
        || (cx.scripted_lane.is_some() && cx.step.is_none())
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    ui.horizontal_wrapped(|ui| match cx.bench.session().setup().shown_check {
        Some(shown) => of_a_check(ui, cx, shown),
        None if cx.run.scenario().is_homework() => {}
        None => of_the_scenario(ui, cx),
    });
    // A lesson has its playback in the top bar, and a phone its rates.
    if cx.step.is_none() && !cx.sizes.is_narrow {
        ui.horizontal(|ui| status::rates(ui, cx));
    }
}

fn of_a_check(ui: &mut Ui, cx: &mut Cx, shown: ShownCheck) {
    if cx.step.is_none() {
        cx.on_click(&ui.button("Back to your run"), Command::ShowCheck(None));
    }
    let words = format!("This is the run {}.", shown.trial.describe());
    ui.add(Label::new(RichText::new(words).color(cx.theme.accent)).wrap());
}

fn of_the_scenario(ui: &mut Ui, cx: &mut Cx) {
    ui.label("Display");
    let present = cx.run.settings(cx.run.selected()).get(Key::RefreshHz);
    for hz in DISPLAYS {
        let value = Value::Number(hz);
        let button = ui.selectable_label(present == value, format!("{hz} Hz"));
        let about = "Run the script on this display. The checks try every one.";
        cx.on_click(&button.hint(about), Command::Revise(Key::RefreshHz, value));
    }
    if !cx.sizes.is_narrow {
        ui.add_space(8.0);
        if ui.button("Stall").hint("Make one frame take much longer.").clicked() {
            controls::stall(cx);
        }
    }
}
