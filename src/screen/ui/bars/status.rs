//! The selected lane's frame rate, tick rate and speed.

use egui::{Align, Label, Layout, Rect, Response, RichText, Ui, UiBuilder};

use crate::capture::Capture;
use crate::run::Track;
use crate::screen::ui::{Cx, Hint, theme};
use crate::sim::FrameRecord;
use crate::units::{Nanos, SECOND, rounded, time, with_decimals};

/// With less room than this, only the speed is told.
const WIDTH_IN_FULL: f32 = 240.0;
const WIDTH_OF_SPEED: f32 = 76.0;

/// At the right end of that room, if they fit.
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
    let second_ago = track.trace().at(now.start - SECOND).filter(|then| then.frame < now.frame);
    let then = second_ago.or(track.trace().get(now.frame.saturating_sub(1)));
    let Some(then) = then.filter(|then| then.total.elapsed < now.total.elapsed) else { return };
    // The part of a tick that is held counts too, or these would flicker with each tick.
    let part = |record: &FrameRecord| record.total.held - record.backlog as Nanos * record.period;
    let seconds = time::seconds(now.total.elapsed - then.total.elapsed);
    let held = part(now) - part(then);
    let ticks = (now.total_ticks - then.total_ticks) as f64 + held as f64 / now.period as f64;
    let speed = time::seconds(now.total.simulated - then.total.simulated + held) / seconds;
    let rate =
        |count: f64| with_decimals((count / seconds).max(0.0), usize::from(count / seconds < 9.5));
    let frames = now.frame - then.frame;
    let pictures = pictures_shown(track, then, now);
    let of_frames = match pictures {
        _ if !now.has_display() => None,
        _ if pictures == frames || cx.sizes.is_narrow => {
            Some(format!("{} fps", rate(frames as f64)))
        }
        _ => Some(format!("{} fps, {} shown", rate(frames as f64), rate(pictures as f64))),
    };
    let of_ticks = format!("{} ticks/s", rate(ticks));
    let counts = match of_frames {
        of_frames if cx.sizes.is_narrow => of_frames.unwrap_or(of_ticks),
        _ if ui.available_width() < WIDTH_IN_FULL => String::new(),
        Some(of_frames) => format!("{of_frames} · {of_ticks} ·"),
        None => format!("{of_ticks} ·"),
    };
    let speed = if now.knows_its_rate() {
        format!("{:.0}% speed", 100.0 * speed.max(0.0))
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

/// Counts the shown frames after one, up to another. A frame with no report yet counts too.
fn pictures_shown(track: &Track, after: &FrameRecord, up_to: &FrameRecord) -> u64 {
    let frames = after.frame + 1..=up_to.frame;
    let is_shown = |&frame: &u64| track.trace().get(frame).is_none_or(|own| own.shown.is_some());
    frames.filter(is_shown).count() as u64
}
