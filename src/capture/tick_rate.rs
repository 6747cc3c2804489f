//! Finds the tick rate of a game whose log has its ticks and not their period.
//!
//! The rate is that of the game's ordinary stretches. A stall, a slow patch, a pause or a catch-up
//! would each pull it away from the true one, and hide the very time that they lost.

use std::ops::Range;

use super::{Detail, Frames};
use crate::sim::{RateFrom, USUALLY_COVERED, limits};
use crate::statistics::{median, quotient};
use crate::units::{Nanos, seconds};

/// The likeliest first.
const USUAL_RATES: [f64; 11] =
    [60.0, 30.0, 50.0, 20.0, 120.0, 64.0, 100.0, 128.0, 10.0, 25.0, 240.0];
/// A log may give alpha to as few as two decimals.
const ERROR_OF_ALPHA: f64 = 0.01;
/// A first frame may run so many ticks in no time at all.
const HEAD_START: f64 = 32.0;
/// Over a stretch of so many frames, a loop that keeps up stays within so many ticks of its rate.
const LONGEST_STRETCH: usize = 128;
const LARGEST_DRIFT: f64 = 2.5;

/// Frames that follow each other, none of which is very long or has a time scale.
struct Stretch {
    indices: Range<usize>,
    ticks: f64,
    time: Nanos,
}

/// The rate, and whether it is known. `None` if the column cannot be each frame's own ticks: it is
/// a running count, or a timestamp.
pub(super) fn infer(frames: &Frames) -> Option<(f64, RateFrom)> {
    let usual = median(frames.deltas().iter().copied()).unwrap_or(0);
    let all = stretches(frames, USUALLY_COVERED.max(5 * usual / 2));
    let all: Vec<&Stretch> = all.iter().collect();
    let most_ticks = HEAD_START + seconds(time_of(&all)) * limits::TICK_RATES.end();
    if all.iter().map(|own| own.ticks).sum::<f64>() > most_ticks || is_a_running_count(frames) {
        return None;
    }
    // Even a frame of twice the usual length may hit a low cap.
    let is_calm = |own: &Stretch| {
        frames.deltas()[own.indices.clone()].iter().all(|&delta| 2 * delta <= 3 * usual)
    };
    let calm = most_of(&all, is_calm).unwrap_or(all);
    let rough = median(
        calm.iter()
            .flat_map(|own| own.indices.clone().map(|_| quotient(own.ticks, seconds(own.time)))),
    );
    let steady = most_of(&calm, |own| drift(frames, own, rough.unwrap_or(0.0)) <= LARGEST_DRIFT);

    let is_steady = steady.is_some() || frames.has(Detail::DroppedTicks);
    let ordinary = steady.unwrap_or(calm);
    let rate = roundest_rate(&ordinary, frames.has(Detail::Alpha));
    // A first frame often has no time and no tick.
    let later = 1..frames.len();
    let ticks =
        || frames.values(Detail::Ticks, later.clone()).map(|(index, _)| ticks_due(frames, index));
    // If most frames run as many ticks as any does, that may be a cap. The game is then known to
    // keep up only if some ordinary frames run no tick, and its rate is one that somebody would choose.
    let may_be_capped = median(ticks()) == ticks().reduce(f64::max);
    let mut ordinary_frames = ordinary.iter().flat_map(|own| own.indices.clone());
    let keeps_up = ordinary_frames.any(|index| index > 0 && ticks_due(frames, index) == 0.0)
        && (4.0 * rate).fract() == 0.0;
    let is_known = is_steady && (!may_be_capped || keeps_up) && !are_in_lockstep(frames, later);
    Some((rate, if is_known { RateFrom::Ticks } else { RateFrom::Unknown }))
}

/// Whether all those frames ran as many ticks as each other, and dropped none. Such a game may tick
/// once a frame whatever the clock says, and then nothing shows what rate it was meant to have.
pub(super) fn are_in_lockstep(frames: &Frames, part: Range<usize>) -> bool {
    let is_scaled = |index: usize| is_scaled(frames, index);
    let all = frames.values(Detail::Ticks, part.clone()).filter(|&(index, _)| !is_scaled(index));
    let mut ticks = all.map(|(_, ticks)| ticks);
    let first = ticks.next();
    ticks.all(|own| Some(own) == first)
        && frames.values(Detail::DroppedTicks, part).all(|(_, dropped)| dropped == 0)
}

pub(super) fn is_scaled(frames: &Frames, index: usize) -> bool {
    frames.get(Detail::TimeScale, index).is_some_and(|scale| scale != Detail::WHOLE_SHARE as i64)
}

fn stretches(frames: &Frames, longest_frame: Nanos) -> Vec<Stretch> {
    let alpha = |index: usize| frames.share(Detail::Alpha, index);
    // A first frame may owe ticks for time that the log does not have.
    let first = usize::from(frames.has(Detail::Alpha) && frames.len() > 1);
    let mut all: Vec<Stretch> = Vec::new();
    for (index, _) in frames.values(Detail::Ticks, first..frames.len()) {
        let delta = frames.deltas()[index];
        if delta > longest_frame || is_scaled(frames, index) {
            continue;
        }
        let alpha_before = index.checked_sub(1).and_then(alpha);
        let part_of_a_tick =
            alpha(index).zip(alpha_before).map_or(0.0, |(now, before)| now - before);
        let ticks = ticks_due(frames, index) + part_of_a_tick;
        match all.last_mut() {
            Some(last) if last.indices.end == index && last.indices.len() < LONGEST_STRETCH => {
                last.indices.end += 1;
                last.ticks += ticks;
                last.time += delta;
            }
            _ => all.push(Stretch { indices: index..index + 1, ticks, time: delta }),
        }
    }
    all
}

pub(super) fn ticks_due(frames: &Frames, index: usize) -> f64 {
    [Detail::Ticks, Detail::DroppedTicks]
        .into_iter()
        .filter_map(|detail| frames.get(detail, index))
        .sum::<i64>() as f64
}

fn time_of(stretches: &[&Stretch]) -> Nanos {
    stretches.iter().map(|own| own.time).sum()
}

/// The stretches that pass a test, if they hold at least half of the time.
fn most_of<'a>(all: &[&'a Stretch], test: impl Fn(&Stretch) -> bool) -> Option<Vec<&'a Stretch>> {
    let passed: Vec<&Stretch> = all.iter().copied().filter(|own| test(own)).collect();
    (2 * time_of(&passed) >= time_of(all)).then_some(passed)
}

/// How far, in ticks, a stretch gets from its furthest ahead of that rate to its furthest behind.
fn drift(frames: &Frames, stretch: &Stretch, rate: f64) -> f64 {
    let mut lead = 0.0;
    let mut least: f64 = 0.0;
    let mut most: f64 = 0.0;
    for index in stretch.indices.clone() {
        lead += ticks_due(frames, index) - rate * seconds(frames.deltas()[index]);
        least = least.min(lead);
        most = most.max(lead);
    }
    most - least
}

fn roundest_rate(stretches: &[&Stretch], has_alpha: bool) -> f64 {
    let time = seconds(time_of(stretches));
    let found = quotient(stretches.iter().map(|own| own.ticks).sum(), time);
    if found <= 0.0 {
        return USUAL_RATES[0];
    }
    // Each unbroken run of stretches may begin and end with a part of a tick.
    let runs = stretches.chunk_by(|one, next| one.indices.end == next.indices.start).count();
    let error = runs as f64 * if has_alpha { ERROR_OF_ALPHA } else { 1.0 };
    let fits = |rate: &f64| (rate - found).abs() <= error / time;
    let rounded = [1.0, 4.0, 100.0].map(|parts| (found * parts).round() / parts);
    let roundest = USUAL_RATES.into_iter().chain(rounded).find(fits).unwrap_or(found);
    roundest.clamp(*limits::TICK_RATES.start(), *limits::TICK_RATES.end())
}

/// In a spiral the ticks never fall either, but they rise only when the frames grow longer.
fn is_a_running_count(frames: &Frames) -> bool {
    const FEWEST_RISES: usize = 4;
    let deltas = frames.deltas();
    let rows = || frames.values(Detail::Ticks, 0..frames.len());
    let is_a_rise_for_no_reason =
        |&((earlier, before), (index, now)): &((usize, i64), (usize, i64))| {
            now > before && deltas[index] <= deltas[earlier]
        };
    rows().is_sorted_by_key(|(_, ticks)| ticks)
        && rows().zip(rows().skip(1)).filter(is_a_rise_for_no_reason).count() >= FEWEST_RISES
}
