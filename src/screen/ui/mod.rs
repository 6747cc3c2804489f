//! The panels. They read the workbench and plain notices, and return what the user asked for.

mod axis;
mod banners;
mod capture_bar;
mod charts;
mod code;
mod controls;
mod cx;
mod dialogs;
mod gauge;
mod inspector;
mod intent;
mod keys;
mod legend;
mod lesson;
mod memo;
mod menus;
mod paint;
mod scenery;
mod stage;
mod status;
mod transitions;
mod transport;
mod view;

use egui::{
    Align, CentralPanel, Frame, Layout, Margin, Panel, ScrollArea, TextureHandle, Ui, UiBuilder,
};

pub use intent::{Intent, LessonEntry, Message, Notices, Purpose, Question, Request};
pub use stage::SceneView;
pub use view::{Drawer, Tab, View};

use super::theme::Theme;
use crate::sim::step::{Part, Tool};
use crate::study::Workbench;
use cx::Cx;

/// A smaller window has room for nothing.
const LEAST_SIZE: egui::Vec2 = egui::vec2(480.0, 300.0);
const MENUS_WIDTH: f32 = 520.0;
const CONTROLS_WIDTH: f32 = 324.0;
const LESSON_WIDTH: f32 = 350.0;
const DRAWER_WIDTH: f32 = 350.0;

#[derive(Default)]
pub struct Interface {
    pub view: View,
    scenes: Vec<SceneView>,
    transitions: transitions::Transitions,
    hatching: Option<TextureHandle>,
    applied_theme: Option<&'static Theme>,
    /// The menus, and the controls.
    memos: [memo::Memo; 2],
}

impl Interface {
    /// Where the last pass left room for each lane's bodies.
    pub fn scenes(&self) -> &[SceneView] {
        &self.scenes
    }

    /// Whether egui needs a pass with no input, to learn where the widgets are, before one with.
    pub fn is_dozing(&self) -> bool {
        self.memos.iter().any(|memo| memo.was_used)
    }

    pub fn wake(&mut self) {
        self.memos = Default::default();
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, notices: &Notices) -> Vec<Intent> {
        if self.applied_theme.replace(self.view.theme) != self.applied_theme {
            self.view.theme.apply(ui.ctx());
            ui.ctx().options_mut(|options| {
                options.zoom_with_keyboard = false;
                // These need a filtered texture, which `render::meshes` does without.
                options.tessellation_options.prerasterized_discs = false;
            });
            ui.set_style(ui.ctx().global_style());
        }
        self.scenes.clear();
        self.view.follow(bench, notices);
        self.view.fit(ui.ctx());
        if (ui.ctx().content_rect().size() - LEAST_SIZE).min_elem() < 0.0 {
            return Vec::new();
        }
        self.transitions.advance(ui.ctx(), bench, notices);
        let hatching = self.hatching.get_or_insert_with(|| paint::hatching(ui.ctx())).id();
        let mut cx = Cx::new(bench, notices, &mut self.view, &self.transitions, hatching);
        keys::act(ui.ctx(), &mut cx);
        lay_out(ui, &mut cx, &mut self.scenes, &mut self.memos);
        dialogs::show(ui.ctx(), &mut cx);
        cx.intents
    }
}

fn margins(x: i8, y: i8) -> Frame {
    Frame::new().inner_margin(Margin::symmetric(x, y))
}

fn all_controls(ui: &mut Ui, cx: &mut Cx) {
    if cx.view.invites && cx.lanes.len() == 1 && cx.bench.replayed().is_none() {
        Panel::bottom("invitation").frame(margins(0, 8)).show(ui, |ui| lesson::invitation(ui, cx));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| controls::panel(ui, cx));
}

fn lay_out(
    ui: &mut Ui,
    cx: &mut Cx,
    scenes: &mut Vec<SceneView>,
    [menus, controls]: &mut [memo::Memo; 2],
) {
    let is_left_alone = memo::is_left_alone(ui.ctx());
    Panel::top("menus").exact_size(30.0).frame(margins(8, 4)).show(ui, |ui| {
        let room = ui.max_rect().with_min_x(ui.max_rect().left() + MENUS_WIDTH);
        menus.show(ui, cx, is_left_alone, menus::bar);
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
    if cx.shows(Part::Tool(Tool::Sentence)) {
        Panel::bottom("sentence")
            .resizable(false)
            .exact_size(42.0)
            .frame(margins(12, 0))
            .show(ui, |ui| status::sentence(ui, cx));
    }
    let side =
        |width: f32| Panel::right("side").resizable(false).exact_size(width).frame(margins(12, 8));
    if cx.step.is_some() {
        side(LESSON_WIDTH).show(ui, |ui| lesson::panel(ui, cx));
    } else {
        side(CONTROLS_WIDTH).show(ui, |ui| controls.show(ui, cx, is_left_alone, all_controls));
    }

    if cx.step.is_none() && cx.bench.replayed().is_some() {
        Panel::top("capture").frame(margins(12, 6)).show(ui, |ui| capture_bar::show(ui, cx));
    }
    let charts_height = charts::height(cx, ui.available_height());
    if charts_height > 0.0 {
        Panel::bottom("charts")
            .resizable(false)
            .exact_size(charts_height)
            .frame(margins(12, 4))
            .show(ui, |ui| charts::show(ui, cx));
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
    CentralPanel::no_frame().show(ui, |ui| {
        stage::show(ui, cx, scenes);
        banners::show(ui, cx);
    });
}
