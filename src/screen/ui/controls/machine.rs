//! The Machine panel: a few whole machines to start from, and every key of one.

use egui::{Button, RichText, Ui};

use super::dial::Dial;
use super::page_parts::{picture_switch, subheading};
use super::setting;
use crate::app::Command;
use crate::document::{DURATIONS, Diagram};
use crate::machine::{Mode, PRESETS};
use crate::screen::ui::{Cx, Hint, theme};
use crate::sim::{Key, Section, Value};
use crate::units::{HOUR, SECOND};

const REFRESH_RATES: [f64; 5] = [30.0, 59.94, 60.0, 120.0, 144.0];
const PARTS: [(Section, &str); 4] = [
    (Section::Display, "The display"),
    (Section::Work, "Each frame's work"),
    (Section::Pacing, "When a frame starts"),
    (Section::Clock, "The game's clock"),
];

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let machine = cx.run.machine();
    let settings = cx.run.settings(cx.run.selected());
    if cx.is_modelled {
        presets(ui, cx);
        let about = "Each frame's way from the CPU to the screen, in place of the graphs.";
        picture_switch(ui, cx, Diagram::Pipeline, "Show the pipeline", about);
    }
    if let Some(why) = machine.why_unused(Key::Queue, &settings) {
        ui.label(RichText::new(why).font(theme::SMALL).weak());
    }
    if !cx.is_modelled && ui.button("Switch to Model").hint("It restarts the run.").clicked() {
        cx.command(Command::UseMode(Mode::Model));
    }
    for (section, title) in PARTS {
        subheading(ui, title);
        for key in Key::all_in(section) {
            setting::show(ui, cx, key);
            if key == Key::RefreshHz && machine.why_unused(key, &settings).is_none() {
                common_refresh_rates(ui, cx);
            }
        }
    }
    if cx.is_modelled {
        duration(ui, cx);
    }
}

fn presets(ui: &mut Ui, cx: &mut Cx) {
    let settings = cx.run.settings(cx.run.selected());
    ui.horizontal_wrapped(|ui| {
        for preset in PRESETS {
            let button = Button::new(preset.name).selected(preset.describes(&settings));
            cx.on_click(&ui.add(button).hint(preset.about), Command::UsePreset(preset));
        }
    });
}

fn common_refresh_rates(ui: &mut Ui, cx: &mut Cx) {
    let present = cx.run.settings(cx.run.selected()).get(Key::RefreshHz);
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
        for rate in REFRESH_RATES.into_iter().rev().map(Value::Number) {
            let button = ui.selectable_label(rate == present, rate.to_string());
            let button = button.accessible_name(format!("{rate} Hz display"));
            cx.on_click(&button, Command::Set(Key::RefreshHz, rate));
        }
    });
}

fn duration(ui: &mut Ui, cx: &mut Cx) {
    let slider = SECOND as f64..=HOUR as f64;
    let mut dial = Dial::new("Duration", "When a modelled run ends.", DURATIONS, slider);
    dial.waits_for_release = true;
    let chosen = dial.show(ui, cx, Value::Time(cx.run.scenario().duration));
    if let Some(duration) = chosen.and_then(Value::time) {
        cx.command(Command::SetDuration(duration));
    }
}
