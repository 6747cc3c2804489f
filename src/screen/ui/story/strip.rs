//! The story in a line or three, where the screen has other things to show.

use egui::{Align, Layout, Rect, Ui, UiBuilder};

use super::spiral;
use super::words::{self, OtherCap, Words};
use crate::analysis::Spiral;
use crate::document::{Part, Tool};
use crate::screen::ui::course::catalogue::WELCOME;
use crate::screen::ui::{Cx, prose};

const BUTTONS_WIDTH: f32 = 320.0;

/// The strip fills the `ui`, whose height is fixed so that nothing moves when the words change.
pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let mut room = ui.max_rect();
    cx.point_at(ui, Part::Tool(Tool::Sentence), room.shrink(4.0));
    // A lesson tells of a spiral in its own words, and homework is about ending one.
    let is_an_exercise = cx.bench.session().setup().is_an_exercise();
    let state = if is_an_exercise { None } else { Spiral::of(cx.run) };
    let Words { headline, mut text } = Words::of(cx, state.as_ref());
    let font = cx.sizes.prose.clone();
    if let Some(state) = &state {
        let buttons = take_room_for_buttons(ui, cx, &mut room);
        spiral::buttons(ui, cx, state, buttons);
    } else if let Some((with, lost)) = OtherCap::of(cx).as_ref().map(OtherCap::in_words) {
        text = format!("{text} {with} it would have {lost}.");
    } else if let Some(waiting) = words::about_waiting_change(cx) {
        text = format!("{text} {waiting}");
    } else if cx.sizes.is_narrow && !is_an_exercise {
        text.extend(words::suggestion(cx).map(|suggestion| format!(" {suggestion}")));
    }

    let layout = Layout::left_to_right(if cx.sizes.is_narrow { Align::Min } else { Align::Center });
    let mut words = ui.new_child(UiBuilder::new().id_salt("words").max_rect(room).layout(layout));
    if cx.sizes.is_narrow && cx.is_first_screen() && cx.moment.is_now() && state.is_none() {
        let suggestion = words::suggestion(cx).unwrap_or_default();
        let welcome = format!("{WELCOME} {suggestion}");
        prose::paragraphs(&mut words, cx.theme, &welcome, &cx.sizes.large_prose);
    } else if is_an_exercise && cx.lanes.len() == 1 {
        prose::led_by(&mut words, cx.theme, "", &text, &font);
    } else {
        prose::led_by(&mut words, cx.theme, &format!("{headline}. "), &text, &font);
    }
}

/// The buttons go beside the words, or in the narrow layout below them.
fn take_room_for_buttons(ui: &Ui, cx: &Cx, room: &mut Rect) -> Rect {
    let (words, buttons) = if cx.sizes.is_narrow {
        room.split_top_bottom_at_y(room.bottom() - ui.spacing().interact_size.y)
    } else {
        let (words, buttons) = room.split_left_right_at_x(room.right() - BUTTONS_WIDTH);
        (words.with_max_x(words.right() - 12.0), buttons.shrink2(egui::vec2(0.0, 7.0)))
    };
    *room = words;
    buttons
}
