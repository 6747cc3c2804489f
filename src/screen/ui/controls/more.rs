//! Every control but the main ones, on a few pages.

use egui::Ui;

use super::dial::{self, Dial};
use super::{events, lanes, machine, network, setting};
use crate::app::{Command, Request};
use crate::document::BODIES;
use crate::formats::javascript;
use crate::screen::ui::view::ControlPage;
use crate::screen::ui::{Cx, Hint, dropdown};
use crate::sim::{Key, Section, UsedBy, Value};
use crate::world::{SceneSpec, scenes};

/// A capture brings its own frames, so only the loop and its jobs can be changed.
fn pages(cx: &Cx) -> Vec<(ControlPage, &'static str)> {
    let mut pages = vec![(ControlPage::Loop, "Loop")];
    let settings = cx.run.settings(cx.run.selected());
    if cx.run.machine().why_unused(Key::Allowance, &settings).is_none() {
        pages.push((ControlPage::Events, if cx.capture.is_none() { "Events" } else { "Jobs" }));
    }
    if cx.shows_scenes() {
        pages.push((ControlPage::Scene, "Scene"));
    }
    if cx.capture.is_none() {
        pages.push((ControlPage::Machine, "Machine"));
    }
    if cx.run.scenario().has_a_network() {
        pages.push((ControlPage::Network, "Network"));
    }
    pages
}

fn open_page(cx: &Cx) -> ControlPage {
    let chosen = cx.view.control_page;
    if pages(cx).iter().any(|&(page, _)| page == chosen) { chosen } else { ControlPage::Loop }
}

pub fn tabs(ui: &mut Ui, cx: &mut Cx) {
    let open = open_page(cx);
    ui.horizontal(|ui| {
        // A client has five pages, which fit the panel only if they stand close.
        if cx.run.scenario().has_a_network() {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 5.0;
        }
        for (page, name) in pages(cx) {
            if ui.selectable_label(page == open, name).clicked() {
                cx.view.control_page = page;
            }
        }
    });
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.add_space(2.0);
    match open_page(cx) {
        ControlPage::Loop => of_the_loop(ui, cx),
        ControlPage::Events => {
            if cx.capture.is_none() {
                events::hitch_interval(ui, cx);
                ui.separator();
            }
            if !cx.run.settings(cx.run.selected()).is_scripted() {
                events::jobs(ui, cx);
            }
            show_section(ui, cx, Section::Jobs);
        }
        ControlPage::Scene => of_the_scene(ui, cx),
        ControlPage::Machine => machine::show(ui, cx),
        ControlPage::Network => network::show(ui, cx),
    }
}

fn show_section(ui: &mut Ui, cx: &mut Cx, section: Section) {
    for key in Key::all_in(section) {
        setting::show(ui, cx, key);
    }
}

/// What only some policies have comes last, so that choosing a policy moves nothing else.
fn of_the_loop(ui: &mut Ui, cx: &mut Cx) {
    if !lanes::are_the_subject(cx) {
        lanes::show(ui, cx);
    }
    show_section(ui, cx, Section::More);
    let settings = cx.run.settings(cx.run.selected());
    for key in Key::all_in(Section::LoopIfUsed).filter(|&key| settings.uses(key)) {
        setting::show(ui, cx, key);
    }
    if cx.capture.is_some() {
        // Only a policy that reads it has a use for it, and it is away otherwise.
        setting::show(ui, cx, Key::RefreshHz);
    }
    if settings.policy.spec().discards {
        let about = "Forget the time that is held, as a game does after loading.";
        cx.on_click(&ui.button("Discard pending").hint(about), Command::DiscardPending);
    }
    if cx.capture.is_none() {
        open_as_a_script(ui, cx);
    }
    for (key, subject) in [(Key::TickHz, "the tick rate"), (Key::MaxTicks, "the cap")] {
        setting::engines_name(ui, cx, key, subject);
    }
}

/// A button that takes the selected lane's loop to Your loop, unless it is a script already, or a
/// client, which no script can be.
pub fn open_as_a_script(ui: &mut Ui, cx: &mut Cx) {
    let settings = cx.run.settings(cx.run.selected());
    if settings.is_scripted() || settings.is_a_client {
        return;
    }
    let script = javascript::script(&settings);
    let button = ui.add_enabled(script.is_some(), egui::Button::new("Open as a script"));
    let button = button.hint("Change this loop's own code, in Your loop.").hint_if_disabled(
        "This loop is too long to read as a script. Try catch-up, unity or variable, with no time scale or smoothing.",
    );
    cx.on_click(&button, Request::YourLoop(script.map(Into::into)));
}

fn of_the_scene(ui: &mut Ui, cx: &mut Cx) {
    let scene = cx.run.scenario().scene;
    dial::row(ui, "World", "What the scene holds. Changing it restarts the run.", |ui| {
        let list = |ui: &mut Ui| {
            for &kind in scenes::ALL {
                let button = ui.selectable_label(kind == scene.kind, kind.name).hint(kind.about);
                cx.on_click(&button, Command::SetScene(SceneSpec { kind, ..scene }));
            }
        };
        dropdown(ui, "World", scene.kind.name, ui.available_width(), list);
    });
    if scene.kind.crowd {
        const ABOUT: &str = "Their physics is real work: enough of them make a spiral with no injected cost. Changing it restarts the run.";
        let dial =
            Dial { waits_for_release: true, ..Dial::new("Bodies", ABOUT, BODIES, 1.0..=100_000.0) };
        if let Some(bodies) =
            dial.show(ui, cx, Value::Number(scene.bodies.into())).and_then(Value::number)
        {
            cx.command(Command::SetScene(SceneSpec { bodies: bodies as u32, ..scene }));
        }
    }
    for key in Key::all_in(Section::Scene) {
        if key.spec().used_by == UsedBy::Scene(scene.kind) {
            setting::show(ui, cx, key);
            if key == Key::Input {
                events::press_button(ui, cx);
            }
        }
    }
}
