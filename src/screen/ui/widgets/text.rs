//! Text that is painted straight onto a picture or a chart.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Color32, FontId, Galley, Painter, Pos2, Rect};

use crate::screen::ui::paint;

pub struct Text(LayoutJob);

impl Text {
    pub fn new(words: impl Into<String>, font: FontId, colour: Color32) -> Self {
        Self(LayoutJob::simple(words.into(), font, colour, f32::INFINITY))
    }

    /// Keeps it to one line of that width, which ends in an ellipsis if it has to be cut.
    pub fn within(mut self, width: f32) -> Self {
        self.0.break_on_newline = false;
        self.0.wrap = TextWrapping::truncate_at_width(width.max(0.0));
        self
    }

    /// Breaks it into lines of at most that width, which are aligned so.
    pub fn wrapped(mut self, width: f32, align: Align) -> Self {
        self.0.wrap.max_width = width;
        self.0.halign = align;
        self
    }

    pub fn lay_out(self, painter: &Painter) -> Arc<Galley> {
        painter.layout_job(self.0)
    }

    /// Lays it out as one line of at most that width.
    pub fn line(self, painter: &Painter, width: f32) -> Arc<Galley> {
        self.within(width).lay_out(painter)
    }

    /// Returns the room that it took.
    pub fn put(self, painter: &Painter, at: Pos2, anchor: Align2) -> Rect {
        paint::put(painter, at, anchor, self.lay_out(painter))
    }
}
