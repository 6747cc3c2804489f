//! The moments at which the picture visibly stuck, and what held it up.

use std::ops::Range;

use super::{Detail, Frames, Interval};
use crate::units::{MILLISECOND, Nanos};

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
    let mut window = SortedWindow::of(&times[..times.len().min(WINDOW)]);
    for (place, index) in indices.enumerate() {
        if place > WINDOW {
            window.replace(times[place - WINDOW - 1], times[place - 1]);
        }
        let length = times[place];
        let twice_usual = window.twice_the_median();
        if !is_half_as_long_again(length, twice_usual) || 2 * (length - LEAST_EXCESS) < twice_usual
        {
            is_in_a_run = false;
            continue;
        }
        let is_forward = counts_forward && interval == Interval::BetweenPictures;
        let late = if is_forward { next_shown(frames, index) } else { Some(index) };
        let stutter = Stutter {
            at: frames.start_of(index + 1),
            length,
            usual: twice_usual / 2,
            late_frame: late.map(|late| frames.forgotten() + late as u64),
            cause: late.and_then(|late| cause(frames, late, twice_usual)),
        };
        let longest_of_run = if is_in_a_run { stutters.last_mut() } else { None };
        match longest_of_run {
            Some(longest) if length > longest.length => *longest = stutter,
            Some(_) => {}
            None => stutters.push(stutter),
        }
        is_in_a_run = true;
    }
    stutters
}

struct SortedWindow(Vec<Nanos>);

impl SortedWindow {
    fn of(times: &[Nanos]) -> Self {
        let mut sorted = times.to_vec();
        sorted.sort_unstable();
        Self(sorted)
    }

    fn replace(&mut self, oldest: Nanos, newest: Nanos) {
        self.0.remove(self.0.partition_point(|&time| time < oldest));
        self.0.insert(self.0.partition_point(|&time| time < newest), newest);
    }

    /// That is a whole number, which the median itself may not be.
    fn twice_the_median(&self) -> Nanos {
        self.0[(self.0.len() - 1) / 2] + self.0[self.0.len() / 2]
    }
}

fn is_half_as_long_again(time: Nanos, twice_usual: Nanos) -> bool {
    4 * time >= 3 * twice_usual
}

fn next_shown(frames: &Frames, index: usize) -> Option<usize> {
    (index + 1..frames.len()).find(|&later| !frames.was_never_shown(later))
}

fn cause(frames: &Frames, late: usize, twice_usual: Nanos) -> Option<Cause> {
    let cpu = frames.get(Detail::CpuBusy, late);
    let gpu = frames.get(Detail::GpuBusy, late);
    let (cause, busy) = if gpu > cpu { (Cause::Gpu, gpu?) } else { (Cause::Cpu, cpu?) };
    is_half_as_long_again(busy, twice_usual).then_some(cause)
}
