//! How many of a capture's frames took each time, over the whole of the part.

use std::ops::Range;

use egui::{Align2, Painter, Rangef, Rect, Sense, Ui, WidgetInfo, pos2};

use super::chart::{colour, title};
use super::sides::{Side, Sides};
use crate::capture::{Interval, Spread};
use crate::screen::theme;
use crate::screen::ui::Cx;
use crate::screen::ui::charts::GUTTER;
use crate::screen::ui::widgets::hint::Hint;
use crate::screen::ui::widgets::paint::{self, Bars};
use crate::units::Nanos;
use crate::units::numbers::{counted, with_decimals};
use crate::units::time::{MICROSECOND, readable};

const HEADING: f32 = 22.0;
const FOOT: f32 = 18.0;
const LEAST_BAR_WIDTH: f32 = 6.0;
const GAP: f32 = 18.0;

/// The bins that every histogram on the screen spans, and how many go into a bar.
struct Layout {
    bins: Range<i32>,
    merged: i32,
}

impl Layout {
    fn bars(&self) -> impl Iterator<Item = Range<i32>> + Clone {
        self.bins.clone().step_by(self.merged as usize).map(|first| first..first + self.merged)
    }

    fn x(&self, across: Rangef, place: f32) -> f32 {
        across.min + across.span() * (place - self.bins.start as f32) / self.bins.len() as f32
    }
}

pub fn show(ui: &Ui, cx: &Cx, sides: &Sides, room: Rect) {
    let has = |interval: &Interval| sides.0.iter().any(|side| side.intervals().contains(interval));
    let intervals: Vec<Interval> =
        [Interval::BetweenPictures, Interval::FrameTime].into_iter().filter(has).collect();
    let room = room.with_min_x(room.left() + GUTTER).with_max_x(room.right() - 8.0);
    let width = (room.width() + GAP) / intervals.len() as f32 - GAP;
    let layout = layout(sides, width);
    for (place, &interval) in intervals.iter().enumerate() {
        let left = room.left() + place as f32 * (width + GAP);
        let rect = room.with_min_x(left).with_max_x(left + width);
        let name = format!("{}, counted", title(interval));
        let line = |words: &str| {
            paint::line(ui.painter(), words, theme::BODY, cx.theme.text, width + GAP - 4.0)
        };
        let galley = Some(line(&name))
            .filter(|whole| !whole.elided)
            .unwrap_or_else(|| line(title(interval)));
        let taken = paint::put(ui.painter(), rect.min, Align2::LEFT_TOP, galley);
        let response = ui.interact(taken, ui.scope_id().with(&name), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, &name));
        response.hint("A histogram of the whole part. Its times are on a log scale, and one frame among thousands still shows.");

        let plot = Rangef::new(rect.top() + HEADING, rect.bottom() - FOOT);
        let each = plot.span() / sides.0.len() as f32;
        let spreads =
            || sides.0.iter().filter_map(|side| side.capture.figures().spread_of(interval));
        let tallest = spreads()
            .flat_map(|spread| layout.bars().map(|bins| share(spread, bins)))
            .fold(0.0, f32::max);
        for (row, side) in sides.0.iter().enumerate() {
            let top = plot.min + row as f32 * each;
            let rect = Rect::from_x_y_ranges(rect.x_range(), top + 2.0..=(top + each).round());
            bars(ui, cx, side, interval, (&layout, tallest), rect);
            if let Some(role) = side.role.filter(|_| place == 0) {
                ui.painter().text(
                    rect.left_center() - egui::vec2(5.0, 0.0),
                    Align2::RIGHT_CENTER,
                    role,
                    theme::SMALL,
                    cx.theme.weak,
                );
            }
        }
        times(ui.painter(), cx, &layout, rect.x_range(), plot.max);
    }
}

fn layout(sides: &Sides, width: f32) -> Layout {
    let spreads = sides.0.iter().flat_map(|side| {
        side.intervals()
            .into_iter()
            .filter_map(|interval| side.capture.figures().spread_of(interval))
    });
    let all = spreads
        .map(Spread::bins)
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .unwrap_or(0..1);
    let margin = Spread::BINS_AN_OCTAVE / 4;
    let bins = all.start - margin..all.end + margin;
    let merged =
        (bins.len() as f32 * LEAST_BAR_WIDTH / width.max(LEAST_BAR_WIDTH)).ceil().max(1.0) as i32;
    let whole_bars =
        bins.start.div_euclid(merged) * merged..(bins.end.div_euclid(merged) + 1) * merged;
    Layout { bins: whole_bars, merged }
}

/// Two captures need not be as long as each other, so a bar is a share of its own.
fn share(spread: &Spread, bins: Range<i32>) -> f32 {
    spread.count_in(bins) as f32 / spread.total().max(1) as f32
}

fn bars(
    ui: &Ui,
    cx: &Cx,
    side: &Side,
    interval: Interval,
    (layout, tallest): (&Layout, f32),
    rect: Rect,
) {
    let painter = ui.painter();
    let Some(spread) = side.capture.figures().spread_of(interval) else {
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            "not in the file",
            theme::SMALL,
            cx.theme.weak,
        );
        return;
    };
    let response =
        ui.interact(rect, ui.scope_id().with((title(interval), side.role)), Sense::hover());
    let mut bars = Bars::new(cx.hatching);
    bars.fill(
        rect.with_min_y(rect.bottom()).with_max_y(rect.bottom() + paint::hairline(painter)),
        cx.theme.idle,
    );
    let median = spread.within(0.5);
    let mut free_from = rect.left();
    let mut pointed = None;
    let mut labels = Vec::new();
    for bins in layout.bars().filter(|bins| spread.count_in(bins.clone()) > 0) {
        let count = spread.count_in(bins.clone());
        let [left, right] =
            [bins.start, bins.end].map(|bin| layout.x(rect.x_range(), bin as f32).round());
        let height = (rect.height() * share(spread, bins.clone()) / tallest).max(2.0).round();
        let top = rect.bottom() - height;
        bars.fill(
            Rect::from_x_y_ranges(left..=right - 1.0, top..=rect.bottom()),
            colour(cx.theme, interval),
        );
        if response.hover_pos().is_some_and(|pointer| (left..right).contains(&pointer.x)) {
            let [from, to] = [bins.start, bins.end].map(|bin| readable(Spread::start_of(bin)));
            pointed = Some(format!("{} of {from} to {to}", counted(count, "time")));
        }
        // The rare ones are the point, and are too low to be read from their height.
        let is_alone = [-1, 1].iter().all(|way| {
            let by = way * layout.merged;
            share(spread, bins.start + by..bins.end + by) * rect.height() < 4.0 * tallest
        });
        if height < 4.0 && is_alone && Spread::start_of(bins.start) > median {
            let galley = paint::line(
                painter,
                with_decimals(count as f64, 0),
                theme::SMALL,
                cx.theme.weak,
                f32::INFINITY,
            );
            let place = Align2::CENTER_BOTTOM
                .anchor_size(pos2(f32::midpoint(left, right), top - 1.0), galley.size());
            if place.left() >= free_from {
                free_from = place.right() + 4.0;
                labels.push((place, galley));
            }
        }
    }
    bars.paint(painter);
    for (place, galley) in labels {
        paint::put(painter, place.min, Align2::LEFT_TOP, galley);
    }
    if let Some(words) = pointed {
        response.hint_at_pointer(words);
    }
}

/// Round times, the roundest first, as far as there is room.
fn times(painter: &Painter, cx: &Cx, layout: &Layout, across: Rangef, y: f32) {
    let mut taken: Vec<Rect> = Vec::new();
    for tenths in [10, 20, 50, 30, 15, 70, 40, 12, 25, 60, 80] {
        for time in (0..6).map(|power| tenths * 10 * MICROSECOND * (10 as Nanos).pow(power)) {
            let x = layout.x(across, Spread::place_of(time));
            if !across.contains(x) {
                continue;
            }
            let galley =
                paint::line(painter, readable(time), theme::SMALL, cx.theme.weak, f32::INFINITY);
            let place = Align2::CENTER_TOP.anchor_size(pos2(x, y + 3.0), galley.size());
            let is_inside = across.expand(8.0).contains(place.left())
                && across.expand(8.0).contains(place.right());
            if is_inside && !taken.iter().any(|other| other.expand(8.0).intersects(place)) {
                painter.vline(x.round() + 0.5, y..=y + 3.0, (1.0, cx.theme.idle));
                taken.push(paint::put(painter, place.min, Align2::LEFT_TOP, galley));
            }
        }
    }
}
