//! The stretch of time that the graphs show, and where each moment of it lies.

use std::ops::Range;

use egui::{Rangef, Rect};

use crate::app::{LessonPlayer, Workbench};
use crate::sim::limits;
use crate::units::{MILLISECOND, Nanos, SECOND};

const USUAL_SPAN: Nanos = 10 * SECOND;
/// Up to this span, single frames can be told apart.
const WIDEST_CLOSE_SPAN: Nanos = 500 * MILLISECOND;
/// Nine refreshes at 60 Hz, which hold a press's whole way through a full queue.
const USUAL_CLOSE_SPAN: Nanos = 150 * MILLISECOND;
const LEAST_SPAN: Nanos = MILLISECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq, smart_default::SmartDefault)]
pub struct TimeRange {
    pub start: Nanos,
    #[default(USUAL_SPAN)]
    pub span: Nanos,
    /// The playhead when it was last followed. While that stands still, the user may pan away.
    #[default(-1)]
    followed: Nanos,
}

impl TimeRange {
    pub fn suited_to(bench: &Workbench) -> Self {
        let step = bench.lesson().map(LessonPlayer::step);
        let scenario = bench.run().scenario();
        let is_a_check = bench.session().setup().shown_check.is_some();
        let (start, span) = match (step, bench.run().machine().known_deltas()) {
            (Some(step), _) => {
                let played = step.play_to.map(|end| end - step.from).filter(|&span| span > 0);
                let span = step.span.or(played).unwrap_or(USUAL_SPAN);
                (step.play_to.map_or(step.from, |end| (end - span).max(0)), span)
            }
            (None, Some(deltas)) => (0, deltas.iter().chain(deltas.last()).sum()),
            // Homework and a check are about their whole run.
            (None, None) if scenario.is_homework() || is_a_check => (0, scenario.duration),
            (None, None) => (0, USUAL_SPAN),
        };
        Self { start, span: span.max(LEAST_SPAN), ..Self::default() }
    }

    pub fn over(span: Range<Nanos>) -> Self {
        let start = span.start.max(0);
        Self { start, span: (span.end - start).max(LEAST_SPAN), ..Self::default() }
    }

    pub fn is_close(self) -> bool {
        self.span <= WIDEST_CLOSE_SPAN
    }

    /// Itself, or else one that is zoomed in to single frames.
    pub fn close_up(self) -> Self {
        if self.is_close() { self } else { Self { span: USUAL_CLOSE_SPAN, followed: -1, ..self } }
    }

    pub fn keep_close(&mut self) {
        self.span = self.span.min(WIDEST_CLOSE_SPAN);
    }

    /// Stays at a moment of the past, for only as long as this is called in each frame.
    pub fn hold_at(&mut self, start: Nanos) {
        self.start = start;
        self.followed = -1;
    }

    pub fn follow(&mut self, playhead: Nanos, is_paused: bool) {
        let has_moved = self.followed != playhead;
        self.followed = playhead;
        if has_moved && !(self.start..=self.start + self.span).contains(&playhead) {
            // A run that ends just past the edge must not carry its graphs away.
            let is_near = playhead <= self.start + self.span + self.span / 4;
            let is_scrolling = playhead > self.start && (is_near || !is_paused);
            self.start =
                (playhead - if is_scrolling { self.span } else { self.span / 4 * 3 }).max(0);
        }
    }

    /// Scales the span, and leaves `anchor` where it is on the screen.
    pub fn zoom(&mut self, factor: f64, anchor: Nanos) {
        let share = ((anchor - self.start) as f64 / self.span as f64).clamp(0.0, 1.0);
        let anchor = self.start + (share * self.span as f64) as Nanos;
        self.span = ((self.span as f64 * factor) as Nanos).clamp(LEAST_SPAN, 2 * limits::SPAN);
        self.start = (anchor - (share * self.span as f64) as Nanos).max(0);
    }

    pub fn pan(&mut self, by: Nanos, horizon: Nanos) {
        self.start = (self.start + by).min(horizon).max(0);
    }
}

/// A range, laid across some pixels. Each pixel keeps its own slice of time as the range
/// scrolls, so that bars don't shimmer.
#[derive(Debug, Clone, Copy)]
pub struct TimeAxis {
    pub across: Rangef,
    /// The time that one pixel covers.
    pub resolution: Nanos,
    /// The width of a pixel, in points.
    pub pixel: f32,
    first_pixel: i64,
    pixels: i64,
}

impl TimeAxis {
    pub fn new(range: TimeRange, across: Rangef, pixels_per_point: f32) -> Self {
        let left = (across.min * pixels_per_point).round() / pixels_per_point;
        let pixels = ((across.span() * pixels_per_point) as i64).max(2);
        let resolution = range.span / (pixels - 1) + 1;
        let across = Rangef::new(left, left + pixels as f32 / pixels_per_point);
        Self {
            across,
            resolution,
            pixel: 1.0 / pixels_per_point,
            first_pixel: range.start / resolution,
            pixels,
        }
    }

    pub fn span(&self) -> Range<Nanos> {
        self.first_pixel * self.resolution..(self.first_pixel + self.pixels) * self.resolution
    }

    /// The left edge of the pixel that holds a time, kept within the axis.
    pub fn x(&self, time: Nanos) -> f32 {
        self.across.min
            + (time / self.resolution - self.first_pixel).clamp(0, self.pixels) as f32 * self.pixel
    }

    pub fn time(&self, x: f32) -> Nanos {
        let pixel = (((x - self.across.min) / self.pixel) as i64).clamp(0, self.pixels - 1);
        (self.first_pixel + pixel) * self.resolution + self.resolution / 2
    }

    /// The time that so many points stand for.
    pub fn length(&self, points: f32) -> Nanos {
        (f64::from(points / self.pixel) * self.resolution as f64) as Nanos
    }

    /// The bar of a stretch of time, which stops short of the next, if any of it is in view.
    pub fn bar(&self, from: Nanos, to: Nanos, down: Rangef) -> Option<Rect> {
        let span = self.span();
        let is_in_view = from < to && to > span.start + self.resolution && from < span.end;
        let left = self.x(from);
        let right = (self.x(to) - 1.0).max(left + self.pixel);
        is_in_view.then(|| Rect::from_x_y_ranges(left..=right, down))
    }

    /// Round times, at least so many points apart, and the step between them.
    pub fn marks(&self, least_gap: f32) -> (Nanos, impl Iterator<Item = Nanos>) {
        let least = (least_gap / self.pixel) as Nanos * self.resolution;
        let decimal =
            (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * (10 as Nanos).pow(power)));
        let by_clock = [10, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200, 21_600, 86_400]
            .map(|seconds| seconds * SECOND);
        let step = decimal.chain(by_clock).find(|&step| step >= least).unwrap_or(least);
        let span = self.span();
        let marks = ((span.start + step - 1) / step..).map(move |count| count * step);
        (step, marks.take_while(move |&time| time < span.end))
    }
}
