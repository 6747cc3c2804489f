//! One real frame of a run: the playhead moves, and the lanes follow it.

use super::cadence::Cadence;
use super::state::Readiness;
use super::{NotFound, Run, Transport};
use crate::machine::Host;
use crate::sim::limits;
use crate::units::Nanos;
use crate::units::time::{self, MILLISECOND, SECOND};

/// How long a real frame may work on modelled lanes, on rewinding and on searching.
const WORK_A_FRAME: Nanos = 8 * MILLISECOND;
/// A hiccup of the window must not skip the model past what the user was watching.
const LONGEST_REAL_DELTA: Nanos = 100 * MILLISECOND;
/// While the end is not known. An event that is added there must still fit in a file.
const FURTHEST: Nanos = limits::LATEST - 2 * limits::SPAN;

/// What playback does at the end of a lesson's step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    PauseAt(Nanos),
    Loop { from: Nanos, to: Nanos },
}

impl Run {
    /// Whether a real frame has used up the time that it may spend on work which can wait.
    pub fn is_out_of_time(host: &Host) -> bool {
        host.busy() > WORK_A_FRAME
    }

    /// `real_delta` is the time since the last update. It fails if a search has come to nothing.
    pub fn update(
        &mut self,
        host: &mut Host,
        real_delta: Nanos,
        stop: Option<Stop>,
    ) -> Result<(), NotFound> {
        self.display_hz = host.display.measured_hz;
        self.slowed_for = (self.slowed_for - real_delta).max(0);
        match self.transport {
            Transport::Live | Transport::Stepping(_) => self.follow_clock(host, real_delta),
            Transport::Playing => self.play(real_delta, stop),
            Transport::Paused(_) | Transport::Tripped | Transport::Tailing => {}
        }
        if self.machine.feed().is_some() {
            // Behind the newest row, the playhead needs some of the time too.
            let share = if self.is_at_the_newest() { WORK_A_FRAME } else { WORK_A_FRAME / 2 };
            self.tail(&|| host.busy() > share);
        }
        if self.is_at_the_newest() {
            return Ok(());
        }
        // A search leaves half of the time to the lanes, so that playback goes on meanwhile.
        let searched = self.continue_search(&|| host.busy() > WORK_A_FRAME / 2);
        self.catch_up(&|| Self::is_out_of_time(host));
        searched
    }

    /// Whether the real display shows each of a modelled lane's refreshes for about as long.
    pub fn shows_evenly(&self, lane: usize) -> bool {
        /// With so many real refreshes to each modelled one, one more or less is not seen.
        const PLENTY: f64 = 4.0;
        let refresh_hz = self.settings(lane).refresh_hz;
        self.display_hz >= PLENTY * refresh_hz * self.speed
            || Cadence::of(refresh_hz, self.speed, self.display_hz).is_some_and(Cadence::skips_none)
    }

    pub fn pause(&mut self) {
        self.set_frame_aside();
        self.search = None;
        if !matches!(self.transport, Transport::Paused(_) | Transport::Tripped) {
            self.transport = Transport::Paused(None);
        }
    }

    /// Plays on from the playhead, or from the beginning if the run is over.
    pub fn resume(&mut self) {
        if !self.is_paused() {
            return;
        }
        let starts_over = self.is_over() && !self.is_at_present();
        self.is_steered &= !starts_over;
        self.transport = Transport::Playing;
        self.search = None;
        self.move_playhead(if starts_over { 0 } else { self.playhead });
        self.follow_clock_if_at_present();
    }

    /// Goes to the newest frame of a followed file, and stays with it.
    pub fn go_to_newest(&mut self) {
        self.seek(self.horizon);
        if !self.is_over() {
            self.resume();
        }
    }

    pub fn seek(&mut self, time: Nanos) {
        self.pause();
        self.transport = Transport::Paused(None);
        self.is_steered = false;
        // Any frame that is known can be asked for, so one that has left the history is run anew.
        if self.machine.known_deltas().is_some() && time.max(0) < self.history_start() {
            self.lay_tracks();
            self.horizon = 0;
        }
        self.move_playhead(time);
    }

    /// Has the lanes run on to that time, so that the graphs and the summaries reach it.
    pub fn look_ahead_to(&mut self, time: Nanos) {
        self.horizon = self.horizon.max(time);
        self.readiness = self.readiness.min(Readiness::AtPlayhead);
    }

    pub fn set_speed(&mut self, speed: f64) {
        if speed.is_finite() {
            self.speed = speed.clamp(*limits::SPEEDS.start(), *limits::SPEEDS.end());
        }
    }

    pub fn select(&mut self, lane: usize) {
        if lane >= self.tracks.len() || lane == self.selected {
            return;
        }
        if self.transport.is_at_a_tick() {
            self.seek(self.playhead);
        }
        self.selected = lane;
        self.search = None;
    }

    fn move_playhead(&mut self, time: Nanos) {
        let latest = if self.machine.can_look_ahead() {
            self.end().unwrap_or(FURTHEST)
        } else {
            self.horizon
        };
        self.playhead = time.min(latest).max(self.history_start());
        self.horizon = self.horizon.max(self.playhead);
        self.aim_tracks();
    }

    fn play(&mut self, real_delta: Nanos, stop: Option<Stop>) {
        if !self.has_reached_playhead() {
            return;
        }
        let wanted = self.playhead_after(real_delta.min(LONGEST_REAL_DELTA));
        let passes = |end: Nanos| self.playhead < end && wanted >= end;
        match stop {
            Some(Stop::PauseAt(end)) if passes(end) => self.seek(end),
            Some(Stop::Loop { to, .. }) if passes(to) => self.move_playhead(to),
            Some(Stop::Loop { from, to }) if self.playhead >= to => self.loop_back(from),
            _ => self.move_playhead(wanted),
        }
        self.follow_clock_if_at_present();
    }

    fn loop_back(&mut self, from: Nanos) {
        self.move_playhead(from);
        if self.is_steered {
            self.steer_anew(from);
        }
    }

    fn follow_clock_if_at_present(&mut self) {
        if self.transport != Transport::Playing {
            return;
        }
        if self.is_at_present() {
            self.transport = Transport::Live;
        } else if self.machine.feed().is_some() && self.playhead >= self.horizon {
            self.transport = Transport::Tailing;
        }
    }

    fn playhead_after(&self, real_delta: Nanos) -> Nanos {
        let refresh_hz = self.selected_track().runner().lane().settings().refresh_hz;
        match Cadence::of(refresh_hz, self.speed, self.display_hz) {
            Some(cadence) if self.machine.is_modelled() => {
                let refreshes = (time::seconds(real_delta) * self.display_hz).round().max(1.0);
                cadence.advance(self.playhead, refreshes as u32)
            }
            _ => self.playhead + time::scaled(real_delta, self.speed),
        }
    }

    /// Brings the lanes to the playhead, and then to the horizon, for as long as it may.
    fn catch_up(&mut self, out_of_time: &impl Fn() -> bool) {
        self.playhead = self.playhead.max(self.history_start());
        self.readiness = if !self.run_to_playhead(out_of_time) {
            Readiness::BehindPlayhead
        } else if !self.run_to_horizon(out_of_time) {
            Readiness::AtPlayhead
        } else {
            Readiness::AtHorizon
        };
        if self.transport == Transport::Playing && !self.has_reached_playhead() && self.playhead > 0
        {
            self.slowed_for = SECOND;
        }
        let Some(end) = self.end() else { return };
        self.horizon = self.horizon.min(end);
        if self.playhead >= end {
            self.playhead = end;
            self.pause();
        }
    }

    fn run_to_playhead(&mut self, out_of_time: &impl Fn() -> bool) -> bool {
        (0..self.tracks.len()).all(|lane| {
            let cursor = self.cursor(lane);
            self.tracks[lane].seek(cursor, &self.scenario, out_of_time, &mut self.journal)
        })
    }

    fn run_to_horizon(&mut self, out_of_time: &impl Fn() -> bool) -> bool {
        self.horizon <= self.playhead
            || self.machine.feed().is_some()
            || self.tracks.iter_mut().all(|track| {
                track.run_ahead(self.horizon, &self.scenario, out_of_time, &mut self.journal)
            })
    }
}
