//! A sweep of the selected lane over two settings, as it fills in.

use std::sync::Arc;
use std::time::Duration;

use egui::{
    Align2, ComboBox, Rect, RichText, Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo, pos2,
    vec2,
};

use crate::analysis::{Outcome, Sweep, SweepAxis, figures};
use crate::app::{Command, Request};
use crate::document::Document;
use crate::machine::MachineSpec;
use crate::screen::theme;
use crate::screen::ui::Cx;
use crate::screen::ui::hint::Hint;
use crate::screen::ui::paint::{self, Bars};
use crate::screen::ui::sweep_form::with_usual_values;
use crate::sim::{Key, Settings};
use crate::units::Better;

const STALE_OPACITY: f32 = 0.35;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    ui.horizontal_wrapped(|ui| form(ui, cx));
    let Some(sweep) = cx.view.sweep.sweep.clone() else {
        ui.weak("Runs the selected lane, from the start, with every pair of these values: lists such as 30,60 and ranges such as 1..16.");
        return;
    };
    let document = cx.bench.document();
    let is_stale = !sweep.is_true_of(&document.to_sweep(), &machine(document));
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
        let colour = if is_stale { cx.theme.lost } else { cx.theme.playhead };
        let whose = cx.names.get(sweep.lane).filter(|_| cx.names.len() > 1);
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
    map(ui, cx, &sweep);
}

fn machine(document: &Document) -> MachineSpec {
    MachineSpec::offline(document.capture().cloned())
}

fn form(ui: &mut Ui, cx: &mut Cx) {
    let settings = cx.run.settings(cx.run.selected());
    let machine = machine(cx.bench.document());
    let is_useful =
        |key: &Key| settings.uses(*key) && machine.why_unused(*key, &settings).is_none();
    let keys: Vec<Key> = Key::all().filter(is_useful).collect();
    let form = &mut cx.view.sweep;
    for (index, name) in ["Rows", "Columns"].into_iter().enumerate() {
        if !keys.contains(&form.axes[index].0) {
            let other = form.axes[1 - index].0;
            let spare = [Key::MaxDelta, Key::MaxTicks, Key::TickCost, Key::TimeScale]
                .into_iter()
                .find(|key| keys.contains(key) && *key != other);
            form.axes[index] = with_usual_values(spare.unwrap_or(Key::Draw));
        }
        let axis = &mut form.axes[index];
        let menu =
            ComboBox::from_id_salt(name).selected_text(axis.0.spec().label).show_ui(ui, |ui| {
                for &key in &keys {
                    if ui.selectable_label(key == axis.0, key.spec().label).clicked() {
                        *axis = with_usual_values(key);
                    }
                }
            });
        menu.response.accessible_name(name);
        ui.add(TextEdit::singleline(&mut axis.1).desired_width(170.0))
            .accessible_name(format!("{name} values"));
    }
    let label = form.figure.heading();
    let figures = |ui: &mut Ui| {
        for figure in figures::common() {
            ui.selectable_value(&mut form.figure, figure, figure.heading());
        }
    };
    ComboBox::from_id_salt("figure")
        .selected_text(label)
        .show_ui(ui, figures)
        .response
        .accessible_name("Colour by");
    if ui.button("Run sweep").clicked() {
        start(cx);
    }
}

fn start(cx: &mut Cx) {
    let mut axes = Vec::new();
    for (key, values) in cx.view.sweep.axes.clone() {
        match SweepAxis::parse(key, &values) {
            Ok(parsed) => axes.push(parsed),
            Err(why) => return cx.complain(format!("{} {why}", key.spec().label)),
        }
    }
    let document = cx.bench.document();
    match Sweep::new(&document.to_sweep(), cx.run.selected(), machine(document), axes) {
        Ok(sweep) => {
            let sweep = Arc::new(sweep);
            cx.view.sweep.warnings = sweep.warnings();
            cx.view.sweep.sweep = Some(sweep.clone());
            cx.request(Request::Sweep(sweep));
        }
        Err(why) => cx.complain(why),
    }
}

fn map(ui: &mut Ui, cx: &mut Cx, sweep: &Sweep) {
    let [rows, columns] = &sweep.axes[..] else { return };
    let whole = ui.available_rect_before_wrap();
    let figure = cx.view.sweep.figure;
    let painter = ui.painter();
    let area = Rect::from_min_max(whole.min + vec2(90.0, 4.0), whole.max - vec2(0.0, 36.0));
    if !area.is_positive() {
        return;
    }
    let across = columns.values.len();
    let size = area.size() / vec2(across as f32, rows.values.len() as f32);
    let cell_rect = |cell: usize| {
        Rect::from_min_size(
            area.min + size * vec2((cell % across) as f32, (cell / across) as f32),
            size,
        )
    };
    let value_of = |outcome: &Outcome| outcome.summary.get(figure).unwrap_or_default();
    let (least, most) = sweep
        .cells()
        .flatten()
        .map(value_of)
        .fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));

    let mut bars = Bars::new(cx.hatching);
    let mut words = Vec::new();
    for (cell, outcome) in
        sweep.cells().enumerate().filter_map(|(cell, outcome)| Some((cell, outcome?)))
    {
        // The worse a cell, the hotter. The root keeps small differences visible beside one huge value.
        let value = value_of(outcome);
        let from_best = if figure.better == Better::Higher { most - value } else { value - least };
        let fill = cx.theme.heat((from_best / (most - least).max(1e-9)).sqrt() as f32);
        let rect = cell_rect(cell).shrink(if size.min_elem() > 6.0 { 1.0 } else { 0.0 });
        bars.add(
            rect,
            if outcome.breakdown.is_some() { cx.theme.lost } else { fill },
            outcome.breakdown.is_some(),
        );
        if size.x > 40.0 && size.y > 15.0 {
            words.push((
                rect.center(),
                paint::line(
                    painter,
                    outcome.summary.show(figure),
                    theme::BODY,
                    cx.theme.ink_on(fill),
                    size.x,
                ),
            ));
        }
    }
    bars.paint(painter);
    for (centre, galley) in words {
        paint::put(painter, centre, Align2::CENTER_CENTER, galley);
    }
    legend(painter, cx, sweep, area, whole.bottom());

    let response = ui.interact(area, ui.scope_id().with("map"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, "Heat map"));
    let Some(place) = response.hover_pos().map(|pointer| (pointer - area.min) / size) else {
        return;
    };
    let cell =
        (place.y as usize).min(rows.values.len() - 1) * across + (place.x as usize).min(across - 1);
    painter.rect_stroke(cell_rect(cell), 0.0, Stroke::new(2.0, cx.theme.text), StrokeKind::Inside);
    let chosen = sweep.settings_of(cell);
    let value = sweep
        .cells()
        .nth(cell)
        .flatten()
        .map_or("…".into(), |outcome| outcome.summary.show(figure));
    let phrases: Vec<_> = chosen.iter().map(|&(key, value)| key.phrase(value)).collect();
    if response.hint_at_pointer(format!("{}: {value}", phrases.join(", "))).clicked() {
        cx.command(Command::AddLane(sweep.lane, chosen));
    }
}

fn name(settings: &Settings, key: Key) -> String {
    let label = key.spec().label;
    settings
        .policy
        .spec()
        .own_name(key)
        .map_or_else(|| label.into(), |own| format!("{label} ({own})"))
}

/// The values along both sides of the map, and what they are.
fn legend(painter: &egui::Painter, cx: &Cx, sweep: &Sweep, area: Rect, bottom: f32) {
    let [rows, columns] = &sweep.axes[..] else { return };
    let size = area.size() / vec2(columns.values.len() as f32, rows.values.len() as f32);
    let label = |words: String, at: egui::Pos2, anchor: Align2, width: f32| {
        _ = paint::put(
            painter,
            at,
            anchor,
            paint::line(painter, words, theme::SMALL, cx.theme.weak, width),
        );
    };
    for (row, &value) in rows.values.iter().enumerate().step_by((15.0 / size.y).ceil() as usize) {
        label(
            rows.key.show(value),
            area.min + vec2(-6.0, (row as f32 + 0.5) * size.y),
            Align2::RIGHT_CENTER,
            84.0,
        );
    }
    for (column, &value) in
        columns.values.iter().enumerate().step_by((50.0 / size.x).ceil() as usize)
    {
        label(
            columns.key.show(value),
            pos2(area.left() + (column as f32 + 0.5) * size.x, area.bottom() + 2.0),
            Align2::CENTER_TOP,
            size.x.max(50.0),
        );
    }
    let settings = sweep.settings();
    let caption = format!(
        "Lane {}: {} across, {} down. Click a cell to open it as a lane.",
        sweep.lane + 1,
        name(&settings, columns.key),
        name(&settings, rows.key)
    );
    label(caption, pos2(area.center().x, bottom), Align2::CENTER_BOTTOM, area.width());
}
