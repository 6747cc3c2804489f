//! Decides when the next frame may start, and finds the display's real rate.

use std::ops::RangeInclusive;

use crate::machine::{DisplayRate, FrameLimit};
use crate::statistics::percentile;
use crate::units::{Nanos, time};

const USUAL_HZ: f64 = 60.0;
const RATES: RangeInclusive<f64> = 10.0..=1_000.0;
/// So many early frames in a row show that presenting does not wait for the display. A few may
/// just be the swapchain filling.
const EARLY_FRAMES: u32 = 8;
const FRAMES_TO_MEASURE: u32 = 240;
/// The display is tried again after so many frames, and after twice as many each time that it fails.
const FIRST_WAIT: u32 = 120;
const LONGEST_WAIT: u32 = 64 * FIRST_WAIT;
/// In a trial, frames start after this share of a refresh. That causes no hitch, yet
/// a display that waits fills its queue and holds them back, even one whose 59 Hz is really 59.94.
const TRIAL_PERIOD: f64 = 0.95;
/// A trial first lets the queue fill, and then measures.
const TRIAL_FILLING: u32 = 120;
const TRIAL_MEASURING: u32 = 60;
/// Frames that take more than this share of a refresh in a trial were held back.
const HELD_BACK: f64 = 0.967;

/// What the frames that are running want.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pace {
    pub vsync: bool,
    pub limit: Option<FrameLimit>,
}

#[derive(Debug, Default)]
pub struct Pacer {
    stated_hz: Option<f64>,
    measured_hz: Option<f64>,
    paced_by: PacedBy,
    /// How long the app last waited before it tried the display again.
    last_wait: u32,
    regular: RegularFrames,
    /// The frame limit's.
    deadline: Nanos,
    last_hold: Nanos,
    /// Whether frames are only ever asked for at a refresh, so that there is no pacing to take over.
    is_driven_by_display: bool,
}

#[derive(Debug, Clone, Copy, smart_default::SmartDefault)]
enum PacedBy {
    #[default]
    Display {
        early_frames: u32,
    },
    App {
        frames_until_trial: u32,
    },
    /// By the app, a little fast, to see whether the display holds the frames back.
    Trial {
        frames: u32,
    },
}

/// Frames of about one refresh.
#[derive(Debug, Default)]
struct RegularFrames {
    count: u32,
    time: Nanos,
}

impl RegularFrames {
    /// Returns their rate, and starts afresh, once there are so many.
    fn rate_of(&mut self, enough: u32) -> Option<f64> {
        (self.count >= enough).then(|| {
            let Self { count, time } = std::mem::take(self);
            f64::from(count) / time::seconds(time)
        })
    }
}

/// The rate of a display that refreshed at these moments, but for a few that were missed. It is in
/// whole hertz, since a browser's clock may count whole milliseconds.
pub fn refresh_rate(moments: &[Nanos]) -> Option<f64> {
    let mut intervals: Vec<Nanos> = moments.windows(2).map(|pair| pair[1] - pair[0]).collect();
    intervals.retain(|&interval| interval > 0);
    let single = percentile(&mut intervals, 250)?;
    intervals.retain(|&interval| (single / 2..single * 3 / 2).contains(&interval));
    let hz = intervals.len() as f64 / time::seconds(intervals.iter().sum());
    Some(hz.round().clamp(*RATES.start(), *RATES.end()))
}

impl Pacer {
    /// For a browser, which asks for a frame at each refresh.
    pub fn driven_by_display(hz: f64) -> Self {
        Self { stated_hz: Some(hz), is_driven_by_display: true, ..Self::default() }
    }

    /// Whether such frames come faster than the rate that it was given.
    pub fn is_outrun(&self) -> bool {
        !matches!(self.paced_by, PacedBy::Display { .. }) && self.nominal_hz() < *RATES.end()
    }

    /// The rate that the system gives for the window's display, if it gives one.
    pub fn state_rate(&mut self, hz: Option<f64>) {
        let hz = hz.filter(|hz| RATES.contains(hz));
        if hz != self.stated_hz {
            *self = Self { stated_hz: hz, ..Self::default() };
        }
    }

    pub fn rate(&self) -> DisplayRate {
        DisplayRate { stated_hz: self.nominal_hz(), measured_hz: self.real_hz() }
    }

    fn nominal_hz(&self) -> f64 {
        self.stated_hz.unwrap_or(USUAL_HZ)
    }

    /// Windows states whole hertz, 59 for 59.94, which is too rough to lock playback to.
    fn real_hz(&self) -> f64 {
        let measured = if self.paces_itself() { None } else { self.measured_hz };
        measured.unwrap_or(self.nominal_hz())
    }

    pub fn paces_itself(&self) -> bool {
        !self.is_driven_by_display
            && (self.stated_hz.is_none() || !matches!(self.paced_by, PacedBy::Display { .. }))
    }

    /// Learns from a frame that followed the last one without a rest.
    pub fn observe(&mut self, delta: Nanos, pace: Pace) {
        if !pace.vsync || pace.limit.is_some() || self.stated_hz.is_none() {
            return;
        }
        let refreshes = time::seconds(delta) * self.nominal_hz();
        if (0.75..1.25).contains(&refreshes) {
            self.regular.count += 1;
            self.regular.time += delta;
        }
        self.paced_by = match self.paced_by {
            PacedBy::Display { early_frames } => {
                self.watch_display(if refreshes < 0.9 { early_frames + 1 } else { 0 })
            }
            PacedBy::App { frames_until_trial: 0 } => PacedBy::Trial { frames: 0 },
            PacedBy::App { frames_until_trial } => {
                PacedBy::App { frames_until_trial: frames_until_trial - 1 }
            }
            PacedBy::Trial { frames } => self.try_display(frames + 1),
        };
    }

    fn watch_display(&mut self, early_frames: u32) -> PacedBy {
        if early_frames >= EARLY_FRAMES {
            return self.take_over();
        }
        if let Some(hz) = self.regular.rate_of(FRAMES_TO_MEASURE) {
            self.measured_hz = Some(hz);
            self.last_wait = 0;
        }
        PacedBy::Display { early_frames }
    }

    fn try_display(&mut self, frames: u32) -> PacedBy {
        if frames <= TRIAL_FILLING {
            self.regular = RegularFrames::default();
        }
        match self.regular.rate_of(TRIAL_MEASURING) {
            Some(hz) if self.nominal_hz() / hz > HELD_BACK => PacedBy::default(),
            Some(_) => self.take_over(),
            None => PacedBy::Trial { frames },
        }
    }

    fn take_over(&mut self) -> PacedBy {
        self.last_wait = (2 * self.last_wait).clamp(FIRST_WAIT, LONGEST_WAIT);
        PacedBy::App { frames_until_trial: self.last_wait }
    }

    /// Until when the `present` limiter holds a frame that was due at `due`. It counts from the
    /// last hold if that has just ended, since presenting is the app's time and not the loop's.
    pub fn hold(&mut self, due: Nanos, pace: Pace) -> Option<Nanos> {
        let limit = pace.limit?;
        let has_just_ended = (0..limit.period / 2).contains(&(due - self.last_hold));
        self.last_hold =
            limit.holds_frame_until(if has_just_ended { self.last_hold } else { due })?;
        Some(self.last_hold)
    }

    /// When the frame after one that was due at `due`, and is done at `now`, may start.
    pub fn next_start(&mut self, due: Nanos, now: Nanos, pace: Pace) -> Nanos {
        // With no display to keep in step with, a frame that is late has nothing to wait for.
        let is_on_trial = matches!(self.paced_by, PacedBy::Trial { .. }) && pace.limit.is_none();
        let share = if is_on_trial { TRIAL_PERIOD } else { 1.0 };
        let own_rate = (pace.vsync && self.paces_itself()).then(|| self.nominal_hz() / share);
        let by_limit = pace.limit.map_or(0, |limit| limit.next_start(due, &mut self.deadline));
        now.max(due + own_rate.map_or(0, time::period_of)).max(by_limit)
    }
}
