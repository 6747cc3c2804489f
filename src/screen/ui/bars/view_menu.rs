//! The View menu. It offers only what the screen can show.

use egui::{Button, Checkbox, RadioButton, Ui};

use super::submenu::submenu;
use crate::document::{Diagram, Graph};
use crate::screen::ui::view::TABS;
use crate::screen::ui::{Cx, Drawer, Hint, Tab, charts, diagrams, theme, widgets};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let shows_lanes = !cx.shows_capture() && cx.view.page().is_none();
    if shows_lanes && cx.step.is_none() {
        for (tab, name) in TABS {
            offer_tab(ui, cx, tab, name);
        }
        submenu(ui, cx, "Pictures", |ui, cx| {
            for &diagram in Diagram::ALL {
                if diagram != Diagram::Packets || cx.run.scenario().has_a_network() {
                    offer_tab(ui, cx, Tab::Diagram(diagram), diagrams::title(diagram));
                }
            }
        });
        ui.separator();
    }
    if shows_lanes {
        submenu(ui, cx, "Details", details);
    }
    let keys = if cx.sizes.is_narrow { "" } else { "T" };
    let presenter = Button::new("Presenter mode").selected(cx.view.is_presenting);
    cx.view.is_presenting ^= widgets::menu_item(ui, presenter.shortcut_text(keys));
    if switch(ui, !cx.view.theme.is_dark, "Light theme") {
        cx.view.theme = if cx.view.theme.is_dark { &theme::LIGHT } else { &theme::DARK };
    }
    submenu(ui, cx, "Size", |ui, cx| {
        let back_to_normal = 1.0 / cx.view.zoom;
        for (name, factor) in
            [("Larger", 1.1), ("Smaller", 1.0 / 1.1), ("Normal size", back_to_normal)]
        {
            if widgets::menu_item(ui, Button::new(name)) {
                cx.view.zoom_by(factor);
            }
        }
    });
}

fn offer_tab(ui: &mut Ui, cx: &mut Cx, tab: Tab, name: &str) {
    if widgets::menu_item(ui, RadioButton::new(cx.view.tab == tab, name)) {
        cx.view.tab = tab;
    }
}

/// Returns whether the user has switched it.
fn switch(ui: &mut Ui, mut is_on: bool, name: &str) -> bool {
    widgets::menu_item(ui, Checkbox::new(&mut is_on, name))
}

fn details(ui: &mut Ui, cx: &mut Cx) {
    let view = &mut *cx.view;
    for (drawer, name) in [(Drawer::Inspector, "Inspector"), (Drawer::Code, "The loop as code")] {
        if switch(ui, view.drawer == Some(drawer), name) {
            view.toggle(drawer);
        }
    }
    if cx.step.is_some() {
        return;
    }
    ui.separator();
    let of_a_client = cx.run.scenario().has_a_network().then_some(Graph::Starved);
    for graph in [Graph::Error, Graph::Lag, Graph::Latency].into_iter().chain(of_a_client) {
        let is_shown = view.graphs.contains(&graph);
        if switch(ui, is_shown, &format!("{} graph", charts::title(graph))) {
            view.graphs.retain(|&other| other != graph);
            if !is_shown {
                view.graphs.push(graph);
                view.compared_graph = graph;
            }
            view.tab = Tab::Graphs;
        }
    }
    let mut is_split = view.splits_frames;
    let split = ui.checkbox(&mut is_split, "Split frame time");
    view.splits_frames ^= widgets::is_chosen(
        ui,
        &split.hint("Into injected cost, this app's own work, and waiting."),
    );
    view.ghosts ^= switch(ui, view.ghosts, "Previous and current states");
}
