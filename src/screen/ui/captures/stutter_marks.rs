//! The marks and labels of the stutters on a capture's chart.

use std::ops::Range;

use egui::{Align2, Painter, Pos2, Rect, pos2, vec2};

use super::sides::Side;
use crate::capture::{Frames, Stutter};
use crate::screen::ui::charts::Scale;
use crate::screen::ui::{Cx, Text, TimeAxis, paint, theme};
use crate::units::{Nanos, millis, readable};

const MOST_LABELS: usize = 8;

pub fn stutters_in<'a>(side: &'a Side, span: &Range<Nanos>) -> &'a [Stutter] {
    let all = &side.capture.figures().stutters;
    &all[all.partition_point(|own| own.at < span.start)
        ..all.partition_point(|own| own.at <= span.end)]
}

/// The middle of the bar of the row that reports it.
fn x_of(stutter: &Stutter, frames: &Frames, axis: &TimeAxis) -> f32 {
    let start = frames.start_of(frames.ended_by(stutter.at - 1));
    f32::midpoint(axis.x(start), axis.x(stutter.at))
}

pub fn mark_stutters(painter: &Painter, cx: &Cx, side: &Side, axis: &TimeAxis, scale: &Scale) {
    let nanos_a_mark = (8.0 / axis.pixel) as Nanos * axis.resolution;
    let together =
        stutters_in(side, &axis.span()).chunk_by(|a, b| a.at / nanos_a_mark == b.at / nanos_a_mark);
    let mut marked: Vec<&Stutter> =
        together.filter_map(|some| some.iter().max_by_key(|own| own.length)).collect();
    marked.sort_by_key(|stutter| std::cmp::Reverse(stutter.length));
    let tip_of = |stutter: &Stutter| {
        let height = scale.height(millis(stutter.length) as f32).min(scale.reach - 8.0);
        pos2(x_of(stutter, side.capture.frames(), axis), scale.baseline - height - 1.0)
    };
    let mut taken: Vec<Rect> = Vec::new();
    for stutter in &marked {
        taken.push(triangle(painter, cx, tip_of(stutter)).with_max_y(scale.baseline));
    }
    for stutter in marked.into_iter().take(MOST_LABELS) {
        let tip = tip_of(stutter);
        let y = (tip.y - 6.0).max(scale.baseline - scale.reach + 8.0);
        let galley =
            Text::new(readable(stutter.length), theme::SMALL, cx.theme.text).lay_out(painter);
        let places = [(8.0, Align2::LEFT_CENTER), (-8.0, Align2::RIGHT_CENTER)]
            .map(|(dx, anchor)| anchor.anchor_size(pos2(tip.x + dx, y), galley.size()));
        let is_free = |place: &Rect| {
            axis.across.contains(place.left())
                && axis.across.contains(place.right())
                && !taken.iter().any(|other| other.expand(2.0).intersects(*place))
        };
        if let Some(place) = places.into_iter().find(is_free) {
            taken.push(place);
            paint::tag(painter, place, galley, cx.theme.background);
        }
    }
}

pub fn triangle(painter: &Painter, cx: &Cx, tip: Pos2) -> Rect {
    paint::polygon(painter, tip, &[(-4.5, -7.0), (4.5, -7.0), (0.0, 0.0)], cx.theme.text);
    Rect::from_min_max(tip + vec2(-4.5, -7.0), tip + vec2(4.5, 0.0))
}
