//! The bar along the top.

use egui::{Button, KeyboardShortcut, MenuBar, Ui};

use super::hint::Hint;
use super::paint::{Icon, icon_button};
use super::view::Dialog;
use super::{Cx, Drawer, Tab, charts, course, diagrams, keys};
use crate::app::{Command, Purpose, Request};
use crate::document::{Diagram, Graph};
use crate::machine::Mode;
use crate::run::Direction;
use crate::screen::theme;

pub fn bar(ui: &mut Ui, cx: &mut Cx) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.menu_button("File", |ui| file(ui, cx));
        ui.menu_button("Edit", |ui| edit(ui, cx));
        ui.menu_button("View", |ui| view(ui, cx));
        ui.menu_button("Help", |ui| help(ui, cx));
        ui.separator();
        if ui.button("First screen").hint("The live loop that the app opens with (Home)").clicked()
        {
            cx.request(Request::Reset);
        }
        if ui
            .selectable_label(cx.view.page.is_some(), "Course")
            .hint("All the lessons (F2)")
            .clicked()
        {
            course::toggle(cx);
        }
        if cx.view.page.is_some() {
            return;
        }
        ui.separator();
        if cx.step.is_none() && !cx.run.scenario().is_homework() {
            machines(ui, cx);
            ui.separator();
        }
        if cx.shows_capture() {
            return;
        }
        let paused = cx.run.is_paused();
        let (icon, name) = if paused { (Icon::Play, "Play") } else { (Icon::Pause, "Pause") };
        for (icon, name, hint, command) in [
            (icon, name, "Space", Command::Pause(!paused)),
            (
                Icon::StepForward,
                "Step a frame",
                "right arrow",
                Command::StepFrame(Direction::Forward),
            ),
            (Icon::Restart, "Restart", "R", Command::Restart),
        ] {
            if icon_button(ui, icon, name, hint).clicked() {
                cx.command(command);
            }
        }
    });
}

fn machines(ui: &mut Ui, cx: &mut Cx) {
    let bench = cx.bench;
    let mode = cx.run.machine().mode();
    let mut choice = |name: &str, about: &str, is_in_use: bool, command: Command| {
        if ui.selectable_label(is_in_use, name).hint(about).clicked() && !is_in_use {
            cx.command(command);
        }
    };
    choice(
        "Live",
        "The real clock. Costs are really spent, and a stall really freezes this window.",
        mode == Some(Mode::Live),
        Command::UseMode(Mode::Live),
    );
    choice(
        "Model",
        "A modelled computer and display: exact, repeatable, and open to slow motion.",
        mode == Some(Mode::Model),
        Command::UseMode(Mode::Model),
    );
    if let Some(capture) = bench.capture() {
        choice(
            "Capture",
            &format!("The frame times in {}.", capture.name),
            mode.is_none(),
            Command::UseCapture(None),
        );
    }
}

fn item(ui: &mut Ui, text: &str, shortcut: Option<KeyboardShortcut>) -> egui::Response {
    let keys = shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut));
    ui.add(Button::new(text).shortcut_text(keys.unwrap_or_default()))
}

fn file(ui: &mut Ui, cx: &mut Cx) {
    let has_a_capture = cx.shows_capture();
    let mut offer =
        |ui: &mut Ui, text: &str, shortcut: Option<KeyboardShortcut>, request: Request| {
            if item(ui, text, shortcut).clicked() {
                cx.request(request);
            }
        };
    offer(ui, "Open a scenario or capture…", Some(keys::OPEN), Request::Browse(Purpose::Open));
    offer(ui, "Open by typed path…", Some(keys::TYPE_PATH), Request::TypePath(Purpose::Open));
    if has_a_capture {
        offer(ui, "Compare with another capture…", None, Request::Browse(Purpose::Compare));
        offer(ui, "Compare by typed path…", None, Request::TypePath(Purpose::Compare));
    }
    offer(ui, "Save scenario", Some(keys::SAVE), Request::Save);
    let purposes: &[Purpose] = if has_a_capture {
        &[Purpose::SaveAs, Purpose::CaptureJson, Purpose::Still]
    } else {
        &[Purpose::SaveAs, Purpose::Csv, Purpose::Json, Purpose::Perfetto, Purpose::Still]
    };
    for &purpose in purposes {
        offer(ui, &format!("{}…", purpose.title()), None, Request::Browse(purpose));
        if matches!(purpose, Purpose::SaveAs | Purpose::Still) {
            ui.separator();
        }
    }
    offer(ui, "Quit", Some(keys::QUIT), Request::Quit);
}

fn edit(ui: &mut Ui, cx: &mut Cx) {
    for (verb, what, shortcut, command) in [
        ("Undo", cx.bench.undo_label(), keys::UNDO, Command::Undo),
        ("Redo", cx.bench.redo_label(), keys::REDO, Command::Redo),
    ] {
        let text = what.as_ref().map_or(verb.into(), |what| format!("{verb} {what}"));
        if ui.add_enabled(what.is_some(), |ui: &mut Ui| item(ui, &text, Some(shortcut))).clicked() {
            cx.command(command);
        }
    }
}

fn view(ui: &mut Ui, cx: &mut Cx) {
    let shows_lanes = !cx.shows_capture();
    let view = &mut *cx.view;
    ui.add_enabled_ui(cx.step.is_none() && shows_lanes, |ui| {
        for (tab, name) in super::view::TABS {
            ui.radio_value(&mut view.tab, tab, name);
        }
        ui.menu_button("Pictures", |ui| {
            for &diagram in Diagram::ALL {
                ui.radio_value(&mut view.tab, Tab::Diagram(diagram), diagrams::title(diagram));
            }
        });
        ui.separator();
        for graph in [Graph::Error, Graph::Lag, Graph::Latency] {
            let mut is_shown = view.graphs.contains(&graph);
            if ui.checkbox(&mut is_shown, format!("{} graph", charts::title(graph))).changed() {
                view.graphs.retain(|&other| other != graph);
                if is_shown {
                    view.graphs.push(graph);
                }
                view.tab = Tab::Graphs;
            }
        }
        ui.checkbox(&mut view.splits_frames, "Split frame time")
            .hint("Into injected cost, this app's own work, and waiting.");
        ui.checkbox(&mut view.ghosts, "Previous and current states");
    });
    for (drawer, name) in [(Drawer::Inspector, "Inspector"), (Drawer::Code, "The loop as code")] {
        let mut is_open = view.drawer == Some(drawer);
        if ui.add_enabled(shows_lanes, egui::Checkbox::new(&mut is_open, name)).changed() {
            view.toggle(drawer);
        }
    }
    ui.separator();
    ui.checkbox(&mut view.is_presenting, "Presenter mode");
    if ui.checkbox(&mut !view.theme.is_dark, "Light theme").changed() {
        view.theme = if view.theme.is_dark { &theme::LIGHT } else { &theme::DARK };
    }
    for (name, factor) in
        [("Larger", 1.1), ("Smaller", 1.0 / 1.1), ("Normal size", 1.0 / view.zoom)]
    {
        if ui.button(name).clicked() {
            view.zoom_by(factor);
        }
    }
}

fn help(ui: &mut Ui, cx: &mut Cx) {
    for (name, hint, dialog) in [("Keys", "F1", Dialog::Keys), ("About", "", Dialog::About)] {
        if ui.add(Button::new(name).shortcut_text(hint)).clicked() {
            cx.view.dialog = Some(dialog);
        }
    }
}
