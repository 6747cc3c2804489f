//! The control for any key of a lane.

use egui::{RichText, Ui};

use super::dial::{self, Dial};
use super::policy_menu;
use crate::app::Command;
use crate::screen::ui::{Cx, Hint, dropdown, theme};
use crate::sim::{Key, Kind, Present, Settings, Value};
use crate::units::time;

/// With less room than this for each word, the words to choose from go into a list.
const LEAST_WIDTH_OF_A_WORD: f32 = 36.0;

/// The control, with any notes on it below.
pub fn show(ui: &mut Ui, cx: &mut Cx, key: Key) {
    if control(ui, cx, key) {
        notes(ui, cx, key);
    }
}

/// A main control has no notes, since one that came or went would move the controls below it.
pub fn show_alone(ui: &mut Ui, cx: &mut Cx, key: Key) {
    control(ui, cx, key);
}

/// Returns whether the control is shown. A capture or a script leaves out what it has no use for.
fn control(ui: &mut Ui, cx: &mut Cx, key: Key) -> bool {
    let settings = cx.run.settings(cx.run.selected());
    let spec = key.spec();
    let is_from_the_log = key == Key::TickHz && settings.infers_rate;
    let value = if is_from_the_log {
        let rate = time::rate_of(cx.run.selected_track().head().lane().record().period);
        // More digits would not fit the box.
        Value::Number((100.0 * rate).round() / 100.0)
    } else {
        settings.get(key)
    };
    let obstacle = obstacle(cx, &settings, key);
    if obstacle.is_some() && (cx.capture.is_some() || settings.is_scripted()) {
        return false;
    }
    let about = obstacle.as_deref().unwrap_or(spec.help);
    let control = |ui: &mut Ui| match spec.kind {
        Kind::Flag => dial::row(ui, spec.label, about, |ui| {
            let mut is_on = value == Value::Flag(true);
            let checkbox =
                ui.add(egui::Checkbox::without_text(&mut is_on)).accessible_name(spec.label);
            checkbox.hint(about).hint_if_disabled(about).changed().then_some(Value::Flag(is_on))
        }),
        Kind::Word(_) if key == Key::Policy => dial::row(ui, spec.label, about, |ui| {
            policy_menu::show(ui, cx, settings.policy).map(|policy| Value::Word(policy.name()))
        }),
        Kind::Word(_) if key == Key::Present => {
            dial::row(ui, spec.label, about, |ui| present(ui, about, settings.present))
        }
        Kind::Word(words) => {
            // A group tints its sliders, and a word could not be read on that tint.
            ui.visuals_mut().selection.bg_fill = cx.theme.selection;
            choice(ui, key, about, words, value)
        }
        _ => dial_for(key, about).show(ui, cx, value),
    };
    if let Some(chosen) = ui.add_enabled_ui(obstacle.is_none(), control).inner {
        cx.command(Command::Set(key, chosen));
    }
    if is_from_the_log {
        let is_known = cx.run.selected_track().head().lane().record().knows_its_rate();
        let words = if is_known { "found from the log" } else { "a guess: set your game's own" };
        note(ui, words, cx.theme.weak);
    }
    true
}

fn note(ui: &mut Ui, words: &str, colour: egui::Color32) {
    ui.add_space(-3.0);
    ui.with_layout(egui::Layout::top_down(egui::Align::Max), |ui| {
        ui.label(RichText::new(words).font(theme::SMALL).color(colour))
    });
}

/// What the lane's engine calls the key, and whether it would refuse its value.
pub fn engines_name(ui: &mut Ui, cx: &Cx, key: Key, subject: &str) {
    let settings = cx.run.settings(cx.run.selected());
    if let Some(name) = settings.policy.spec().own_name(key) {
        let since = if key.is_limit() { settings.policy.spec().limit_since } else { None };
        let engine = since.unwrap_or(settings.policy.name());
        note(ui, &format!("{engine} calls {subject} {name}"), cx.theme.weak);
    }
    if let Some(why) = settings.refusal(key) {
        note(ui, &format!("in the engine, {subject} {why}"), cx.theme.lost);
    }
}

fn notes(ui: &mut Ui, cx: &Cx, key: Key) {
    let settings = cx.run.settings(cx.run.selected());
    if key == Key::Vsync && is_held_to_vsync(cx) {
        note(ui, "live, a browser always has it on", cx.theme.weak);
    }
    engines_name(ui, cx, key, "it");
    if key == Key::Draw
        && let Some(name) = settings.policy.spec().interpolation_name
    {
        let words = format!("{} ships with latest. To interpolate: {name}", settings.policy.name());
        note(ui, &words, cx.theme.weak);
    }
    if key == Key::TickCost && settings.uses(Key::TickHz) && !settings.infers_rate {
        let load = 100.0 * settings.load();
        let is_over = settings.load() >= 1.0;
        let words = if is_over {
            format!("load {load:.0}%: the loop can never catch up")
        } else {
            format!("load {:.0}%", load.min(99.0))
        };
        note(ui, &words, if is_over { cx.theme.lost } else { cx.theme.weak });
    }
}

fn is_held_to_vsync(cx: &Cx) -> bool {
    cx.is_live && !cx.notices.platform.is_desktop()
}

/// Why a control is disabled, if it is.
fn obstacle(cx: &Cx, settings: &Settings, key: Key) -> Option<String> {
    if key == Key::Vsync && is_held_to_vsync(cx) {
        return Some(
            "A browser always waits for the display. Switch to Model to turn it off.".into(),
        );
    }
    if settings.uses(key) {
        return cx.run.machine().why_unused(key, settings).map(String::from);
    }
    let policy = settings.policy;
    let label = key.noun();
    Some(format!("Policy {} has no {label}. {}", policy.name(), policy.spec().about))
}

fn dial_for(key: Key, about: &str) -> Dial<'_> {
    let spec = key.spec();
    Dial {
        unit: spec.unit,
        when_on: spec.when_on,
        zero: spec.zero,
        ..Dial::new(spec.label, about, spec.kind, spec.slider.0..=spec.slider.1)
    }
}

fn choice(
    ui: &mut Ui,
    key: Key,
    about: &str,
    words: &[&'static str],
    value: Value,
) -> Option<Value> {
    let label = |ui: &mut Ui| _ = ui.label(key.spec().label).hint(about).hint_if_disabled(about);
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut button = |word: &'static str| {
            let button = ui.selectable_label(value == Value::Word(word), word);
            button.hint(about).hint_if_disabled(about).clicked().then_some(Value::Word(word))
        };
        words.iter().rev().fold(None, |chosen, word| button(word).or(chosen))
    };
    let is_tight = ui.available_width() < dial::LEAST_ROW_WIDTH;
    if is_tight {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.x = 2.0;
        ui.horizontal(label);
    }
    if ui.available_width() < LEAST_WIDTH_OF_A_WORD * words.len() as f32 {
        return in_a_list(ui, key, about, words, value);
    }
    let row = ui.horizontal(|ui| {
        if !is_tight {
            label(ui);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), buttons).inner
    });
    row.inner
}

fn in_a_list(
    ui: &mut Ui,
    key: Key,
    about: &str,
    words: &[&'static str],
    value: Value,
) -> Option<Value> {
    let mut chosen = None;
    let list = |ui: &mut Ui| {
        for &word in words {
            if ui.selectable_label(value == Value::Word(word), word).clicked() {
                chosen = Some(Value::Word(word));
            }
        }
    };
    dropdown(ui, key.spec().label, &value.to_string(), ui.available_width(), list).hint(about);
    chosen
}

fn present(ui: &mut Ui, about: &str, mode: Present) -> Option<Value> {
    let mut chosen = None;
    let list = |ui: &mut Ui| {
        for &other in Present::ALL {
            let (title, about) = describe(other);
            if ui.selectable_label(other == mode, title).hint(about).clicked() {
                chosen = Some(Value::Word(other.name()));
            }
        }
    };
    let (title, meaning) = describe(mode);
    dropdown(ui, "Present", title, ui.available_width(), list)
        .hint(meaning)
        .hint_if_disabled(about);
    chosen
}

/// A title, and a sentence or two.
fn describe(mode: Present) -> (&'static str, &'static str) {
    match mode {
        Present::Fifo => ("fifo (vsync)", "Frames wait in line, and each refresh shows the next."),
        Present::Mailbox => (
            "mailbox (newest wins)",
            "Each refresh shows the newest finished frame. The loop never waits for it, and older frames are never shown.",
        ),
        Present::Immediate => (
            "immediate (vsync off)",
            "A frame goes to the screen as soon as it is finished, even in the middle of a refresh.",
        ),
        Present::Vrr => (
            "vrr (variable refresh)",
            "The display waits for each frame, and shows at most its refresh rate.",
        ),
        Present::None => {
            ("none (a server)", "Nothing is drawn. The loop sleeps until its next tick is due.")
        }
    }
}
