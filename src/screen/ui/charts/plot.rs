//! One strip of a graph: its bars and its limit.

use egui::{Painter, Rangef, Rect, pos2};

use super::{Column, Heights, Plot, Scale, Strip, limits};
use crate::run::{Bucket, Series};
use crate::screen::ui::{Bars, Cx, paint};
use crate::statistics;

/// A pile of up to so many ticks is shown whole, since it is what the graph is for.
const TALLEST_WHOLE_PILE: f32 = 256.0;
const ROOM_ABOVE_A_HANDLE: f32 = 1.25;
/// A tick that is lower than this, in points, cannot be told from the next.
const LOWEST_BRICK: f32 = 4.0;

/// A lone spike is drawn this wide, so that it can be seen from the back of a room.
pub fn spike_width(cx: &Cx) -> f32 {
    if cx.step.is_some() || cx.shows_capture() { 6.0 } else { 12.0 }
}

/// One for all the lanes, so that they can be compared by eye. Each plot comes with its lane.
pub fn top_of_axis<'a>(
    cx: &Cx,
    strip: &Strip,
    plots: impl Iterator<Item = (usize, &'a Plot)>,
) -> f32 {
    let mut heights = Heights::default();
    let (mut limit, mut handle, mut most_due) = (0.0_f32, 0.0_f32, 0.0_f32);
    for (lane, plot) in plots {
        for series in std::iter::once(strip.layers[0].series).chain(strip.below) {
            heights.add(plot.columns.iter().map(|column| column.maxima[series]));
        }
        most_due = most_due.max(plot.whole[Series::Due]);
        limit = limit.max(match strip.limit(cx) {
            // One stall needs a lead that would flatten all the rest.
            Some((Series::NeededLead, _)) => usual_level(plot, Series::NeededLead),
            Some((series, _)) => plot.whole[series],
            None => 0.0,
        });
        if let Some(key) = strip.key().filter(|&key| limits::has_a_handle(cx, lane, key)) {
            handle = handle.max(limits::level(&cx.run.settings(lane), key).unwrap_or(0.0));
        }
    }
    if let Some(held) = cx.view.editing.held_scale.filter(|held| Some(held.key) == strip.key()) {
        return held.top.max(handle);
    }
    // A lesson's graph is about its bars, unless they come near the limit.
    let is_beside_the_point = cx.step.is_some() && limit > 2.0 * heights.peak;
    // A handle has room above it, so that a usual stall does not rescale the axis and move it.
    let limit = if is_beside_the_point { handle } else { limit.max(ROOM_ABOVE_A_HANDLE * handle) };
    // What is dropped is on the scale of what was due, so that its bar shrinks as the cap rises.
    let pile = heights.peak.max(most_due);
    let is_a_pile = strip.counts_ticks() && pile <= TALLEST_WHOLE_PILE && cx.step.is_none();
    heights.top(strip.least_top.max(if is_a_pile { pile } else { 0.0 }), limit)
}

fn usual_level(plot: &Plot, series: Series) -> f32 {
    let levels = plot.columns.iter().map(|column| f64::from(column.maxima[series]));
    statistics::median(levels).unwrap_or(0.0) as f32
}

/// Its limit goes into `lines`, which go over everything else.
pub fn draw_strip(
    painter: &Painter,
    cx: &Cx,
    strip: &Strip,
    plot: &Plot,
    scale: &Scale,
    lines: &mut Bars,
) {
    let tallest = strip.layers[0].series;
    let Scale { baseline, reach, .. } = *scale;
    // One tick due is routine, but any loss is news.
    let least_spike = if matches!(tallest, Series::LostTicks | Series::Missed | Series::Starved) {
        0.0
    } else {
        2.0
    };
    let level = |y: f32| Rect::from_x_y_ranges(plot.axis.across, y..=y + plot.axis.pixel);
    let mut bars = Bars::new(cx.hatching);
    bars.fill(level(baseline), cx.theme.idle);
    bars.fill(level(baseline - reach), cx.theme.rule);
    for (index, layer) in strip.layers.iter().enumerate() {
        if plot.whole[layer.series] <= 0.0 {
            continue;
        }
        let next = strip.layers.get(index + 1).map(|next| next.series);
        let value = |maxima: &Bucket| {
            let is_covered = next.is_some_and(|next| maxima[next] >= maxima[layer.series]);
            if is_covered { 0.0 } else { maxima[layer.series] }
        };
        for (across, height) in runs(cx, plot, scale, least_spike, value, tallest) {
            let bar = Rect::from_x_y_ranges(across, baseline - height..=baseline);
            bars.add(bar, (layer.colour)(cx.theme), layer.is_hatched);
        }
    }
    if let Some(below) = strip.below {
        for (across, depth) in runs(cx, plot, scale, least_spike, |maxima| maxima[below], below) {
            let bar = Rect::from_x_y_ranges(across, baseline..=baseline + depth);
            bars.fill(bar, (strip.layers[0].colour)(cx.theme));
        }
    }
    if strip.counts_ticks() {
        joints(
            &mut bars,
            cx,
            &runs(cx, plot, scale, least_spike, |maxima| maxima[tallest], tallest),
            scale,
        );
    }
    bars.paint(painter);
    if let Some((series, _)) = strip.limit(cx) {
        limit_line(lines, cx, plot, series, scale, paint::hairline(painter));
    }
    let inset = (0.25 * reach).min(8.0);
    mark_cuts(painter, cx, plot, scale, tallest, baseline - reach + inset);
    if let Some(below) = strip.below {
        mark_cuts(painter, cx, plot, scale, below, baseline + reach - inset);
    }
}

/// Cuts each tall bar into its ticks, so that they can be counted.
fn joints(bars: &mut Bars, cx: &Cx, runs: &[(Rangef, f32)], scale: &Scale) {
    let brick = scale.reach / scale.top;
    if brick < LOWEST_BRICK {
        return;
    }
    for &(across, height) in runs.iter().filter(|(across, _)| across.span() >= 6.0) {
        for tick in 1..(height / brick).round() as u32 {
            let y = scale.baseline - scale.height(tick as f32);
            bars.fill(Rect::from_x_y_ranges(across, y - 1.0..=y), cx.theme.background);
        }
    }
}

fn mark_cuts(painter: &Painter, cx: &Cx, plot: &Plot, scale: &Scale, series: Series, y: f32) {
    for column in plot.columns.iter().filter(|column| scale.cuts(column.maxima[series])) {
        let right = column.across.max.max(column.across.min + spike_width(cx));
        let ends = [column.across.min - 1.0, right + 1.0].map(|x| pos2(x, y));
        paint::cut_mark(painter, ends[0], ends[1], cx.theme.background);
    }
}

/// Neighbouring columns of one height as one bar, and each lone spike widened.
fn runs(
    cx: &Cx,
    plot: &Plot,
    scale: &Scale,
    least_spike: f32,
    value: impl Fn(&Bucket) -> f32,
    tallest: Series,
) -> Vec<(Rangef, f32)> {
    let total = |column: &Column| column.maxima[tallest];
    let mut runs: Vec<(Rangef, f32)> = Vec::new();
    let mut last_value = 0.0_f32;
    let mut height = 0.0;
    for (index, column) in plot.columns.iter().enumerate() {
        let value = value(&column.maxima);
        if value.to_bits() != last_value.to_bits() {
            last_value = value;
            height = scale.height(value);
        }
        if height <= 0.0 {
            continue;
        }
        let mut across = column.across;
        // A spike is widened to the right, where it must hide nothing that is nearly as tall.
        let around = index + 1..plot.columns.len().min(index + 4);
        let stands_out = || {
            around
                .map(|other| total(&plot.columns[other]))
                .all(|other| total(column) >= 1.9 * other)
        };
        let before = index.checked_sub(1).map(|before| &plot.columns[before]);
        let rises = before.is_none_or(|before| {
            let is_a_long_frame = before.across.span() >= spike_width(cx);
            is_a_long_frame || total(column) >= 1.9 * total(before)
        });
        // A doubled tick is often followed by a frame of none, and that gap must stay visible.
        let hides_a_gap = || {
            total(column) < 3.0
                && least_spike > 0.0
                && plot.columns.get(index + 1).is_some_and(|next| total(next) <= 0.0)
        };
        if rises
            && !hides_a_gap()
            && across.span() < spike_width(cx)
            && total(column) >= least_spike
            && stands_out()
        {
            across.max = (across.min + spike_width(cx)).min(plot.axis.across.max);
        }
        match runs.last_mut() {
            Some((run, same))
                if same.to_bits() == height.to_bits()
                    && across.min <= run.max + plot.axis.pixel / 2.0 =>
            {
                run.max = run.max.max(across.max);
            }
            _ => runs.push((across, height)),
        }
    }
    // Frames that are wide enough to count get a gap between them.
    if plot.columns.len() as f32 * 8.0
        < plot.columns.last().map_or(0.0, |last| last.across.max - plot.axis.across.min)
    {
        let bar = |column: &Column| {
            let right = (column.across.max - 1.0).max(column.across.min + plot.axis.pixel);
            (Rangef::new(column.across.min, right), scale.height(value(&column.maxima)))
        };
        return plot.columns.iter().map(bar).collect();
    }
    runs
}

fn limit_line(bars: &mut Bars, cx: &Cx, plot: &Plot, series: Series, scale: &Scale, hairline: f32) {
    let same = |a: &Column, b: &Column| a.maxima[series].to_bits() == b.maxima[series].to_bits();
    let mut stretches = plot.columns.chunk_by(same).peekable();
    while let Some([first, ..]) = stretches.next() {
        let limit = first.maxima[series];
        let last_end = plot.columns.last().map_or(0.0, |last| last.across.max);
        let goes_on = matches!(series, Series::Refresh | Series::NeededLead);
        let last_end = if goes_on { plot.axis.across.max } else { last_end };
        let end = stretches.peek().map_or(last_end, |next| next[0].across.min);
        let y = scale.baseline - scale.height(limit);
        if limit > 0.0 && limit <= scale.top {
            let line = |width: f32| Rect::from_x_y_ranges(first.across.min..=end, y - width..=y);
            if series == Series::Refresh {
                // Hatching this thin is a dashed line.
                bars.add(line(hairline), cx.theme.text, true);
            } else if series == Series::NeededLead {
                // It usually lies over the bars, so an edge sets it off from them.
                bars.add(line(2.0 * hairline), cx.theme.text, true);
                let edge = Rect::from_x_y_ranges(first.across.min..=end, y..=y + hairline);
                bars.fill(edge, cx.theme.background);
            } else {
                bars.fill(line(2.0 * hairline), cx.theme.accent);
            }
        }
    }
}
