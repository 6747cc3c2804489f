//! The selected lane's frame rate, tick rate and speed.

use egui::{Align, Label, Layout, Rect, Response, RichText, Ui, UiBuilder};

use crate::analysis::Rates;
use crate::capture::Capture;
use crate::screen::ui::{Cx, Hint, theme};
use crate::units::{SECOND, rounded, with_decimals};

/// With less room than this, only the speed is told.
const WIDTH_IN_FULL: f32 = 240.0;
const WIDTH_OF_SPEED: f32 = 76.0;

/// Shows the rates at the right end of that room, if they fit.
pub fn rates_in_a_corner(ui: &mut Ui, cx: &Cx, room: Rect) {
    let from_the_right = Layout::right_to_left(Align::Center);
    if room.width() >= WIDTH_OF_SPEED {
        let corner = UiBuilder::new().id_salt("rates").max_rect(room).layout(from_the_right);
        rates(&mut ui.new_child(corner), cx);
    }
}

pub fn rates(ui: &mut Ui, cx: &Cx) {
    let is_growing = cx.capture.is_some_and(Capture::is_growing);
    if is_growing
        && cx.view.page().is_none()
        && let Some(time) = cx.notices.silent_for
    {
        let words = format!("no new frame for {} s", time / SECOND);
        ui.add(Label::new(RichText::new(words).color(cx.theme.accent)).truncate());
        return;
    }
    if cx.view.page().is_some() || cx.shows_capture() {
        return;
    }
    if cx.step.is_some() {
        let speed = cx.run.transport().speed();
        if speed < 1.0 {
            two_parts(ui, cx, "slow motion,", &format!("{}% speed", rounded(100.0 * speed)));
        } else if speed > 1.0 {
            two_parts(ui, cx, "fast forward,", &format!("{speed}×"));
        }
        return;
    }
    let track = cx.run.selected_track();
    let now = track.last_frame();
    let Some(rates) = Rates::of(track, cx.capture.is_none()) else { return };
    let rate = |rate: f64| with_decimals(rate, usize::from(rate < 9.5));
    let of_frames = match rates.pictures {
        _ if !now.has_display() => None,
        Some(pictures) if !cx.sizes.is_narrow => {
            Some(format!("{} fps, {} shown", rate(rates.frames), rate(pictures)))
        }
        _ => Some(format!("{} fps", rate(rates.frames))),
    };
    let of_ticks = format!("{} ticks/s", rate(rates.ticks));
    let counts = match of_frames {
        of_frames if cx.sizes.is_narrow => of_frames.unwrap_or(of_ticks),
        _ if ui.available_width() < WIDTH_IN_FULL => String::new(),
        Some(of_frames) => format!("{of_frames} · {of_ticks} ·"),
        None => format!("{of_ticks} ·"),
    };
    let speed = if now.knows_its_rate() {
        format!("{:.0}% speed", 100.0 * rates.speed)
    } else {
        "speed not known".into()
    };
    two_parts(ui, cx, &counts, &speed).hint("Over the last second: frames run and, if fewer, shown; ticks run; and how fast the world ran against real time.");
}

/// On one line, or in the narrow layout on two.
fn two_parts(ui: &mut Ui, cx: &Cx, first: &str, second: &str) -> Response {
    if cx.sizes.is_narrow {
        let text = RichText::new(format!("{first}\n{second}")).font(theme::SMALL);
        ui.add(Label::new(text).extend())
    } else {
        ui.add(Label::new(format!("{first} {second}")).truncate())
    }
}
