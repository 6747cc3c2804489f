//! One pass of the panels.

use egui::{TextureHandle, Ui};

use super::bars::{dialogs, keys};
use super::stage::scenes::SceneView;
use super::view::{View, transitions};
use super::{Cx, layouts, paint};
use crate::app::{Gesture, Intent, Notices, Workbench};
use crate::screen::theme::Theme;

#[derive(Default)]
pub struct Interface {
    pub view: View,
    scenes: Vec<SceneView>,
    transitions: transitions::Transitions,
    hatching: Option<TextureHandle>,
    /// The theme, and whether the layout was narrow.
    applied_style: Option<(&'static Theme, bool)>,
    gesture: Gesture,
}

impl Interface {
    /// Where the last pass left room for each lane's bodies.
    pub fn scenes(&self) -> &[SceneView] {
        &self.scenes
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, notices: &Notices) -> Vec<Intent> {
        self.view.fit(ui.ctx());
        let style = Some((self.view.theme, self.view.sizes.is_narrow));
        if self.applied_style != style {
            self.applied_style = style;
            self.view.theme.apply(ui.ctx(), self.view.sizes.is_narrow);
            ui.ctx().options_mut(|options| {
                options.zoom_with_keyboard = false;
                // This is as long as most desktops allow.
                options.input_options.max_double_click_delay = 0.5;
                // These need a filtered texture, which `render::meshes` does without.
                options.tessellation_options.prerasterized_discs = false;
            });
            ui.set_style(ui.ctx().global_style());
        }
        self.scenes.clear();
        self.view.follow(bench);
        if !self.view.has_room(ui.ctx().content_rect().size()) {
            return Vec::new();
        }
        self.transitions.advance(ui.ctx(), bench.run(), notices);
        let gesture = self.follow_gesture(ui.ctx());
        let hatching = self.hatching.get_or_insert_with(|| paint::hatching(ui.ctx())).id();
        let mut cx = Cx::new(bench, notices, &mut self.view, &self.transitions, hatching);
        keys::act(ui.ctx(), &mut cx);
        let after_typing = keys::interrupt_typing(ui.ctx(), &cx);
        layouts::show(ui, &mut cx, &mut self.scenes);
        if let Some(act) = after_typing {
            act(&mut cx);
        }
        dialogs::show(ui.ctx(), &mut cx);
        let within_gesture = |intent: Intent| match (intent, gesture) {
            (Intent::Command(command), Some(gesture)) => Intent::During(gesture, command),
            (intent, _) => intent,
        };
        cx.intents.into_iter().map(within_gesture).collect()
    }

    /// A gesture lasts from a press to its release, or for as long as the user is typing.
    fn follow_gesture(&mut self, context: &egui::Context) -> Option<Gesture> {
        let is_pressed = context.input(|input| input.pointer.any_pressed());
        let is_under_way = context
            .input(|input| input.pointer.any_down() || input.pointer.any_released())
            || context.text_edit_focused();
        if is_pressed || !is_under_way {
            self.gesture.0 += 1;
        }
        is_under_way.then_some(self.gesture)
    }
}
