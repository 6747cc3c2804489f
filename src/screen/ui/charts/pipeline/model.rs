//! Frames on their way from the CPU to the screen, with one press traced through them.

use egui::{Align2, Painter, Rangef, Rect, Ui, pos2, vec2};

use super::rows::Rows;
use super::{marks, press};
use crate::analysis::FramesInView;
use crate::screen::ui::charts::ruler;
use crate::screen::ui::{Cx, TimeAxis, lane_title, paint, theme};
use crate::units::{MILLISECOND, Nanos, SECOND, readable, rounded, time};

const NAMES_WIDTH: f32 = 62.0;
const KEY_HEIGHT: f32 = 18.0;
/// Above each lane's rows: a line for its name and figures, and one for the press.
const LINE: f32 = 19.0;
const LEAST_LANE_HEIGHT: f32 = 86.0;
const MOST_LANE_HEIGHT: f32 = 300.0;
/// How long a still stays, where scrolling would be too fast to read. One of a press stays longer.
const STILL_STAYS: Nanos = 1_370 * MILLISECOND;
const PRESS_STAYS: Nanos = 5 * SECOND;

/// Draws the view's range. Returns what it shows, in words.
pub fn show(ui: &Ui, cx: &mut Cx, room: Rect) -> String {
    let is_a_still = cx.would_flicker(cx.view.range.span);
    if is_a_still {
        let start = start_of_still(cx);
        cx.view.range.hold_at(start);
    }
    let far_corner = room.max - vec2(4.0, ruler::HEIGHT + KEY_HEIGHT);
    let area = Rect::from_min_max(room.min + vec2(NAMES_WIDTH, 0.0), far_corner);
    let all_fit = area.height() / cx.lanes.len() as f32 >= LEAST_LANE_HEIGHT;
    let lanes = if all_fit { cx.lanes.clone() } else { vec![cx.run.selected()] };
    let height = (area.height() / lanes.len() as f32).clamp(0.0, MOST_LANE_HEIGHT);
    let area = area.with_max_y(area.top() + height * lanes.len() as f32);
    let axis = TimeAxis::new(cx.view.range, area.x_range(), ui.pixels_per_point());
    let region = |(place, &lane): (usize, &usize)| {
        let top = area.top() + place as f32 * height;
        (lane, axis, Rect::from_x_y_ranges(area.x_range(), top..=top + height))
    };
    let regions: Vec<_> = lanes.iter().enumerate().map(region).collect();
    let hovered = ruler::interact(ui, cx, &regions).map(|(_, time)| time);

    let painter = ui.painter();
    ruler::draw(painter, cx, &axis, Rangef::new(area.top() + 2.0 * LINE, area.bottom()));
    let mut in_words = Vec::new();
    for (lane, _, rect) in regions {
        in_words.push(show_lane(painter, cx, lane, &axis, rect, hovered));
    }
    let key_at = pos2(area.left(), area.bottom() + ruler::HEIGHT + KEY_HEIGHT / 2.0);
    let key_end = marks::key(painter, cx, &lanes, key_at);
    let note = match (all_fit, is_a_still) {
        (false, _) => "There is room for the selected lane only",
        (true, true) => "A still, since the frames pass too fast to follow",
        (true, false) => "",
    };
    let at = pos2(area.right(), key_at.y);
    cx.small(note).within(area.right() - key_end).put(painter, at, Align2::RIGHT_CENTER);
    in_words.join(" ")
}

/// Just before the latest press that has had time to be shown, or else a moment ago.
fn start_of_still(cx: &Cx) -> Nanos {
    /// This keeps the search short at any frame rate.
    const MOST_SEARCHED: usize = 4_000;
    let span = cx.view.range.span;
    let playhead = cx.run.playhead();
    let in_run_time = |real: Nanos| time::scaled(real, cx.run.transport().apparent_speed()).max(1);
    let records = cx.run.selected_track().trace().records();
    let recent = records.range(..records.partition_point(|record| record.start <= playhead)).rev();
    let press = recent
        .take(MOST_SEARCHED)
        .take_while(|record| playhead - record.start < in_run_time(PRESS_STAYS))
        .filter(|record| record.presses.count > 0)
        .map(|record| record.presses.first - span / 8)
        .find(|start| start + span <= playhead);
    let stays = in_run_time(STILL_STAYS);
    press.unwrap_or(playhead / stays * stays - span).max(0)
}

fn show_lane(
    painter: &Painter,
    cx: &Cx,
    lane: usize,
    axis: &TimeAxis,
    rect: Rect,
    hovered: Option<Nanos>,
) -> String {
    let seen = axis.span().start..axis.span().end.min(cx.run.transport().horizon() + 1);
    let frames = FramesInView::of(&cx.run.tracks()[lane], axis.span());
    let down = Rangef::new(rect.top() + 2.0 * LINE, rect.bottom() - 4.0);
    let rows = Rows::new(axis, &frames, down, seen.end);
    let press = press::choose(&frames, &seen, axis.span(), hovered);
    rows.draw(painter, cx, lane, press.map(|(path, _)| path));

    let figures = frames.rate_and_latency(&seen);
    let heading_with = |name: String, unit: &str| {
        let name = (cx.lanes.len() > 1).then_some(name);
        let figures = figures.map(|(rate, latency)| {
            format!("{} {unit} · latency {}", rounded(rate), readable(latency))
        });
        name.into_iter().chain(figures).collect::<Vec<_>>().join(" · ")
    };
    let heading = heading_with(lane_title(cx, lane), "pictures a second");
    // Where that would lose its end, a shorter one starts above the rows' names.
    let mut at = pos2(rect.left(), rect.top() + LINE);
    let mut galley = cx.body(&heading).line(painter, rect.width());
    if galley.elided {
        at.x -= NAMES_WIDTH;
        let brief = heading_with(cx.names[lane].clone(), "shown/s");
        galley = cx.body(brief).line(painter, rect.width() + NAMES_WIDTH);
    }
    let taken = paint::put(painter, at, Align2::LEFT_BOTTOM, galley);
    let arrow_y = rect.top() + 1.5 * LINE;
    let Some((path, is_real)) = press else {
        if let Some(time) = hovered {
            press::untraced(painter, cx, axis, time, arrow_y);
        }
        return heading;
    };
    let whose = if is_real { "this press" } else { "a press here" };
    let traced = format!("{whose} shows after {}", readable(path.shown_at - path.pressed_at));
    press::trace(painter, cx, axis, &rows, path, &traced, arrow_y);
    let why = press::explain(path);
    let galley = painter.layout_no_wrap(why.clone(), theme::SMALL, cx.theme.weak);
    if taken.right() + 16.0 + galley.size().x <= rect.right() {
        paint::put(painter, pos2(rect.right(), taken.bottom()), Align2::RIGHT_BOTTOM, galley);
    }
    format!("{heading}: {traced}. {why}.")
}
