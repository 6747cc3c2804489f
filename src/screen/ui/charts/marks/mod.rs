//! The schedule's events and changes, as marks on the ruler. In the model they can be moved, added
//! and deleted.

mod editing;
mod finding;
mod looks;
mod mark;

use egui::{Rect, Ui};

use crate::screen::ui::{Cx, TimeAxis};

pub const HEIGHT: f32 = 22.0;

/// `row` lies along the axis, and is for the marks that reach those lanes.
pub fn show(ui: &Ui, cx: &mut Cx, lanes: &[usize], axis: &TimeAxis, row: Rect) {
    let ruler = editing::Ruler { first_lane: lanes[0], axis, row };
    let can_edit = cx.bench.session().can_edit_the_past();
    if can_edit {
        editing::offer_to_add(ui, cx, &ruler);
    }
    let marks = finding::in_view(cx, lanes, axis);
    for (place, mark) in marks.iter().enumerate() {
        let is_lit = editing::respond(ui, cx, &ruler, mark, can_edit);
        let room_ends = marks.get(place + 1).map_or(row.right(), |next| next.x - mark::WIDTH);
        looks::draw(ui.painter(), cx, mark, row.with_max_x(room_ends), is_lit);
    }
    editing::follow_drag(ui, cx, &ruler);
}
