//! The list of policies. The usual ones come first, and the rest are a click away.

use egui::{Button, Popup, PopupCloseBehavior, TextWrapMode, Ui, vec2};

use crate::screen::ui::{Cx, Hint, widgets};
use crate::sim::PolicyName;

const MARGIN: f32 = 24.0;
const LEAST_HEIGHT: f32 = 180.0;

const USUAL: [PolicyName; 6] = [
    PolicyName::CatchUp,
    PolicyName::Variable,
    PolicyName::Unity,
    PolicyName::Godot,
    PolicyName::UnrealDefault,
    PolicyName::Bevy,
];

/// Returns the policy that the user has chosen, if they have.
pub fn show(ui: &mut Ui, cx: &mut Cx, present: PolicyName) -> Option<PolicyName> {
    // A game's own ticks can be followed only where a log has them.
    let has_own_ticks = cx.run.machine().has_own_ticks();
    let logged = has_own_ticks.then_some(PolicyName::Recorded);
    let is_usual = |policy: &PolicyName| USUAL.contains(policy) || policy.spec().is_logged;
    let mut chosen = None;
    let mut offer = |ui: &mut Ui, policy: PolicyName| {
        let button = ui.add(Button::selectable(policy == present, policy.title()));
        if widgets::is_chosen(ui, &button.hint(policy.spec().about)) {
            chosen = Some(policy);
        }
    };
    let list = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        // A scroll bar would make a long name wrap, and move the entries below it.
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for policy in logged.into_iter().chain(USUAL) {
            offer(ui, policy);
        }
        let others = egui::CollapsingHeader::new("More policies").default_open(!is_usual(&present));
        others.show_unindented(ui, |ui| {
            let others: Vec<_> = PolicyName::ALL.iter().filter(|own| !is_usual(own)).collect();
            for group in others.chunk_by(|a, b| a.spec().group == b.spec().group) {
                ui.weak(group[0].spec().group);
                for &&policy in group {
                    offer(ui, policy);
                }
            }
        });
    };
    // egui's own list could not grow when the other policies are opened.
    let button = Button::new(present.title()).right_text("▼").truncate();
    let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0))).accessible_name("Policy");
    // The menu stays below its button as it grows, so that no entry moves under the pointer.
    let room = (ui.ctx().content_rect().bottom() - button.rect.bottom() - MARGIN).max(LEAST_HEIGHT);
    let menu = Popup::menu(&button).width(button.rect.width()).align_alternatives(&[]);
    menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| widgets::scrolling(room).show(ui, list));
    button.hint(present.spec().about);
    chosen
}
