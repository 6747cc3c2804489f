//! What the pictures share.

use egui::{Align, Align2, Color32, FontId, Painter, Rect, vec2};

use crate::screen::ui::{Cx, Text, lane_title, paint, theme};

/// What a picture tells its frame.
pub struct Caption {
    /// What a screen reader says of the picture.
    pub in_words: String,
    /// What can be done with it.
    pub hint: Option<&'static str>,
}

impl Caption {
    /// Says in its place why there is no picture.
    pub fn nothing(painter: &Painter, cx: &Cx, room: Rect, why: &str) -> Self {
        let text = Text::new(why, theme::PROSE, cx.theme.weak).wrapped(room.width(), Align::Min);
        text.put(painter, room.center(), Align2::CENTER_CENTER);
        Self { in_words: why.into(), hint: None }
    }
}

/// A cell for each lane in view, under the lane's name if there are several.
pub fn for_lanes(painter: &Painter, cx: &Cx, room: Rect) -> Vec<(usize, Rect)> {
    let count = cx.lanes.len();
    let columns = if count <= 3 { count } else { count.div_ceil(2) };
    let size = room.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    let mut cells = Vec::new();
    for (index, &lane) in cx.lanes.iter().enumerate() {
        let place = vec2((index % columns) as f32, (index / columns) as f32);
        let mut cell = Rect::from_min_size(room.min + size * place, size).shrink2(vec2(8.0, 0.0));
        if count > 1 {
            let name = Text::new(lane_title(cx, lane), theme::PROSE, cx.theme.weak);
            let taken =
                name.within(cell.width()).put(painter, cell.center_top(), Align2::CENTER_TOP);
            cell.min.y = taken.bottom() + 2.0;
        }
        cells.push((lane, cell));
    }
    cells
}

/// The first of these that fits, in the middle of the room.
pub fn fitting(painter: &Painter, room: Rect, choices: &[&str], font: &FontId, colour: Color32) {
    let mut galleys =
        choices.iter().map(|&words| painter.layout_no_wrap(words.into(), font.clone(), colour));
    if let Some(galley) = galleys.find(|galley| galley.size().x + 2.0 <= room.width()) {
        paint::put(painter, room.center(), Align2::CENTER_CENTER, galley);
    }
}
