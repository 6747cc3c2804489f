//! Frames, merged into as many columns as the graphs have pixels for.

use egui::Rangef;

use crate::run::{Bucket, Series};
use crate::screen::ui::{Cx, TimeAxis};
use crate::statistics::Maxima;
use crate::units::{MILLISECOND, time};

/// In points. A narrower frame has no room to show a slope.
const NARROWEST_SLOPE: f32 = 8.0;

/// The maxima of the frames within a run of pixels.
#[derive(Clone, Copy)]
pub struct Column {
    pub across: Rangef,
    pub maxima: Bucket,
}

pub struct Plot {
    pub axis: TimeAxis,
    pub columns: Vec<Column>,
    /// The maxima of them all.
    pub whole: Bucket,
}

impl Plot {
    pub fn new(cx: &Cx, lane: usize, axis: TimeAxis) -> Self {
        Self::of_columns(axis, columns(cx, lane, &axis))
    }

    pub fn of_columns(axis: TimeAxis, columns: Vec<Column>) -> Self {
        let mut whole = Bucket::default();
        for column in &columns {
            whole.merge(&column.maxima);
        }
        Self { axis, columns, whole }
    }

    /// With each long frame cut into pixels, in which a series climbs as fast as time passes.
    pub fn sloped(&self, series: Series) -> Self {
        let mut columns = Vec::with_capacity(self.columns.len());
        for &column in &self.columns {
            let Column { across, maxima } = column;
            let is_one_frame =
                f64::from(maxima[Series::Length]) > 0.9 * time::millis(maxima.end - maxima.start);
            if across.span() < NARROWEST_SLOPE || !is_one_frame {
                columns.push(column);
                continue;
            }
            for pixel in 0..(across.span() / self.axis.pixel).round() as u32 {
                let left = across.min + pixel as f32 * self.axis.pixel;
                let is_last = left + 1.5 * self.axis.pixel > across.max
                    && self.axis.span().contains(&maxima.end);
                let middle = self.axis.time(left + self.axis.pixel / 2.0);
                let time_left = if is_last { 0 } else { maxima.end - middle };
                let across = Rangef::new(left, left + self.axis.pixel);
                columns.push(Column { across, maxima: maxima.earlier(series, time_left) });
            }
        }
        Self::of_columns(self.axis, columns)
    }
}

fn columns(cx: &Cx, lane: usize, axis: &TimeAxis) -> Vec<Column> {
    let track = &cx.run.tracks()[lane];
    let span = axis.span();
    let mut columns: Vec<Column> =
        Vec::with_capacity((axis.across.span() / axis.pixel) as usize + 1);
    let mut add = |bucket: &Bucket| {
        let left = axis.x(bucket.start).min(axis.across.max - axis.pixel);
        let right = axis.x(bucket.end).max(left + axis.pixel);
        match columns.last_mut() {
            Some(last)
                if left < last.across.max - axis.pixel / 2.0
                    && right < last.across.max + 1.5 * axis.pixel
                    && last.across.span() < 2.5 * axis.pixel =>
            {
                last.maxima.merge(bucket);
                last.across.max = last.across.max.max(right);
            }
            _ => columns.push(Column { across: Rangef::new(left, right), maxima: *bucket }),
        }
    };
    if let Some(lead_in) = track.trace().lead_in().filter(|lead_in| lead_in.end > span.start) {
        add(&Bucket::of(lead_in));
    }
    track.trace().visit(&span, 2 * axis.resolution, &mut add);
    let Some(open) = track.unfinished_frame().filter(|open| open.start < span.end) else {
        return columns;
    };
    // A long frame grows on the graph. A lane that is still catching up has not come to the horizon.
    let mut now = cx.run.transport().horizon();
    if !cx.run.has_reached_horizon() {
        now = now.min(open.start + open.spent.total());
    }
    if cx.capture.is_some_and(|capture| capture.feed().is_some()) {
        // The newest row has its ticks, and the next will say how long its frame was.
        add(&Bucket::of_unknown_length(open));
    } else if now - open.start > 50 * MILLISECOND {
        add(&Bucket::up_to(open, now));
    }
    columns
}
