//! Graphs over time, and the views that sum a run up.

mod columns;
mod graphs;
mod heading;
mod heat_map;
mod histogram_bars;
mod histograms;
mod labels;
pub mod limits;
mod marks;
mod pipeline;
mod plot;
mod readings;
mod refresh_marks;
pub mod ruler;
mod scale;
mod strips;
mod sweep_tab;
mod table;
mod timeline;

use egui::{ScrollArea, Sense, Ui};

pub use columns::{Column, Plot};
pub use graphs::{Stack, show as show_graphs};
pub use histogram_bars::{HistogramBar, draw_histogram};
pub use labels::{GUTTER, axis as label_axis};
pub use pipeline::{Sketch, THIN, show as show_pipeline};
pub use plot::draw_strip;
pub use scale::Scale;
pub use strips::{CAPTURED, in_plain_words, title};
pub use timeline::show as show_timeline;

use super::{Cx, Hint, Tab};
use crate::document::{Diagram, Part, Tool};
use scale::Heights;
use strips::Strip;

/// Whether one chart of all the lanes takes the place of each lane's own graphs.
pub fn is_shared(cx: &Cx) -> bool {
    match cx.tab() {
        Tab::Graphs => cx.step.is_none() && cx.view.range.is_close(),
        Tab::Table | Tab::Histograms | Tab::Sweep => true,
        Tab::Diagram(_) => false,
    }
}

/// It is asked for by name, and is what the timeline becomes when a lane has a pipeline.
pub fn shows_pipeline(cx: &Cx) -> bool {
    let has_one = |&lane: &usize| cx.run.settings(lane).has_a_pipeline();
    cx.is_modelled
        && match cx.tab() {
            Tab::Graphs => is_shared(cx) && cx.lanes.iter().any(has_one),
            tab => tab == Tab::Diagram(Diagram::Pipeline),
        }
}

/// What each lane's graphs would like. It is zero if there are none.
pub fn graphs_height(cx: &Cx) -> f32 {
    // A lesson may ask for a diagram and graphs together.
    let is_replaced = is_shared(cx) || (cx.tab() != Tab::Graphs && cx.step.is_none());
    if is_replaced { 0.0 } else { graphs::height(cx, &cx.graphs()) }
}

pub fn show_shared(ui: &mut Ui, cx: &mut Cx) {
    match cx.tab() {
        Tab::Table => table::show(ui, cx),
        Tab::Histograms => histograms::show(ui, cx),
        Tab::Sweep if cx.sizes.is_narrow => {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| sweep_tab::show(ui, cx));
        }
        Tab::Sweep => sweep_tab::show(ui, cx),
        Tab::Graphs if shows_pipeline(cx) => {
            let picture =
                ui.interact(ui.max_rect(), ui.scope_id().with("pipeline"), Sense::hover());
            let in_words = pipeline::show(ui, cx, ui.max_rect());
            picture.read_as(egui::Role::Image, &in_words);
        }
        Tab::Graphs | Tab::Diagram(_) => timeline::show(ui, cx, ui.max_rect()),
    }
    for tool in [Tool::Table, Tool::Histograms] {
        cx.point_at(ui, Part::Tool(tool), ui.max_rect());
    }
}
