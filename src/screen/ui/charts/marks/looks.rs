//! What a mark looks like, and what it says.

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};

use super::mark::{Mark, WIDTH};
use crate::screen::ui::{Cx, Text, paint, theme};
use crate::sim::{Change, Disturbance, Event, Timed};
use crate::units::{counted, moment, readable};

type Outline = &'static [(f32, f32)];
const TRIANGLE: Outline = &[(0.0, -7.0), (7.0, 6.0), (-7.0, 6.0)];
const SQUARE: Outline = &[(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)];
const DIAMOND: Outline = &[(0.0, -7.0), (6.5, 0.0), (0.0, 7.0), (-6.5, 0.0)];
const BAR: Outline = &[(-7.0, -2.5), (7.0, -2.5), (7.0, 2.5), (-7.0, 2.5)];
const ARROW: Outline = &[(-5.0, -6.0), (6.0, 0.0), (-5.0, 6.0)];

/// Each kind has a shape of its own, and the colour of the graph that it acts on.
fn shape(cx: &Cx, timed: &Timed) -> (Outline, Color32) {
    let Timed::Event(event) = timed else { return (DIAMOND, cx.theme.text) };
    match event.what {
        Disturbance::Hitch { .. } | Disturbance::Away { .. } => (TRIANGLE, cx.theme.frame),
        Disturbance::Outage { .. } => (BAR, cx.theme.snapshot),
        Disturbance::Work { .. } => (SQUARE, cx.theme.job),
        Disturbance::Press | Disturbance::ClockJump { .. } => (ARROW, cx.theme.weak),
    }
}

/// A few words go beside the mark, if they end within `room`.
pub fn draw(painter: &Painter, cx: &Cx, mark: &Mark, room: Rect, is_lit: bool) {
    let centre = pos2(mark.x, room.center().y);
    let (outline, colour) = shape(cx, &mark.timed);
    if is_lit {
        painter.circle_stroke(centre, 10.5, (1.5, cx.theme.accent));
    }
    paint::polygon(painter, centre, outline, colour);
    let at = centre + vec2(WIDTH / 2.0 + 4.0, 0.0);
    if room.right() - at.x < 2.0 * WIDTH {
        return;
    }
    let words = in_brief(&mark.timed);
    let in_a_word = match &mark.timed {
        Timed::Event(Event { what: Disturbance::Hitch { .. }, .. }) => Some("stall"),
        Timed::Event(Event { what: Disturbance::Work { .. }, .. }) => Some("jobs"),
        Timed::Event(_) => None,
        Timed::Changes(_) => Some("change"),
    };
    let lay_out = |words: &str| Text::new(words, theme::SMALL, colour).lay_out(painter);
    let mut galleys = std::iter::once(&words[..]).chain(in_a_word).map(lay_out);
    if let Some(galley) = galleys.find(|galley| at.x + galley.size().x <= room.right()) {
        paint::put(painter, at, Align2::LEFT_CENTER, galley);
    }
}

fn in_brief(timed: &Timed) -> String {
    match timed {
        Timed::Event(event) => match event.what {
            Disturbance::Hitch { length } => format!("stall {}", readable(length)),
            Disturbance::Work { jobs, .. } => counted(jobs, "job"),
            Disturbance::Away { length } => format!("away {}", readable(length)),
            Disturbance::Outage { length } => format!("outage {}", readable(length)),
            Disturbance::Press => "press".into(),
            Disturbance::ClockJump { .. } => "clock jump".into(),
        },
        Timed::Changes(changes) => match changes.last().map(|last| &last.settings[..]) {
            Some(&[(key, value)]) => key.phrase(value),
            Some([]) | None => "discard".into(),
            Some([others @ .., (key, value)]) => {
                format!("{} and {} more", key.phrase(*value), others.len())
            }
        },
    }
}

/// Describes the mark in full, such as "A stall of 600 ms at 3 s".
pub fn in_full(cx: &Cx, mark: &Mark) -> String {
    let at = moment(mark.at);
    match &mark.timed {
        Timed::Event(event) => {
            let repeat =
                event.when.every.map(|every| format!(", one of every {}", readable(every)));
            format!("{} at {at}{}", about_event(event), repeat.unwrap_or_default())
        }
        Timed::Changes(changes) => format!("A change at {at}{}", about_changes(cx, changes)),
    }
}

fn about_event(event: &Event) -> String {
    match event.what {
        Disturbance::Hitch { length } => format!("A stall of {}", readable(length)),
        Disturbance::Work { jobs, cost } => {
            format!("A burst of {} of {}", counted(jobs, "job"), readable(cost.mean()))
        }
        Disturbance::Away { length } => format!("A time away of {}", readable(length)),
        Disturbance::Outage { length } => format!("An outage of {}", readable(length)),
        Disturbance::Press => "A key press".into(),
        Disturbance::ClockJump { by } => format!("A clock jump of {}", readable(by)),
    }
}

/// A drag is told by where it ended.
fn about_changes(cx: &Cx, changes: &[Change]) -> String {
    let Some(last) = changes.last() else { return String::new() };
    let is_of_one_lane = changes.iter().all(|change| change.lane == last.lane);
    let whose = match last.lane {
        Some(lane) if is_of_one_lane && cx.names.len() > 1 => format!(" in {}", cx.names[lane]),
        _ => String::new(),
    };
    let mut phrases: Vec<_> = last.settings.iter().map(|&(key, value)| key.phrase(value)).collect();
    if last.discard_pending {
        phrases.push("pending ticks are discarded".into());
    }
    format!("{whose}: {}", phrases.join(", "))
}
