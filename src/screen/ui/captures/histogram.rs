//! How many of a capture's frames took each time, over the whole of the part.

use std::ops::Range;

use egui::{Align2, Painter, Rangef, Rect, Sense, Ui, pos2};

use super::chart::{colour, title};
use super::sides::{Side, Sides};
use crate::capture::Interval;
use crate::screen::ui::charts::{GUTTER, HistogramBar, draw_histogram};
use crate::screen::ui::{Cx, Hint, paint};
use crate::statistics::Histogram;
use crate::units::{MICROSECOND, MILLISECOND, Nanos, counted, readable, with_decimals};

const HEADING: f32 = 22.0;
const FOOT: f32 = 18.0;
const LEAST_BAR_WIDTH: f32 = 6.0;
const GAP: f32 = 18.0;

/// Times lie on a log scale, so that a hitch fits beside the rest. It has so many steps to an octave.
const STEPS_AN_OCTAVE: f32 = 48.0;
/// The first and the last step, at 62 µs and 16 s, also take whatever lies beyond them.
const STEPS: Range<i32> = -4 * 48..14 * 48;

/// The steps that every histogram on the screen spans, and how many of them go into a bar.
struct LogScale {
    steps: Range<i32>,
    steps_a_bar: i32,
}

impl LogScale {
    fn of(sides: &Sides, width: f32) -> Self {
        let all = sides.0.iter().flat_map(|side| {
            side.intervals().into_iter().filter_map(|own| side.capture.figures().histogram_of(own))
        });
        let steps = all.flat_map(steps_of).map(|(step, _)| step..step + 1);
        let used = steps.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..1);
        let margin = STEPS_AN_OCTAVE as i32 / 4;
        let [first, end] = [used.start - margin, used.end + margin];
        let bars = width.max(LEAST_BAR_WIDTH) / LEAST_BAR_WIDTH;
        let each = ((end - first) as f32 / bars).ceil().max(1.0) as i32;
        let steps = first.div_euclid(each) * each..(end.div_euclid(each) + 1) * each;
        Self { steps, steps_a_bar: each }
    }

    /// How many times fall into each bar.
    fn counts(&self, times: &Histogram) -> Vec<u64> {
        let mut counts = vec![0; self.steps.len() / self.steps_a_bar as usize];
        for (step, count) in steps_of(times) {
            counts[((step - self.steps.start) / self.steps_a_bar) as usize] += count;
        }
        counts
    }

    fn x(&self, across: Rangef, place: f32) -> f32 {
        across.min + across.span() * (place - self.steps.start as f32) / self.steps.len() as f32
    }
}

/// Where a time lies on the scale, in steps from a millisecond.
fn place_of(time: f64) -> f32 {
    (time as f32 / MILLISECOND as f32).log2() * STEPS_AN_OCTAVE
}

fn start_of(step: i32) -> Nanos {
    ((f64::from(step) / f64::from(STEPS_AN_OCTAVE)).exp2() * MILLISECOND as f64) as Nanos
}

/// Each bin's step and count. A game's first frame often takes no time, which has no place here.
fn steps_of(times: &Histogram) -> impl Iterator<Item = (i32, u64)> {
    let step = |time: f64| (place_of(time).floor() as i32).clamp(STEPS.start, STEPS.end - 1);
    times.bins().filter(|bin| bin.sum > 0).map(move |bin| (step(bin.mean()), bin.count))
}

pub fn show(ui: &Ui, cx: &Cx, sides: &Sides, room: Rect) {
    let has = |interval: &Interval| sides.0.iter().any(|side| side.intervals().contains(interval));
    let intervals: Vec<Interval> =
        [Interval::BetweenPictures, Interval::FrameTime].into_iter().filter(has).collect();
    let room = room.with_min_x(room.left() + GUTTER).with_max_x(room.right() - 8.0);
    let width = (room.width() + GAP) / intervals.len() as f32 - GAP;
    let scale = LogScale::of(sides, width);
    for (place, &interval) in intervals.iter().enumerate() {
        let left = room.left() + place as f32 * (width + GAP);
        let rect = room.with_min_x(left).with_max_x(left + width);
        let name = format!("{}, counted", title(interval));
        let line = |words: &str| cx.body(words).line(ui.painter(), width + GAP - 4.0);
        let galley = paint::whole_or(line(&name), || line(title(interval)));
        let taken = paint::put(ui.painter(), rect.min, Align2::LEFT_TOP, galley);
        let response = ui.interact(taken, ui.scope_id().with(&name), Sense::hover());
        response.read_as(egui::Role::Image, &name);
        response.hint("A histogram of the whole part. Its times are on a log scale, and one frame among thousands still shows.");

        let plot = Rangef::new(rect.top() + HEADING, rect.bottom() - FOOT);
        let each = plot.span() / sides.0.len() as f32;
        let all = sides.0.iter().filter_map(|side| side.capture.figures().histogram_of(interval));
        let tallest = all.flat_map(|times| shares(&scale.counts(times))).fold(0.0, f32::max);
        for (row, side) in sides.0.iter().enumerate() {
            let top = plot.min + row as f32 * each;
            let rect = Rect::from_x_y_ranges(rect.x_range(), top + 2.0..=(top + each).round());
            bars(ui, cx, side, interval, &scale, tallest, rect);
            if place == 0
                && let Some(role) = side.role
            {
                let at = rect.left_center() - egui::vec2(5.0, 0.0);
                cx.small(role).put(ui.painter(), at, Align2::RIGHT_CENTER);
            }
        }
        time_axis(ui.painter(), cx, &scale, rect.x_range(), plot.max);
    }
}

/// Two captures need not be as long as each other, so a bar is a share of its own capture.
fn shares(counts: &[u64]) -> Vec<f32> {
    let total: u64 = counts.iter().sum();
    counts.iter().map(|&count| count as f32 / total.max(1) as f32).collect()
}

fn bars(
    ui: &Ui,
    cx: &Cx,
    side: &Side,
    interval: Interval,
    scale: &LogScale,
    most: f32,
    rect: Rect,
) {
    let painter = ui.painter();
    let Some(times) = side.capture.figures().histogram_of(interval) else {
        cx.small("not in the file").put(painter, rect.center(), Align2::CENTER_CENTER);
        return;
    };
    let response =
        ui.interact(rect, ui.scope_id().with((title(interval), side.role)), Sense::hover());
    let counts = scale.counts(times);
    let shares = shares(&counts);
    let is_low =
        |bar: usize| shares.get(bar).is_none_or(|share| rect.height() * share < 4.0 * most);
    let median = times.percentile(500) as Nanos;
    let mut pointed = None;
    let mut bars = Vec::new();
    for (bar, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let first = scale.steps.start + bar as i32 * scale.steps_a_bar;
        let steps = [first, first + scale.steps_a_bar];
        let [left, right] = steps.map(|step| scale.x(rect.x_range(), step as f32).round());
        if response.hover_pos().is_some_and(|pointer| (left..right).contains(&pointer.x)) {
            let [from, to] = steps.map(|step| readable(start_of(step)));
            pointed = Some(format!("{} of {from} to {to}", counted(count, "time")));
        }
        // The rare ones are the point, and are too low to be read from their height.
        let is_rare = (bar.saturating_sub(1)..=bar + 1).all(is_low) && start_of(first) > median;
        let above = is_rare.then(|| with_decimals(count as f64, 0));
        let across = Rangef::new(left, right);
        bars.push(HistogramBar { across, share: shares[bar] / most, above, below: None });
    }
    draw_histogram(painter, cx, rect, colour(cx.theme, interval), bars);
    if let Some(words) = pointed {
        response.hint_at_pointer(words);
    }
}

/// Round times, the roundest first, as far as there is room.
fn time_axis(painter: &Painter, cx: &Cx, scale: &LogScale, across: Rangef, y: f32) {
    let mut taken: Vec<Rect> = Vec::new();
    for tenths in [10, 20, 50, 30, 15, 70, 40, 12, 25, 60, 80] {
        for time in (0..6).map(|power| tenths * 10 * MICROSECOND * (10 as Nanos).pow(power)) {
            let x = scale.x(across, place_of(time as f64));
            if !across.contains(x) {
                continue;
            }
            let galley = cx.small(readable(time)).lay_out(painter);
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
