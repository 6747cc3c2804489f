//! Finds out whether a log's frames are steady and rounded, and how many ticks such a frame runs.

use super::Frames;
use super::tick_rate::{is_scaled, ticks_due};
use crate::sim::RoundedFrames;
use crate::statistics::median;
use crate::units::{MICROSECOND, MILLISECOND, Nanos};

const LAST_DIGITS: [Nanos; 4] = [MILLISECOND, 100 * MICROSECOND, 10 * MICROSECOND, MICROSECOND];
/// An ordinary frame is within one part in so many of the usual one.
const PARTS_OF_AN_ORDINARY_FRAME: Nanos = 8;

/// `coarsest` is the largest last digit that may come from rounding.
pub(super) fn find(frames: &Frames, coarsest: Nanos) -> Option<RoundedFrames> {
    let deltas = frames.deltas();
    let is_the_last = |digit: &Nanos| deltas.iter().all(|delta| delta % digit == 0);
    let last_digit = LAST_DIGITS.into_iter().find(is_the_last).filter(|&own| own <= coarsest)?;
    let written = median(deltas.iter().copied())?;
    // The roundings of frames that vary cancel each other out.
    if 2 * deltas.iter().filter(|&&delta| delta == written).count() <= deltas.len() {
        return None;
    }

    let usual_ticks = median((0..frames.len()).map(|index| ticks_due(frames, index)))?.max(1.0);
    let mut count = 0.0;
    let mut ticks = 0.0;
    let mut longer_by = 0.0;
    let mut runs: f64 = 0.0;
    let mut was_ordinary = false;
    for (index, &delta) in deltas.iter().enumerate() {
        // After a stall, frames of the usual length may still be catching up.
        let is_catching_up = !was_ordinary && ticks_due(frames, index) > usual_ticks;
        let is_ordinary = (delta - written).abs() <= written / PARTS_OF_AN_ORDINARY_FRAME
            && !is_scaled(frames, index)
            && !is_catching_up;
        if is_ordinary {
            count += 1.0;
            ticks += ticks_due(frames, index);
            longer_by += (delta - written) as f64;
            runs += f64::from(!was_ordinary);
        }
        was_ordinary = is_ordinary;
    }
    (ticks > 0.0).then(|| RoundedFrames {
        written,
        last_digit,
        ticks: ticks / count,
        // Each run of ordinary frames may be off by a part of a tick, in either direction.
        error_of_ticks: runs.sqrt() / count,
        longer_by: longer_by / count,
    })
}
