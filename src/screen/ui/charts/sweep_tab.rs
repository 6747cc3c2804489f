//! The Sweep tab: what to vary in the selected lane, and how far that has come.

use std::sync::Arc;
use std::time::Duration;

use egui::{Button, ComboBox, RichText, Ui};

use super::heat_map;
use crate::analysis::{Sweep, SweepAxis, figures};
use crate::app::{Purpose, Request};
use crate::machine::MachineSpec;
use crate::screen::ui::view::sweep_form::{SweepForm, with_usual_values};
use crate::screen::ui::{Cx, Hint, text_field, theme};
use crate::sim::{Key, Section, Settings};

const FIGURES: &str = "What it changes";
const STALE_OPACITY: f32 = 0.35;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    ui.horizontal_wrapped(|ui| form(ui, cx));
    let Some(sweep) = cx.view.sweep.sweep.clone() else {
        ui.weak("Runs the selected lane, from the start, with each of these values: lists such as 30,60 and ranges such as 1..16.");
        return;
    };
    let document = cx.bench.document();
    let is_stale = !sweep.is_true_of(&document.restarted_with_events(), &machine(cx));
    let status = if is_stale {
        Some("Out of date: the lane, its events or its capture have changed since this sweep. Run it again.".into())
    } else if sweep.is_finished() {
        sweep.advice().map(String::from)
    } else if sweep.cells().all(|outcome| outcome.is_some()) {
        Some("Working out the advice…".into())
    } else {
        Some(format!("{:.0}% done…", (100.0 * sweep.share_done()).floor()))
    };
    if let Some(status) = status {
        let colour = if is_stale { cx.theme.lost } else { cx.theme.accent };
        let whose = if cx.names.len() > 1 { cx.names.get(sweep.lane) } else { None };
        let whose = whose.map(|name| format!("{name}: ")).unwrap_or_default();
        ui.label(RichText::new(whose + &status).color(colour));
    }
    if is_stale {
        ui.set_opacity(STALE_OPACITY);
    } else {
        for warning in &cx.view.sweep.warnings {
            ui.label(RichText::new(format!("Warning: {warning}")).font(theme::SMALL).weak());
        }
    }
    if !sweep.is_finished() {
        ui.ctx().request_repaint_after(Duration::from_millis(100));
    }
    heat_map::show(ui, cx, &sweep);
}

fn machine(cx: &Cx) -> MachineSpec {
    MachineSpec::offline(cx.bench.session().captures().replayed().cloned())
}

fn form(ui: &mut Ui, cx: &mut Cx) {
    let settings = cx.run.settings(cx.run.selected());
    let machine = machine(cx);
    let is_useful =
        |key: &Key| settings.uses(*key) && machine.why_unused(*key, &settings).is_none();
    let mut keys: Vec<Key> = Key::all().filter(is_useful).collect();
    keys.sort_by_key(|key| !key.is_network());
    let form = &mut cx.view.sweep;
    replace_useless_keys(form, &keys);
    rows(ui, form, &keys);
    columns(ui, form, &keys);
    if form.columns.is_some() {
        figure(ui, form, &settings);
    }
    if ui.button("Run sweep").clicked() {
        start(cx);
    }
    let is_finished = cx.view.sweep.sweep.as_ref().is_some_and(|sweep| sweep.is_finished());
    let export = ui.add_enabled(is_finished, Button::new("Export as CSV"));
    cx.on_click(&export.hint_if_disabled("Run a sweep first."), Request::Browse(Purpose::SweepCsv));
}

fn replace_useless_keys(form: &mut SweepForm, useful: &[Key]) {
    let spare = |other: Option<Key>| {
        let spares = [
            Key::MaxDelta,
            Key::MaxTicks,
            Key::TickCost,
            Key::TimeScale,
            Key::Draw,
            Key::RefreshHz,
        ];
        let spare = spares.into_iter().find(|key| useful.contains(key) && Some(*key) != other);
        with_usual_values(spare.unwrap_or(Key::Draw))
    };
    if !useful.contains(&form.rows.0) {
        form.rows = spare(form.columns.as_ref().map(|columns| columns.0));
    }
    if let Some(columns) = form.columns.as_mut().filter(|columns| !useful.contains(&columns.0)) {
        *columns = spare(Some(form.rows.0));
    }
}

fn rows(ui: &mut Ui, form: &mut SweepForm, keys: &[Key]) {
    let menu = ComboBox::from_id_salt("rows").height(420.0).selected_text(form.rows.0.spec().label);
    let menu = menu.show_ui(ui, |ui| key_list(ui, keys, Some(form.rows.0)));
    menu.response.accessible_name("Rows");
    if let Some(key) = menu.inner.flatten() {
        form.rows = with_usual_values(key);
        // A cap across the columns says little about a key from outside the loop.
        let is_of_the_loop =
            matches!(key.spec().section, Section::Loop | Section::LoopIfUsed | Section::More);
        form.columns
            .take_if(|columns| columns.0 == key || (columns.0.is_limit() && !is_of_the_loop));
    }
    values(ui, "Rows", &mut form.rows.1);
}

fn columns(ui: &mut Ui, form: &mut SweepForm, keys: &[Key]) {
    let present = form.columns.as_ref().map(|columns| columns.0);
    let label = present.map_or(FIGURES, |key| key.spec().label);
    let menu = ComboBox::from_id_salt("columns").height(420.0).selected_text(label);
    let menu = menu.show_ui(ui, |ui| {
        let about = "Vary one setting, and give each figure that it changes a column.";
        if ui.selectable_label(present.is_none(), FIGURES).hint(about).clicked() {
            form.columns = None;
        }
        if let Some(key) = key_list(ui, keys, present) {
            form.columns = Some(with_usual_values(key));
        }
    });
    menu.response.accessible_name("Columns");
    if let Some((_, typed)) = &mut form.columns {
        values(ui, "Columns", typed);
    }
}

fn key_list(ui: &mut Ui, keys: &[Key], present: Option<Key>) -> Option<Key> {
    let mut chosen = None;
    for &key in keys {
        if ui.selectable_label(Some(key) == present, key.spec().label).clicked() {
            chosen = Some(key);
        }
    }
    chosen
}

fn values(ui: &mut Ui, axis: &str, typed: &mut String) {
    ui.add(text_field(typed).desired_width(170.0)).accessible_name(format!("{axis} values"));
}

/// The figures that the sweep changes come first.
fn figure(ui: &mut Ui, form: &mut SweepForm, settings: &Settings) {
    let present = form.figure();
    let changed = form.changed().to_vec();
    let others = figures::of_a_lane(settings).filter(|figure| !changed.contains(figure));
    let list = |ui: &mut Ui| {
        for (place, figure) in changed.iter().copied().chain(others).enumerate() {
            if place == changed.len() && place > 0 {
                ui.weak("The same in every cell");
            }
            if ui.selectable_label(figure == present, figure.heading()).clicked() {
                form.chosen_figure = Some(figure);
            }
        }
    };
    let menu = ComboBox::from_id_salt("figure").selected_text(present.heading()).show_ui(ui, list);
    menu.response.accessible_name("Colour by");
}

fn start(cx: &mut Cx) {
    let mut axes = Vec::new();
    let form = &cx.view.sweep;
    for (key, values) in std::iter::once(form.rows.clone()).chain(form.columns.clone()) {
        match SweepAxis::parse(key, &values) {
            Ok(parsed) => axes.push(parsed),
            Err(why) => return cx.complain(format!("{} {why}", key.spec().label)),
        }
    }
    let Some(scripts) = cx.bench.scripts() else {
        return cx.complain("A sweep would run this link's script. Press Run the script first.");
    };
    let document = cx.bench.document();
    match Sweep::new(
        &document.restarted_with_events(),
        cx.run.selected(),
        machine(cx),
        axes,
        scripts.clone(),
    ) {
        Ok(sweep) => {
            let sweep = Arc::new(sweep);
            cx.view.sweep.warnings = sweep.warnings();
            cx.view.sweep.sweep = Some(sweep.clone());
            cx.request(Request::Sweep(sweep));
        }
        Err(why) => cx.complain(why),
    }
}
