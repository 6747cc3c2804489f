//! A finger that lands on a slider may have come to scroll past it.

use egui::{Response, Ui, vec2};

/// In points. Until it has gone this far, a finger may still be a tap.
const DECIDING_DISTANCE: f32 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Swipe {
    Undecided,
    Sideways,
    UpOrDown,
}

/// Whether these controls must keep their value in this pass. It scrolls their panel if that is why.
pub fn passes_over(ui: &Ui, controls: &[&Response]) -> bool {
    let id = ui.scope_id().with("swipe");
    let is_down = controls.iter().any(|control| control.is_pointer_button_down_on());
    let earlier: Option<Swipe> = ui.data(|data| data.get_temp(id)).flatten();
    if !is_down {
        ui.data_mut(|data| data.insert_temp(id, None::<Swipe>));
        return earlier == Some(Swipe::UpOrDown);
    }
    let (is_a_finger, moved, step) = ui.input(|input| {
        let moved = input.pointer.total_drag_delta().unwrap_or_default();
        (input.any_touches(), moved, input.pointer.delta())
    });
    let swipe = match earlier {
        _ if !is_a_finger => Swipe::Sideways,
        Some(decided @ (Swipe::Sideways | Swipe::UpOrDown)) => decided,
        _ if moved.length() < DECIDING_DISTANCE => Swipe::Undecided,
        _ if moved.x.abs() >= moved.y.abs() => Swipe::Sideways,
        _ => Swipe::UpOrDown,
    };
    ui.data_mut(|data| data.insert_temp(id, Some(swipe)));
    if swipe == Swipe::UpOrDown {
        ui.scroll_with_delta_animation(vec2(0.0, step.y), egui::style::ScrollAnimation::none());
    }
    swipe != Swipe::Sideways
}
