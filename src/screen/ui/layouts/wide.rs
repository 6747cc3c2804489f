//! The scenes on the left, and the text and controls on the right.

use egui::{Align, CentralPanel, Layout, Panel, Ui, UiBuilder};

use super::parts::{self, margins};
use crate::document::{Part, Tool};
use crate::screen::ui::bars::{menus, status, transport};
use crate::screen::ui::drawer::inspector;
use crate::screen::ui::stage::centre;
use crate::screen::ui::stage::scenes::SceneView;
use crate::screen::ui::{Cx, captures};

const MENUS_WIDTH: f32 = 700.0;
const CONTROLS_WIDTH: f32 = 324.0;
const LESSON_WIDTH: f32 = 372.0;
const DRAWER_WIDTH: f32 = 350.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, scenes: &mut Vec<SceneView>) {
    Panel::top("menus").exact_size(30.0).frame(margins(8, 4)).show(ui, |ui| {
        let room = ui.max_rect().with_min_x(ui.max_rect().left() + MENUS_WIDTH);
        menus::bar(ui, cx);
        let from_the_right = Layout::right_to_left(Align::Center);
        let corner = UiBuilder::new().id_salt("rates").max_rect(room).layout(from_the_right);
        status::rates(&mut ui.new_child(corner), cx);
    });
    if let Some(page) = cx.view.page {
        return parts::page(ui, cx, page);
    }
    if cx.shows_capture() {
        return lay_out_capture(ui, cx);
    }
    if cx.shows(Part::Tool(Tool::Sentence)) {
        sentence_panel().show(ui, |ui| status::sentence(ui, cx));
    }
    let has_text = cx.step.is_some() || cx.run.scenario().is_homework();
    side(if has_text { LESSON_WIDTH } else { CONTROLS_WIDTH })
        .show(ui, |ui| parts::text_and_controls(ui, cx, |_, _| ()));

    if cx.step.is_none() && cx.capture.is_some() {
        Panel::top("capture").frame(margins(12, 6)).show(ui, |ui| captures::bar(ui, cx));
    }
    if transport::is_wanted(cx) {
        Panel::bottom("transport").frame(margins(12, 4)).show(ui, |ui| transport::strip(ui, cx));
    }
    if let Some(drawer) = cx.drawer() {
        let width = DRAWER_WIDTH.min(ui.available_width() * 0.6);
        let beside = Panel::left("drawer").resizable(false).exact_size(width);
        beside.frame(margins(12, 6)).show(ui, |ui| inspector::drawer(ui, cx, drawer));
    }
    CentralPanel::no_frame().show(ui, |ui| centre::show(ui, cx, scenes));
}

fn sentence_panel() -> Panel {
    Panel::bottom("sentence").resizable(false).exact_size(42.0).frame(margins(12, 0))
}

fn side(width: f32) -> Panel {
    Panel::right("side").resizable(false).exact_size(width).frame(margins(14, 10))
}

fn lay_out_capture(ui: &mut Ui, cx: &mut Cx) {
    sentence_panel().show(ui, |ui| captures::sentence(ui, cx));
    let width =
        if cx.bench.session().captures().other.is_some() { LESSON_WIDTH } else { CONTROLS_WIDTH };
    side(width).show(ui, |ui| captures::panel(ui, cx));
    Panel::top("capture").frame(margins(12, 6)).show(ui, |ui| captures::bar(ui, cx));
    parts::capture_charts(ui, cx);
}
