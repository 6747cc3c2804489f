//! The table of the figures by which captures are compared, and how one has changed.

use crate::capture::{Capture, FrameFigures};
use crate::units::Better::{self, Higher, Lower};
use crate::units::Figure;
use crate::units::Unit::{self, Count, FramesASecond, Milliseconds};
use crate::units::numbers::{rounded, with_decimals};
use crate::units::time::millis;

#[derive(Debug)]
pub struct CaptureFigure {
    pub figure: Figure,
    pub about: &'static str,
    /// `None` if the file does not have it.
    pub value: fn(&FrameFigures) -> Option<f64>,
}

/// What the player saw comes first.
#[rustfmt::skip]
pub static TABLE: &[CaptureFigure] = &[
    row("stutters", "stutters a minute", Unit::None, Lower,
        "Times that a picture stayed at least half as long again as the 30 before it, and 4 ms longer.",
        |all| Some(all.stutters_a_minute())),
    row("longest_shown_ms", "longest picture", Milliseconds, Lower,
        "The longest time between two pictures.",
        |all| all.display.as_ref()?.longest.map(millis)),
    row("animation_error_ms", "animation error", Milliseconds, Lower,
        "How far, on average, a picture moved too much or too little for the time since the one before.",
        |all| all.display.as_ref()?.animation_error_ms),
    row("never_shown", "never shown", Count, Lower,
        "Frames that the game made and that never reached the screen.",
        |all| Some(all.display.as_ref()?.never_shown as f64)),
    row("latency_ms", "latency", Milliseconds, Lower,
        "The mean time from a frame's start to the screen.",
        |all| all.display.as_ref()?.latency_ms),
    row("average_fps", "average", FramesASecond, Higher,
        "Frames made, over the time that they took.",
        |all| Some(all.average_fps())),
    row("low_1_fps", "1% low", FramesASecond, Higher,
        "The rate of the slowest 1% of the frames.",
        |all| Some(all.low_1_fps)),
    row("p99_ms", "99% of frames within", Milliseconds, Lower,
        "The 99th percentile of the frame times.",
        |all| Some(millis(all.p99))),
    row("p999_ms", "99.9% within", Milliseconds, Lower,
        "The 99.9th percentile of the frame times.",
        |all| Some(millis(all.p999))),
    row("longest_ms", "longest frame", Milliseconds, Lower,
        "The longest frame time.",
        |all| Some(all.longest_ms())),
    row("cpu_busy_ms", "CPU busy", Milliseconds, Lower,
        "The mean time that the CPU worked on a frame.",
        |all| all.cpu_busy_ms),
    row("gpu_busy_ms", "GPU busy", Milliseconds, Lower,
        "The mean time that the GPU worked on a frame.",
        |all| all.gpu_busy_ms),
];

const fn row(
    name: &'static str,
    label: &'static str,
    unit: Unit,
    better: Better,
    about: &'static str,
    value: fn(&FrameFigures) -> Option<f64>,
) -> CaptureFigure {
    CaptureFigure { figure: Figure::new(name, label, unit, better), about, value }
}

impl CaptureFigure {
    /// Without its unit.
    pub fn show(&self, figures: &FrameFigures) -> String {
        (self.value)(figures).map_or("n/a".into(), |value| self.figure.show(value))
    }

    /// `None` if either lacks it.
    pub fn change(&self, before: &FrameFigures, after: &FrameFigures) -> Option<FigureChange> {
        let better = self.figure.better;
        Some(FigureChange { before: (self.value)(before)?, after: (self.value)(after)?, better })
    }
}

#[derive(Debug, Clone, Copy)]
pub struct FigureChange {
    pub before: f64,
    pub after: f64,
    better: Better,
}

impl FigureChange {
    /// How far apart two figures must be, in percent, unless the user says otherwise.
    pub const USUAL_TOLERANCE: f64 = 5.0;

    /// It is infinite for a rise from zero.
    fn percent(self) -> f64 {
        let rise = self.after - self.before;
        if rise == 0.0 { 0.0 } else { 100.0 * rise / self.before }
    }

    fn percent_worse(self) -> f64 {
        if self.better == Higher { -self.percent() } else { self.percent() }
    }

    pub fn is_worse_by_over(self, percent: f64) -> bool {
        // A change of exactly so much must not fail on its last bit.
        self.percent_worse() > percent + 1e-9
    }

    /// Whether it got better, if it moved by more than the usual tolerance.
    pub fn is_better(self) -> Option<bool> {
        let has_moved = self.percent().abs() > Self::USUAL_TOLERANCE + 1e-9;
        has_moved.then(|| self.percent_worse() < 0.0)
    }

    /// Such as "+12.5%", or "+3" for a rise from zero.
    pub fn in_words(self) -> String {
        let percent = self.percent();
        if percent.is_infinite() {
            return format!("+{}", rounded(self.after));
        }
        let size = with_decimals(percent, usize::from(percent.abs() < 100.0));
        format!("{}{size}%", if percent > 0.0 && size != "0" { "+" } else { "" })
    }
}

/// Why two captures' figures may not be alike, if there is a reason.
pub fn caveats(before: &Capture, after: &Capture) -> Vec<&'static str> {
    let mut caveats = Vec::new();
    if before.asked_span() != after.asked_span() {
        caveats.push("one has no frame in the chosen part, so the whole of it is compared.");
    }
    let [shorter, longer] =
        [before.length().min(after.length()), before.length().max(after.length())];
    if longer > 2 * shorter && !before.is_growing() && !after.is_growing() {
        caveats
            .push("one is over twice as long as the other, so they may not be of the same play.");
    }
    if before.frames().seen_interval() != after.frames().seen_interval() {
        caveats.push("only one has a display side, so the stutters of the other are those of its frame times.");
    }
    if before.latency_origin().zip(after.latency_origin()).is_some_and(|(one, other)| one != other)
    {
        caveats.push(
            "one's latency runs from the CPU's start, and the other's from the previous present.",
        );
    }
    caveats
}
