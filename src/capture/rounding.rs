//! Finds out whether a log's deltas are the rounded refreshes of a usual display.

use super::tick_rate::{is_scaled, ticks_due};
use super::{Detail, Frames};
use crate::sim::{RoundedFrames, Rounding};
use crate::statistics::{median, quotient};
use crate::units::{Nanos, SECOND, readable, seconds};

const REFRESH_RATES: [f64; 10] =
    [60.0, 59.94, 30.0, 120.0, 119.88, 75.0, 90.0, 144.0, 165.0, 240.0];
/// Where more than one frame in so many does not fit, the frames vary, and roundings may cancel out.
const FRAMES_TO_A_MISFIT: usize = 100;

/// `steps` are the times to whose multiples the deltas may have been rounded, the largest first.
pub(super) fn find(frames: &Frames, steps: &[Nanos]) -> Option<RoundedFrames> {
    let (_, step) = usual_delta_and_its_step(frames, steps)?;
    let mut periods = frames.values(Detail::Period, 0..frames.len()).map(|(_, period)| period);
    let first_period = periods.next();
    // Ticks of several lengths do not show how much time has passed.
    if periods.any(|period| Some(period) != first_period) {
        return None;
    }
    let fitting = roundings(step).filter(|rounding| fits_nearly_all(rounding, frames));
    // Both 60 and 59.94 Hz round to 16.7 ms, but only one gives the game a whole tick rate.
    let oddness = |rounded: &RoundedFrames| {
        let tick_rate = quotient(rounded.ticks, seconds(rounded.true_time));
        (tick_rate - tick_rate.round()).abs()
    };
    let all = fitting.map(|rounding| add_up(rounding, frames));
    all.min_by(|one, other| oddness(one).total_cmp(&oddness(other)))
}

/// Says so if most frames have one rounded delta, and its errors may add up to more than a tick.
pub(super) fn warning(frames: &Frames, steps: &[Nanos], period: Nanos) -> Option<String> {
    let (usual, step) = usual_delta_and_its_step(frames, steps)?;
    let mut true_lengths = roundings(step).filter_map(|rounding| rounding.true_length(usual));
    let is_rounded = true_lengths.next().is_some_and(|length| length != usual);
    let count = frames.deltas().iter().filter(|&&delta| delta == usual).count();
    let largest_error = count as Nanos * step / 2;
    (is_rounded && 2 * count > frames.len() && largest_error > period).then(|| {
        format!(
            "most deltas are the same, and seem rounded to the nearest {}. The errors may add up to {}, in the speed and the lost time. Write the deltas with all their digits.",
            readable(step),
            readable(largest_error)
        )
    })
}

fn usual_delta_and_its_step(frames: &Frames, steps: &[Nanos]) -> Option<(Nanos, Nanos)> {
    let usual = median(frames.deltas().iter().copied())?;
    Some((usual, steps.iter().copied().find(|step| usual % step == 0)?))
}

fn roundings(step: Nanos) -> impl Iterator<Item = Rounding> {
    REFRESH_RATES.into_iter().map(move |rate| Rounding { refresh: SECOND as f64 / rate, step })
}

fn fits_nearly_all(rounding: &Rounding, frames: &Frames) -> bool {
    let mut misfits = frames.deltas().iter().filter(|&&own| rounding.true_length(own).is_none());
    misfits.nth(frames.len() / FRAMES_TO_A_MISFIT).is_none()
}

/// Adds up the frames that fit, but not those with a time scale or with a stall's ticks.
fn add_up(rounding: Rounding, frames: &Frames) -> RoundedFrames {
    let all_ticks = (0..frames.len()).map(|index| ticks_due(frames, index));
    let usual_ticks = median(all_ticks).unwrap_or(0.0).max(1.0);
    let mut sums =
        RoundedFrames { rounding, written_time: 0, true_time: 0, ticks: 0.0, error_of_ticks: 0.0 };
    let mut runs = 0.0_f64;
    let mut is_in_a_run = false;
    for (index, &written) in frames.deltas().iter().enumerate() {
        let ticks = ticks_due(frames, index);
        let is_catching_up = !is_in_a_run && ticks > usual_ticks;
        let counts = !is_catching_up && !is_scaled(frames, index);
        let Some(length) = rounding.true_length(written).filter(|_| counts) else {
            is_in_a_run = false;
            continue;
        };
        if !is_in_a_run {
            runs += 1.0;
            is_in_a_run = true;
        }
        sums.written_time += written;
        sums.true_time += length;
        sums.ticks += ticks;
    }
    // Each unbroken run may be off by a part of a tick, in either direction.
    RoundedFrames { error_of_ticks: runs.sqrt(), ..sums }
}
