//! Something in a picture that can be dragged, by pointer, keyboard or screen reader.

use egui::accesskit::Action;
use egui::{
    CursorIcon, EventFilter, Key, Painter, Pos2, Rect, Response, Sense, StrokeKind, Ui, WidgetInfo,
    vec2,
};

use crate::app::Command;
use crate::run::Direction;
use crate::screen::theme;
use crate::screen::ui::Cx;
use crate::units::{Nanos, time};

pub struct Grip {
    pub response: Response,
    /// Presses of the right or up arrow key, less those of the opposite one.
    pub nudge: i64,
}

impl Grip {
    /// Where it is being dragged to.
    pub fn dragged_to(&self) -> Option<f32> {
        if self.response.dragged() { Some(self.response.interact_pointer_pos()?.x) } else { None }
    }

    /// How far it has been dragged, and what `value` was when the drag began.
    pub fn dragged_from(&self, value: Nanos) -> Option<(f32, Nanos)> {
        let Response { ctx, id, .. } = &self.response;
        if self.response.drag_started() {
            ctx.data_mut(|data| data.insert_temp(*id, value));
        }
        let moved =
            if self.response.dragged() { self.response.total_drag_delta()? } else { return None };
        Some((moved.x, ctx.data(|data| data.get_temp(*id))?))
    }

    pub fn is_held(&self) -> bool {
        self.response.dragged() || self.response.has_focus()
    }
}

/// The keys that move something one way and the other.
pub type Arrows = [Key; 2];
pub const SIDEWAYS: Arrows = [Key::ArrowRight, Key::ArrowLeft];
const UPRIGHT: Arrows = [Key::ArrowUp, Key::ArrowDown];

/// Its name must be the only one of its kind on the screen.
pub fn grip(ui: &Ui, cx: &Cx, rect: Rect, name: &str, value: f64) -> Grip {
    grip_with(ui, cx, rect, name, value, SIDEWAYS)
}

/// A grip for something that moves up and down.
pub fn upright_grip(ui: &Ui, cx: &Cx, rect: Rect, name: &str, value: f64) -> Grip {
    grip_with(ui, cx, rect, name, value, UPRIGHT)
}

fn grip_with(ui: &Ui, cx: &Cx, rect: Rect, name: &str, value: f64, arrows: Arrows) -> Grip {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::DRAG | Sense::FOCUSABLE);
    response.widget_info(|| WidgetInfo::slider(true, value, name));
    if response.has_focus() {
        ui.painter().rect_stroke(rect.expand(2.0), 3.0, (1.5, cx.theme.text), StrokeKind::Outside);
    }
    Grip { nudge: nudges(ui, &response, arrows), response }
}

/// How many steps the keys or a screen reader have moved a control by.
pub fn nudges(ui: &Ui, control: &Response, arrows: Arrows) -> i64 {
    let by_reader = ui.input(|input| {
        let requests = |action: Action| input.num_accesskit_action_requests(control.id, action);
        requests(Action::Increment) as i64 - requests(Action::Decrement) as i64
    });
    if !control.has_focus() {
        return by_reader;
    }
    let is_sideways = arrows == SIDEWAYS;
    let filter = EventFilter {
        horizontal_arrows: is_sideways,
        vertical_arrows: !is_sideways,
        ..EventFilter::default()
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(control.id, filter));
    let [more, less] = arrows.map(|key| ui.input(|input| input.num_presses(key)) as i64);
    by_reader + more - less
}

/// A grip that shows as a knob.
pub fn knob(ui: &Ui, cx: &Cx, centre: Pos2, name: &str, value: f64) -> Grip {
    knob_in_a_row(ui, cx, centre, name, value, f32::INFINITY)
}

/// A knob whose neighbour may be only `apart` away.
pub fn knob_in_a_row(ui: &Ui, cx: &Cx, centre: Pos2, name: &str, value: f64, apart: f32) -> Grip {
    let size = vec2(cx.sizes.grip.x.min(apart), cx.sizes.grip.y);
    let grip = grip(ui, cx, Rect::from_center_size(centre, size), name, value);
    let is_lit = grip.response.hovered() || grip.is_held();
    let at_rest = if apart < theme::FINGER { 0.65 } else { 1.0 };
    draw_knob(ui.painter(), centre, if is_lit { 1.2 } else { at_rest });
    Grip { response: grip.response.on_hover_cursor(CursorIcon::ResizeHorizontal), ..grip }
}

fn draw_knob(painter: &Painter, centre: Pos2, size: f32) {
    let body = Rect::from_center_size(centre, vec2(13.0, 24.0) * size);
    painter.rect(body, 5.0, theme::CALL, (2.0, theme::ON_CALL), StrokeKind::Outside);
    for x in [-2.0, 2.0] {
        let down = body.shrink2(vec2(0.0, 7.0 * size)).y_range();
        painter.vline(centre.x + x, down, (1.0, theme::ON_CALL));
    }
}

/// Makes a whole picture move through time when it is dragged.
pub fn scrub(ui: &Ui, cx: &mut Cx, rect: Rect, time_a_point: Nanos) {
    if cx.is_hands_off() {
        return;
    }
    let playhead = cx.run.playhead();
    let grip = grip(ui, cx, rect, "Time", time::seconds(playhead));
    let moved = (grip.response.drag_delta().x * time_a_point as f32) as Nanos;
    if moved != 0 {
        cx.command(Command::Seek(playhead + moved));
    } else if grip.nudge != 0 {
        let direction = if grip.nudge > 0 { Direction::Forward } else { Direction::Back };
        cx.command(Command::StepFrame(direction));
    }
    grip.response.on_hover_cursor(CursorIcon::ResizeHorizontal);
}
