//! Reading, moving, deleting and adding marks, by pointer, finger or keys.

use egui::{Button, CursorIcon, Key, Popup, Rect, Response, Sense, Ui, WidgetInfo, pos2, vec2};

use super::looks;
use super::mark::{Mark, WIDTH};
use crate::app::Command;
use crate::screen::ui::view::graph_editing::MarkDrag;
use crate::screen::ui::{Cx, Hint, TimeAxis, controls, handle, widgets};
use crate::sim::Timed;
use crate::units::{Nanos, moment, time};

/// An arrow key moves a mark by a round time that is at least so many points long.
const NUDGE: f32 = 3.0;

pub struct Ruler<'a> {
    /// It tells this ruler from the others on the screen.
    pub first_lane: usize,
    pub axis: &'a TimeAxis,
    pub row: Rect,
}

impl Ruler<'_> {
    /// The nearest round time that is in view, and in the run.
    fn snap(&self, cx: &Cx, time: Nanos) -> Nanos {
        let (step, _) = self.axis.marks(1.0);
        let end = cx.run.machine().length(cx.run.scenario().duration).min(self.axis.span().end);
        let rounded = (time + step / 2) / step * step;
        rounded.min((end - 1) / step * step).max(self.axis.span().start)
    }

    /// The place around `x` that takes a press. A finger's reaches down over the times.
    fn hold(&self, cx: &Cx, x: f32) -> Rect {
        let size = vec2(WIDTH + 4.0, self.row.height()).max(cx.sizes.least_grip);
        Rect::from_min_size(pos2(x - size.x / 2.0, self.row.top()), size)
    }
}

/// Returns whether the mark is pointed at, has the focus or has its menu open.
pub fn respond(ui: &Ui, cx: &mut Cx, ruler: &Ruler, mark: &Mark, can_edit: bool) -> bool {
    let id = ui.scope_id().with((ruler.first_lane, mark.id));
    let sense = if can_edit { Sense::click_and_drag() } else { Sense::click() };
    let response = ui.interact(ruler.hold(cx, mark.x), id, sense);
    let role = if can_edit { egui::Role::Slider } else { egui::Role::Button };
    response.widget_info(|| WidgetInfo {
        value: can_edit.then_some(time::seconds(mark.at)),
        ..WidgetInfo::labeled(role, true, looks::in_full(cx, mark))
    });
    let is_this_one = |(timed, at): &mut (Timed, Nanos)| *at == mark.at && *timed == mark.timed;
    if cx.view.editing.mark_to_focus.take_if(is_this_one).is_some() {
        response.request_focus();
    }
    if can_edit {
        edit(ui, cx, ruler, mark, &response);
    }
    let card = Popup::menu(&response).show(|ui| {
        ui.label(looks::in_full(cx, mark));
        if can_edit {
            let repeats = matches!(mark.timed, Timed::Event(event) if event.when.every.is_some());
            if widgets::menu_item(ui, Button::new(if repeats { "Delete all" } else { "Delete" })) {
                cx.command(Command::Reschedule(mark.timed.clone(), None));
            }
        } else if cx.is_live {
            ui.weak("Switch to Model to move or delete it.");
        }
    });
    let is_pressed = |key: Key| ui.input(|input| input.key_pressed(key));
    let takes_keys = can_edit && (response.has_focus() || card.is_some());
    if takes_keys && (is_pressed(Key::Delete) || is_pressed(Key::Backspace)) {
        cx.command(Command::Reschedule(mark.timed.clone(), None));
        Popup::close_all(ui.ctx());
    }
    // Escape takes the focus away, as well as closing the menu.
    if card.is_some() && is_pressed(Key::Escape) {
        cx.view.editing.mark_to_focus = Some((mark.timed.clone(), mark.at));
    }
    let is_lit = response.hovered() || response.has_focus() || card.is_some();
    if response.hovered() {
        let advice = if can_edit { ". Drag it, or click for its menu." } else { "" };
        let cursor = if can_edit { CursorIcon::ResizeHorizontal } else { CursorIcon::Default };
        response.on_hover_cursor(cursor).hint(looks::in_full(cx, mark) + advice);
    }
    is_lit
}

fn edit(ui: &Ui, cx: &mut Cx, ruler: &Ruler, mark: &Mark, response: &Response) {
    let after_start = mark.at - mark.timed.start();
    // The graphs would scroll on, and take the mark from under the pointer.
    if response.is_pointer_button_down_on() && !cx.run.is_paused() {
        cx.command(Command::Pause(true));
    }
    if response.drag_started() {
        let (timed, from) = (mark.timed.clone(), mark.at);
        cx.view.editing.mark = Some(MarkDrag { timed, from, after_start, ruler: ruler.first_lane });
    }
    let nudge = handle::nudges(ui, response, handle::SIDEWAYS);
    if nudge != 0 {
        let (step, _) = ruler.axis.marks(NUDGE);
        let start = (ruler.snap(cx, mark.at + nudge * step) - after_start).max(0);
        cx.view.editing.mark_to_focus = Some((mark.timed.starting_at(start), start + after_start));
        cx.command(Command::Reschedule(mark.timed.clone(), Some(start)));
    }
}

/// The drag goes on by itself, since its mark may be hidden for a while among others.
pub fn follow_drag(ui: &Ui, cx: &mut Cx, ruler: &Ruler) {
    let Some(drag) = cx.view.editing.mark.clone() else { return };
    let moved = ui.input(|input| input.pointer.total_drag_delta());
    let Some(moved) = moved.filter(|_| drag.ruler == ruler.first_lane) else { return };
    if !drag.timed.is_in(cx.run.schedule()) {
        // The last move was refused.
        return cx.view.editing.mark = None;
    }
    let at = ruler.snap(cx, drag.from + ruler.axis.length(moved.x));
    let start = (at - drag.after_start).max(0);
    if start != drag.timed.start() {
        cx.view.editing.mark = Some(MarkDrag { timed: drag.timed.starting_at(start), ..drag });
        cx.command(Command::Reschedule(drag.timed, Some(start)));
    }
}

/// A click on the row adds an event there, and the button before it adds one at the playhead.
pub fn offer_to_add(ui: &Ui, cx: &mut Cx, ruler: &Ruler) {
    let id = ui.scope_id().with(("add a mark", ruler.first_lane));
    let row = ui.interact(ruler.row, id.with("row"), Sense::CLICK);
    let hold = ruler.hold(cx, ruler.row.left() - 30.0);
    let button = ui.interact(hold, id, Sense::click());
    button.read_as(egui::Role::Button, "Add a mark");
    let centre = pos2(hold.center().x, ruler.row.center().y);
    let is_lit = button.hovered() || button.has_focus();
    widgets::paint::plus(
        ui.painter(),
        centre,
        if is_lit { cx.theme.accent } else { cx.theme.weak },
    );
    if let Some(pointer) = row.hover_pos() {
        widgets::paint::plus(ui.painter(), pos2(pointer.x, centre.y), cx.theme.weak);
    }

    if row.clicked() || button.clicked() {
        let clicked = row.interact_pointer_pos().map(|pointer| ruler.axis.time(pointer.x));
        cx.view.editing.adding_at = ruler.snap(cx, clicked.unwrap_or(cx.run.playhead()));
        cx.command(Command::Pause(true));
    }
    let at = cx.view.editing.adding_at;
    let opener = button.hint("Add a stall or a burst of jobs. A click on the ruler does too.");
    let menu = Popup::menu(&opener.union(row)).at_position(pos2(ruler.axis.x(at), centre.y));
    menu.show(|ui| {
        let stall = cx.capture.is_none().then(|| ("a stall", controls::usual_stall(cx)));
        for (name, what) in
            stall.into_iter().chain([("a burst of jobs", controls::usual_burst(cx))])
        {
            if widgets::menu_item(ui, Button::new(format!("Add {name} at {}", moment(at)))) {
                cx.command(Command::Place(what, at));
            }
        }
    });
}
