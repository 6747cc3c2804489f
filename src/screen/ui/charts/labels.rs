//! The numbers on a graph: its axis, its peaks and its limit.

use std::sync::Arc;

use egui::{Align2, Galley, Painter, Rect, Vec2, pos2, vec2};

use super::plot::spike_width;
use super::{Column, Plot, Scale, Strip};
use crate::run::Series;
use crate::screen::fonts;
use crate::screen::ui::{Cx, Text, theme};
use crate::units::rounded;

/// The room that the axis takes, to the left of the bars.
pub const GUTTER: f32 = 50.0;
const MOST_PEAKS: usize = 8;

pub type Tag = (Rect, Arc<Galley>);

/// The top of the axis, and zero and the middle where there is room.
pub fn axis(painter: &Painter, cx: &Cx, strip: &Strip, scale: &Scale, left: f32) {
    let label = |words: String, y: f32| {
        cx.small(words).within(GUTTER).put(painter, pos2(left - 5.0, y), Align2::RIGHT_CENTER);
    };
    let top = (strip.on_axis)(scale.top);
    if strip.below.is_some() && scale.reach > 10.0 {
        label(format!("−{top}"), scale.baseline + scale.reach - 4.0);
    }
    label(top, scale.baseline - scale.reach + 4.0);
    if scale.reach > 30.0 {
        label("0".into(), scale.baseline - if strip.below.is_some() { 0.0 } else { 4.0 });
    }
    let is_whole =
        strip.counts_ticks() || matches!(strip.layers[0].series, Series::Missed | Series::Starved);
    let is_half_a_tick = is_whole && scale.top % 2.0 != 0.0;
    if scale.reach > 70.0 && !is_half_a_tick {
        label((strip.on_axis)(scale.top / 2.0), scale.baseline - scale.reach / 2.0);
    }
}

/// The values of the highest peak, of each spike that is cut, and of the limit. None overlap.
pub fn tags(
    painter: &Painter,
    cx: &Cx,
    strip: &Strip,
    plot: &Plot,
    scale: &Scale,
    rect: Rect,
    has_a_handle: bool,
) -> Vec<Tag> {
    let limit = strip.limit(cx).zip(plot.columns.last());
    let limit = limit.map(|((series, name), last)| (series, name, last.maxima[series]));
    let limit = limit.filter(|&(.., value)| value > 0.0);
    let mut tags = Tags { rect, placed: Vec::new() };

    let above = strip.layers[0].series;
    for series in std::iter::once(above).chain(strip.below) {
        let is_news = |value: f32| match limit {
            _ if matches!(series, Series::Due | Series::Missed) => value > 1.0,
            _ if matches!(series, Series::LeadAhead | Series::LeadBehind | Series::Starved) => {
                scale.cuts(value)
            }
            Some((.., limit)) => value > 1.5 * limit,
            None => value >= 0.01,
        };
        for column in peaks(plot, scale, series).filter(|column| is_news(column.maxima[series])) {
            let value = column.maxima[series];
            let font = if scale.reach >= 55.0 { fonts::bold(16.0) } else { theme::SMALL };
            let (sign, y) = if series == above {
                // The label goes beside the bar's top, and never sinks onto the baseline or the limit.
                let line = limit.map_or(0.0, |(.., limit)| scale.height(limit));
                let floor = if line <= scale.height(value) { line } else { 0.0 };
                ("", scale.baseline - scale.height(value).max(floor + 1.2 * font.size) - 2.0)
            } else {
                ("−", scale.baseline + scale.height(value).max(14.0) - 12.0)
            };
            let words = format!("{sign}{}", (strip.in_words)(value));
            let galley = Text::new(words, font, cx.theme.text).line(painter, rect.width());
            let places = places_for_a_peak(cx, plot, scale, series, column, y, galley.size());
            tags.add(galley, places);
        }
    }

    // A cap's handle says all that its tag would.
    if let Some((series, name, value)) = limit.filter(|own| !(has_a_handle && own.0 == Series::Cap))
    {
        let amount =
            if series == Series::Cap { rounded(value.into()) } else { (strip.in_words)(value) };
        let words = match (has_a_handle, scale.cuts(value)) {
            // The heading has this value, for the moment that it is about.
            (_, false) if series == Series::NeededLead => name.into(),
            (_, true) if series == Series::NeededLead => format!("{name}: off the scale"),
            (true, _) if scale.reach < 50.0 => name.into(),
            (true, _) => format!("time on jobs, and its {name}"),
            (false, true) => format!("{name} {amount}, off the scale"),
            (false, false) => format!("{name} {amount}"),
        };
        let galley = cx.small(words).lay_out(painter);
        let y = scale.baseline - scale.height(value) - 3.0;
        if galley.size().x < 0.7 * rect.width() {
            let right =
                Align2::RIGHT_BOTTOM.anchor_size(pos2(rect.right() - 4.0, y), galley.size());
            let left = Align2::LEFT_BOTTOM.anchor_size(pos2(rect.left() + 3.0, y), galley.size());
            let hides_a_spike = |place: &Rect| {
                let is_under = |column: &&Column| column.across.intersects(place.x_range());
                plot.columns.iter().filter(is_under).any(|column| scale.cuts(column.maxima[above]))
            };
            tags.add(galley, [right, left].into_iter().filter(|place| !hides_a_spike(place)));
        }
    }
    tags.placed
}

/// Where a label of that size could go, with its top at `y`. The best place comes first.
fn places_for_a_peak(
    cx: &Cx,
    plot: &Plot,
    scale: &Scale,
    series: Series,
    peak: &Column,
    y: f32,
    size: Vec2,
) -> Vec<Rect> {
    let starting_at = |x: f32| Rect::from_min_size(pos2(x, y), size);
    let before = starting_at(peak.across.min - 4.0 - size.x);
    let after = starting_at(peak.across.max.max(peak.across.min + spike_width(cx)) + 4.0);
    if peak.across.span() >= size.x + 8.0 {
        // Beside so wide a bar, the label would be taken for its neighbour's.
        return vec![starting_at(peak.across.center() - size.x / 2.0)];
    }
    if series != Series::Deferred {
        return vec![after, before];
    }
    // A queue drains to the right. Its label goes where it has fallen far enough, if that is near.
    let is_near = |column: &&Column| (after.left()..after.right()).contains(&column.across.min);
    let is_low =
        |column: &&Column| scale.baseline - scale.height(column.maxima[series]) > y + size.y;
    let drained = plot.columns.iter().filter(is_near).find(is_low);
    drained
        .map(|column| starting_at(column.across.min))
        .into_iter()
        .chain([before, after])
        .collect()
}

/// The highest first.
fn peaks<'a>(plot: &'a Plot, scale: &Scale, series: Series) -> impl Iterator<Item = &'a Column> {
    let mut peaks: Vec<&Column> =
        plot.columns.iter().filter(|column| scale.cuts(column.maxima[series])).collect();
    if peaks.is_empty() {
        let is_highest = |column: &&Column| column.maxima[series] >= plot.whole[series];
        peaks.extend(plot.columns.iter().rfind(is_highest));
    }
    peaks.sort_by(|a, b| b.maxima[series].total_cmp(&a.maxima[series]));
    peaks.into_iter().take(MOST_PEAKS)
}

struct Tags {
    rect: Rect,
    placed: Vec<Tag>,
}

impl Tags {
    /// At the first of those places that is free, if any is.
    fn add(&mut self, galley: Arc<Galley>, places: impl IntoIterator<Item = Rect>) {
        for wish in places {
            let wish = wish.translate(vec2(0.0, (self.rect.top() - 2.0 - wish.top()).max(0.0)));
            let is_inside = self.rect.left() <= wish.left() && wish.right() <= self.rect.right();
            if is_inside && !self.placed.iter().any(|(taken, _)| taken.expand(2.0).intersects(wish))
            {
                self.placed.push((wish, galley));
                return;
            }
        }
    }
}
