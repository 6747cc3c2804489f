//! A run: the tracks, the transport that moves the playhead through them, and their source of frames.

use std::rc::Rc;
use std::sync::Arc;

use super::navigation::{Destination, Navigator, Search};
use super::source::FrameSource;
use super::{
    Direction, Journal, Landmark, LaneScript, Motion, NotFound, Readiness, Track, Tracks, Transport,
};
use crate::document::{Measured, Scenario};
use crate::machine::{Host, MachineSpec};
use crate::script::Scripts;
use crate::sim::{FrameRecord, Move, Play, Schedule, Settings};
use crate::units::{MILLISECOND, Nanos, time};

/// How long a real frame may work on modelled lanes, on rewinding, on searching and on grading.
pub const WORK_A_FRAME: Nanos = 8 * MILLISECOND;
/// A second of refreshes, in which even the lowest tick rate has a tick.
const FRAMES_TO_FIND_A_TICK: u32 = 240;

/// What playback does at the end of a lesson's step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    PauseAt(Nanos),
    Loop { from: Nanos, to: Nanos },
}

#[derive(Debug)]
pub struct Run {
    tracks: Tracks,
    transport: Transport,
    source: FrameSource,
    search: Option<Search>,
    /// Whether the player has the pointer, so that moving it steers the game.
    is_steered: bool,
}

impl Run {
    /// The run starts paused.
    pub fn new(scenario: Rc<Scenario>, machine: MachineSpec, journal: Journal) -> Self {
        // Frames that are known in advance fill the graphs at once, as far as the history reaches.
        let known = machine.known_deltas().unwrap_or_default();
        let transport = Transport::new(known.iter().take(machine.history_frames()).sum());
        let (mut tracks, live_feed) = Tracks::new(scenario, machine, journal);
        let source = FrameSource::new(&mut tracks, live_feed);
        source.prepare(&mut tracks);
        Self { tracks, transport, source, search: None, is_steered: false }
    }

    /// The document's scenario. What has happened in the run is in [`Self::schedule`].
    pub fn scenario(&self) -> &Scenario {
        self.tracks.scenario()
    }

    /// The scenario's schedule, with the play and with a live run's past as it really happened.
    pub fn schedule(&self) -> &Schedule {
        self.tracks.schedule()
    }

    pub fn machine(&self) -> &MachineSpec {
        self.tracks.machine()
    }

    pub fn journal(&self) -> &Journal {
        self.tracks.journal()
    }

    pub fn tracks(&self) -> &[Track] {
        self.tracks.all()
    }

    pub fn selected(&self) -> usize {
        self.tracks.selected()
    }

    pub fn selected_track(&self) -> &Track {
        self.tracks.selected_track()
    }

    /// How the running of a lane's script stands, if it has one.
    pub fn script(&self, lane: usize) -> Option<&LaneScript> {
        self.tracks.script(lane)
    }

    pub fn is_waiting_for_a_script(&self) -> bool {
        self.tracks.is_waiting_for_a_script()
    }

    pub fn transport(&self) -> &Transport {
        &self.transport
    }

    pub fn playhead(&self) -> Nanos {
        self.transport.playhead()
    }

    pub fn is_paused(&self) -> bool {
        self.transport.is_paused()
    }

    pub fn history_start(&self) -> Nanos {
        self.tracks.history_start()
    }

    /// Whether any frame can be worked out, and so be run again after an edit.
    pub fn is_known_ahead(&self) -> bool {
        matches!(self.source, FrameSource::KnownAhead)
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn is_steered(&self) -> bool {
        self.is_steered
    }

    pub fn has_reached_playhead(&self) -> bool {
        self.tracks.readiness() >= Readiness::AtPlayhead
    }

    pub fn has_reached_horizon(&self) -> bool {
        self.tracks.readiness() == Readiness::AtHorizon
    }

    /// Whether every lane has run all the frames that its machine has been given.
    pub fn has_run_every_frame(&self) -> bool {
        self.tracks.heads().all(|head| head.is_idle(self.tracks.plan()))
    }

    /// Whether another update would change anything.
    pub fn is_busy(&self) -> bool {
        !self.transport.is_at_rest() || !self.has_reached_horizon() || self.is_searching()
    }

    /// Whether no lane has a frame beyond the playhead.
    pub fn is_over(&self) -> bool {
        self.tracks.end().is_some_and(|end| self.playhead() >= end)
    }

    /// Whether a lane's frame has been under way for so long that its picture has visibly frozen.
    pub fn is_stuck(&self, lane: usize) -> bool {
        !self.transport.is_at_the_newest()
            && self.tracks()[lane].is_stuck_at(self.playhead(), self.machine())
    }

    /// The time at which an edit that is made now lands.
    pub fn edit_time(&self) -> Nanos {
        self.source.edit_time(&self.tracks, &self.transport)
    }

    /// A move in the game lands on a whole millisecond.
    pub fn move_time(&self) -> Nanos {
        (self.edit_time() + MILLISECOND - 1) / MILLISECOND * MILLISECOND
    }

    /// A lane's settings at the playhead, with the changes that are about to land.
    pub fn settings(&self, lane: usize) -> Settings {
        if self.is_at_the_present() {
            return self.settings_to_edit(lane);
        }
        let time = self.tracks.time_after_playhead(self.playhead());
        self.tracks.settings_by(self.tracks()[lane].runner(), time)
    }

    /// The settings that an edit made now would change.
    pub fn settings_to_edit(&self, lane: usize) -> Settings {
        self.source.next_settings(&self.tracks, &self.transport, lane)
    }

    /// Where the game's pointer is at that time, in metres, in a scene that has one.
    pub fn aim_at(&self, time: Nanos) -> Option<f32> {
        let scene = self.scenario().scene.kind;
        Some(self.schedule().play.aim(time, scene.autopilot?, scene.size.x))
    }

    pub fn measured(&self) -> Measured {
        self.source.measured(&self.tracks, &self.transport)
    }

    /// Roughly how many bytes it holds, apart from its capture.
    pub fn bytes(&self) -> usize {
        let tracks: usize = self.tracks().iter().map(Track::bytes).sum();
        tracks + self.source.bytes() + self.schedule().bytes()
    }

    /// Does the work of one real frame, which comes `real_delta` after the last. It fails if a
    /// search has come to nothing.
    pub fn update(
        &mut self,
        host: &mut Host,
        real_delta: Nanos,
        stop: Option<Stop>,
    ) -> Result<(), NotFound> {
        self.transport.begin_real_frame(host.display, real_delta);
        let was_playing = self.transport.motion() == Motion::Playing;
        // Behind the newest frame, new rows and a search leave half of the time to playback.
        let share = if self.transport.is_at_the_newest() { WORK_A_FRAME } else { WORK_A_FRAME / 2 };
        let deadline = host.deadline(share);
        let Self { source, tracks, transport, .. } = self;
        if source.run_arrivals(tracks, transport, host, real_delta, deadline) {
            self.follow_live_frame();
        }
        if was_playing && self.has_reached_playhead() && !self.tracks.lacks_a_log() {
            self.play(real_delta, stop);
        }
        if self.transport.is_at_the_newest() {
            return Ok(());
        }
        let searched = self.continue_search(|| deadline.has_passed());
        self.catch_up(host);
        searched
    }

    /// Has the lanes' scripts run, and takes up any log that has come. The playhead stays.
    pub fn keep_scripts_up(&mut self, scripts: &Scripts) {
        if self.tracks.keep_scripts_up(scripts) {
            self.search = None;
            self.transport.leave_the_tick();
            self.tracks.aim(&self.transport);
        }
    }

    /// Notes that the checks have found no mistake in a lane's script, if it has one.
    pub fn note_script_checked(&mut self, lane: usize) {
        self.tracks.note_script_checked(lane);
    }

    /// If a lane's script has a mistake, the lane shows the last good one that `earlier` had.
    pub fn remember_good_scripts_of(&mut self, earlier: &Self) {
        self.tracks.remember_good_scripts_of(&earlier.tracks);
    }

    pub fn pause(&mut self) {
        self.end_frame_uncounted();
        self.search = None;
        if !self.transport.is_at_rest() {
            self.transport.set_motion(Motion::Paused);
        }
    }

    /// Plays on from the playhead, or from the beginning if the run is over.
    pub fn resume(&mut self) {
        if !self.is_paused() {
            return;
        }
        let starts_over =
            self.is_over() && !(self.source.is_the_clock() && self.is_at_the_present());
        self.is_steered &= !starts_over;
        self.transport.set_motion(Motion::Playing);
        self.search = None;
        self.move_playhead(if starts_over { 0 } else { self.playhead() });
        self.stay_with_the_newest();
    }

    /// Goes to the newest frame of a followed file, and stays with it.
    pub fn go_to_newest(&mut self) {
        self.seek(self.transport.horizon());
        if !self.is_over() {
            self.resume();
        }
    }

    pub fn seek(&mut self, time: Nanos) {
        self.pause();
        self.transport.set_motion(Motion::Paused);
        self.is_steered = false;
        // Any frame of a capture can be asked for, so one that has left the history is run anew.
        if self.machine().known_deltas().is_some() && time.max(0) < self.history_start() {
            self.tracks.start_again();
            self.transport.set_horizon(0);
        }
        self.move_playhead(time);
    }

    /// Has the lanes run on to that time, so that the graphs and the summaries reach it.
    pub fn look_ahead_to(&mut self, time: Nanos) {
        self.transport.set_horizon(time.max(self.transport.horizon()));
        self.tracks.note_readiness(self.tracks.readiness().min(Readiness::AtPlayhead));
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.transport.set_speed(speed);
    }

    pub fn select(&mut self, lane: usize) {
        if lane >= self.tracks().len() || lane == self.selected() {
            return;
        }
        if self.transport.is_at_a_tick() {
            self.seek(self.playhead());
        }
        self.tracks.select(lane);
        self.search = None;
    }

    pub fn step_frame(&mut self, direction: Direction) {
        self.pause();
        self.go_to(self.navigator().frame(direction));
    }

    pub fn step_tick(&mut self, direction: Direction) {
        self.pause();
        self.go_to(self.navigator().tick(direction));
    }

    /// Pauses at the landmark. If there is none, nothing changes.
    pub fn jump(&mut self, landmark: Landmark, direction: Direction) -> Result<(), NotFound> {
        let found = self.navigator().landmark(landmark, direction);
        self.go_to(found.ok_or(NotFound(landmark, direction))?);
        Ok(())
    }

    /// Takes up an edited scenario, which has the lanes and the scene of the old one.
    pub fn follow_edit(&mut self, scenario: Rc<Scenario>) {
        self.search = None;
        if !self.source.follow_edit(&mut self.tracks, &mut self.transport, scenario) {
            return;
        }
        if !self.source.is_the_clock() {
            self.go_to_newest();
        } else if !self.is_at_the_present() {
            self.seek(self.transport.horizon());
        }
    }

    /// Takes up the scenario that was saved, which now holds what the run had measured.
    pub fn follow_save(&mut self, scenario: Rc<Scenario>) {
        self.source.forget_measured();
        self.tracks.follow(scenario, self.schedule().clone());
    }

    /// Takes over from the autopilot, or from a recording, whose later moves are forgotten. A run
    /// that was paused goes on.
    pub fn steer(&mut self, made: Move) {
        if self.source.motion_at_the_newest().is_some() && !self.is_at_the_present() {
            self.seek(self.transport.horizon());
        }
        self.resume();
        let at = self.move_time();
        let play = &self.schedule().play;
        if play.has_moves_after(at) || play.is_changed_by(at, made) {
            self.tracks.play_mut().take_over(at, made);
            self.source.follow_play(&mut self.tracks, &mut self.transport, at);
        }
        self.is_steered = true;
    }

    /// Has a modelled run played as the run before it was.
    pub fn take_over_play(&mut self, play: Arc<Play>, is_steered: bool) {
        self.tracks.change_schedule(|schedule| schedule.play = play);
        self.tracks.forget_from(0);
        self.is_steered = is_steered;
    }

    /// The live frame of each lane that is on the screen, for what only the real frame knows of it.
    pub fn live_frames(&mut self) -> impl Iterator<Item = &mut FrameRecord> {
        let lanes = if self.transport.follows_clock() { self.tracks().len() } else { 0 };
        self.tracks.all_mut().iter_mut().filter_map(Track::open_frame).take(lanes)
    }

    /// Ends a live frame without counting the time since it was drawn, which was not the lanes'
    /// own. The frame lasts one refresh, or as long as its own work if that was longer.
    pub fn end_frame_uncounted(&mut self) {
        let spent = self.selected_track().head().lane().record().spent.total();
        let length = spent.max(time::period_of(self.transport.display_hz()));
        self.source.close_frame(&mut self.tracks, &mut self.transport, length);
    }

    /// Ends a live frame as the last of its run. It repeats its delta, as it will in a replay.
    pub fn conclude(&mut self) {
        let open = self.tracks().iter().find_map(Track::unfinished_frame);
        let length = open.map_or(0, FrameRecord::delta);
        self.source.close_frame(&mut self.tracks, &mut self.transport, length);
    }

    /// Readies the run for a wait on the undo stack.
    pub fn put_aside(&mut self) {
        self.conclude();
        self.search = None;
        self.is_steered = false;
        self.tracks.all_mut().iter_mut().for_each(Track::release_memory);
    }

    /// Goes on from where the run was put aside.
    pub fn take_up(&mut self) {
        self.source.prepare(&mut self.tracks);
        self.tracks.announce();
    }

    /// Whether frames arrive, and the playhead is at the newest of them.
    fn is_at_the_present(&self) -> bool {
        self.source.motion_at_the_newest().is_some() && self.transport.is_at_horizon()
    }

    /// Pauses after a live frame, if the valve, the end of the run or a step calls for that.
    fn follow_live_frame(&mut self) {
        let motion = self.transport.motion();
        let has_ended = self.tracks.end().is_some();
        if motion == Motion::Live && !has_ended {
            return;
        }
        self.pause();
        let Motion::SteppingTick { frames_left } = motion else { return };
        let record = *self.selected_track().head().lane().record();
        if record.ticks > 0 && !has_ended {
            self.stop_at_tick(&record, 1);
        } else if frames_left > 0 && !has_ended {
            self.transport.set_motion(Motion::SteppingTick { frames_left: frames_left - 1 });
        }
    }

    fn play(&mut self, real_delta: Nanos, stop: Option<Stop>) {
        let refresh_hz = self.selected_track().runner().lane().settings().refresh_hz;
        let modelled_hz = self.machine().is_modelled().then_some(refresh_hz);
        let wanted = self.transport.playhead_after(real_delta, modelled_hz);
        let playhead = self.playhead();
        let passes = |end: Nanos| playhead < end && wanted >= end;
        match stop {
            Some(Stop::PauseAt(end)) if passes(end) => self.seek(end),
            Some(Stop::Loop { to, .. }) if passes(to) => self.move_playhead(to),
            Some(Stop::Loop { from, to }) if playhead >= to => self.loop_back(from),
            _ => self.move_playhead(wanted),
        }
        self.stay_with_the_newest();
    }

    /// Whoever is playing goes on into the next round, from a clean sheet.
    fn loop_back(&mut self, from: Nanos) {
        self.move_playhead(from);
        if self.is_steered
            && let Some(start) = self.schedule().play.start()
        {
            let at = (from / MILLISECOND + 1) * MILLISECOND;
            self.tracks.play_mut().start_again_at(at);
            self.source.follow_play(&mut self.tracks, &mut self.transport, start.min(at));
        }
    }

    fn stay_with_the_newest(&mut self) {
        if let Some(motion) = self.source.motion_at_the_newest()
            && self.transport.motion() == Motion::Playing
            && self.transport.is_at_horizon()
        {
            self.transport.set_motion(motion);
        }
    }

    fn move_playhead(&mut self, time: Nanos) {
        let latest = self.source.latest(&self.tracks, &self.transport);
        self.transport.move_to(time.min(latest).max(self.history_start()));
        self.tracks.aim(&self.transport);
    }

    fn catch_up(&mut self, host: &mut Host) {
        self.transport.move_to(self.playhead().max(self.history_start()));
        let deadline = host.deadline(WORK_A_FRAME);
        self.tracks.catch_up(&self.transport, host, deadline);
        if !self.has_reached_playhead() {
            self.transport.note_lanes_are_behind();
        }
        if let Some(end) = self.tracks.end() {
            self.transport.set_horizon(end.min(self.transport.horizon()));
            if self.playhead() >= end {
                self.pause();
            }
        }
    }

    fn navigator(&self) -> Navigator<'_> {
        Navigator { tracks: &self.tracks, transport: &self.transport, source: &self.source }
    }

    fn go_to(&mut self, destination: Destination) {
        match destination {
            Destination::Here => {}
            Destination::Time(time) => self.seek(time),
            Destination::Tick(record, ticks) => self.stop_at_tick(&record, ticks),
            Destination::Ahead(search) => self.search = Some(search),
            Destination::NextLiveFrame => self.transport.set_motion(Motion::SteppingFrame),
            Destination::NextLiveTick => {
                self.seek(self.transport.horizon());
                self.transport
                    .set_motion(Motion::SteppingTick { frames_left: FRAMES_TO_FIND_A_TICK });
            }
        }
    }

    fn continue_search(&mut self, should_stop: impl Fn() -> bool) -> Result<(), NotFound> {
        if let Some(found) = self.search.as_mut().and_then(|search| search.work(should_stop)) {
            self.search = None;
            self.go_to(found?);
        }
        Ok(())
    }

    fn stop_at_tick(&mut self, record: &FrameRecord, ticks: u64) {
        if record.start >= self.history_start() {
            self.transport.stop_at_tick(record, ticks);
            self.tracks.aim(&self.transport);
        }
    }
}
