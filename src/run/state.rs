//! What a run is, and what can be asked of it. How it moves is in the files beside this one.

use super::player::Cursor;
use super::search::Search;
use super::transport::TickStop;
use super::{Journal, Runner, Track, Transport};
use crate::document::Scenario;
use crate::machine::{DisplayRate, LiveFeed, MachineSpec};
use crate::sim::{Present, Schedule, limits};
use crate::units::Nanos;
use crate::units::time::{self, MILLISECOND};

/// Frames that are known in advance are kept whole up to this many.
const MOST_KNOWN_FRAMES: usize = 1 << 18;

/// Every lane of a scenario on its machine, and the playhead that they share.
#[derive(Debug)]
pub struct Run {
    /// What the lanes have met and will meet. A live run's past is as it happened, whatever has
    /// been undone since.
    pub(super) scenario: Scenario,
    pub(super) machine: MachineSpec,
    pub(super) tracks: Vec<Track>,
    pub(super) selected: usize,
    pub(super) live: Option<Live>,
    pub journal: Journal,

    pub(super) transport: Transport,
    pub(super) playhead: Nanos,
    /// The furthest that the playhead has been. Lanes are run at least this far.
    pub(super) horizon: Nanos,
    pub(super) speed: f64,
    pub(super) readiness: Readiness,
    pub(super) search: Option<Search>,
    /// Real time left for which to say that playback was slowed.
    pub(super) slowed_for: Nanos,
    pub(super) display_hz: f64,
    pub(super) is_steered: bool,
}

/// How far the lanes have come since the playhead moved, or the schedule changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Readiness {
    BehindPlayhead,
    AtPlayhead,
    AtHorizon,
}

/// What only a run on the real clock has.
#[derive(Debug)]
pub(super) struct Live {
    pub feed: LiveFeed,
    pub frame: LiveFrame,
    /// The display's rate and the valve's cuts, as far as the document does not have them yet.
    pub measured: Schedule,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LiveFrame {
    /// Frame 0 has not been on the screen yet.
    NotStarted,
    /// A frame has done its work and is on the screen, with its end still unknown.
    Open {
        start: Nanos,
    },
    Closed,
}

impl Run {
    /// It starts paused.
    pub fn new(scenario: Scenario, machine: MachineSpec) -> Self {
        let mut run = Self {
            scenario,
            machine,
            tracks: Vec::new(),
            selected: 0,
            live: None,
            journal: Journal::default(),
            transport: Transport::Paused(None),
            playhead: 0,
            horizon: 0,
            speed: 1.0,
            readiness: Readiness::BehindPlayhead,
            search: None,
            slowed_for: 0,
            display_hz: DisplayRate::default().measured_hz,
            is_steered: false,
        };
        run.go_to_start();
        run
    }

    /// The scenario as the lanes run it.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn machine(&self) -> &MachineSpec {
        &self.machine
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

    pub fn transport(&self) -> Transport {
        self.transport
    }

    pub fn is_paused(&self) -> bool {
        self.transport.is_paused()
    }

    pub fn follows_clock(&self) -> bool {
        self.transport == Transport::Live
    }

    /// Whether the playhead keeps up with the newest frame, of this window or of a followed file.
    pub fn is_at_the_newest(&self) -> bool {
        matches!(self.transport, Transport::Live | Transport::Tailing)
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

    /// The speed that was chosen for playback.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The speed at which the user sees time pass, when it does.
    pub fn apparent_speed(&self) -> f64 {
        if self.is_at_the_newest() { 1.0 } else { self.speed }
    }

    pub fn display_hz(&self) -> f64 {
        self.display_hz
    }

    /// Whether the physics has lately been too heavy for the speed that was asked for.
    pub fn is_slowed(&self) -> bool {
        self.slowed_for > 0
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn has_reached_playhead(&self) -> bool {
        self.readiness >= Readiness::AtPlayhead
    }

    pub fn has_reached_horizon(&self) -> bool {
        self.readiness == Readiness::AtHorizon
    }

    /// Whether another update would change anything.
    pub fn is_busy(&self) -> bool {
        let is_still = matches!(self.transport, Transport::Paused(_) | Transport::Tripped);
        !is_still || !self.has_reached_horizon() || self.is_searching()
    }

    /// Whether no lane has a frame beyond the playhead.
    pub fn is_over(&self) -> bool {
        self.end().is_some_and(|end| self.playhead >= end)
    }

    /// Whether a lane's frame has been under way for so long that its picture has visibly frozen.
    pub fn is_stuck(&self, lane: usize) -> bool {
        let lane = self.tracks[lane].runner().lane();
        let settings = lane.settings();
        let usual_rate = if settings.present == Present::None && self.machine.is_modelled() {
            (settings.tick_hz * settings.time_scale.min(1.0)).max(1.0)
        } else {
            settings.frame_limit.unwrap_or(f64::INFINITY).min(settings.refresh_hz)
        };
        let too_long = (2 * time::period_of(usual_rate)).max(100 * MILLISECOND);
        let waited = self.playhead - lane.record().start;
        !self.is_at_the_newest() && !lane.is_between_frames() && waited > too_long
    }

    /// When the last frame has ended and been shown, once every lane has run out.
    pub(super) fn end(&self) -> Option<Nanos> {
        let heads = || self.tracks.iter().map(Track::head);
        if !heads().all(|head| head.is_over(&self.scenario)) {
            return None;
        }
        heads().map(Runner::settles_at).max()
    }

    pub(super) fn cursor(&self, lane: usize) -> Cursor {
        match self.transport {
            Transport::Paused(Some(TickStop { frame, ticks })) if lane == self.selected => {
                Cursor::Tick { frame, ticks, time: self.playhead }
            }
            _ => Cursor::Time(self.playhead),
        }
    }

    /// Points every track at the playhead. The next updates bring them there.
    pub(super) fn aim_tracks(&mut self) {
        for lane in 0..self.tracks.len() {
            let cursor = self.cursor(lane);
            self.tracks[lane].aim(cursor);
        }
        self.readiness = Readiness::BehindPlayhead;
    }

    pub(super) fn go_to_start(&mut self) {
        self.lay_tracks();
        self.selected = self.selected.min(self.tracks.len() - 1);
        self.transport = Transport::Paused(None);
        self.playhead = 0;
        // Frames that are known in advance fill the graphs at once, as far as the history reaches.
        let known = self.machine.known_deltas().unwrap_or_default();
        self.horizon = known.iter().take(MOST_KNOWN_FRAMES).sum();
    }

    /// Replaces the tracks with ones that have run no frame.
    pub(super) fn lay_tracks(&mut self) {
        let known = self.machine.known_deltas();
        let history =
            known.map_or(limits::HISTORY_FRAMES, |deltas| deltas.len().min(MOST_KNOWN_FRAMES));
        // The old ones go first, so that both are never held at once.
        self.tracks.clear();
        let settings = self.scenario.all_starting_settings();
        let (machines, feed) = self.machine.build(self.scenario.seed, &settings, history);
        for (lane, machine) in machines.into_iter().enumerate() {
            self.tracks.push(Track::new(Runner::new(&self.scenario, lane, true, machine), history));
        }
        self.live = feed.map(|feed| Live {
            feed,
            frame: LiveFrame::NotStarted,
            measured: Schedule::default(),
        });
        if self.live.is_some() {
            // The file's valves cut the frames of another run.
            self.scenario.schedule.valves.clear();
        }
        self.take_up_tracks();
    }

    /// What must be done whenever the tracks have been replaced.
    pub(super) fn take_up_tracks(&mut self) {
        if self.live.is_some() {
            for track in &mut self.tracks {
                track.claim_memory();
            }
        }
        self.readiness = Readiness::BehindPlayhead;
        self.search = None;
        self.slowed_for = 0;
        self.is_steered = false;
        self.journal.note_run(self.scenario.lane_names());
    }
}
