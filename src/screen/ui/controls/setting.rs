//! The control for any key of a lane.

use egui::{ComboBox, RichText, Ui};

use super::dial::{self, Dial};
use crate::screen::theme;
use crate::screen::ui::Cx;
use crate::sim::keys::Kind;
use crate::sim::time::{DAY, MILLISECOND};
use crate::sim::{Key, Settings, Value, policies};
use crate::study::Command;

pub fn show(ui: &mut Ui, cx: &mut Cx, key: Key) {
    let settings = cx.bench.settings(cx.bench.selected());
    let (spec, value) = (key.spec(), settings.get(key));
    let obstacle = obstacle(cx, &settings, key);
    let about = obstacle.as_deref().unwrap_or(spec.about);
    let control = |ui: &mut Ui| match spec.kind {
        Kind::Flag => dial::row(ui, spec.label, about, |ui| {
            let mut is_on = value == Value::Flag(true);
            let checkbox =
                ui.add(egui::Checkbox::without_text(&mut is_on)).accessible_name(spec.label);
            checkbox
                .on_hover_text(about)
                .on_disabled_hover_text(about)
                .changed()
                .then_some(Value::Flag(is_on))
        }),
        Kind::Word(_) if key == Key::Policy => {
            dial::row(ui, spec.label, about, |ui| policy(ui, &settings))
        }
        Kind::Word(words) => {
            ui.horizontal(|ui| choice(ui, spec.label, about, &words(), value)).inner
        }
        _ => dial_for(key, about).show(ui, cx, value),
    };
    if let Some(chosen) = ui.add_enabled_ui(obstacle.is_none(), control).inner {
        cx.command(Command::Set(key, chosen));
    }
    let note = |ui: &mut Ui, words: String, colour: egui::Color32| {
        ui.add_space(-3.0);
        ui.with_layout(egui::Layout::top_down(egui::Align::Max), |ui| {
            ui.label(RichText::new(words).font(theme::SMALL).color(colour))
        });
    };
    if let Some(name) = settings.policy.own_name(key) {
        note(ui, format!("{} calls it {name}", settings.policy.name), cx.theme.weak);
    }
    if key == Key::TickCost && settings.uses(Key::TickHz) {
        let (load, is_over) = (100.0 * settings.load(), settings.load() >= 1.0);
        let words = if is_over {
            format!("load {load:.0}%: the loop can never catch up")
        } else {
            format!("load {:.0}%", load.min(99.0))
        };
        note(ui, words, if is_over { cx.theme.lost } else { cx.theme.weak });
    }
}

/// Why a control is disabled, if it is.
fn obstacle(cx: &Cx, settings: &Settings, key: Key) -> Option<String> {
    if !settings.uses(key) {
        Some(format!(
            "Policy {} has no {}. {}",
            settings.policy.name,
            key.spec().label.to_lowercase(),
            settings.policy.about
        ))
    } else if key.is_machine() && cx.bench.replayed().is_some() {
        Some("A capture's frame times come from its file.".into())
    } else if cx.bench.is_live()
        && matches!(key, Key::RefreshHz | Key::TimerNoise | Key::Clock | Key::Uptime)
    {
        Some(
            "A live run has this computer's own display and clock. Switch to Model to choose them."
                .into(),
        )
    } else {
        None
    }
}

fn dial_for(key: Key, about: &str) -> Dial<'_> {
    let ms = |count: f64| count * MILLISECOND as f64;
    let (slider, unit) = match key {
        Key::TickHz => (1.0..=1_000.0, "Hz"),
        Key::RefreshHz => (10.0..=500.0, "Hz"),
        Key::FrameLimit => (5.0..=500.0, "fps"),
        Key::MaxTicks => (1.0..=64.0, ""),
        Key::MaxJobs => (1.0..=1_000.0, ""),
        Key::MaxDelta => (ms(10.0)..=ms(2_000.0), ""),
        Key::JitterFix => (0.0..=2.0, ""),
        Key::TimeScale => (0.0..=10.0, "×"),
        Key::Allowance | Key::TimerNoise => (0.0..=ms(20.0), ""),
        Key::Uptime => (0.0..=30.0 * DAY as f64, ""),
        _ => (0.0..=ms(200.0), ""),
    };
    let when_on = key.may_be_none().then_some(match key {
        Key::MaxDelta => Value::Time(250 * MILLISECOND),
        Key::FrameLimit => Value::Number(30.0),
        _ => Value::Number(8.0),
    });
    Dial {
        unit,
        when_on,
        zero: (key == Key::Allowance).then_some("no limit"),
        ..Dial::new(key.spec().label, about, key.spec().kind, slider)
    }
}

fn choice(
    ui: &mut Ui,
    label: &str,
    about: &str,
    words: &[&'static str],
    value: Value,
) -> Option<Value> {
    ui.label(label).on_hover_text(about);
    ui.spacing_mut().item_spacing.x = 2.0;
    let buttons = |ui: &mut Ui| {
        let mut button = |word: &'static str| {
            ui.selectable_label(value == Value::Word(word), word)
                .on_hover_text(about)
                .clicked()
                .then_some(Value::Word(word))
        };
        words.iter().rev().fold(None, |chosen, word| button(word).or(chosen))
    };
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), buttons).inner
}

fn policy(ui: &mut Ui, settings: &Settings) -> Option<Value> {
    let mut chosen = None;
    let list = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for group in policies::ALL.chunk_by(|a, b| a.group == b.group) {
            ui.weak(group[0].group);
            for &policy in group {
                if ui
                    .selectable_label(policy == settings.policy, policy.name)
                    .on_hover_text(policy.about)
                    .clicked()
                {
                    chosen = Some(Value::Word(policy.name));
                }
            }
        }
    };
    let menu = ComboBox::from_id_salt("policy")
        .width(ui.available_width())
        .height(480.0)
        .selected_text(settings.policy.name)
        .show_ui(ui, list);
    menu.response.accessible_name("Policy").on_hover_text(settings.policy.about);
    chosen
}
