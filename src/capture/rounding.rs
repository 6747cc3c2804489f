//! Finds out whether a log's deltas are the rounded refreshes of a usual display.

use super::tick_rate::{is_scaled, ticks_due};
use super::{Detail, Frames};
use crate::sim::{LoggedTicks, RateFrom, RoundedFrames, Rounding};
use crate::statistics::{median, quotient};
use crate::units::{MILLISECOND, Nanos, SECOND, counted, readable, seconds};

const REFRESH_RATES: [f64; 11] =
    [60.0, 59.94, 30.0, 120.0, 119.88, 75.0, 90.0, 144.0, 165.0, 240.0, 360.0];
/// With a larger step, a delta does not show which refreshes it stands for.
const LARGEST_STEP: Nanos = MILLISECOND;
/// Frames that vary by a step or so may cancel each other's roundings out, so steady frames have at
/// most one such neighbour in so many.
const FRAMES_TO_A_NEIGHBOUR: usize = 100;

/// The deltas may have been rounded to multiples of `step`.
pub(super) fn find(frames: &Frames, step: Nanos) -> Option<RoundedFrames> {
    let mut periods = frames.values(Detail::Period, 0..frames.len()).map(|(_, period)| period);
    let first_period = periods.next();
    // Ticks of several lengths do not show how much time has passed.
    if periods.any(|period| Some(period) != first_period) {
        return None;
    }
    let fitting =
        roundings_of_the_usual_delta(frames, step).filter(|rounding| are_steady(frames, rounding));
    // Both 60 and 59.94 Hz round to 16.7 ms, but only one gives the game a whole tick rate.
    let oddness = |rounded: &RoundedFrames| {
        let tick_rate = quotient(rounded.ticks, seconds(rounded.true_time));
        (tick_rate - tick_rate.round()).abs()
    };
    let all = fitting.map(|rounding| add_up(rounding, frames));
    all.min_by(|one, other| oddness(one).total_cmp(&oddness(other)))
}

/// Says so if most frames are near a display's refreshes, and their errors add up to over a tick.
pub(super) fn warning(frames: &Frames, step: Nanos, last_row: &LoggedTicks) -> Option<String> {
    let sum_of_errors = |rounding: Rounding| {
        let errors = || frames.deltas().iter().filter_map(|&delta| rounding.error_of(delta));
        (2 * errors().count() > frames.len()).then(|| errors().sum::<Nanos>().abs())
    };
    let sums: Vec<Nanos> =
        roundings_of_the_usual_delta(frames, step).filter_map(sum_of_errors).collect();
    if *sums.iter().min()? <= last_row.period {
        return None;
    }
    let is_rate_known = last_row.rate_from != RateFrom::Unknown;
    let undone =
        last_row.rounded_frames.filter(|all| is_rate_known && all.are_borne_out(last_row.period));
    let effect = match undone {
        Some(all) => what_was_undone(frames, all.rounding, last_row.period),
        None => format!(
            "errors that may add up to about {} in the whole log. The speed and the lost time may be off by that much.",
            readable(*sums.iter().max()?)
        ),
    };
    Some(format!(
        "the deltas seem to be rounded to the nearest {}, with {effect} Write the deltas with more digits.",
        readable(step)
    ))
}

/// Only the frames that fit the display are corrected, so the others keep their rounding.
fn what_was_undone(frames: &Frames, rounding: Rounding, period: Nanos) -> String {
    let errors =
        || frames.deltas().iter().filter_map(|&delta| Some(delta - rounding.true_length(delta)?));
    let undone = format!(
        "errors that add up to about {} if the frames are refreshes of a {} Hz display. The lost time allows for that, but the speed does not.",
        readable(errors().sum::<Nanos>().abs()),
        (100.0 * SECOND as f64 / rounding.refresh).round() / 100.0
    );
    let others = frames.len() - errors().count();
    let largest_error = others as Nanos * rounding.step / 2;
    if largest_error <= period {
        return undone;
    }
    format!(
        "{undone} The other {} are left as written, and may put the lost time off by up to {}.",
        counted(others as u64, "frame"),
        readable(largest_error)
    )
}

fn roundings_of_the_usual_delta(frames: &Frames, step: Nanos) -> impl Iterator<Item = Rounding> {
    let usual = median(frames.deltas().iter().copied()).unwrap_or(0);
    let all = REFRESH_RATES.map(|rate| Rounding { refresh: SECOND as f64 / rate, step });
    let is_telling = usual > 0 && step <= LARGEST_STEP;
    all.into_iter().filter(move |rounding| is_telling && rounding.true_length(usual).is_some())
}

fn are_steady(frames: &Frames, rounding: &Rounding) -> bool {
    let deltas = || frames.deltas().iter();
    let fitting = deltas().filter(|&&delta| rounding.true_length(delta).is_some()).count();
    let near = deltas().filter(|&&delta| rounding.error_of(delta).is_some()).count();
    2 * fitting > frames.len() && near - fitting <= fitting / FRAMES_TO_A_NEIGHBOUR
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
