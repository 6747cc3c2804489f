//! A loop's run on one ordinary display.

use super::DisplayFigures;
use super::observed::Observed;
use super::trial::MEASURED;
use crate::units::{MICROSECOND, Nanos};

pub(super) const SPEED_TOLERANCE: f64 = 0.02;
pub(super) const STEP_TOLERANCE: Nanos = MICROSECOND;

pub(super) struct DisplayRun {
    pub figures: DisplayFigures,
    pub seen: Observed,
}

impl DisplayRun {
    pub fn new(refresh_hz: f64, seen: Observed) -> Self {
        let figures = DisplayFigures {
            refresh_hz,
            speed: seen.speed(&MEASURED),
            shown_fps: seen.shown_fps(&MEASURED),
            judder_ms: seen.judder_ms(&MEASURED),
        };
        Self { figures, seen }
    }

    pub fn hz(&self) -> f64 {
        self.figures.refresh_hz
    }

    pub fn speed_error(&self) -> f64 {
        (self.figures.speed - 1.0).abs()
    }

    pub fn has_the_wrong_speed(&self) -> bool {
        self.speed_error() > SPEED_TOLERANCE
    }

    pub fn has_no_pictures(&self) -> bool {
        self.seen.picture_count(&MEASURED) == 0
    }

    pub fn misses_refreshes(&self) -> bool {
        self.figures.shown_fps < 0.98 * self.hz()
    }

    /// Zero if no tick ran.
    pub fn usual_tick(&self) -> Nanos {
        self.seen.usual_tick(&MEASURED).unwrap_or(0)
    }

    pub fn has_the_tick_of(&self, other: &Self) -> bool {
        (self.usual_tick() - other.usual_tick()).abs() <= STEP_TOLERANCE
    }

    /// The count of pictures may be one off at either end of the time that is measured.
    pub fn has_ticks_a_picture(&self, ticks: u64) -> bool {
        let wanted = ticks * self.seen.picture_count(&MEASURED);
        self.seen.tick_count(&MEASURED).abs_diff(wanted) <= 2 * ticks
    }
}
