//! Where the playhead is, and how it moves.

use super::Position;
use super::cadence::Cadence;
use crate::machine::DisplayRate;
use crate::sim::{FrameRecord, limits};
use crate::units::{MILLISECOND, Nanos, SECOND, time};

/// A hiccup of the window must not skip the model past what the user was watching.
const LONGEST_REAL_DELTA: Nanos = 100 * MILLISECOND;
/// The screen says for this long that playback was slowed, so that the words do not flicker.
const SLOWNESS_STAYS: Nanos = SECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    /// Paused at a moment in time.
    Paused,
    /// Paused inside a frame of the selected lane, after so many of its ticks.
    AtTick { frame: u64, ticks: u64 },
    /// Playing through frames that are known, or that can be worked out, at the chosen speed.
    Playing,
    /// Following the real clock: each real frame is a frame of every lane.
    Live,
    /// Following a file that is being written: each row is run as it comes.
    Tailing,
    /// Following the real clock for one frame.
    SteppingFrame,
    /// Following the real clock until a frame has a tick, for at most so many more frames.
    SteppingTick { frames_left: u32 },
    /// Stopped by the safety valve.
    Tripped,
}

#[derive(Debug)]
pub struct Transport {
    motion: Motion,
    playhead: Nanos,
    /// The furthest that the playhead has been. The lanes are run at least this far.
    horizon: Nanos,
    speed: f64,
    display_hz: f64,
    slowed_for: Nanos,
}

impl Transport {
    /// A new transport is paused at time zero.
    pub(super) fn new(horizon: Nanos) -> Self {
        let display_hz = DisplayRate::default().measured_hz;
        Self { motion: Motion::Paused, playhead: 0, horizon, speed: 1.0, display_hz, slowed_for: 0 }
    }

    pub fn motion(&self) -> Motion {
        self.motion
    }

    pub fn playhead(&self) -> Nanos {
        self.playhead
    }

    pub fn horizon(&self) -> Nanos {
        self.horizon
    }

    /// The speed that was chosen for playback.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The speed at which the user sees time pass, when it passes.
    pub fn apparent_speed(&self) -> f64 {
        if self.is_at_the_newest() { 1.0 } else { self.speed }
    }

    pub fn display_hz(&self) -> f64 {
        self.display_hz
    }

    /// Whether time stands still for the user.
    pub fn is_paused(&self) -> bool {
        !matches!(self.motion, Motion::Playing | Motion::Live | Motion::Tailing)
    }

    /// Whether it is paused, and is not making a step either.
    pub(super) fn is_at_rest(&self) -> bool {
        matches!(self.motion, Motion::Paused | Motion::AtTick { .. } | Motion::Tripped)
    }

    pub fn is_at_a_tick(&self) -> bool {
        matches!(self.motion, Motion::AtTick { .. })
    }

    pub(super) fn is_at_horizon(&self) -> bool {
        self.playhead >= self.horizon && !self.is_at_a_tick()
    }

    pub fn follows_clock(&self) -> bool {
        self.motion == Motion::Live
    }

    /// Whether the playhead keeps up with the newest frame, of this window or of a followed file.
    pub fn is_at_the_newest(&self) -> bool {
        matches!(self.motion, Motion::Live | Motion::Tailing)
    }

    /// Whether the physics has lately been too heavy for the speed that was asked for.
    pub fn is_slowed(&self) -> bool {
        self.slowed_for > 0
    }

    /// Whether the real display shows each refresh of a modelled one for about equally long.
    pub fn shows_evenly(&self, refresh_hz: f64) -> bool {
        /// With so many real refreshes to each modelled one, one more or less is not seen.
        const PLENTY: f64 = 4.0;
        self.display_hz >= PLENTY * refresh_hz * self.speed
            || Cadence::of(refresh_hz, self.speed, self.display_hz).is_some_and(Cadence::skips_none)
    }

    /// Where a lane is to be shown. Only the selected lane stops between two ticks.
    pub(super) fn position(&self, is_selected: bool) -> Position {
        match self.motion {
            Motion::AtTick { frame, ticks } if is_selected => {
                Position::Tick { frame, ticks, time: self.playhead }
            }
            _ => Position::Time(self.playhead),
        }
    }

    /// Where playback is one real frame later. It locks to a modelled display's refreshes if it can.
    pub(super) fn playhead_after(&self, real_delta: Nanos, refresh_hz: Option<f64>) -> Nanos {
        let real_delta = real_delta.min(LONGEST_REAL_DELTA);
        match refresh_hz.and_then(|hz| Cadence::of(hz, self.speed, self.display_hz)) {
            Some(cadence) => {
                let refreshes = (time::seconds(real_delta) * self.display_hz).round().max(1.0);
                cadence.advance(self.playhead, refreshes as u32)
            }
            None => self.playhead + time::scaled(real_delta, self.speed),
        }
    }

    pub(super) fn begin_real_frame(&mut self, display: DisplayRate, real_delta: Nanos) {
        self.display_hz = display.measured_hz;
        self.slowed_for = (self.slowed_for - real_delta).max(0);
    }

    pub(super) fn note_lanes_are_behind(&mut self) {
        if self.motion == Motion::Playing && self.playhead > 0 {
            self.slowed_for = SLOWNESS_STAYS;
        }
    }

    pub(super) fn set_motion(&mut self, motion: Motion) {
        self.motion = motion;
    }

    /// Pauses at the same time, if it was inside a frame that has to be run again.
    pub(super) fn leave_the_tick(&mut self) {
        if self.is_at_a_tick() {
            self.motion = Motion::Paused;
        }
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        if speed.is_finite() {
            self.speed = speed.clamp(*limits::SPEEDS.start(), *limits::SPEEDS.end());
        }
    }

    pub(super) fn move_to(&mut self, time: Nanos) {
        self.playhead = time;
        self.horizon = self.horizon.max(time);
    }

    /// The playhead comes back with the horizon, if it was further on.
    pub(super) fn set_horizon(&mut self, time: Nanos) {
        self.horizon = time;
        self.playhead = self.playhead.min(time);
    }

    /// Pauses inside a frame, after so many of its ticks.
    pub(super) fn stop_at_tick(&mut self, record: &FrameRecord, ticks: u64) {
        let one_tick = record.tick_work() / record.ticks.max(1) as Nanos;
        let replay = if ticks > 0 { record.spent.replay } else { 0 };
        let after_those_ticks = record.start + replay + one_tick * ticks as Nanos;
        self.move_to(after_those_ticks.min(record.end - 1).max(record.start));
        self.motion = Motion::AtTick { frame: record.frame, ticks };
    }
}
