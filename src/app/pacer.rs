//! Decides when the next frame may start, and finds the display's real rate.

use crate::machine::DisplayRate;
use crate::units::Nanos;
use crate::units::time;

const USUAL_HZ: f64 = 60.0;
/// So many early frames in a row show that presenting does not wait for the display. A few may
/// just be the swapchain filling.
const EARLY_FRAMES: u32 = 8;
const FRAMES_TO_MEASURE: u32 = 240;

/// What the frames that are running want.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pace {
    pub vsync: bool,
    pub limit: Option<f64>,
}

#[derive(Debug, Default)]
pub struct Pacer {
    stated_hz: Option<f64>,
    measured_hz: Option<f64>,
    early_frames: u32,
    /// Frames of about one refresh, and their total time.
    regular_frames: u32,
    regular_time: Nanos,
}

impl Pacer {
    /// The rate that the system gives for the window's display, if it gives one.
    pub fn state_rate(&mut self, hz: Option<f64>) {
        let hz = hz.filter(|hz| (10.0..=1_000.0).contains(hz));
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
        self.measured_hz.filter(|_| !self.paces_itself()).unwrap_or(self.nominal_hz())
    }

    pub fn paces_itself(&self) -> bool {
        self.stated_hz.is_none() || self.early_frames >= EARLY_FRAMES
    }

    /// Learns from a frame that followed the last one without a rest.
    pub fn observe(&mut self, delta: Nanos, pace: Pace) {
        if !pace.vsync || pace.limit.is_some() || self.paces_itself() {
            return;
        }
        let refreshes = time::seconds(delta) * self.nominal_hz();
        self.early_frames = if refreshes < 0.9 { self.early_frames + 1 } else { 0 };
        if (0.75..1.25).contains(&refreshes) {
            self.regular_frames += 1;
            self.regular_time += delta;
        }
        if self.regular_frames == FRAMES_TO_MEASURE {
            self.measured_hz =
                Some(f64::from(FRAMES_TO_MEASURE) / time::seconds(self.regular_time));
            self.regular_frames = 0;
            self.regular_time = 0;
        }
    }

    /// When the frame after one that was due at `due`, and is done at `now`, may start.
    pub fn next_start(&self, due: Nanos, now: Nanos, pace: Pace) -> Nanos {
        // With no display to keep in step with, a frame that is late has nothing to wait for.
        let own_rate = (pace.vsync && self.paces_itself()).then(|| self.nominal_hz());
        let period = own_rate.into_iter().chain(pace.limit).map(time::period_of).max();
        now.max(due + period.unwrap_or(0))
    }
}
