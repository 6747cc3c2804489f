//! The lower half of the screen: graphs over time, or one of the views that sum a run up.

mod columns;
mod graphs;
mod heat_map;
mod histograms;
mod plot;
mod ruler;
mod strips;
mod table;
mod timeline;

use egui::Ui;

pub use strips::title;

use super::{Cx, Tab};
use crate::document::{Part, Tool};
use crate::units::time::MILLISECOND;

pub fn height(cx: &Cx, available: f32) -> f32 {
    let (graphs, header) =
        (cx.graphs().len() as f32, if cx.lanes.len() > 1 { graphs::HEADER } else { 0.0 });
    match (cx.step, cx.tab()) {
        // One height for every tab, or the tabs would move away from under the pointer.
        (None, _) => {
            (available * (0.37 + 0.035 * (cx.view.graphs.len() as f32 - 4.0))).round()
                + header
                + ruler::HEIGHT
        }
        (_, Tab::Graphs) if graphs == 0.0 => 0.0,
        (_, Tab::Graphs) => {
            (graphs * 110.0).min(available * 0.36).max(available * 0.2) + header + ruler::HEIGHT
        }
        _ => available * 0.42,
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    match cx.tab() {
        Tab::Graphs if is_zoomed_to_frames(cx) => timeline::show(ui, cx),
        Tab::Graphs => graphs::show(ui, cx),
        Tab::Table => table::show(ui, cx),
        Tab::Histograms => histograms::show(ui, cx),
        Tab::Sweep => heat_map::show(ui, cx),
    }
    for tool in [Tool::Table, Tool::Histograms] {
        cx.point_at(ui, Part::Tool(tool), ui.max_rect());
    }
}

fn is_zoomed_to_frames(cx: &Cx) -> bool {
    cx.step.is_none() && cx.view.range.span <= 500 * MILLISECOND
}
