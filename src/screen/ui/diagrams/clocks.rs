//! The wall clock beside each lane's game clock, with the time that lies between them.

use egui::{Align, Align2, Color32, Painter, Pos2, Rect, Ui, pos2, vec2};

use super::cells::{self, Caption};
use crate::screen::ui::{Cx, Text, handle, paint, theme};
use crate::sim::FrameRecord;
use crate::units::{MILLISECOND, Nanos, SECOND, readable, time};

/// A hand goes round in this time, so that a short stall is a clear slice and a long spiral still fits.
const TURN: Nanos = 4 * SECOND;
const WORDS_HEIGHT: f32 = 76.0;
/// In a narrower cell the words take two lines.
const TIGHT: f32 = 230.0;
/// From the middle to each clock, so that their digits stay apart.
const LEAST_ASIDE: f32 = 42.0;

struct Times {
    wall: Nanos,
    game: Nanos,
    /// The part of the difference that will never be made up.
    lost: Nanos,
    /// The part that is waiting for its ticks. The rest is the work of a time scale or a bad clock.
    waiting: Nanos,
}

/// How long a frame may last before the wall clock is seen to run on without it.
fn patience(frame: &FrameRecord) -> Nanos {
    const LEAST: Nanos = 50 * MILLISECOND;
    /// A longer delta was a stall, and says nothing of how long frames usually take.
    const LONGEST_USUAL_DELTA: Nanos = 250 * MILLISECOND;
    if frame.delta() > LONGEST_USUAL_DELTA { LEAST } else { LEAST.max(3 * frame.delta()) }
}

impl Times {
    /// As of the last frame that ended. In a long frame and just after one, that would be long ago.
    fn of(cx: &Cx, lane: usize) -> Self {
        let track = &cx.run.tracks()[lane];
        let last = track.last_frame();
        let lane = track.runner().lane();
        let newest = lane.record();
        let playhead = cx.run.playhead();
        if cx.run.transport().follows_clock() {
            Self::at(last.start, last, false)
        } else if playhead - newest.start > patience(newest) {
            Self::at(playhead, newest, lane.is_ticking())
        } else if last.length() > patience(last) {
            Self::at(newest.start, newest, lane.is_ticking())
        } else {
            Self::at(last.start, last, false)
        }
    }

    fn at(wall: Nanos, frame: &FrameRecord, is_ticking: bool) -> Self {
        let backlog = frame.backlog as Nanos * frame.period;
        let (game, lost) = if is_ticking {
            let so_far = frame.total + frame.books;
            (so_far.simulated, so_far.lost())
        } else {
            (frame.total.simulated + frame.total.held - backlog, frame.total.lost())
        };
        let wall = wall.max(0);
        let behind = (wall - game).max(0);
        let lost = lost.min(behind);
        let frozen_for = wall - frame.start.max(0);
        Self { wall, game, lost, waiting: (frozen_for + backlog).min(behind - lost) }
    }

    fn in_words(&self) -> String {
        let behind = self.wall - self.game;
        match behind {
            _ if behind.abs() < MILLISECOND => "The clocks agree".into(),
            ..0 => format!("The game is {} ahead", readable(-behind)),
            _ if behind - self.lost < MILLISECOND => {
                format!("{} behind, for ever", readable(behind))
            }
            _ if self.lost == 0 => format!("The game is {} behind", readable(behind)),
            _ => format!("{} behind, {} of it for ever", readable(behind), readable(self.lost)),
        }
    }
}

pub fn show(ui: &Ui, cx: &mut Cx, room: Rect) -> Caption {
    let painter = ui.painter();
    let mut in_words = Vec::new();
    for (lane, cell) in cells::for_lanes(painter, cx, room) {
        let times = Times::of(cx, lane);
        let words_height = WORDS_HEIGHT + if cell.width() < TIGHT { 8.0 } else { 0.0 };
        let radius = (cell.width() / 5.0).min((cell.height() - words_height) / 2.0).max(8.0);
        let y = cell.center().y - words_height / 2.0 + 4.0;
        let aside = (1.15 * radius).max(LEAST_ASIDE.min(cell.width() / 4.0));
        let [wall, game] = [-aside, aside].map(|aside| pos2(cell.center().x + aside, y));

        let from = turns(times.game);
        let slice = |time: Nanos| from + (time as f32 / TURN as f32).clamp(0.0, 1.0);
        let face = (game, radius - 2.0);
        let [lost, waiting, behind] =
            [times.lost, times.lost + times.waiting, times.wall - times.game].map(slice);
        paint::wedge(painter, face, from..lost, cx.theme.lost, Some(cx.hatching));
        paint::wedge(painter, face, lost..waiting, cx.theme.held, None);
        paint::wedge(painter, face, waiting..behind, cx.theme.idle, None);
        let ahead = slice(times.game - times.wall) - from;
        paint::wedge(painter, face, from - ahead..from, cx.theme.idle, None);
        dial(painter, cx, (wall, radius), "wall clock", times.wall, cx.theme.text);
        dial(painter, cx, (game, radius), "game clock", times.game, cx.theme.tick);

        let words = times.in_words();
        let font = match cell.width() {
            ..TIGHT => theme::BODY,
            ..330.0 => theme::PROSE,
            _ => theme::HEADING,
        };
        let text = Text::new(&words, font, cx.theme.text).wrapped(cell.width(), Align::Center);
        text.put(painter, pos2(cell.center().x, y + radius + 44.0), Align2::CENTER_TOP);
        in_words.push(format!("{}: {words}", cx.names[lane]));
    }
    handle::scrub(ui, cx, room, 4 * MILLISECOND);
    Caption { in_words: in_words.join(". "), hint: Some("Drag sideways to turn the clocks") }
}

fn turns(time: Nanos) -> f32 {
    time.rem_euclid(TURN) as f32 / TURN as f32
}

fn dial(painter: &Painter, cx: &Cx, face: (Pos2, f32), name: &str, time: Nanos, colour: Color32) {
    let (centre, radius) = face;
    painter.circle_stroke(centre, radius, (2.0, cx.theme.weak));
    for mark in 0..20_u8 {
        let outwards = paint::clock_hand(f32::from(mark) / 20.0);
        let inner = if mark.is_multiple_of(5) { 0.84 } else { 0.93 };
        let ends = [centre + outwards * radius * inner, centre + outwards * radius];
        painter.line_segment(ends, (1.5, cx.theme.weak));
    }
    let ends = [centre, centre + paint::clock_hand(turns(time)) * radius * 0.9];
    painter.line_segment(ends, (4.0, colour));
    painter.circle_filled(centre, 5.0, colour);
    let below = centre + vec2(0.0, radius + 4.0);
    let named = painter.text(below, Align2::CENTER_TOP, name, theme::BODY, cx.theme.weak);
    let digits = format!("{:.2} s", time::seconds(time));
    painter.text(named.center_bottom(), Align2::CENTER_TOP, digits, theme::LARGE_CODE, colour);
}
