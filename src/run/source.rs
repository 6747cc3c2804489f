//! Where a run's frames come from. Whatever a run does differently on each machine is done here.

use std::rc::Rc;

use super::live_clock::LiveClock;
use super::{Motion, Position, Readiness, Runner, Target, Track, Tracks, Transport};
use crate::document::{Measured, Scenario};
use crate::machine::{Deadline, Host, LiveFeed};
use crate::sim::{Change, Schedule, Settings, limits};
use crate::units::Nanos;

/// The playhead may go this far while the end is not known. An event that is added there must
/// still fit in a file.
const FURTHEST: Nanos = limits::LATEST - 2 * limits::SPAN;

#[derive(Debug)]
pub(super) enum FrameSource {
    /// The model, or a whole capture. Any frame can be worked out, and an edit may change the past.
    KnownAhead,
    /// The real clock. Its frames come one at a time, and what has happened stays.
    Clock(LiveClock),
    /// A file that is being written. Its frames come as they please, and the past stays here too.
    Feed,
}

impl FrameSource {
    pub fn new(tracks: &mut Tracks, live_feed: Option<LiveFeed>) -> Self {
        if let Some(feed) = live_feed {
            // The file's valves cut the frames of another run.
            tracks.change_schedule(|schedule| schedule.valves.clear());
            Self::Clock(LiveClock::new(feed))
        } else if tracks.machine().feed().is_some() {
            Self::Feed
        } else {
            Self::KnownAhead
        }
    }

    pub fn is_the_clock(&self) -> bool {
        matches!(self, Self::Clock(_))
    }

    /// Claims a live run's memory early, since asking for it within a frame would cause a hitch.
    pub fn prepare(&self, tracks: &mut Tracks) {
        if self.is_the_clock() {
            tracks.all_mut().iter_mut().for_each(Track::claim_memory);
        }
    }

    /// Ends a live frame that is open after `length`. Other frames know their own ends.
    pub fn close_frame(&mut self, tracks: &mut Tracks, transport: &mut Transport, length: Nanos) {
        if let Self::Clock(clock) = self {
            clock.close_frame(tracks, transport, length);
        }
    }

    /// Notes that the document now holds what was measured.
    pub fn forget_measured(&mut self) {
        if let Self::Clock(clock) = self {
            clock.forget_measured();
        }
    }

    /// How the playhead goes on once it has caught up with the newest frame, if frames arrive.
    pub fn motion_at_the_newest(&self) -> Option<Motion> {
        match self {
            Self::KnownAhead => None,
            Self::Clock(_) => Some(Motion::Live),
            Self::Feed => Some(Motion::Tailing),
        }
    }

    /// The latest time that the playhead can be put at.
    pub fn latest(&self, tracks: &Tracks, transport: &Transport) -> Nanos {
        match self {
            Self::KnownAhead => tracks.end().unwrap_or(FURTHEST),
            Self::Clock(_) | Self::Feed => transport.horizon(),
        }
    }

    /// The time at which an edit that is made now lands.
    pub fn edit_time(&self, tracks: &Tracks, transport: &Transport) -> Nanos {
        match self {
            Self::KnownAhead => tracks.time_after_playhead(transport.playhead()),
            Self::Clock(_) | Self::Feed => tracks.time_after_newest_frames(),
        }
    }

    /// The settings that an edit made now would change.
    pub fn next_settings(&self, tracks: &Tracks, transport: &Transport, lane: usize) -> Settings {
        let runner = match self {
            Self::KnownAhead => tracks.all()[lane].runner(),
            Self::Clock(_) | Self::Feed => tracks.all()[lane].head(),
        };
        tracks.settings_by(runner, self.edit_time(tracks, transport))
    }

    /// What the run has found out for itself: the play, and whatever a live run has measured.
    pub fn measured(&self, tracks: &Tracks, transport: &Transport) -> Measured {
        let (schedule, length) = match self {
            Self::Clock(clock) => (clock.measured().clone(), Some(transport.horizon())),
            Self::KnownAhead | Self::Feed => (Schedule::default(), None),
        };
        Measured { schedule: Schedule { play: tracks.schedule().play.clone(), ..schedule }, length }
    }

    /// Has the lanes run the frames that have arrived. Returns whether they ran one on the real clock.
    pub fn run_arrivals(
        &mut self,
        tracks: &mut Tracks,
        transport: &mut Transport,
        host: &mut Host,
        real_delta: Nanos,
        deadline: Deadline,
    ) -> bool {
        match self {
            Self::Clock(clock)
                if !transport.is_at_rest() && transport.motion() != Motion::Playing =>
            {
                return clock.run_frame(tracks, transport, host, real_delta);
            }
            Self::Feed => run_rows(tracks, transport, host, deadline),
            Self::Clock(_) | Self::KnownAhead => {}
        }
        false
    }

    /// Takes up an edited scenario. Returns whether the edit acts on the newest frame, which the
    /// user should then be looking at.
    pub fn follow_edit(
        &self,
        tracks: &mut Tracks,
        transport: &mut Transport,
        scenario: Rc<Scenario>,
    ) -> bool {
        if let Self::KnownAhead = self {
            let changed_from = first_difference(tracks, &scenario);
            let starts_otherwise =
                scenario.all_starting_settings() != tracks.scenario().all_starting_settings();
            let play = tracks.schedule().play.clone();
            let schedule = Schedule { play, ..scenario.schedule.clone() };
            tracks.follow(scenario, schedule);
            if starts_otherwise {
                tracks.start_again();
                transport.leave_the_tick();
                tracks.aim(transport);
            } else if let Some(time) = changed_from {
                run_again_from(tracks, transport, time);
            }
            return false;
        }
        let mut wanted = Scenario::clone(&scenario);
        self.measured(tracks, transport).add_to(&mut wanted);
        let schedule = past_continued_by(tracks, &wanted);
        let acts_on_the_newest = schedule != *tracks.schedule();
        tracks.follow(scenario, schedule);
        acts_on_the_newest
    }

    /// Takes up play that has changed from `time` on. Where the past stays, play only adds to it.
    pub fn follow_play(&self, tracks: &mut Tracks, transport: &mut Transport, time: Nanos) {
        if let Self::KnownAhead = self {
            // Whatever lay ahead would have to be worked out again after every move.
            transport.set_horizon(transport.playhead());
            run_again_from(tracks, transport, time);
        }
    }

    /// Roughly how many bytes it holds.
    pub fn bytes(&self) -> usize {
        if let Self::Clock(clock) = self { clock.bytes() } else { 0 }
    }
}

/// The earliest time at which a lane could tell the edited scenario from the one that it has run.
fn first_difference(tracks: &Tracks, edited: &Scenario) -> Option<Nanos> {
    let in_schedule = tracks.schedule().first_difference(&edited.schedule);
    // A longer run matters too: its old last frame was shown only because none came after it.
    let old_end = tracks.scenario().duration;
    let earlier_end = (edited.duration != old_end).then_some(edited.duration.min(old_end));
    in_schedule.into_iter().chain(earlier_end).min()
}

fn run_again_from(tracks: &mut Tracks, transport: &mut Transport, time: Nanos) {
    if tracks.forget_from(time) {
        transport.leave_the_tick();
    }
}

/// The schedule as it has happened, and the wanted one from here on. Where the wanted past is
/// another, as after an undo, a change brings each lane to where that past would have left it.
fn past_continued_by(tracks: &Tracks, wanted: &Scenario) -> Schedule {
    let now = tracks.latest_start();
    let mut schedule = tracks.schedule().continued_by(&wanted.schedule, now);
    let first_in_future = schedule.changes_in(-1, now).len();
    for (lane, head) in tracks.heads().enumerate() {
        let settings = head.lane().settings().differences(wanted.settings_at(lane, now).all());
        if !settings.is_empty() {
            schedule.changes.insert(first_in_future, Change::new(now + 1, Some(lane), settings));
        }
    }
    schedule
}

/// The lanes run a followed file's rows as they come, wherever the playhead is.
fn run_rows(tracks: &mut Tracks, transport: &mut Transport, host: &mut Host, deadline: Deadline) {
    let is_tailing = transport.motion() == Motion::Tailing;
    let target =
        if is_tailing { Target::Show(Position::End) } else { Target::Reach(Position::End) };
    // The lane that is furthest behind goes first, so that none is starved.
    let mut lanes: Vec<usize> = (0..tracks.all().len()).collect();
    lanes.sort_by_key(|&lane| tracks.all()[lane].trace().frames());
    for lane in lanes {
        tracks.advance(lane, target, host, deadline);
    }
    // The newest row's frame has done its work, and has no end until the next row comes.
    let reach = |head: &Runner| {
        let lane = head.lane();
        if lane.is_between_frames() { head.reached() } else { lane.record().start + 1 }
    };
    let running = tracks.all().iter().map(Track::head).filter(|head| head.fault().is_none());
    let newest = tracks.end().or(running.map(reach).min()).unwrap_or(0);
    transport.set_horizon(newest.max(transport.horizon()));
    if is_tailing {
        transport.move_to(transport.horizon());
        tracks.note_readiness(Readiness::AtHorizon);
        if tracks.end().is_some() {
            transport.set_motion(Motion::Paused);
            tracks.aim(transport);
        }
    }
}
