//! The screen for one loop: its scene and its story on the left, and tall graphs on the right.

use egui::{Align2, CentralPanel, Rect, Ui, UiBuilder, Vec2, vec2};

use super::floor_plan::{FloorPlan, Wants};
use crate::screen::ui::bars::{presenter, status, transport};
use crate::screen::ui::course::catalogue;
use crate::screen::ui::stage::arrangement::Place;
use crate::screen::ui::stage::scenes::{self, SceneView, Trim};
use crate::screen::ui::stage::{banners, legend};
use crate::screen::ui::{Cx, charts, controls, drawer, story};

const MARGIN: Vec2 = vec2(12.0, 6.0);

pub fn show(ui: &mut Ui, cx: &mut Cx, scenes: &mut Vec<SceneView>) {
    CentralPanel::no_frame().show(ui, |ui| lay_out(ui, cx, scenes));
}

fn lay_out(ui: &mut Ui, cx: &mut Cx, scenes: &mut Vec<SceneView>) {
    let is_presenting = cx.view.is_presenting;
    let trim = Trim::of(cx);
    let metres = cx.run.scenario().scene.kind.size;
    let wants = Wants {
        metres: vec2(metres.x, metres.y),
        above_scene: trim.title,
        below_scene: trim.below(),
        has_header: !is_presenting && catalogue::has_a_header(cx),
        has_drawer: cx.drawer().is_some(),
        is_presenting,
    };
    let plan = FloorPlan::of(ui.max_rect().shrink2(MARGIN), &wants);
    let within = |ui: &mut Ui, name: &str, rect: Rect| {
        ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect))
    };

    // The parts come in the order in which Tab should reach them.
    if let Some(header) = plan.header {
        catalogue::header(&mut within(ui, "header", header), cx);
    }
    let place = Place { cell: plan.cell, arena: plan.arena, graphs: None };
    scenes::show(ui, cx, &[place], trim, scenes);
    let beside_legend = legend::show_from_the_left(ui, cx, plan.legend);
    status::rates_in_a_corner(ui, cx, beside_legend);
    if let Some(caveat) = transport::caveat(cx) {
        let caveat = cx.small(caveat).within(plan.cell.width());
        caveat.put(ui.painter(), plan.arena.center_top() + vec2(0.0, 3.0), Align2::CENTER_TOP);
    }
    story::card(ui, cx, plan.story);
    if is_presenting {
        presenter::buttons(&mut within(ui, "controls", plan.controls), cx);
    } else {
        controls::side_by_side(&mut within(ui, "controls", plan.controls), cx);
    }
    if let Some((rect, open)) = plan.drawer.zip(cx.drawer()) {
        drawer::show(&mut within(ui, "drawer", rect), cx, open);
    }

    let mut graphs = within(ui, "graphs", plan.graphs);
    if charts::is_shared(cx) {
        charts::show_shared(&mut graphs, cx);
    } else {
        let stack = charts::Stack::of(cx, &cx.lanes, plan.graphs);
        charts::show_graphs(&mut graphs, cx, &[stack], &cx.graphs());
    }
    banners::show(&mut within(ui, "banners", plan.cell), cx, plan.arena);
}
