//! A capture's stutters, in words.

use crate::capture::{Capture, Cause, Detail, Interval, Stutter};
use crate::units::{counted, moment, readable};

/// The cause in a few words, for a list.
pub fn cause(stutter: &Stutter) -> &'static str {
    match stutter.cause {
        Some(Cause::Cpu) => "CPU",
        Some(Cause::Gpu) => "GPU",
        None => "",
    }
}

/// How many there were, and which was the worst.
pub fn summary(capture: &Capture) -> String {
    let stutters = &capture.figures().stutters;
    let count = match stutters.len() {
        0 => "no stutter".into(),
        count => counted(count as u64, "stutter"),
    };
    let length = readable(capture.figures().times.total);
    let opening = match capture.frames().seen_interval() {
        Interval::BetweenPictures => format!("The player saw {count} in {length}."),
        Interval::FrameTime => format!(
            "The frame times show {count} in {length}; the file does not say what reached the screen."
        ),
    };
    let Some(worst) = capture.figures().worst_stutter() else {
        return opening;
    };
    let which = if stutters.len() > 1 { "The worst" } else { "It" };
    format!("{opening} {which} lasted {}, at {}.", readable(worst.length), moment(worst.at))
}

/// Sums up the stutters of two captures, which need not be as long as each other.
pub fn comparison(before: &Capture, after: &Capture) -> String {
    let of = |capture: &Capture| {
        let figures = capture.figures();
        let length = readable(figures.times.total);
        match figures.worst_stutter() {
            Some(worst) => {
                let count = counted(figures.stutters.len() as u64, "stutter");
                format!("{count} in {length}, of up to {}", readable(worst.length))
            }
            None => format!("no stutter in {length}"),
        }
    };
    format!("Before: {}. After: {}.", of(before), of(after))
}

/// What happened in one, and what held it up.
pub fn explain(capture: &Capture, stutter: &Stutter) -> String {
    let frames = capture.frames();
    let what = match frames.seen_interval() {
        Interval::BetweenPictures => "one picture stayed",
        Interval::FrameTime => "one frame took",
    };
    let late = frames.index_of(stutter.late_frame);
    let busy = |detail: Detail| frames.get(detail, late?).map(readable);
    let why = match (stutter.cause, busy(Detail::CpuBusy), busy(Detail::GpuBusy)) {
        (Some(Cause::Cpu), Some(cpu), _) => {
            format!("The CPU was busy for {cpu} in the late frame.")
        }
        (Some(Cause::Gpu), _, Some(gpu)) => {
            format!("The GPU was busy for {gpu} in the late frame.")
        }
        (_, Some(cpu), Some(gpu)) => format!(
            "Neither the CPU ({cpu}) nor the GPU ({gpu}) was busy for long enough to explain it."
        ),
        (_, None, Some(gpu)) => {
            format!("The GPU was busy for only {gpu}, and the file has no time for the CPU.")
        }
        (_, Some(cpu), None) => {
            format!("The CPU was busy for only {cpu}, and the file has no time for the GPU.")
        }
        (_, None, None) => "The file does not say how long the CPU or the GPU was busy.".into(),
    };
    let [length, usual] = [stutter.length, stutter.usual].map(readable);
    format!("At {}: {what} {length}, where {usual} was usual. {why}", moment(stutter.at))
}
