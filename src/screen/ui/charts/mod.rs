//! Graphs over time, and the views that sum a run up.

mod columns;
mod graphs;
mod heat_map;
mod histograms;
mod labels;
mod plot;
mod ruler;
mod scale;
mod strips;
mod table;
mod timeline;

use egui::Ui;

pub use graphs::show as show_graphs;
pub use strips::title;

use super::{Cx, Tab};
use crate::document::{Part, Tool};
use crate::units::time::MILLISECOND;

/// Whether one chart of all the lanes takes the place of each lane's own graphs.
pub fn is_shared(cx: &Cx) -> bool {
    match cx.tab() {
        Tab::Graphs => cx.step.is_none() && cx.view.range.span <= 500 * MILLISECOND,
        Tab::Table | Tab::Histograms | Tab::Sweep => true,
        Tab::Diagram(_) => false,
    }
}

/// What each lane's graphs would like. It is zero if there are none.
pub fn graphs_height(cx: &Cx) -> f32 {
    // A lesson may ask for a diagram and graphs together.
    let is_replaced = is_shared(cx) || (cx.tab() != Tab::Graphs && cx.step.is_none());
    if is_replaced { 0.0 } else { graphs::height(&cx.graphs()) }
}

pub fn show_shared(ui: &mut Ui, cx: &mut Cx) {
    match cx.tab() {
        Tab::Table => table::show(ui, cx),
        Tab::Histograms => histograms::show(ui, cx),
        Tab::Sweep => heat_map::show(ui, cx),
        Tab::Graphs | Tab::Diagram(_) => timeline::show(ui, cx),
    }
    for tool in [Tool::Table, Tool::Histograms] {
        cx.point_at(ui, Part::Tool(tool), ui.max_rect());
    }
}
