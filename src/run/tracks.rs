//! The tracks of a run, and the schedule that they share.

use std::rc::Rc;
use std::sync::Arc;

use super::{Journal, LaneScript, Plan, Position, Runner, Target, Track, Transport};
use crate::document::Scenario;
use crate::machine::{Deadline, Host, LiveFeed, MachineSpec};
use crate::script::Scripts;
use crate::sim::{Play, Schedule, Settings};
use crate::units::{MICROSECOND, MILLISECOND, Nanos};

#[derive(Debug)]
pub(super) struct Tracks {
    /// The document's own scenario, which is shared and never changed here.
    scenario: Rc<Scenario>,
    /// What the lanes apply: the scenario's schedule, with the play and a live run's real past.
    schedule: Schedule,
    machine: MachineSpec,
    all: Vec<Track>,
    /// It has an entry for each lane, which is `None` if the lane has a policy.
    scripts: Vec<Option<LaneScript>>,
    selected: usize,
    readiness: Readiness,
    journal: Journal,
}

/// How far the lanes have come since the playhead moved, or since the schedule changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Readiness {
    BehindPlayhead,
    AtPlayhead,
    AtHorizon,
}

impl Tracks {
    /// Also returns the writing end of the lanes' logs, if they run on the real clock.
    pub fn new(
        scenario: Rc<Scenario>,
        machine: MachineSpec,
        journal: Journal,
    ) -> (Self, Option<LiveFeed>) {
        let script_of = |lane: usize| scenario.script_job(lane).map(LaneScript::new);
        let mut tracks = Self {
            scripts: (0..scenario.lanes.len()).map(script_of).collect(),
            schedule: scenario.schedule.clone(),
            scenario,
            machine,
            all: Vec::new(),
            selected: 0,
            readiness: Readiness::BehindPlayhead,
            journal,
        };
        let feed = tracks.start_again();
        (tracks, feed)
    }

    /// Replaces the tracks with ones that have run no frame.
    pub fn start_again(&mut self) -> Option<LiveFeed> {
        // The old tracks go first, so that both are never held at once.
        self.all.clear();
        let settings = self.scenario.all_starting_settings();
        let (machines, feed) = self.machine.build(self.scenario.seed, &settings);
        for (lane, machine) in machines.into_iter().enumerate() {
            let runner = match &self.scripts[lane] {
                Some(script) => {
                    let log = script.log_to_replay().cloned().unwrap_or_default();
                    Runner::of_script(&self.scenario, lane, true, log)
                }
                None => Runner::new(&self.scenario, lane, true, machine),
            };
            self.all.push(Track::new(runner, self.machine.history_frames(), self.journal.clone()));
        }
        self.announce();
        feed
    }

    /// Tells the journal that the frames from now on come from these tracks.
    pub fn announce(&mut self) {
        self.readiness = Readiness::BehindPlayhead;
        self.journal.note_run(self.scenario.lane_names());
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    pub fn plan(&self) -> Plan<'_> {
        Plan { schedule: &self.schedule, duration: self.scenario.duration }
    }

    pub fn machine(&self) -> &MachineSpec {
        &self.machine
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    pub fn all(&self) -> &[Track] {
        &self.all
    }

    pub fn all_mut(&mut self) -> &mut [Track] {
        &mut self.all
    }

    pub fn script(&self, lane: usize) -> Option<&LaneScript> {
        self.scripts[lane].as_ref()
    }

    pub fn is_waiting_for_a_script(&self) -> bool {
        self.scripts.iter().flatten().any(LaneScript::is_waiting)
    }

    /// Whether a lane's script has not been run at all yet.
    pub fn lacks_a_log(&self) -> bool {
        self.scripts.iter().flatten().any(|script| script.log_to_replay().is_none())
    }

    pub fn note_script_checked(&mut self, lane: usize) {
        if let Some(script) = &mut self.scripts[lane] {
            script.note_checked();
        }
    }

    pub fn remember_good_scripts_of(&mut self, earlier: &Self) {
        for (own, earlier) in self.scripts.iter_mut().zip(&earlier.scripts) {
            if let (Some(own), Some(earlier)) = (own, earlier) {
                own.remember_good_script_of(earlier);
            }
        }
    }

    /// Has the scripts run, and starts again if a new log has come. Returns whether one has.
    pub fn keep_scripts_up(&mut self, scripts: &Scripts) -> bool {
        let mut has_a_new_log = false;
        for script in self.scripts.iter_mut().flatten() {
            has_a_new_log |= script.keep_up(scripts);
        }
        if has_a_new_log {
            self.start_again();
        }
        has_a_new_log
    }

    pub fn heads(&self) -> impl Iterator<Item = &Runner> {
        self.all.iter().map(Track::head)
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, lane: usize) {
        self.selected = lane;
    }

    pub fn readiness(&self) -> Readiness {
        self.readiness
    }

    pub fn note_readiness(&mut self, readiness: Readiness) {
        self.readiness = readiness;
    }

    pub fn selected_track(&self) -> &Track {
        &self.all[self.selected]
    }

    pub fn history_start(&self) -> Nanos {
        self.all.iter().map(Track::history_start).max().unwrap_or(0)
    }

    /// When the last frame has ended and been shown, once every lane has run out.
    pub fn end(&self) -> Option<Nanos> {
        if self.is_waiting_for_a_script() || !self.heads().all(|head| head.is_over(self.plan())) {
            return None;
        }
        self.heads().map(Runner::settles_at).max()
    }

    /// The start of the newest frame that any lane has begun.
    pub fn latest_start(&self) -> Nanos {
        self.heads().map(|head| head.lane().record().start).max().unwrap_or(0)
    }

    /// The first whole millisecond that no lane has come to.
    pub fn time_after_newest_frames(&self) -> Nanos {
        (self.latest_start() / MILLISECOND + 1) * MILLISECOND
    }

    /// A time that lands in every lane's next frame after the playhead. It is as round as it can
    /// be, for the sake of saved files.
    pub fn time_after_playhead(&self, playhead: Nanos) -> Nanos {
        let starts = self.all.iter().map(|track| track.runner().lane().record().start);
        let begun = starts.max().unwrap_or(0);
        let rounded_down = [MILLISECOND, MICROSECOND, 1].map(|unit| playhead / unit * unit);
        rounded_down.into_iter().find(|&time| time > begun).unwrap_or(begun + 1)
    }

    /// The settings that a runner's lane will have once the changes up to `time` have landed.
    pub fn settings_by(&self, runner: &Runner, time: Nanos) -> Settings {
        let lane = runner.lane();
        let mut settings = *lane.settings();
        self.schedule.apply_changes(&mut settings, lane.index(), lane.record().start, time);
        settings
    }

    /// Returns whether the lane arrived before the deadline.
    pub fn advance(
        &mut self,
        lane: usize,
        target: Target,
        host: &mut Host,
        deadline: Deadline,
    ) -> bool {
        let plan = Plan { schedule: &self.schedule, duration: self.scenario.duration };
        self.all[lane].advance(target, plan, host, deadline)
    }

    /// Points every track at the playhead. [`Self::catch_up`] then brings them there.
    pub fn aim(&mut self, transport: &Transport) {
        for (lane, track) in self.all.iter_mut().enumerate() {
            track.aim(transport.position(lane == self.selected));
        }
        self.readiness = Readiness::BehindPlayhead;
    }

    /// Brings the lanes to the playhead, and then to the horizon, until the deadline.
    pub fn catch_up(&mut self, transport: &Transport, host: &mut Host, deadline: Deadline) {
        let mut advance_all = |target_of: &dyn Fn(bool) -> Target| {
            (0..self.all.len())
                .all(|lane| self.advance(lane, target_of(lane == self.selected), host, deadline))
        };
        let horizon = Target::Reach(Position::Time(transport.horizon()));
        let is_horizon_ahead = transport.horizon() > transport.playhead();
        self.readiness =
            if !advance_all(&|is_selected| Target::Show(transport.position(is_selected))) {
                Readiness::BehindPlayhead
            } else if is_horizon_ahead && !advance_all(&|_| horizon) {
                Readiness::AtPlayhead
            } else {
                Readiness::AtHorizon
            };
    }

    /// Takes up an edited scenario, and the schedule that the lanes apply from now on.
    pub fn follow(&mut self, scenario: Rc<Scenario>, schedule: Schedule) {
        for (lane, script) in self.scripts.iter_mut().enumerate() {
            if let Some((script, job)) = script.as_mut().zip(scenario.script_job(lane)) {
                script.want(job);
            }
        }
        self.scenario = scenario;
        self.change_schedule(|own| *own = schedule);
        self.readiness = self.readiness.min(Readiness::AtPlayhead);
    }

    pub fn change_schedule(&mut self, change: impl FnOnce(&mut Schedule)) {
        change(&mut self.schedule);
        for track in &mut self.all {
            track.reread_schedule();
        }
    }

    /// The lanes read the play afresh in each frame, so they need not be told.
    pub fn play_mut(&mut self) -> &mut Play {
        Arc::make_mut(&mut self.schedule.play)
    }

    /// Throws away whatever the lanes have done from `time` on, since the schedule has changed
    /// there. Returns whether that includes what is on the screen.
    pub fn forget_from(&mut self, time: Nanos) -> bool {
        let is_on_screen = self.all.iter().any(|track| track.runner().has_applied(time));
        if is_on_screen {
            self.readiness = Readiness::BehindPlayhead;
        }
        if time < self.history_start() {
            self.start_again();
            return is_on_screen;
        }
        let mut lost_frames = false;
        for track in &mut self.all {
            lost_frames |= track.forget_from(time);
        }
        if lost_frames {
            self.journal.note_run(self.scenario.lane_names());
        }
        is_on_screen
    }
}
