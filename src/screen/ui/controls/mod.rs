//! The panel of controls. Each acts at once, on the selected lane or on all.

mod dial;
mod events;
mod lanes;
mod machine;
mod setting;
mod swipe;

use egui::{CollapsingHeader, Ui};

pub use events::{burst, stall};

use super::{Cx, Hint, dropdown};
use crate::analysis::Protection;
use crate::app::{Command, Request};
use crate::document::{Action, BODIES, LessonStep, Part};
use crate::sim::policies::Overload;
use crate::sim::{Key, Section, UsedBy, Value};
use crate::world::{SceneSpec, scenes};

use dial::{Dial, big_button};

pub fn panel(ui: &mut Ui, cx: &mut Cx) {
    let takes_hitches = cx.capture.is_none();
    if takes_hitches {
        big_buttons(ui, cx);
        ui.add_space(4.0);
    }
    if has_lanes_on_top(cx) {
        lanes::show(ui, cx);
        ui.separator();
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    let settings = cx.run.settings(cx.run.selected());
    for key in Key::all() {
        let section = key.spec().section;
        if section == Section::Loop || (section == Section::LoopIfUsed && settings.uses(key)) {
            setting::show(ui, cx, key);
        }
    }
    if takes_hitches {
        events::hitches(ui, cx);
    } else {
        // Only a policy that reads it has a use for it, and it is away otherwise.
        setting::show(ui, cx, Key::RefreshHz);
    }
    show_section(ui, cx, Section::Budget);
    scene_menu(ui, cx);
    ui.separator();
    // Whoever has opened a file or added a lane has come for these.
    let header = CollapsingHeader::new("More controls").id_salt(("more", cx.is_first_screen()));
    header.default_open(!cx.is_first_screen()).show_unindented(ui, |ui| more(ui, cx));
    let takes_jobs = cx.run.machine().why_unused(Key::Allowance, &settings).is_none();
    let mut section = |name: &str, contents: fn(&mut Ui, &mut Cx)| {
        let shown = CollapsingHeader::new(name).show_unindented(ui, |ui| contents(ui, cx));
        let header = shown.header_response;
        // These are at the foot of the panel, and would open out of sight.
        if header.clicked()
            && let Some(body) = shown.body_response
        {
            let in_view = header.rect.union(body.rect);
            let height = in_view.height().min(ui.clip_rect().height());
            ui.scroll_to_rect(in_view.with_max_y(in_view.top() + height), None);
        }
    };
    if takes_jobs {
        section("Jobs", |ui, cx| {
            events::jobs(ui, cx);
            show_section(ui, cx, Section::Jobs);
        });
    }
    if takes_hitches {
        section("Machine", machine::show);
    }
}

/// With a capture, another loop is the thing to try.
fn has_lanes_on_top(cx: &Cx) -> bool {
    cx.lanes.len() > 1 || cx.capture.is_some()
}

fn more(ui: &mut Ui, cx: &mut Cx) {
    show_section(ui, cx, Section::More);
    if cx.run.settings(cx.run.selected()).policy.spec().discards {
        let about = "Forget the time that is held, as a game does after loading.";
        cx.on_click(&ui.button("Discard pending").hint(about), Command::DiscardPending);
    }
    scene_settings(ui, cx);
    if !has_lanes_on_top(cx) {
        lanes::show(ui, cx);
    }
}

/// Only what homework lets its student change.
pub fn for_homework(ui: &mut Ui, cx: &mut Cx) {
    if cx.lanes.len() > 1 {
        ui.horizontal(|ui| lanes::choose(ui, cx));
    }
    for &key in &cx.run.scenario().editable {
        setting::show(ui, cx, key);
    }
}

fn show_section(ui: &mut Ui, cx: &mut Cx, section: Section) {
    for key in Key::all_in(section) {
        setting::show(ui, cx, key);
    }
}

/// Only what a lesson's step is about.
pub fn for_step(ui: &mut Ui, cx: &mut Cx, step: &LessonStep) {
    for &part in step.show.iter().filter(|part| matches!(part, Part::Setting(_) | Part::Action(_)))
    {
        let shown = ui.scope(|ui| match part {
            Part::Setting(key) => setting::show(ui, cx, key),
            Part::Action(Action::Stall) => events::stall_button(ui, cx, ui.available_width()),
            Part::Action(Action::Hitches) => events::hitches(ui, cx),
            Part::Action(Action::Jobs) => events::jobs(ui, cx),
            Part::Action(Action::Press) => events::press_button(ui, cx),
            Part::Graph(_) | Part::Tool(_) | Part::Diagram(_) => {}
        });
        cx.point_at(ui, part, shown.response.rect);
    }
}

fn big_buttons(ui: &mut Ui, cx: &mut Cx) {
    ui.horizontal(|ui| {
        let width = ui.available_width() - 2.0 * ui.spacing().item_spacing.x;
        events::stall_button(ui, cx, width * 0.42);
        let (name, about) = if Protection::is_called_for(cx.run) {
            let protection = Protection::of(cx.run);
            let limits = protection.describe(cx.run);
            let price = protection.price(cx.run).unwrap_or_default();
            ("Protect", format!("End the spiral: {limits}. {price} (P)"))
        } else {
            let about =
                "Start a spiral of death: 60 ticks a second that cost 25 ms each, and no cap.";
            ("Spiral", format!("{about} (P)"))
        };
        if big_button(ui, name, width * 0.31).hint(about).clicked() {
            spiral_or_protect(cx);
        }
        let button = big_button(ui, "Reset", width * 0.27).hint("Bring back the first screen.");
        cx.on_click(&button, Request::Reset);
    });
}

pub fn spiral_or_protect(cx: &mut Cx) {
    // A lesson's step has only the controls that it shows.
    if cx.step.is_some() {
        return;
    }
    if Protection::is_called_for(cx.run) {
        return cx.command(Command::Protect);
    }
    cx.command(Command::Spiral);
    let policy = cx.run.settings(cx.run.selected()).policy;
    if policy.spec().overload == Overload::OneTickAFrame && cx.capture.is_none() {
        let name = policy.name();
        cx.say(format!(
            "Policy {name} runs one tick a frame and cannot spiral, so this is now catch-up."
        ));
    }
}

fn scene_menu(ui: &mut Ui, cx: &mut Cx) {
    let scene = cx.run.scenario().scene;
    dial::row(ui, "Scene", "What the world holds. Changing it restarts the run.", |ui| {
        let list = |ui: &mut Ui| {
            for &kind in scenes::ALL {
                let button = ui.selectable_label(kind == scene.kind, kind.name).hint(kind.about);
                cx.on_click(&button, Command::SetScene(SceneSpec { kind, ..scene }));
            }
        };
        dropdown(ui, "Scene", scene.kind.name, ui.available_width(), list);
    });
}

fn scene_settings(ui: &mut Ui, cx: &mut Cx) {
    let scene = cx.run.scenario().scene;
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
