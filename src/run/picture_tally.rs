//! Running totals about what reached the screen, over the frames of a loop that has one.

use crate::sim::{Fate, FrameRecord};
use crate::units::Nanos;

#[derive(Debug, Clone, Copy, Default)]
pub struct PictureTally {
    pub frames: u64,
    /// The frames that drew a picture, and those whose picture reached the screen.
    pub drawn: u64,
    pub shown: u64,
    pub max_age: Nanos,
    pub sum_of_errors: i128,
    pub sum_of_lags: i128,

    /// The rest are counted only on a machine that knows when frames are shown.
    pub are_showings_known: bool,
    /// The time from each picture to the next, and how many such times there are.
    pub time_on_screen: Nanos,
    pub changes: u64,
    /// Only the model knows its refreshes.
    pub missed_refreshes: Option<u64>,
    pub sum_of_latencies: i128,
    pub presses_shown: u64,
    pub sum_of_press_latencies: i128,

    last_shown: Option<Nanos>,
    /// The presses that ticks have seen, and that no picture has shown yet.
    presses_unshown: u64,
    sum_of_their_times: i128,
}

impl PictureTally {
    #[inline]
    pub(super) fn add(&mut self, record: &FrameRecord) {
        if !record.has_display() || record.fate() == Some(Fate::Unknown) {
            return;
        }
        self.frames += 1;
        self.shown += u64::from(record.shown.is_some());
        self.max_age = self.max_age.max(record.age_reached(record.end));
        self.sum_of_errors += i128::from(record.animation_error.abs());
        if record.drew_a_picture() {
            self.drawn += 1;
            self.sum_of_lags += i128::from(record.lag());
        }
        let Some(journey) = record.journey else { return };
        if journey.present.is_some() {
            *self.missed_refreshes.get_or_insert(0) += u64::from(journey.missed_refreshes);
        }
        self.are_showings_known = true;
        if record.presses.count > 0 {
            self.presses_unshown += record.presses.count;
            self.sum_of_their_times += record.presses.sum_of_times();
        }
        if let Some((shown, latency)) = record.shown.zip(record.latency()) {
            self.add_showing(shown, latency);
        }
    }

    fn add_showing(&mut self, shown: Nanos, latency: Nanos) {
        self.sum_of_latencies += i128::from(latency);
        if let Some(last) = self.last_shown.replace(shown) {
            self.time_on_screen += shown - last;
            self.changes += 1;
        }
        if self.presses_unshown == 0 {
            return;
        }
        let presses = std::mem::take(&mut self.presses_unshown);
        self.presses_shown += presses;
        self.sum_of_press_latencies +=
            i128::from(presses) * i128::from(shown) - std::mem::take(&mut self.sum_of_their_times);
    }
}
