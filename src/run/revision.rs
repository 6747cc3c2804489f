//! Keeping a run true to a scenario that is being edited.

use super::state::Readiness;
use super::{Run, Runner, Transport};
use crate::document::{Measured, Scenario};
use crate::machine::MachineSpec;
use crate::sim::{Change, Disturbance, Event, Schedule, Settings};
use crate::units::Nanos;
use crate::units::time::{MICROSECOND, MILLISECOND};

impl Run {
    /// The time of an edit that is made now. The past of a live run cannot be changed, so there it
    /// is the present, wherever the playhead is.
    pub fn edit_time(&self) -> Nanos {
        if self.machine.can_look_ahead() {
            self.time_of_next_frames()
        } else {
            (self.latest_start() / MILLISECOND + 1) * MILLISECOND
        }
    }

    /// A lane's settings at the playhead, with the changes that are about to land.
    pub fn settings(&self, lane: usize) -> Settings {
        if self.is_at_present() || self.transport == Transport::Tailing {
            return self.settings_to_edit(lane);
        }
        self.settings_by(self.tracks[lane].runner(), self.time_of_next_frames())
    }

    /// The settings that an edit made now would change.
    pub fn settings_to_edit(&self, lane: usize) -> Settings {
        let track = &self.tracks[lane];
        let runner = if self.machine.can_look_ahead() { track.runner() } else { track.head() };
        self.settings_by(runner, self.edit_time())
    }

    /// The hitch or burst of this kind that an edit made now would find repeating.
    pub fn repeating(&self, like: Disturbance) -> Option<Event> {
        let schedule = &self.scenario.schedule;
        schedule.find_repeating(like, self.edit_time()).map(|index| schedule.events[index])
    }

    /// Whether [`Self::revise`] can take this run on to that scenario.
    pub fn can_become(&self, scenario: &Scenario, machine: &MachineSpec) -> bool {
        self.machine == *machine && self.scenario.starts_like(scenario)
    }

    /// Takes up an edited scenario. Whatever it changes in the past is run again, unless that
    /// really happened.
    pub fn revise(&mut self, scenario: &Scenario) {
        self.search = None;
        let mut scenario = scenario.clone();
        scenario.schedule.play = self.scenario.schedule.play.clone();
        if self.machine.can_look_ahead() {
            self.run_again_with(&scenario);
        } else {
            self.go_on_with(&scenario);
        }
        self.readiness = self.readiness.min(Readiness::AtPlayhead);
    }

    /// The play, and what a live run has measured since it began or since that was last taken.
    pub fn measured(&self) -> Measured {
        let live = self.live.as_ref();
        let mut schedule = live.map(|live| live.measured.clone()).unwrap_or_default();
        schedule.play = self.scenario.schedule.play.clone();
        Measured { schedule, length: live.map(|_| self.horizon) }
    }

    /// Call this once the document has taken over what was measured.
    pub fn forget_measured(&mut self) {
        if let Some(live) = &mut self.live {
            live.measured = Schedule::default();
        }
    }

    fn run_again_with(&mut self, scenario: &Scenario) {
        // A longer run matters too: its old last frame was shown only because none came after it.
        let ends = [scenario.duration, self.scenario.duration];
        let earlier_end = (ends[0] != ends[1]).then_some(ends[0].min(ends[1]));
        let difference = self.scenario.schedule.first_difference(&scenario.schedule);
        self.scenario.clone_from(scenario);
        if let Some(time) = difference.into_iter().chain(earlier_end).min() {
            self.run_again_from(time);
        }
    }

    /// For a schedule that has changed from that time on.
    pub(super) fn run_again_from(&mut self, time: Nanos) {
        if self.tracks.iter().any(|track| track.runner().has_applied(time)) {
            self.readiness = Readiness::BehindPlayhead;
            if self.transport.is_at_a_tick() {
                self.transport = Transport::Paused(None);
            }
        }
        if time < self.history_start() {
            self.lay_tracks();
            return;
        }
        let mut lost_frames = false;
        for track in &mut self.tracks {
            lost_frames |= track.forget_from(time);
        }
        if lost_frames {
            self.journal.note_run(self.scenario.lane_names());
        }
    }

    /// Keeps the schedule as it has happened, and takes the scenario's from here on. Where the
    /// scenario's past is another, a change brings each lane to where that would have left it.
    fn go_on_with(&mut self, scenario: &Scenario) {
        let now = self.latest_start();
        let mut wanted = scenario.clone();
        self.measured().add_to(&mut wanted);
        let mut schedule = self.scenario.schedule.continued_by(&wanted.schedule, now);
        let future = schedule.changes_in(-1, now).len();
        for (lane, track) in self.tracks.iter().enumerate() {
            let goal = wanted.settings_at(lane, now);
            let settings = track.head().lane().settings().differences(goal.all());
            if !settings.is_empty() {
                schedule.changes.insert(future, Change::new(now + 1, Some(lane), settings));
            }
        }

        let acts_on_the_present = schedule != self.scenario.schedule;
        self.scenario = Scenario { schedule, ..scenario.clone() };
        for track in &mut self.tracks {
            track.reread_schedule();
        }
        if acts_on_the_present && self.machine.feed().is_some() {
            self.go_to_newest();
        } else if acts_on_the_present && !self.is_at_present() {
            self.seek(self.horizon);
        }
    }

    /// The start of the newest frame that any lane has begun.
    fn latest_start(&self) -> Nanos {
        self.tracks.iter().map(|track| track.head().lane().record().start).max().unwrap_or(0)
    }

    /// A time that lands in every lane's next frame after the playhead. It is as round as it can
    /// be, for the sake of saved files.
    fn time_of_next_frames(&self) -> Nanos {
        let starts = self.tracks.iter().map(|track| track.runner().lane().record().start);
        let begun = starts.max().unwrap_or(0);
        let rounded_down = [MILLISECOND, MICROSECOND, 1].map(|unit| self.playhead / unit * unit);
        rounded_down.into_iter().find(|&time| time > begun).unwrap_or(begun + 1)
    }

    fn settings_by(&self, runner: &Runner, time: Nanos) -> Settings {
        let lane = runner.lane();
        let mut settings = *lane.settings();
        self.scenario.schedule.apply_changes(
            &mut settings,
            lane.index(),
            lane.record().start,
            time,
        );
        settings
    }
}
