//! The main controls, grouped as stalls, any network, ticks and jobs. Each group has its graph's colour.

use egui::{Align, Button, Color32, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::{events, setting};
use crate::screen::fonts;
use crate::screen::ui::course::catalogue;
use crate::screen::ui::{Cx, Drawer, Hint, widgets};
use crate::sim::Key;

const GAP: f32 = 18.0;
const HEADING: f32 = 32.0;
const BUTTON_WIDTH: f32 = 96.0;
const MORE_WIDTH: f32 = 72.0;

type Control = fn(&mut Ui, &mut Cx);

struct Group {
    name: &'static str,
    colour: Color32,
    button: Option<fn(&mut Ui, &mut Cx, f32)>,
    sliders: &'static [Control],
}

/// A capture's frames are fixed, so it takes no stall and cannot spiral.
fn groups(cx: &Cx) -> Vec<Group> {
    let takes_hitches = cx.capture.is_none();
    let settings = cx.run.settings(cx.run.selected());
    // A script has its own rule for ticks, and no jobs.
    let has_a_policy = !settings.is_scripted();
    let takes_jobs = has_a_policy
        && cx.run.machine().why_unused(Key::Allowance, &settings).is_none()
        && ((takes_hitches && !settings.is_a_client) || cx.run.schedule().has_jobs());
    let stalls = takes_hitches.then_some(Group {
        name: "Stalls",
        colour: cx.theme.frame,
        button: Some(events::stall_button),
        sliders: &[events::hitch_length],
    });
    let ticks = Group {
        name: "Ticks",
        colour: cx.theme.tick,
        button: if takes_hitches { Some(events::spiral_button) } else { None },
        sliders: &[
            |ui, cx| setting::show_alone(ui, cx, Key::TickHz),
            |ui, cx| setting::show_alone(ui, cx, Key::MaxTicks),
        ],
    };
    let jobs = takes_jobs.then_some(Group {
        name: "Jobs",
        colour: cx.theme.job,
        button: None,
        sliders: &[|ui, cx| setting::show_alone(ui, cx, Key::Allowance)],
    });
    let network = settings.is_a_client.then_some(Group {
        name: "Network",
        colour: cx.theme.snapshot,
        button: Some(events::outage_button),
        sliders: &[|ui, cx| setting::show_alone(ui, cx, Key::Sync)],
    });
    stalls.into_iter().chain(network).chain(has_a_policy.then_some(ticks)).chain(jobs).collect()
}

impl Group {
    fn heading(&self, ui: &mut Ui, cx: &mut Cx) {
        let size = vec2(ui.available_width(), HEADING);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(RichText::new(self.name).font(fonts::bold(16.0)).color(self.colour));
            if let Some(button) = self.button {
                ui.add_space(4.0);
                button(ui, cx, BUTTON_WIDTH.min(ui.available_width()));
            }
        });
    }

    fn tint(&self, ui: &mut Ui) {
        ui.visuals_mut().selection.bg_fill = self.colour;
    }
}

/// In a row that fills the `ui`, with the button that opens all the others at its end.
pub fn side_by_side(ui: &mut Ui, cx: &mut Cx) {
    let room = ui.max_rect();
    let groups = groups(cx);
    let count: usize = groups.iter().map(|group| group.sliders.len()).sum();
    let pitch = (room.width() - MORE_WIDTH) / count as f32;
    let mut left = room.left();
    for group in &groups {
        let width = pitch * group.sliders.len() as f32 - GAP;
        let whole = Rect::from_x_y_ranges(left..=left + width, room.y_range());
        ui.painter().hline(whole.x_range(), whole.top() + 1.0, (2.0, group.colour));
        let inner = whole.with_min_y(whole.top() + 5.0);
        group.heading(&mut ui.new_child(UiBuilder::new().id_salt(group.name).max_rect(inner)), cx);
        for (place, slider) in group.sliders.iter().enumerate() {
            let rect = Rect::from_x_y_ranges(
                left..=left + pitch - GAP,
                inner.top() + HEADING..=room.bottom(),
            );
            let mut ui = ui.new_child(UiBuilder::new().id_salt((group.name, place)).max_rect(rect));
            group.tint(&mut ui);
            slider(&mut ui, cx);
            left += pitch;
        }
    }
    let is_open = cx.view.drawer == Some(Drawer::MoreControls);
    let place = Rect::from_min_max(room.max - vec2(MORE_WIDTH, 44.0), room.max);
    let button = ui.put(place, Button::new("More controls").wrap().selected(is_open));
    if button.hint("The policy, costs, jobs, the scene and the machine.").clicked() {
        cx.view.toggle(Drawer::MoreControls);
    }
}

/// One above another. A phone has no room for headings, so there the buttons share a row.
pub fn stacked(ui: &mut Ui, cx: &mut Cx) {
    let groups = groups(cx);
    if cx.sizes.is_narrow {
        row_of_buttons(ui, cx, &groups);
    }
    for group in &groups {
        widgets::card(ui, group.colour, |ui| {
            if !cx.sizes.is_narrow {
                group.heading(ui, cx);
            }
            group.tint(ui);
            for slider in group.sliders {
                slider(ui, cx);
            }
        });
    }
}

fn row_of_buttons(ui: &mut Ui, cx: &mut Cx, groups: &[Group]) {
    let buttons: Vec<_> = groups.iter().filter_map(|group| group.button).collect();
    if buttons.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        let share = if cx.is_first_screen() { 0.26 } else { 0.96 / buttons.len().max(2) as f32 };
        let width = share * ui.available_width();
        for button in buttons {
            button(ui, cx, width);
        }
        if cx.is_first_screen() {
            catalogue::onwards_button(ui, cx, vec2(ui.available_width(), 0.0));
        }
    });
}
