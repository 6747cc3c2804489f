//! One strip of a graph: its bars, its limit and its labels.

use std::sync::Arc;

use egui::{Align2, Galley, Painter, Rangef, Rect, pos2, vec2};

use super::columns::{Column, Plot};
use super::strips::Strip;
use crate::run::{Bucket, Series};
use crate::screen::theme;
use crate::screen::ui::Cx;
use crate::screen::ui::paint::{self, Bars};
use crate::units::numbers::rounded;

/// A lone spike is drawn this wide, so that it can be seen from the back of a room.
const SPIKE_WIDTH: f32 = 6.0;

pub type Tag = (Rect, Arc<Galley>);

/// From a value to a height, in whole pixels.
struct Scale {
    knee: f32,
    pixels_a_unit: f32,
    pixel: f32,
    baseline: f32,
    least_spike: f32,
}

impl Scale {
    fn height(&self, value: f32) -> f32 {
        // Less than this is rounding.
        if value < 1e-3 {
            0.0
        } else {
            ((value / self.knee).ln_1p() * self.pixels_a_unit).round().max(1.0) * self.pixel
        }
    }
}

/// Its limit goes into `lines`. Returns its labels; both go over everything else.
pub fn draw_strip(
    painter: &Painter,
    cx: &Cx,
    strip: &Strip,
    plots: &[Plot],
    down: Rangef,
    lines: &mut Bars,
) -> Vec<Tag> {
    let mut tags = Vec::new();
    let tallest = strip.layers[0].series;
    let pixel = plots[0].axis.pixel;
    let greatest = |series: Series| plots.iter().map(|plot| plot.whole[series]).fold(0.0, f32::max);
    let peak = greatest(tallest).max(strip.below.map_or(0.0, greatest));
    let limit = strip.limit(cx.run).map_or(0.0, |(series, _)| greatest(series));
    // A limit far above everything would squash the rest.
    let top = peak.max(strip.least_top).max(if limit <= 64.0 { limit * 1.4 } else { 0.0 });
    let baseline = if strip.below.is_some() { down.center().round() } else { down.max };
    // Beside a tall peak the knee rises a little, or growth near the top would not show.
    let knee = (top / 16.0).clamp(strip.knee, 5.0 * strip.knee);
    let scale = Scale {
        knee,
        pixels_a_unit: (baseline - down.min) / pixel / (top / knee).ln_1p(),
        pixel,
        baseline,
        // One tick due is routine, but any loss is news.
        least_spike: if tallest == Series::LostTicks { 0.0 } else { 2.0 },
    };

    for plot in plots {
        let mut bars = Bars::new(cx.hatching);
        bars.fill(
            Rect::from_x_y_ranges(plot.axis.across, baseline..=baseline + pixel),
            cx.theme.idle,
        );
        for (index, layer) in
            strip.layers.iter().enumerate().filter(|(_, layer)| plot.whole[layer.series] > 0.0)
        {
            let next = strip.layers.get(index + 1).map(|next| next.series);
            let value = |maxima: &Bucket| {
                if next.is_some_and(|next| maxima[next] >= maxima[layer.series]) {
                    0.0
                } else {
                    maxima[layer.series]
                }
            };
            for (across, height) in runs(plot, &scale, value, |column| column.maxima[tallest]) {
                bars.add(
                    Rect::from_x_y_ranges(across, baseline - height..=baseline),
                    (layer.colour)(cx.theme),
                    layer.is_hatched,
                );
            }
        }
        for (across, depth) in strip.below.into_iter().flat_map(|below| {
            runs(plot, &scale, move |maxima| maxima[below], move |column| column.maxima[below])
        }) {
            bars.fill(
                Rect::from_x_y_ranges(across, baseline..=baseline + depth),
                (strip.layers[0].colour)(cx.theme),
            );
        }
        if let Some((series, _)) = strip.limit(cx.run) {
            limit_line(lines, cx, plot, series, &scale, top);
        }
        bars.paint(painter);
        tags.extend(labels(
            painter,
            cx,
            strip,
            plot,
            &scale,
            Rect::from_x_y_ranges(plot.axis.across, down),
        ));
    }
    tags
}

/// Neighbouring columns of one height as one bar, and each lone spike widened.
fn runs<'a>(
    plot: &'a Plot,
    scale: &'a Scale,
    value: impl Fn(&Bucket) -> f32 + 'a,
    total: impl Fn(&Column) -> f32 + 'a,
) -> Vec<(Rangef, f32)> {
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
        let around = (index.saturating_sub(3)..plot.columns.len().min(index + 4))
            .filter(|&other| other != index);
        let stands_out = || {
            around
                .map(|other| total(&plot.columns[other]))
                .all(|other| total(column) >= 1.9 * other)
        };
        let rises = index == 0 || total(column) > total(&plot.columns[index - 1]);
        // A doubled tick is often followed by a frame of none, and that gap must stay visible.
        let hides_a_gap = || {
            total(column) < 3.0
                && scale.least_spike > 0.0
                && plot.columns.get(index + 1).is_some_and(|next| total(next) <= 0.0)
        };
        if rises
            && !hides_a_gap()
            && across.span() < SPIKE_WIDTH
            && total(column) >= scale.least_spike
            && stands_out()
        {
            across.max = (across.min + SPIKE_WIDTH).min(plot.axis.across.max);
        }
        match runs.last_mut() {
            Some((run, same))
                if same.to_bits() == height.to_bits()
                    && across.min <= run.max + scale.pixel / 2.0 =>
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
            (
                Rangef::new(
                    column.across.min,
                    (column.across.max - 1.0).max(column.across.min + scale.pixel),
                ),
                scale.height(value(&column.maxima)),
            )
        };
        return plot.columns.iter().map(bar).collect();
    }
    runs
}

fn limit_line(bars: &mut Bars, cx: &Cx, plot: &Plot, series: Series, scale: &Scale, top: f32) {
    let same = |a: &Column, b: &Column| a.maxima[series].to_bits() == b.maxima[series].to_bits();
    let mut stretches = plot.columns.chunk_by(same).peekable();
    while let Some([first, ..]) = stretches.next() {
        let limit = first.maxima[series];
        let end = stretches.peek().map_or(plot.axis.across.max, |next| next[0].across.min);
        let y = scale.baseline - scale.height(limit);
        if limit > 0.0 && limit <= top {
            // Hatching one point high is a dashed line.
            bars.add(
                Rect::from_x_y_ranges(first.across.min..=end, y - 1.0..=y),
                cx.theme.text,
                true,
            );
        }
    }
}

/// The peak's value and the limit's, which between them give the scale.
fn labels(
    painter: &Painter,
    cx: &Cx,
    strip: &Strip,
    plot: &Plot,
    scale: &Scale,
    rect: Rect,
) -> Vec<Tag> {
    let mut tags = Vec::new();
    let above = strip.layers[0].series;
    let deeper = strip.below.filter(|&below| plot.whole[below] > plot.whole[above]);
    let tallest = deeper.unwrap_or(above);
    let limit = strip
        .limit(cx.run)
        .zip(plot.columns.last())
        .map(|((series, name), last)| (series, name, last.maxima[series]))
        .filter(|limit| limit.2 > 0.0);
    let place = |at: egui::Pos2, anchor: Align2, size: egui::Vec2| {
        let wish = anchor.anchor_size(at, size);
        wish.translate(vec2(
            (rect.left() - wish.left()).max(0.0),
            (rect.top() - 2.0 - wish.top()).max(0.0),
        ))
    };
    let mut taken = Rect::NOTHING;
    let peak = plot.columns.iter().rfind(|column| column.maxima[tallest] >= plot.whole[tallest]);
    let is_worth_a_label = |peak: &&Column| {
        peak.maxima[tallest] >= 0.01
            && limit.is_none_or(|(series, _, limit)| {
                series == Series::Cap || peak.maxima[tallest] > 1.5 * limit
            })
    };
    if let Some(peak) = peak
        .filter(is_worth_a_label)
        .filter(|peak| tallest != Series::Due || peak.maxima[tallest] > 1.0)
    {
        let sign = if deeper.is_some() { "−" } else { "" };
        let galley = paint::line(
            painter,
            format!("{sign}{}", (strip.in_words)(peak.maxima[tallest])),
            theme::SMALL,
            cx.theme.text,
            rect.width(),
        );
        let height = scale.height(peak.maxima[tallest]);
        let y = if deeper.is_some() {
            scale.baseline + (height + 3.0 - galley.size().y).max(1.0)
        } else {
            scale.baseline - (height + 3.0).max(galley.size().y + 1.0)
        };
        let right = peak.across.max.max(peak.across.min + SPIKE_WIDTH) + 4.0;
        let fits_right = right + galley.size().x <= rect.right()
            && (tallest != Series::Deferred
                || peak.across.min - rect.left() < galley.size().x + 4.0);
        let (x, anchor) = if fits_right {
            (right, Align2::LEFT_TOP)
        } else {
            (peak.across.min - 4.0, Align2::RIGHT_TOP)
        };
        taken = place(pos2(x, y), anchor, galley.size());
        tags.push((taken, galley));
    }
    if let Some((series, name, value)) = limit {
        let words = format!(
            "{name} {}",
            if series == Series::Cap { rounded(value.into()) } else { (strip.in_words)(value) }
        );
        let galley = paint::line(painter, words, theme::SMALL, cx.theme.weak, f32::INFINITY);
        let y = scale.baseline - scale.height(value) - 1.0;
        let ends =
            [(rect.left() + 2.0, Align2::LEFT_BOTTOM), (rect.right() - 4.0, Align2::RIGHT_BOTTOM)]
                .map(|(x, anchor)| place(pos2(x, y), anchor, galley.size()));
        if let Some(free) = ends
            .into_iter()
            .find(|end| end.width() < rect.width() * 0.55 && !end.expand(2.0).intersects(taken))
        {
            tags.push((free, galley));
        }
    }
    tags
}
