//! The field in which a script is typed, with its colours and line numbers. Its undo is egui's.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::{TextEditOutput, TextEditState};
use egui::{Align, Align2, FontId, Frame, Id, Rect, TextBuffer, TextEdit, Ui, pos2, vec2};

use super::{colours, keys};
use crate::app::Command;
use crate::screen::ui::{Cx, Hint, theme};
use crate::script::Place;

pub const FONT: FontId = FontId::monospace(13.5);

/// `mistake` is marked on its line. The field takes at least that height.
pub fn show(ui: &mut Ui, cx: &mut Cx, lane: usize, mistake: Option<Place>, height: f32) {
    let document = cx.bench.document();
    let Some(source) = &document.scenario().lanes[lane].script else { return };
    cx.view.editor.follow(source);
    let id = id_of(cx, lane);
    if ui.memory(|memory| memory.has_focus(id)) {
        keys::indent_as_typed(ui, id, cx.view.editor.text());
        keys::reach_past_the_fold(ui, cx);
    }
    if cx.view.editor.take_fold_moved()
        && let Some(mut state) = TextEditState::load(ui.ctx(), id)
    {
        state.clear_undoer();
        state.store(ui.ctx(), id);
    }
    let scenario = document.scenario();
    // A phone has no keys, and a finger on the field must scroll the page.
    let can_type = !cx.is_a_phone(ui) && (!scenario.is_homework() || scenario.is_script_editable);
    let first_line = cx.view.editor.folded_lines() + 1;
    let digits = (first_line + cx.view.editor.text().lines().count()).ilog10().max(1) + 1;
    let gutter = 7.6 * digits as f32 + 10.0;
    let behind = ui.painter().add(egui::Shape::Noop);
    let theme = cx.theme;
    let mut layouter = |ui: &Ui, code: &dyn TextBuffer, width: f32| {
        ui.painter().layout_job(colours::coloured(code.as_str(), theme, &FONT, width))
    };
    let field = TextEdit::multiline(cx.view.editor.text_mut())
        .id(id)
        .code_editor()
        .font(FONT)
        .interactive(can_type)
        .frame(
            Frame::new().inner_margin(egui::Margin { left: gutter as i8, ..egui::Margin::same(4) }),
        )
        .desired_width(f32::INFINITY)
        .min_size(vec2(0.0, height))
        .layouter(&mut layouter);
    let output = field.show(ui);
    let response = output.response.response.clone().accessible_name("Script");
    if let Some(row) = line_numbers(ui, cx, &output, first_line, mistake) {
        let tint = theme.background.lerp_to_gamma(theme.wrong, 0.25);
        ui.painter().set(behind, egui::Shape::rect_filled(row, 0.0, tint));
    }
    if response.changed() {
        match cx.view.editor.typed_script(lane) {
            Ok(script) => cx.command(Command::SetScript(lane, script)),
            Err(why) => cx.complain(why),
        }
    }
    keep_cursor_in_view(ui, id, &output);
    if let Some(place) = cx.view.editor.wanted_place.take() {
        put_cursor(ui, id, &output, cx.view.editor.offset_of(place));
    }
}

/// Each script has a cursor and an undo of its own.
fn id_of(cx: &Cx, lane: usize) -> Id {
    Id::unique(("script", cx.bench.document().opening(), lane))
}

/// Says that the script is folded, if it is. It goes above the field, and does not scroll with it.
pub fn fold_notice(ui: &mut Ui, cx: &mut Cx) {
    if !cx.view.editor.is_folded() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.weak("The start of this long script is folded.");
        if ui.button("Unfold").hint("Show all of it. Typing may then be slower.").clicked() {
            cx.view.editor.unfold();
        }
    });
}

/// A mistake's card takes room from the field, and must not cover the line that is being typed.
fn keep_cursor_in_view(ui: &Ui, id: Id, output: &TextEditOutput) {
    let height = ui.clip_rect().height();
    let before = ui.data(|data| data.get_temp::<f32>(id.with("height")));
    ui.data_mut(|data| data.insert_temp(id.with("height"), height));
    if let Some(range) = output.cursor_range.filter(|_| before.is_some_and(|own| own > height)) {
        ui.scroll_to_rect(place_of(range.primary, output), None);
    }
}

fn place_of(cursor: CCursor, output: &TextEditOutput) -> Rect {
    output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2())
}

/// Draws the numbers that are in view, and returns where the mistake's line is.
fn line_numbers(
    ui: &Ui,
    cx: &Cx,
    output: &TextEditOutput,
    mut line: usize,
    mistake: Option<Place>,
) -> Option<Rect> {
    let mut marked: Option<Rect> = None;
    let mut starts_a_line = true;
    for row in &output.galley.rows {
        let down = row.rect().translate(output.galley_pos.to_vec2()).y_range();
        let is_wrong = mistake.is_some_and(|place| place.line == line);
        if is_wrong {
            let rect = Rect::from_x_y_ranges(output.response.rect.x_range(), down);
            marked = Some(marked.map_or(rect, |above| above.union(rect)));
        }
        if starts_a_line && ui.clip_rect().y_range().intersects(down) {
            let colour = if is_wrong { cx.theme.wrong } else { cx.theme.weak };
            let at = pos2(output.galley_pos.x - 8.0, down.center());
            ui.painter().text(at, Align2::RIGHT_CENTER, line, theme::CODE, colour);
        }
        starts_a_line = row.ends_with_newline;
        line += usize::from(starts_a_line);
    }
    marked
}

fn put_cursor(ui: &Ui, id: Id, output: &TextEditOutput, characters: usize) {
    let cursor = CCursor::new(characters);
    let mut state = output.state.clone();
    state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
    ui.scroll_to_rect(place_of(cursor, output), Some(Align::Center));
}
