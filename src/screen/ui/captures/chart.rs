//! Every frame of a capture over time, on a scale that fits them, with its stutters marked.

use std::ops::Range;

use egui::{Align2, Color32, Painter, Rangef, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::sides::{Side, Sides};
use super::stutter_marks::{mark_stutters, stutters_in, triangle};
use crate::capture::Interval;
use crate::run::{Bucket, Series};
use crate::screen::theme::Theme;
use crate::screen::ui::charts::{CAPTURED, Column, GUTTER, Plot, Scale};
use crate::screen::ui::charts::{draw_strip, label_axis, ruler};
use crate::screen::ui::{Bars, Cx, Hint, TimeAxis, TimeRange, paint, theme};
use crate::units::{Nanos, millis, moment, readable, round_above};

const HEADING: f32 = 22.0;
/// Under the bars, for the marks of frames that were never shown.
const FOOT: f32 = 6.0;
/// A click this many points from a stutter means that one.
const REACH: f32 = 6.0;

pub fn title(interval: Interval) -> &'static str {
    match interval {
        Interval::BetweenPictures => "Time between pictures",
        Interval::FrameTime => "Frame time",
    }
}

pub fn colour(theme: &Theme, interval: Interval) -> Color32 {
    match interval {
        Interval::BetweenPictures => theme.drawn,
        Interval::FrameTime => theme.frame,
    }
}

/// One capture's share of the room.
struct Block<'a> {
    side: &'a Side,
    axis: TimeAxis,
    down: Rangef,
    intervals: Vec<Interval>,
    /// Where each column is, and its frames: one, or those that share a pixel.
    columns: Vec<(Rangef, Range<usize>)>,
}

pub fn show(ui: &Ui, cx: &mut Cx, sides: &Sides, room: Rect) {
    let across = Rangef::new(room.left() + GUTTER, room.right() - 8.0);
    // Two captures above a pipeline picture have room only for what the player saw.
    let most_strips = if sides.0.len() > 1 && cx.view.captures.focus.is_some() { 1 } else { 2 };
    let intervals_of =
        |side: &Side| -> Vec<Interval> { side.intervals().into_iter().take(most_strips).collect() };
    let strips: usize = sides.0.iter().map(|side| intervals_of(side).len()).sum();
    let each = (room.height() - sides.0.len() as f32 * ruler::HEIGHT) / strips as f32;
    let mut top = room.top();
    let mut blocks = Vec::new();
    for side in &sides.0 {
        let axis = TimeAxis::new(range_of(side, sides, cx), across, ui.pixels_per_point());
        let intervals = intervals_of(side);
        let down = Rangef::new(top, top + each * intervals.len() as f32);
        top = down.max + ruler::HEIGHT;
        blocks.push(Block { side, axis, down, intervals, columns: columns(side, &axis) });
    }
    let top_of_scale = top_of_scale(&blocks);
    for block in &blocks {
        let hovered = respond(ui, cx, sides, block);
        for (place, &interval) in block.intervals.iter().enumerate() {
            let upper = (block.down.min + each * place as f32).round();
            let rect = Rect::from_x_y_ranges(block.axis.across, upper..=(upper + each).round());
            strip(ui.painter(), cx, block, interval, top_of_scale, rect);
            heading(ui.painter(), cx, block, interval, hovered, rect);
        }
        ruler::times(ui.painter(), cx, &block.axis, block.down.max - FOOT, Rect::NOTHING);
        if let Some(time) = hovered {
            let down = block.down.min + HEADING..=block.down.max - FOOT;
            ui.painter().vline(block.axis.x(time) + 0.5, down, Stroke::new(1.0, cx.theme.weak));
        }
    }
}

/// Beside a file that is growing, one that is whole stays in view once its end has passed.
fn range_of(side: &Side, sides: &Sides, cx: &Cx) -> TimeRange {
    let mut range = sides.range(cx);
    if sides.is_growing() && !side.capture.is_growing() {
        range.start = range.start.min(side.capture.part().end - range.span).max(0);
    }
    range
}

fn columns(side: &Side, axis: &TimeAxis) -> Vec<(Rangef, Range<usize>)> {
    let frames = side.capture.frames();
    let part = side.capture.indices();
    let end = part.end.min(frames.ended_by(axis.span().end) + 1);
    let mut first = part.start.max(frames.ended_by(axis.span().start));
    let mut start = frames.start_of(first);
    let mut columns = Vec::new();
    while first < end {
        let next_pixel = (start / axis.resolution + 1) * axis.resolution;
        let next = frames.ended_by(next_pixel + axis.resolution - 1).clamp(first + 1, end);
        let left = axis.x(start).min(axis.across.max - axis.pixel);
        start = frames.start_of(next);
        let right = axis.x(start).max(left + axis.pixel);
        columns.push((Rangef::new(left, right), first..next));
        first = next;
    }
    columns
}

/// One for every strip, in milliseconds. A few long frames are cut off sooner than flatten the rest.
fn top_of_scale(blocks: &[Block]) -> f32 {
    let mut peak = 0;
    let mut calm = 0;
    for Block { side, columns, .. } in blocks {
        for interval in side.intervals() {
            if let (Some((_, first)), Some((_, last))) = (columns.first(), columns.last()) {
                peak = peak.max(side.capture.frames().peak(interval, first.start..last.end));
            }
            if let Some(times) = side.capture.figures().histogram_of(interval) {
                let [usual, p99] = [500, 990].map(|share| times.percentile(share) as Nanos);
                calm = calm.max((2 * p99).clamp(3 * usual, 8 * usual));
            }
        }
    }
    let fitted = if peak > 3 * calm { calm } else { peak + peak / 8 };
    round_above(millis(fitted).max(0.1)) as f32
}

fn strip(painter: &Painter, cx: &Cx, block: &Block, interval: Interval, top: f32, rect: Rect) {
    let Block { side, axis, columns, .. } = block;
    let frames = side.capture.frames();
    let down = Rangef::new(rect.top() + HEADING, (rect.bottom() - FOOT).max(rect.top() + HEADING));
    let scale = Scale::new(top, down, false, axis.pixel);
    let strip = &CAPTURED[usize::from(interval == Interval::BetweenPictures)];
    let mut marks = Bars::new(cx.hatching);
    let mut heights = Vec::new();
    for &(across, ref indices) in columns {
        let height = millis(height_of(side, interval, indices)) as f32;
        heights.push(Column { across, maxima: Bucket::with(Series::Length, height) });
        if interval == Interval::BetweenPictures && frames.has_unshown(indices.clone()) {
            let foot = scale.baseline + 2.0..=scale.baseline + FOOT - 1.0;
            marks.fill(Rect::from_x_y_ranges(across, foot), cx.theme.lost);
        }
    }
    draw_strip(painter, cx, strip, &Plot::of_columns(*axis, heights), &scale, &mut marks);
    marks.paint(painter);
    label_axis(painter, cx, strip, &scale, axis.across.min);
    mark_focus(painter, cx, block, down);
    if interval == frames.seen_interval() {
        mark_stutters(painter, cx, side, axis, &scale);
    }
}

/// Through frames that were never shown, the picture before them stayed.
fn height_of(side: &Side, interval: Interval, indices: &Range<usize>) -> Nanos {
    const FURTHEST_LOOK: usize = 64;
    let frames = side.capture.frames();
    let own = frames.peak(interval, indices.clone());
    if own > 0 || interval == Interval::FrameTime || !frames.has_unshown(indices.clone()) {
        return own;
    }
    let time = |index: usize| frames.interval(interval, index);
    let staying = if side.capture.stream().heading.counts_forward {
        (0..indices.start).rev().take(FURTHEST_LOOK).find_map(time)
    } else {
        (indices.end..frames.len()).take(FURTHEST_LOOK).find_map(time)
    };
    staying.unwrap_or(0)
}

/// Its title, and on the right the value under the pointer or else the key to its marks.
fn heading(
    painter: &Painter,
    cx: &Cx,
    block: &Block,
    interval: Interval,
    hovered: Option<Nanos>,
    rect: Rect,
) {
    let capture = &block.side.capture;
    let y = rect.top() + HEADING / 2.0;
    let name = match block.side.role {
        Some(role) => format!("{role}: {}", title(interval).to_lowercase()),
        None => title(interval).into(),
    };
    let taken = cx.body(name).put(painter, pos2(rect.left(), y), Align2::LEFT_CENTER);

    let mut right = rect.right();
    let pointed = hovered.map(|time| capture.frames().ended_by(time));
    let pointed = pointed.filter(|index| capture.indices().contains(index));
    if let Some(index) = pointed {
        let near = block.columns.iter().find(|(_, indices)| indices.contains(&index));
        let indices = near.map_or(index..index + 1, |(_, indices)| indices.clone());
        let value = match capture.frames().peak(interval, indices.clone()) {
            0 if interval == Interval::BetweenPictures => "no new picture".into(),
            peak if indices.len() > 1 => format!("up to {}", readable(peak)),
            peak => readable(peak),
        };
        let words = format!("at {}: {value}", moment(capture.frames().start_of(indices.end)));
        let at = pos2(right, y);
        right = painter.text(at, Align2::RIGHT_CENTER, words, theme::SMALL, cx.theme.text).left();
    } else {
        let key =
            |x: f32, words: &str| cx.small(words).put(painter, pos2(x, y), Align2::RIGHT_CENTER);
        let has_unshown = capture.figures().display.as_ref().is_some_and(|own| own.never_shown > 0);
        if interval == Interval::BetweenPictures && has_unshown {
            right = key(right, "never shown").left() - 26.0;
            let rect = Rect::from_center_size(pos2(right + 17.0, y), vec2(10.0, 3.0));
            painter.rect_filled(rect, 0.0, cx.theme.lost);
        }
        if interval == capture.frames().seen_interval() && !capture.figures().stutters.is_empty() {
            right = key(right, "stutter").left() - 14.0;
            triangle(painter, cx, pos2(right + 5.0, y + 4.0));
        }
    }
    let about = match interval {
        Interval::BetweenPictures => "what the player saw",
        Interval::FrameTime => "how long the game took over each frame",
    };
    let galley = cx.small(about).lay_out(painter);
    if taken.right() + 16.0 + galley.size().x < right {
        paint::put(painter, pos2(taken.right() + 8.0, y + 1.0), Align2::LEFT_CENTER, galley);
    }
}

/// The stretch that the pipeline picture shows.
fn mark_focus(painter: &Painter, cx: &Cx, block: &Block, down: Rangef) {
    let Block { side, axis, .. } = block;
    let Some(focus) = cx.view.captures.focus.filter(|focus| focus.which == side.which) else {
        return;
    };
    let end = focus.range.start + focus.range.span;
    if end > axis.span().start && focus.range.start < axis.span().end {
        let across = Rangef::new(axis.x(focus.range.start), axis.x(end)).expand(3.0);
        let rect = Rect::from_x_y_ranges(across, down);
        painter.rect_stroke(rect, 2.0, (1.5, cx.theme.accent), egui::StrokeKind::Outside);
    }
}

/// Returns the time under the pointer.
fn respond(ui: &Ui, cx: &mut Cx, sides: &Sides, block: &Block) -> Option<Nanos> {
    let Block { side, axis, down, .. } = block;
    let rect = Rect::from_x_y_ranges(axis.across, *down);
    let name = format!("Frames of {}", side.capture.name);
    let response =
        ui.interact(rect, ui.scope_id().with(("frames", side.role)), Sense::CLICK | Sense::DRAG);
    response.read_as(egui::Role::Button, &name);
    let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
    let time = axis.time(pointer.x);
    if response.clicked() {
        let reach = (REACH / axis.pixel) as Nanos * axis.resolution;
        let frames = side.capture.frames();
        let end_of_frame = frames.start_of((frames.ended_by(time) + 1).min(frames.len()));
        let near = stutters_in(side, &(time - reach..end_of_frame.max(time + reach)));
        match near.iter().max_by_key(|stutter| stutter.length) {
            Some(stutter) => cx.view.captures.open_stutter(side.which, &side.capture, stutter),
            None if side.capture.part().contains(&time) => {
                cx.view.captures.open_moment(side.which, &side.capture, time);
            }
            None => {}
        }
    }
    let mut range = sides.range(cx);
    if ruler::zoom_and_pan(ui, &response, axis, &mut range) {
        sides.set_range(cx, range);
    }
    if cx.view.captures.focus.is_none() && cx.view.captures.range.is_none() {
        response.hint_at_pointer("Click to see these frames on their way to the screen. The wheel zooms, and a drag pans.");
    }
    Some(time)
}
