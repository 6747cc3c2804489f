//! The moments at which the picture visibly stuck, and what held it up.

use std::ops::Range;

use super::details::{Detail, Outcome};
use super::frames::{Frames, Interval};
use crate::units::Nanos;
use crate::units::time::MILLISECOND;

/// Half a second at 60 fps: what the eye has got used to.
const WINDOW: usize = 30;
/// At a high frame rate, half as long again is too brief to see.
const LEAST_EXCESS: Nanos = 4 * MILLISECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Cpu,
    Gpu,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stutter {
    /// In the stream's time: the end of the frame time of the row that reports it.
    pub at: Nanos,
    pub length: Nanos,
    /// The median that it stood out from.
    pub usual: Nanos,
    /// The frame that ended it, counted from the stream's first, unless the file stops before that.
    pub late_frame: Option<u64>,
    pub cause: Option<Cause>,
}

/// `counts_forward` is whether a time between pictures is on the row of the first of the two.
pub(super) fn find(
    frames: &Frames,
    part: Range<usize>,
    interval: Interval,
    counts_forward: bool,
) -> Vec<Stutter> {
    let mut times = Vec::with_capacity(part.len());
    times.extend(part.clone().filter_map(|index| frames.interval(interval, index)));
    let indices = part.filter(|&index| frames.interval(interval, index).is_some());
    let mut stutters: Vec<Stutter> = Vec::new();
    let mut is_in_a_run = false;
    for (place, index) in indices.enumerate() {
        let first = place.saturating_sub(WINDOW);
        let window = &times[first..times.len().min(first + WINDOW)];
        let length = times[place];
        let Some(twice_usual) = stands_out_from(length, window) else {
            is_in_a_run = false;
            continue;
        };
        let is_forward = counts_forward && interval == Interval::BetweenPictures;
        let late = if is_forward { next_shown(frames, index) } else { Some(index) };
        let stutter = Stutter {
            at: frames.start_of(index + 1),
            length,
            usual: twice_usual / 2,
            late_frame: late.map(|late| frames.forgotten() + late as u64),
            cause: late.and_then(|late| cause(frames, late, twice_usual)),
        };
        match stutters.last_mut().filter(|_| is_in_a_run) {
            Some(longest) if length > longest.length => *longest = stutter,
            Some(_) => {}
            None => stutters.push(stutter),
        }
        is_in_a_run = true;
    }
    stutters
}

/// Twice the window's median, which is a whole number, if the time is a stutter beside that.
fn stands_out_from(time: Nanos, window: &[Nanos]) -> Option<Nanos> {
    // Few times get past this count, which is much quicker than a median.
    let highest_median = (2 * time / 3).min(time - LEAST_EXCESS);
    if 2 * window.iter().filter(|&&other| other <= highest_median).count() < window.len() {
        return None;
    }
    let mut sorted = [0; WINDOW];
    let sorted = &mut sorted[..window.len()];
    sorted.copy_from_slice(window);
    sorted.sort_unstable();
    let twice_usual = sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2];
    let stands_out =
        is_half_as_long_again(time, twice_usual) && 2 * (time - LEAST_EXCESS) >= twice_usual;
    stands_out.then_some(twice_usual)
}

fn is_half_as_long_again(time: Nanos, twice_usual: Nanos) -> bool {
    4 * time >= 3 * twice_usual
}

fn next_shown(frames: &Frames, index: usize) -> Option<usize> {
    (index + 1..frames.len()).find(|&later| frames.outcome(later) != Some(Outcome::NeverShown))
}

fn cause(frames: &Frames, late: usize, twice_usual: Nanos) -> Option<Cause> {
    let cpu = frames.get(Detail::CpuBusy, late);
    let gpu = frames.get(Detail::GpuBusy, late);
    let (cause, busy) = if gpu > cpu { (Cause::Gpu, gpu?) } else { (Cause::Cpu, cpu?) };
    is_half_as_long_again(busy, twice_usual).then_some(cause)
}
