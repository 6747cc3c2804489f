//! What is open: the scenario, its lanes and their histories, and the playhead.

mod command;
mod editing;
mod live;
mod playback;
mod teaching;

pub use command::{Command, Direction, Landmark};
pub use playback::SPEEDS;

use super::capture::Capture;
use super::lesson::Progress;
use super::track::Run;
use super::{Cursor, Source, Track};
use crate::sim::time::{MILLISECOND, SECOND};
use crate::sim::{Ending, FrameRecord, Machine, Mode, Nanos, Scenario, Settings, limits};

/// Frames of each lane that can be rewound to: 18 minutes at 60 a second.
const HISTORY_FRAMES: usize = 1 << 16;
/// A capture is kept whole up to this many frames.
const CAPTURE_HISTORY_FRAMES: usize = 1 << 18;
/// How long a real frame may work on modelled lanes and on rewinding.
const WORK_A_FRAME: Nanos = 8 * MILLISECOND;

/// The computer that the workbench runs on. As a [`Machine`], it really spends what it is asked to.
pub trait Host: Machine {
    /// Real time since the present frame read the clock.
    fn busy(&self) -> Nanos;

    /// The display's rate, as the system states it.
    fn refresh_hz(&self) -> f64;
}

/// A host with all the time in the world, for pictures that are drawn without a window.
#[derive(Debug, Clone, Copy)]
pub struct Unhurried;

impl Machine for Unhurried {}

impl Host for Unhurried {
    fn busy(&self) -> Nanos {
        0
    }

    fn refresh_hz(&self) -> f64 {
        60.0
    }
}

#[derive(Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct Workbench {
    /// This run, with everything that the user did in it as timed events.
    scenario: Scenario,
    /// What a restart begins: the same, with the user's present settings as starting values.
    next_run: Scenario,
    capture: Option<Capture>,
    replays_capture: bool,
    tracks: Vec<Track>,
    selected: usize,
    edits_all: bool,
    edited: bool,
    lesson: Option<Progress>,

    playhead: Nanos,
    /// The selected lane's frame and tick, while the user steps by tick.
    tick_cursor: Option<(u64, u64)>,
    /// The furthest that the playhead has been. Lanes are run at least this far.
    horizon: Nanos,
    paused: bool,
    speed: f64,
    /// Whether every lane has reached the playhead, and the horizon.
    arrived: bool,
    filled: bool,
    /// Real time left for which to say that playback was slowed.
    slowed: Nanos,
    display_hz: f64,
    live: live::State,

    /// Counts restarts, and branches that threw frames away.
    run_number: u64,
    /// What a recording has not collected yet.
    log: Option<Vec<Logged>>,
}

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly every entry is a frame")]
pub enum Logged {
    /// The frames that follow belong to a new run, or a new branch, with lanes of these names.
    Run(Vec<String>),
    Frame(usize, FrameRecord),
}

impl Workbench {
    pub fn new(scenario: Scenario, capture: Option<Capture>) -> Self {
        let mut bench = Self {
            scenario: scenario.clone(),
            next_run: scenario,
            replays_capture: capture.is_some(),
            capture,
            tracks: Vec::new(),
            selected: 0,
            edits_all: false,
            edited: false,
            lesson: None,
            playhead: 0,
            tick_cursor: None,
            horizon: 0,
            paused: false,
            speed: 1.0,
            arrived: false,
            filled: false,
            slowed: 0,
            display_hz: 60.0,
            live: live::State::default(),
            run_number: 0,
            log: None,
        };
        if bench.scenario.steps.is_empty() || bench.replays_capture {
            bench.restart();
        } else {
            bench.enter_step(bench.scenario.clone(), 0);
        }
        bench
    }

    /// Replaces the scenario. A loaded capture stays at hand, and a recording goes on.
    pub fn open(&mut self, scenario: Scenario, keep_replaying: bool) {
        self.conclude();
        let capture = self.capture.take();
        let mut opened =
            Self::new(scenario, capture.clone().filter(|_| keep_replaying && self.replays_capture));
        (opened.capture, opened.log, opened.run_number) =
            (capture, self.log.take(), self.run_number);
        *self = opened;
        self.count_new_run();
    }

    /// One real frame: `real_delta` after the last, on a display that really refreshes at `display_hz`.
    pub fn update(&mut self, host: &mut impl Host, real_delta: Nanos, display_hz: f64) {
        self.display_hz = display_hz;
        self.slowed = (self.slowed - real_delta).max(0);
        if self.is_live() && self.is_at_head() {
            self.update_live(host, real_delta);
        } else {
            self.play(real_delta);
        }
        if !self.is_running_live() {
            self.work(&mut || host.busy() > WORK_A_FRAME);
        }
        self.follow_lesson();
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The scenario as a file should hold it. A live run has no end, so a model of it must last as long.
    pub fn to_save(&self) -> Scenario {
        let lived = if self.is_live() {
            ((self.horizon / SECOND + 1) * SECOND).min(limits::SPAN)
        } else {
            0
        };
        Scenario { duration: self.scenario.duration.max(lived), ..self.scenario.clone() }
    }

    /// What a restart would begin.
    pub fn next_run(&self) -> &Scenario {
        &self.next_run
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn selected_track(&self) -> &Track {
        &self.tracks[self.selected]
    }

    pub fn edits_all(&self) -> bool {
        self.edits_all
    }

    /// A lane's settings at the playhead, with the changes that are about to land.
    pub fn settings(&self, lane: usize) -> Settings {
        let at_playhead = self.tracks[lane].runner().lane();
        let mut settings = *at_playhead.settings();
        let landing = self.scenario.changes_in(at_playhead.record().start, self.edit_time());
        let own = landing.iter().filter(|change| change.reaches(lane));
        settings.set_all(own.flat_map(|change| &change.settings));
        settings
    }

    pub fn capture(&self) -> Option<&Capture> {
        self.capture.as_ref()
    }

    /// The capture, if that is the machine in use.
    pub fn replayed(&self) -> Option<&Capture> {
        self.capture.as_ref().filter(|_| self.replays_capture)
    }

    pub fn is_live(&self) -> bool {
        self.scenario.mode == Mode::Live && !self.replays_capture
    }

    pub fn is_model(&self) -> bool {
        self.scenario.mode == Mode::Model && !self.replays_capture
    }

    /// Whether the lanes are following the real clock right now.
    pub fn is_running_live(&self) -> bool {
        self.is_live() && self.live.frame_is_open
    }

    pub fn playhead(&self) -> Nanos {
        self.playhead
    }

    pub fn horizon(&self) -> Nanos {
        self.horizon
    }

    pub fn history_start(&self) -> Nanos {
        self.tracks.iter().map(Track::history_start).max().unwrap_or(0)
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn display_hz(&self) -> f64 {
        self.display_hz
    }

    pub fn is_stepping_by_tick(&self) -> bool {
        self.tick_cursor.is_some()
    }

    /// Whether the physics has lately been too heavy for the speed that was asked for.
    pub fn is_slowed(&self) -> bool {
        self.slowed > 0
    }

    /// Whether another update would change anything.
    pub fn is_busy(&self) -> bool {
        !(self.paused && self.arrived && self.filled)
            || self.live.frame_is_open
            || self.live.step.is_some()
    }

    pub fn valve_is_open(&self) -> bool {
        self.live.valve_is_open
    }

    /// Why a lane has no frame beyond the playhead, if it has none.
    pub fn ending(&self, lane: usize) -> Option<Ending> {
        let track = &self.tracks[lane];
        track
            .runner()
            .ending(&self.scenario, self.run().source.unwrap_or(Source::Recording(track.trace())))
    }

    pub fn lesson(&self) -> Option<&Progress> {
        self.lesson.as_ref()
    }

    pub fn is_edited(&self) -> bool {
        self.edited
    }

    pub fn mark_saved(&mut self) {
        self.edited = false;
    }

    pub fn run_number(&self) -> u64 {
        self.run_number
    }

    /// Hands over the frames that were finished since the last call. The first call starts the log.
    pub fn collect_log(&mut self) -> Vec<Logged> {
        self.log
            .replace(Vec::new())
            .unwrap_or_else(|| vec![Logged::Run(self.scenario.lane_names())])
    }

    pub fn stop_log(&mut self) {
        self.log = None;
    }

    fn count_new_run(&mut self) {
        self.run_number += 1;
        self.log.iter_mut().for_each(|log| log.push(Logged::Run(self.scenario.lane_names())));
    }

    fn run(&self) -> Run<'_> {
        run_of(&self.scenario, self.replayed())
    }

    fn cursor(&self, lane: usize) -> Cursor {
        match self.tick_cursor {
            Some((frame, ticks)) if lane == self.selected => Cursor::Tick { frame, ticks },
            _ => Cursor::Time(self.playhead),
        }
    }

    fn restart(&mut self) {
        self.conclude();
        self.scenario = self.next_run.clone();
        self.lay_tracks();
        self.selected = self.selected.min(self.tracks.len() - 1);
        // A capture's graphs are filled in at once, as far as the history reaches.
        self.horizon = self
            .replayed()
            .map_or(0, |capture| capture.deltas().iter().take(CAPTURE_HISTORY_FRAMES).sum());
        (self.playhead, self.tick_cursor, self.arrived, self.filled) = (0, None, false, false);
        self.live = live::State::default();
        self.count_new_run();
    }

    fn lay_tracks(&mut self) {
        let frames = self
            .replayed()
            .map_or(HISTORY_FRAMES, |capture| capture.deltas().len().min(CAPTURE_HISTORY_FRAMES));
        // The old ones go first, so that both are never held at once.
        self.tracks.clear();
        self.tracks = (0..self.scenario.lanes.len())
            .map(|lane| Track::new(self.run(), lane, frames))
            .collect();
    }
}

fn run_of<'a>(scenario: &'a Scenario, capture: Option<&'a Capture>) -> Run<'a> {
    let modelled = (scenario.mode == Mode::Model).then_some(Source::Model);
    Run { scenario, source: capture.map(|capture| Source::Capture(capture.deltas())).or(modelled) }
}
