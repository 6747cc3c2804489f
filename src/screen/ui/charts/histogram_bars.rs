//! The bars of a histogram, whether it counts a lane's frames or a capture's.

use egui::{Align2, Color32, Painter, Rangef, Rect, pos2};

use crate::screen::ui::{Bars, Cx, paint};

/// One frame among thousands still shows.
const LEAST_HEIGHT: f32 = 2.0;

pub struct HistogramBar {
    pub across: Rangef,
    /// Its height, as a share of the plot's.
    pub share: f32,
    pub above: Option<String>,
    pub below: Option<String>,
}

/// Words that would overlap their neighbour's are left out.
pub fn draw_histogram(
    painter: &Painter,
    cx: &Cx,
    plot: Rect,
    colour: Color32,
    all: Vec<HistogramBar>,
) {
    let mut bars = Bars::new(cx.hatching);
    let baseline = plot.bottom()..=plot.bottom() + paint::hairline(painter);
    bars.fill(Rect::from_x_y_ranges(plot.x_range(), baseline), cx.theme.idle);
    let room = plot.x_range().expand(8.0);
    let mut free_from = [room.min; 2];
    for HistogramBar { across, share, above, below } in all {
        let height = if share > 0.0 { (plot.height() * share).max(LEAST_HEIGHT) } else { 0.0 };
        let top = plot.bottom() - height;
        let sides = across.min.round()..=across.max.round() - 1.0;
        bars.fill(Rect::from_x_y_ranges(sides, top.round()..=plot.bottom()), colour);
        let lines =
            [(below, plot.bottom() + 1.0, Align2::CENTER_TOP), (above, top, Align2::CENTER_BOTTOM)];
        for ((words, y, anchor), free_from) in lines.into_iter().zip(&mut free_from) {
            let Some(words) = words else { continue };
            let galley = cx.small(words).lay_out(painter);
            let place = anchor.anchor_size(pos2(across.center(), y), galley.size());
            if place.left() > *free_from && place.right() < room.max {
                *free_from = paint::put(painter, place.min, Align2::LEFT_TOP, galley).right() + 4.0;
            }
        }
    }
    bars.paint(painter);
}
