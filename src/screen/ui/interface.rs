//! One pass of the panels, and where each of them goes.

use egui::{
    Align, CentralPanel, Frame, Layout, Margin, Panel, ScrollArea, TextureHandle, Ui, UiBuilder,
};

use super::stage::SceneView;
use super::view::{LEAST_SIZE, Page, View};
use super::{
    Cx, banners, captures, centre, controls, course, dialogs, homework, inspector, keys, lesson,
    menus, paint, recap, status, transitions, transport,
};
use crate::app::{Intent, Notices, Workbench};
use crate::document::{Gesture, Part, Tool};
use crate::screen::theme::Theme;

const MENUS_WIDTH: f32 = 650.0;
const CONTROLS_WIDTH: f32 = 324.0;
const LESSON_WIDTH: f32 = 372.0;
const DRAWER_WIDTH: f32 = 350.0;

#[derive(Default)]
pub struct Interface {
    pub view: View,
    scenes: Vec<SceneView>,
    transitions: transitions::Transitions,
    hatching: Option<TextureHandle>,
    applied_theme: Option<&'static Theme>,
    gesture: Gesture,
}

impl Interface {
    /// Where the last pass left room for each lane's bodies.
    pub fn scenes(&self) -> &[SceneView] {
        &self.scenes
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, notices: &Notices) -> Vec<Intent> {
        if self.applied_theme != Some(self.view.theme) {
            self.applied_theme = Some(self.view.theme);
            self.view.theme.apply(ui.ctx());
            ui.ctx().options_mut(|options| {
                options.zoom_with_keyboard = false;
                // These need a filtered texture, which `render::meshes` does without.
                options.tessellation_options.prerasterized_discs = false;
            });
            ui.set_style(ui.ctx().global_style());
        }
        self.scenes.clear();
        self.view.follow(bench);
        self.view.fit(ui.ctx());
        if (ui.ctx().content_rect().size() - LEAST_SIZE).min_elem() < 0.0 {
            return Vec::new();
        }
        self.transitions.advance(ui.ctx(), bench.run(), notices);
        let gesture = self.follow_gesture(ui.ctx());
        let hatching = self.hatching.get_or_insert_with(|| paint::hatching(ui.ctx())).id();
        let mut cx = Cx::new(bench, notices, &mut self.view, &self.transitions, hatching);
        keys::act(ui.ctx(), &mut cx);
        let after_typing = keys::interrupt_typing(ui.ctx(), &cx);
        lay_out(ui, &mut cx, &mut self.scenes);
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

fn margins(x: i8, y: i8) -> Frame {
    Frame::new().inner_margin(Margin::symmetric(x, y))
}

fn all_controls(ui: &mut Ui, cx: &mut Cx) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        course::way_in(ui, cx);
        homework::summary(ui, cx);
        controls::panel(ui, cx);
    });
}

fn sentence_panel() -> Panel {
    Panel::bottom("sentence").resizable(false).exact_size(42.0).frame(margins(12, 0))
}

fn side(width: f32) -> Panel {
    Panel::right("side").resizable(false).exact_size(width).frame(margins(14, 10))
}

fn lay_out_capture(ui: &mut Ui, cx: &mut Cx) {
    sentence_panel().show(ui, |ui| captures::sentence(ui, cx));
    let width = if cx.bench.other_capture().is_some() { LESSON_WIDTH } else { CONTROLS_WIDTH };
    side(width).show(ui, |ui| captures::panel(ui, cx));
    Panel::top("capture").frame(margins(12, 6)).show(ui, |ui| captures::bar(ui, cx));
    CentralPanel::no_frame().show(ui, |ui| {
        captures::centre(ui, cx);
        banners::about_files(ui, cx);
    });
}

fn lay_out(ui: &mut Ui, cx: &mut Cx, scenes: &mut Vec<SceneView>) {
    Panel::top("menus").exact_size(30.0).frame(margins(8, 4)).show(ui, |ui| {
        let room = ui.max_rect().with_min_x(ui.max_rect().left() + MENUS_WIDTH);
        menus::bar(ui, cx);
        status::rates(
            &mut ui.new_child(
                UiBuilder::new()
                    .id_salt("rates")
                    .max_rect(room)
                    .layout(Layout::right_to_left(Align::Center)),
            ),
            cx,
        );
    });
    if let Some(page) = cx.view.page {
        CentralPanel::no_frame().show(ui, |ui| {
            match page {
                Page::Course => course::page(ui, cx),
                Page::Recap => recap::page(ui, cx),
            }
            banners::message(ui, cx);
        });
        return;
    }
    if cx.shows_capture() {
        return lay_out_capture(ui, cx);
    }
    if cx.shows(Part::Tool(Tool::Sentence)) {
        sentence_panel().show(ui, |ui| status::sentence(ui, cx));
    }
    if cx.step.is_some() {
        side(LESSON_WIDTH).show(ui, |ui| lesson::panel(ui, cx));
    } else if cx.run.scenario().is_homework() {
        side(LESSON_WIDTH).show(ui, |ui| homework::panel(ui, cx));
    } else {
        side(CONTROLS_WIDTH).show(ui, |ui| all_controls(ui, cx));
    }

    if cx.step.is_none() && cx.run.machine().capture().is_some() {
        Panel::top("capture").frame(margins(12, 6)).show(ui, |ui| captures::bar(ui, cx));
    }
    if transport::is_wanted(cx) {
        Panel::bottom("transport").frame(margins(12, 4)).show(ui, |ui| transport::strip(ui, cx));
    }
    if let Some(drawer) = cx.drawer() {
        let width = DRAWER_WIDTH.min(ui.available_width() * 0.6);
        Panel::left("drawer")
            .resizable(false)
            .exact_size(width)
            .frame(margins(12, 6))
            .show(ui, |ui| inspector::drawer(ui, cx, drawer));
    }
    CentralPanel::no_frame().show(ui, |ui| centre::show(ui, cx, scenes));
}
