//! A frame's ticks as a row of cells against the cap: those that ran, waited and were lost.

use egui::{Color32, Painter, Rect, Stroke};

use crate::screen::ui::{Bars, Cx, paint};
use crate::sim::FrameRecord;

/// In points. Narrower cells could not be counted, so they are drawn as one bar.
const NARROWEST_CELL: f32 = 5.0;

/// Each count includes those before it.
#[derive(Debug, Clone, Copy)]
pub struct TickCells {
    ran: f64,
    kept: f64,
    due: f64,
    cap: Option<f64>,
    /// How many cells the row has room for.
    length: f64,
}

impl TickCells {
    pub fn of(cx: &Cx, frame: &FrameRecord) -> Self {
        let kept = (frame.ticks + frame.backlog) as f64;
        let due = kept + frame.books.lost().max(0) as f64 / frame.period as f64;
        let cap = frame.cap.map(f64::from);
        let without_a_cap = (due.ceil().max(4.0) as u64).next_power_of_two() as f64;
        let length = cap.map_or(without_a_cap, |cap| due.max(cap + 2.0));
        let length = cx.view.editing.cells.unwrap_or(length);
        Self { ran: frame.ticks as f64, kept, due, cap, length }
    }

    /// The same ticks on the same scale, where another cap lets so many run.
    pub fn with_cap(self, cap: Option<u32>, ran: u64) -> Self {
        Self { ran: ran as f64, kept: ran as f64, cap: cap.map(f64::from), ..self }
    }

    /// Keeps the row at this scale until the pointer is released.
    pub fn hold_scale(self, cx: &mut Cx) {
        cx.view.editing.cells = Some(self.length);
    }

    /// How wide one cell is, in a row of that width.
    pub fn cell_width(self, row_width: f32) -> f32 {
        row_width / self.length as f32
    }

    /// Returns where the cap is.
    pub fn draw(self, painter: &Painter, cx: &Cx, rect: Rect) -> Option<f32> {
        let cell_width = self.cell_width(rect.width());
        let x = |ticks: f64| (rect.left() + cell_width * ticks.min(self.length) as f32).round();
        let least = paint::hairline(painter);
        let mut bars = Bars::new(cx.hatching);
        let mut stretch = |from: f64, to: f64, colour: Color32, is_hatched: bool| {
            let to = to.min(self.length);
            let step = if cell_width >= NARROWEST_CELL { 1.0 } else { to - from };
            let starts = (0..).map(|cell| from + f64::from(cell) * step);
            for start in starts.take_while(|&start| to > from && start < to - 1e-9) {
                let right = (x((start + step).min(to)) - 2.0).max(x(start) + least);
                bars.add(
                    Rect::from_x_y_ranges(x(start)..=right, rect.y_range()),
                    colour,
                    is_hatched,
                );
            }
        };
        stretch(0.0, self.ran, cx.theme.tick, false);
        stretch(self.ran, self.kept, cx.theme.backlog, false);
        stretch(self.kept, self.due, cx.theme.lost, true);
        stretch(self.due.ceil(), self.cap.unwrap_or(self.length), cx.theme.rule, false);
        bars.paint(painter);

        let cap_x = x(self.cap.filter(|&cap| cap <= self.length)?) - 1.0;
        painter.vline(cap_x, rect.y_range().expand(3.0), Stroke::new(3.0, cx.theme.accent));
        Some(cap_x)
    }
}
