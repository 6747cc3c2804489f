//! The panel of controls. Each acts at once, on the selected lane or on all.

mod dial;
mod events;
mod lanes;
mod setting;

use egui::{Button, CollapsingHeader, ComboBox, RichText, Ui};

pub use events::{burst, stall};

use super::{Cx, Request};
use crate::screen::theme;
use crate::sim::keys::Kind;
use crate::sim::step::{Action, Part, Step};
use crate::sim::time::{MILLISECOND, SECOND};
use crate::sim::{Key, Value, limits};
use crate::study::Command;
use crate::world::{SceneSpec, scenes};
use dial::Dial;

const REFRESH_RATES: [f64; 5] = [30.0, 59.94, 60.0, 120.0, 144.0];

pub fn panel(ui: &mut Ui, cx: &mut Cx) {
    big_buttons(ui, cx);
    ui.add_space(2.0);
    lanes::show(ui, cx);
    ui.separator();
    let settings = cx.bench.settings(cx.bench.selected());
    let rare = [Key::MaxDelta, Key::JitterFix, Key::ProcessTicks]
        .into_iter()
        .filter(|&key| settings.uses(key));
    for key in [Key::Policy, Key::TickHz, Key::MaxTicks].into_iter().chain(rare).chain([
        Key::TickCost,
        Key::Draw,
        Key::TimeScale,
    ]) {
        setting::show(ui, cx, key);
    }
    if settings.policy.discards
        && ui
            .button("Discard pending")
            .on_hover_text("Forget the time that is held, as a game does after loading.")
            .clicked()
    {
        cx.command(Command::DiscardPending);
    }
    ui.separator();
    events::hitches(ui, cx);
    ui.separator();
    setting::show(ui, cx, Key::Allowance);
    let mut section = |name: &str, contents: fn(&mut Ui, &mut Cx)| {
        CollapsingHeader::new(name).show_unindented(ui, |ui| contents(ui, cx))
    };
    section("Jobs", |ui, cx| {
        events::jobs(ui, cx);
        setting::show(ui, cx, Key::MaxJobs);
    });
    section("Scene", scene);
    section("Machine", machine);
}

/// Only what a lesson's step is about.
pub fn for_step(ui: &mut Ui, cx: &mut Cx, step: &Step) {
    for &part in &step.show {
        let shown = ui.scope(|ui| match part {
            Part::Setting(key) => setting::show(ui, cx, key),
            Part::Action(Action::Stall) => events::stall_button(ui, cx, ui.available_width()),
            Part::Action(Action::Hitches) => events::hitches(ui, cx),
            Part::Action(Action::Jobs) => events::jobs(ui, cx),
            Part::Action(Action::Press) => events::press_button(ui, cx),
            Part::Graph(_) | Part::Tool(_) => {}
        });
        if matches!(part, Part::Setting(_) | Part::Action(_)) {
            cx.point_at(ui, part, shown.response.rect);
        }
    }
}

fn big_button(ui: &mut Ui, words: &str, width: f32) -> egui::Response {
    ui.add_sized([width, 32.0], Button::new(RichText::new(words).font(theme::PROSE)).truncate())
}

fn big_buttons(ui: &mut Ui, cx: &mut Cx) {
    ui.horizontal(|ui| {
        let width = ui.available_width() - 2.0 * ui.spacing().item_spacing.x;
        events::stall_button(ui, cx, width * 0.42);
        let (name, about) = if needs_protection(cx) {
            ("Protect", "Set a catch-up cap of 2, which ends the spiral. (P)")
        } else {
            (
                "Spiral",
                "Start a spiral of death: 60 ticks a second that cost 25 ms each, and no cap. (P)",
            )
        };
        let button = ui
            .add_enabled_ui(cx.bench.replayed().is_none(), |ui| big_button(ui, name, width * 0.31))
            .inner;
        if button
            .on_hover_text(about)
            .on_disabled_hover_text(
                "A capture's frame times come from its file, so they cannot spiral.",
            )
            .clicked()
        {
            spiral_or_protect(cx);
        }
        if big_button(ui, "Reset", width * 0.27)
            .on_hover_text("Bring back the first screen.")
            .clicked()
        {
            cx.request(Request::Reset);
        }
    });
}

fn needs_protection(cx: &Cx) -> bool {
    let settings = cx.bench.settings(cx.bench.selected());
    cx.bench.valve_is_open() || (settings.load() >= 1.0 && settings.max_ticks.is_none())
}

pub fn spiral_or_protect(cx: &mut Cx) {
    cx.command(if needs_protection(cx) { Command::Protect } else { Command::Spiral });
}

fn scene(ui: &mut Ui, cx: &mut Cx) {
    let scene = cx.bench.scenario().scene;
    dial::row(ui, "Kind", "What the world holds. Changing it restarts the run.", |ui| {
        let list = |ui: &mut Ui| {
            for &kind in scenes::ALL {
                if ui
                    .selectable_label(kind == scene.kind, kind.name)
                    .on_hover_text(kind.about)
                    .clicked()
                {
                    cx.command(Command::SetScene(SceneSpec { kind, ..scene }));
                }
            }
        };
        ComboBox::from_id_salt("scene")
            .width(ui.available_width())
            .selected_text(scene.kind.name)
            .show_ui(ui, list)
            .response
            .accessible_name("Scene kind");
    });
    if scene.kind.crowd {
        const ABOUT: &str = "Their physics is real work: enough of them make a spiral with no injected cost. Changing it restarts the run.";
        let dial = Dial {
            waits_for_release: true,
            ..Dial::new("Bodies", ABOUT, Kind::Count(0, limits::BODIES), 1.0..=100_000.0)
        };
        if let Some(bodies) =
            dial.show(ui, cx, Value::Number(scene.bodies.into())).and_then(Value::number)
        {
            cx.command(Command::SetScene(SceneSpec { bodies: bodies as u32, ..scene }));
        }
    }
    scene.kind.switch.and_then(Key::named).into_iter().for_each(|key| setting::show(ui, cx, key));
    if scene.kind.switch == Some(Key::Input.name()) {
        events::press_button(ui, cx);
    }
}

fn machine(ui: &mut Ui, cx: &mut Cx) {
    setting::show(ui, cx, Key::RefreshHz);
    if cx.bench.is_model() {
        let present = cx.bench.settings(cx.bench.selected()).get(Key::RefreshHz);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            for rate in REFRESH_RATES.into_iter().rev().map(Value::Number) {
                if ui
                    .selectable_label(rate == present, rate.to_string())
                    .accessible_name(format!("{rate} Hz display"))
                    .clicked()
                {
                    cx.command(Command::Set(Key::RefreshHz, rate));
                }
            }
        });
    }
    for key in [Key::Vsync, Key::FrameLimit, Key::RenderCost, Key::TimerNoise] {
        setting::show(ui, cx, key);
    }
    if cx.bench.is_model() {
        setting::show(ui, cx, Key::Clock);
        setting::show(ui, cx, Key::Uptime);
        let dial = Dial::new(
            "Duration",
            "When a modelled run ends.",
            Kind::Time(MILLISECOND, limits::SPAN),
            SECOND as f64..=3_600.0 * SECOND as f64,
        );
        if let Some(duration) =
            dial.show(ui, cx, Value::Time(cx.bench.scenario().duration)).and_then(Value::time)
        {
            cx.command(Command::SetDuration(duration));
        }
    }
}
