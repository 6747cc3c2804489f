//! The bar along the top.

use egui::{Button, MenuBar, Ui};

use super::paint::{Icon, icon_button};
use super::view::Dialog;
use super::{Cx, Drawer, Purpose, Request, Tab, charts};
use crate::screen::theme;
use crate::sim::Mode;
use crate::sim::step::Graph;
use crate::study::{Command, Direction};

pub fn bar(ui: &mut Ui, cx: &mut Cx) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.menu_button("File", |ui| file(ui, cx));
        ui.menu_button("Lessons", |ui| lessons(ui, cx));
        ui.menu_button("View", |ui| view(ui, cx));
        ui.menu_button("Help", |ui| help(ui, cx));
        ui.separator();
        if cx.step.is_none() {
            machines(ui, cx);
            ui.separator();
        }
        let paused = cx.bench.is_paused();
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
    let mut choice = |name: &str, about: &str, is_in_use: bool, command: Command| {
        if ui.selectable_label(is_in_use, name).on_hover_text(about).clicked() && !is_in_use {
            cx.command(command);
        }
    };
    choice(
        "Live",
        "The real clock. Costs are really spent, and a stall really freezes this window.",
        bench.is_live(),
        Command::UseMode(Mode::Live),
    );
    choice(
        "Model",
        "A modelled computer and display: exact, repeatable, and open to slow motion.",
        bench.is_model(),
        Command::UseMode(Mode::Model),
    );
    if let Some(capture) = bench.capture() {
        choice(
            "Capture",
            &format!("The frame times in {}.", capture.name),
            bench.replayed().is_some(),
            Command::UseCapture(None),
        );
    }
}

fn file(ui: &mut Ui, cx: &mut Cx) {
    let mut item = |ui: &mut Ui, text: &str, key: Option<egui::Key>, request: Request| {
        let shortcut = key.map(|key| {
            ui.ctx().format_shortcut(&egui::KeyboardShortcut::new(egui::Modifiers::COMMAND, key))
        });
        if ui.add(Button::new(text).shortcut_text(shortcut.unwrap_or_default())).clicked() {
            cx.request(request);
        }
    };
    item(ui, "Open a scenario or capture…", Some(egui::Key::O), Request::Browse(Purpose::Open));
    item(ui, "Open by typed path…", Some(egui::Key::L), Request::TypePath(Purpose::Open));
    item(ui, "Save scenario", Some(egui::Key::S), Request::Save);
    for purpose in [Purpose::SaveAs, Purpose::Csv, Purpose::Json, Purpose::Perfetto, Purpose::Still]
    {
        item(ui, &format!("{}…", purpose.title()), None, Request::Browse(purpose));
        if matches!(purpose, Purpose::SaveAs | Purpose::Still) {
            ui.separator();
        }
    }
    item(ui, "Quit", Some(egui::Key::Q), Request::Quit);
}

fn lessons(ui: &mut Ui, cx: &mut Cx) {
    for (heading, is_core) in [("The core course", true), ("Going further", false)] {
        ui.weak(heading);
        for (number, lesson) in
            (1..).zip(&cx.notices.lessons).filter(|(_, lesson)| lesson.is_core == is_core)
        {
            let text =
                if is_core { format!("{number}. {}", lesson.title) } else { lesson.title.clone() };
            if ui.add(Button::selectable(cx.notices.lesson == Some(lesson.name), text)).clicked() {
                cx.request(Request::OpenLesson(lesson.name));
            }
        }
    }
}

fn view(ui: &mut Ui, cx: &mut Cx) {
    let view = &mut *cx.view;
    ui.add_enabled_ui(cx.step.is_none(), |ui| {
        for (tab, name) in charts::TABS {
            ui.radio_value(&mut view.tab, tab, name);
        }
        ui.separator();
        for &graph in &Graph::ALL[4..] {
            if ui
                .checkbox(
                    &mut view.graphs.contains(&graph),
                    format!("{} graph", charts::title(graph)),
                )
                .changed()
            {
                let before = view.graphs.len();
                view.graphs.retain(|&shown| shown != graph);
                view.graphs.extend((view.graphs.len() == before).then_some(graph));
                view.tab = Tab::Graphs;
            }
        }
        ui.checkbox(&mut view.splits_frames, "Split frame time")
            .on_hover_text("Into injected cost, this app's own work, and waiting.");
        ui.checkbox(&mut view.ghosts, "Previous and current states");
    });
    for (drawer, name) in [(Drawer::Inspector, "Inspector"), (Drawer::Code, "The loop as code")] {
        if ui.checkbox(&mut (view.drawer == Some(drawer)), name).changed() {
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
