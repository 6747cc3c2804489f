//! The bar along the top.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Button, KeyboardShortcut, Layout, MenuBar, PopupCloseBehavior, Ui};

use super::submenu::{Items, submenu};
use super::{keys, status, transport, view_menu};
use crate::app::{Command, Purpose, Request};
use crate::formats::probes;
use crate::machine::Mode;
use crate::screen::ui::course::catalogue;
use crate::screen::ui::view::Dialog;
use crate::screen::ui::{Cx, Hint, Icon, icon_button, widgets};

const MENUS: [(&str, Items); 4] =
    [("File", file), ("Edit", edit), ("View", view_menu::show), ("Help", help)];

pub fn bar(ui: &mut Ui, cx: &mut Cx) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        for (name, items) in MENUS {
            ui.menu_button(name, |ui| scrolling(ui, |ui| items(ui, cx)));
        }
        ui.separator();
        first_screen_button(ui, cx);
        course_button(ui, cx);
        your_loop_button(ui, cx);
        if cx.view.page().is_some() {
            return;
        }
        share_button(ui, cx);
        ui.separator();
        if can_choose_a_machine(cx) {
            machines(ui, cx);
            ui.separator();
        }
        if !cx.shows_capture() {
            play_and_restart(ui, cx);
        }
        if transport::is_in_the_bar(cx) {
            transport::in_the_bar(ui, cx);
        }
    });
}

pub fn play_and_restart(ui: &mut Ui, cx: &mut Cx) {
    play_button(ui, cx);
    restart_button(ui, cx);
}

/// What does not fit is in its one menu.
pub fn narrow_bar(ui: &mut Ui, cx: &mut Cx) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 10.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Menu").config(stays_open).ui(ui, |ui| narrow_menu(ui, cx));
        course_button(ui, cx);
        if cx.view.page().is_some() {
            return;
        }
        share_button(ui, cx);
        if !cx.shows_capture() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                restart_button(ui, cx);
                play_button(ui, cx);
                status::rates(ui, cx);
            });
        }
    });
}

fn narrow_menu(ui: &mut Ui, cx: &mut Cx) {
    const WIDTH: f32 = 280.0;
    let asked_before = cx.intents.len();
    ui.set_width(WIDTH);
    scrolling(ui, |ui| {
        first_screen_button(ui, cx);
        your_loop_button(ui, cx);
        if can_choose_a_machine(cx) {
            machines(ui, cx);
        }
        ui.separator();
        for (name, items) in MENUS {
            submenu(ui, cx, name, items);
        }
    });
    if cx.intents.len() > asked_before {
        ui.close();
    }
}

/// A menu may be taller than the screen.
fn scrolling(ui: &mut Ui, items: impl FnOnce(&mut Ui)) {
    let room = ui.ctx().content_rect().height() - 2.0 * ui.spacing().interact_size.y;
    widgets::scrolling(room).show(ui, items);
}

fn first_screen_button(ui: &mut Ui, cx: &mut Cx) {
    let button = ui.button("First screen").hint("The live loop that the app opens with (Home)");
    cx.on_click(&button, Request::FirstScreen);
}

fn your_loop_button(ui: &mut Ui, cx: &mut Cx) {
    let is_there = cx.bench.document().origin().is_your_loop && cx.view.page().is_none();
    let button = ui.selectable_label(is_there, "Your loop");
    let about = "Paste a loop of your own, and see what goes wrong with it";
    cx.on_click(&button.hint(about), Request::YourLoop(None));
}

fn course_button(ui: &mut Ui, cx: &mut Cx) {
    if ui
        .selectable_label(cx.view.page().is_some(), "Course")
        .hint("All the lessons (F2)")
        .clicked()
    {
        catalogue::toggle(cx);
    }
}

fn share_button(ui: &mut Ui, cx: &mut Cx) {
    let button = ui.button("Share").hint("Copy a link that opens this, with your changes");
    cx.on_click(&button, Request::Share);
}

fn play_button(ui: &mut Ui, cx: &mut Cx) {
    let paused = cx.run.is_paused();
    let (icon, name) = if paused { (Icon::Play, "Play") } else { (Icon::Pause, "Pause") };
    cx.on_click(&icon_button(ui, icon, name, "Space"), Command::Pause(!paused));
}

fn restart_button(ui: &mut Ui, cx: &mut Cx) {
    cx.on_click(&icon_button(ui, Icon::Restart, "Restart", "R"), Command::Restart);
}

fn can_choose_a_machine(cx: &Cx) -> bool {
    cx.view.page().is_none() && cx.step.is_none() && !cx.run.scenario().needs_the_model()
}

fn machines(ui: &mut Ui, cx: &mut Cx) {
    let bench = cx.bench;
    let mode = cx.run.machine().mode();
    let mut choice = |name: &str, about: &str, is_in_use: bool, command: Command| {
        if ui.selectable_label(is_in_use, name).hint(about).clicked() && !is_in_use {
            cx.command(command);
        }
    };
    let about = "The real clock. Costs are really spent, and a stall really freezes this window.";
    choice("Live", about, mode == Some(Mode::Live), Command::UseMode(Mode::Live));
    let about = "A modelled computer and display: exact, repeatable, and open to slow motion.";
    choice("Model", about, mode == Some(Mode::Model), Command::UseMode(Mode::Model));
    if let Some(capture) = bench.session().captures().loaded.as_ref() {
        let about = format!("The frame times in {}.", capture.name);
        choice("Capture", &about, mode.is_none(), Command::UseCapture(None));
    }
}

fn item<'a>(ui: &Ui, cx: &Cx, text: &'a str, shortcut: Option<KeyboardShortcut>) -> Button<'a> {
    let shortcut =
        shortcut.filter(|&shortcut| keys::is_the_apps(cx, shortcut) && !cx.sizes.is_narrow);
    let keys = shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut));
    Button::new(text).shortcut_text(keys.unwrap_or_default())
}

fn file(ui: &mut Ui, cx: &mut Cx) {
    let has_a_capture = cx.shows_capture();
    let platform = cx.notices.platform;
    let can_type = platform.is_desktop() || !cx.is_a_phone(ui);
    let mut offer =
        |ui: &mut Ui, text: &str, shortcut: Option<KeyboardShortcut>, request: Request| {
            if widgets::menu_item(ui, item(ui, cx, text, shortcut)) {
                cx.request(request);
            }
        };
    offer(
        ui,
        "Open a scenario, script or capture…",
        Some(keys::OPEN),
        Request::Browse(Purpose::Open),
    );
    let typed =
        if platform.is_desktop() { "Open by typed path or link…" } else { "Open a link…" };
    if can_type {
        offer(ui, typed, Some(keys::TYPE_PATH), Request::TypePath(Purpose::Open));
    }
    let wants_a_probe = widgets::menu_item(ui, Button::new("Log your game with a probe…"));
    if has_a_capture {
        offer(ui, "Compare with another capture…", None, Request::Browse(Purpose::Compare));
    }
    if has_a_capture && platform.is_desktop() {
        offer(ui, "Compare by typed path…", None, Request::TypePath(Purpose::Compare));
    }
    offer(ui, "Save scenario", Some(keys::SAVE), Request::Save);
    if platform.is_desktop() {
        offer(ui, "Save scenario as…", Some(keys::SAVE_AS), Request::Browse(Purpose::SaveAs));
    }
    ui.separator();
    let exports: &[Purpose] = if has_a_capture {
        &[Purpose::CaptureJson, Purpose::Still]
    } else {
        &[Purpose::Csv, Purpose::Json, Purpose::Perfetto, Purpose::Still]
    };
    let will_ask = if platform.is_desktop() { "…" } else { "" };
    for &purpose in exports {
        offer(ui, &format!("{}{will_ask}", purpose.title()), None, Request::Browse(purpose));
    }
    if platform.is_desktop() {
        ui.separator();
        offer(ui, "Quit", Some(keys::QUIT), Request::Quit);
    }
    if wants_a_probe {
        cx.view.dialog = Some(Dialog::Probes(&probes::ALL[0]));
    }
}

fn edit(ui: &mut Ui, cx: &mut Cx) {
    for (verb, what, shortcut, command) in [
        ("Undo", cx.bench.stack().undo_label(), keys::UNDO, Command::Undo),
        ("Redo", cx.bench.stack().redo_label(), keys::REDO, Command::Redo),
    ] {
        let text = what.as_ref().map_or(verb.into(), |what| format!("{verb} {what}"));
        let entry = ui.add_enabled(what.is_some(), item(ui, cx, &text, Some(shortcut)));
        if widgets::is_chosen(ui, &entry) {
            cx.command(command);
        }
    }
    if cx.bench.document().origin().is_first_screen {
        ui.separator();
        if widgets::menu_item(ui, Button::new("Reset the first screen")) {
            cx.request(Request::Reset);
        }
    }
}

fn help(ui: &mut Ui, cx: &mut Cx) {
    for (name, hint, dialog) in [("Keys", "F1", Dialog::Keys), ("About", "", Dialog::About)] {
        if widgets::menu_item(ui, Button::new(name).shortcut_text(hint)) {
            cx.view.dialog = Some(dialog);
        }
    }
}
