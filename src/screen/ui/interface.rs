//! One pass of the panels.

use egui::{TextureHandle, Ui};

use super::bars::{dialogs, keys};
use super::course::lesson;
use super::stage::scenes::SceneView;
use super::view::{View, transitions};
use super::widgets::ClickGuard;
use super::{Cx, Tab, layouts, paint, widgets};
use crate::app::{Gesture, Intent, Notices, Workbench};
use crate::document::{OpeningId, Page};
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
    click_guard: ClickGuard<Meaning>,
}

/// What decides which controls are on the screen, and what they would do.
#[derive(PartialEq)]
struct Meaning {
    opening: OpeningId,
    page: Option<Page>,
    /// These three choose the layout.
    has_graphs: bool,
    has_one_lane: bool,
    shows_a_check: bool,
    /// The lesson's step, whether it is waiting, and what its button for going on says.
    step: Option<(usize, bool, &'static str)>,
}

impl Meaning {
    fn of(cx: &Cx) -> Self {
        let step =
            cx.bench.lesson().map(|own| (own.index(), own.is_waiting(), lesson::way_on(cx, own)));
        Self {
            opening: cx.bench.document().opening(),
            page: cx.view.page(),
            has_graphs: cx.tab() == Tab::Graphs,
            has_one_lane: cx.lanes.len() == 1,
            shows_a_check: cx.bench.session().setup().shown_check.is_some(),
            step,
        }
    }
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
                options.input_options.max_double_click_delay = widgets::DOUBLE_CLICK;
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
        let run = bench.run();
        self.view.pointing.begin_pass(ui.ctx(), run.playhead(), run.is_paused());
        self.view.editing.begin_pass(ui.input(|input| input.pointer.any_down()));
        let hatching = self.hatching.get_or_insert_with(|| paint::hatching(ui.ctx())).id();
        let mut cx = Cx::new(bench, notices, &mut self.view, &self.transitions, hatching);
        self.click_guard.watch(ui.ctx(), Meaning::of(&cx));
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

    /// A gesture lasts from a press to its release, or for as long as the user is typing. A
    /// paste starts a new one, so that undo brings back whatever it has replaced.
    fn follow_gesture(&mut self, context: &egui::Context) -> Option<Gesture> {
        let is_pressed = context.input(|input| input.pointer.any_pressed());
        let is_under_way = context
            .input(|input| input.pointer.any_down() || input.pointer.any_released())
            || context.text_edit_focused();
        let is_a_paste = |event: &egui::Event| matches!(event, egui::Event::Paste(_));
        let is_pasted = context.input(|input| input.events.iter().any(is_a_paste));
        if is_pressed || is_pasted || !is_under_way {
            self.gesture.0 += 1;
        }
        is_under_way.then_some(self.gesture)
    }
}
