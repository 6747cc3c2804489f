//! Works out where a step by a frame or a tick, or a jump to a hitch or a drop, leads.

use super::slices::{self, Sliced};
use super::source::FrameSource;
use super::{Readiness, Tracks, Transport};
use crate::document::Scenario;
use crate::sim::FrameRecord;
use crate::units::{MILLISECOND, Nanos};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Landmark {
    #[default]
    Hitch,
    /// A frame that dropped or clamped time.
    Drop,
    Worst,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no {} {} this frame",
    match .0 { Landmark::Hitch => "hitch", Landmark::Drop => "drop", Landmark::Worst => "frame" },
    match .1 { Direction::Back => "before", Direction::Forward => "after" }
)]
pub struct NotFound(pub Landmark, pub Direction);

impl Landmark {
    /// Whether the frame can be this landmark. Any frame is the worst, if none is worse.
    fn may_be(self, record: &FrameRecord) -> bool {
        // A hitch that was not injected is a frame that stands out.
        let stands_out = record.length() > (3 * record.delta()).max(50 * MILLISECOND);
        match self {
            Self::Hitch => record.spent.hitch > 0 || stands_out,
            Self::Drop => record.books.lost() > 0,
            Self::Worst => true,
        }
    }
}

/// Where a step or a jump leads.
#[derive(Debug)]
pub(super) enum Destination {
    /// The playhead stays where it is.
    Here,
    Time(Nanos),
    /// Inside the frame that has this record, after so many of its ticks.
    Tick(Box<FrameRecord>, u64),
    /// Wherever this search ends.
    Ahead(Search),
    /// The real clock has yet to bring that frame, or that tick.
    NextLiveFrame,
    NextLiveTick,
}

/// A copy of the selected lane, with no world, that runs ahead a slice at a time.
pub(super) type Search = Sliced<'static, Result<Destination, NotFound>>;

/// Finds destinations from the playhead.
pub(super) struct Navigator<'a> {
    pub tracks: &'a Tracks,
    pub transport: &'a Transport,
    pub source: &'a FrameSource,
}

impl Navigator<'_> {
    pub fn frame(&self, direction: Direction) -> Destination {
        let is_at_a_tick = self.transport.is_at_a_tick();
        match direction {
            Direction::Forward if self.source.is_the_clock() && self.transport.is_at_horizon() => {
                Destination::NextLiveFrame
            }
            // The playhead is the guide, so steps that come faster than the lanes can follow still
            // count one each.
            Direction::Forward => {
                let wanted = Wanted::FrameEndingAfter(self.transport.playhead());
                self.look_for(wanted).unwrap_or(Destination::Here)
            }
            Direction::Back if is_at_a_tick && self.tracks.readiness() >= Readiness::AtPlayhead => {
                Destination::Time(self.tracks.selected_track().last_frame().end)
            }
            Direction::Back => Destination::Time(self.end_of_frame_before()),
        }
    }

    pub fn tick(&self, direction: Direction) -> Destination {
        let is_at_a_tick = self.transport.is_at_a_tick();
        if is_at_a_tick && self.tracks.readiness() < Readiness::AtPlayhead {
            return Destination::Here;
        }
        let track = self.tracks.selected_track();
        let mut done = track.last_frame().total_ticks;
        if is_at_a_tick || track.is_stuck_at(self.transport.playhead(), self.tracks.machine()) {
            done += track.runner().lane().record().ticks;
        }
        let tick = if direction == Direction::Forward { done + 1 } else { done.saturating_sub(1) };
        if tick == 0 {
            return Destination::Time(self.tracks.history_start());
        }
        let otherwise =
            if self.source.is_the_clock() { Destination::NextLiveTick } else { Destination::Here };
        self.look_for(Wanted::Tick(tick)).unwrap_or(otherwise)
    }

    /// The end of the nearest landmark that way, or of the worst frame that way.
    pub fn landmark(&self, landmark: Landmark, direction: Direction) -> Option<Destination> {
        let track = self.tracks.selected_track();
        let here = track.last_frame().frame;
        let earliest = self.tracks.history_start();
        let lead_in = if landmark == Landmark::Worst { track.trace().lead_in() } else { None };
        let mut candidates = lead_in.into_iter().chain(track.trace().records()).filter(|record| {
            let is_that_way = match direction {
                Direction::Back => record.frame < here,
                Direction::Forward => record.frame > here,
            };
            is_that_way && record.end >= earliest && landmark.may_be(record)
        });
        let found = match (landmark, direction) {
            (Landmark::Worst, _) => candidates.rev().max_by_key(|record| record.length()),
            (_, Direction::Back) => candidates.next_back(),
            (_, Direction::Forward) => match candidates.next() {
                None => return self.look_for(Wanted::Landmark(landmark, here)),
                found => found,
            },
        };
        found.map(|record| Destination::Time(record.end))
    }

    /// The end of the frame before the last one that has ended by the playhead.
    fn end_of_frame_before(&self) -> Nanos {
        let (track, playhead) = (self.tracks.selected_track(), self.transport.playhead());
        let has_ended = |record: &&FrameRecord| record.start < record.end && record.end <= playhead;
        let records = track.trace().records();
        let ended = records.partition_point(|record| record.end <= playhead);
        let last = records.range(..ended).chain(track.beyond_trace().filter(has_ended)).next_back();
        let end_before = last.filter(|last| last.frame > 1).map_or(0, |last| last.start);
        end_before.max(self.tracks.history_start())
    }

    /// Looks in the history, and then ahead of it if the frames there can be worked out.
    fn look_for(&self, wanted: Wanted) -> Option<Destination> {
        let (tracks, track) = (self.tracks, self.tracks.selected_track());
        if let Some(record) = track.trace().records().iter().find(|record| wanted.is(record)) {
            return Some(wanted.destination_in(record));
        }
        if self.source.motion_at_the_newest().is_some() || track.head().is_over(tracks.plan()) {
            return None;
        }
        let mut scout = track.head().without_world();
        let scenario =
            Scenario { schedule: tracks.schedule().clone(), ..tracks.scenario().clone() };
        Some(Destination::Ahead(Sliced::new(async move {
            let found = slices::run_until(&mut scout, &scenario, |record| wanted.is(record)).await;
            match (found, wanted) {
                (Some(record), _) => Ok(wanted.destination_in(&record)),
                (None, Wanted::Landmark(landmark, _)) => {
                    Err(NotFound(landmark, Direction::Forward))
                }
                (None, _) => Ok(Destination::Here),
            }
        })))
    }
}

/// A frame of the selected lane that the user wants to go to, and that may not have been run yet.
#[derive(Debug, Clone, Copy)]
enum Wanted {
    /// The first such landmark after the frame of that number.
    Landmark(Landmark, u64),
    FrameEndingAfter(Nanos),
    /// The frame that runs the tick of that number.
    Tick(u64),
}

impl Wanted {
    fn destination_in(self, record: &FrameRecord) -> Destination {
        let Self::Tick(tick) = self else { return Destination::Time(record.end) };
        let ticks_before = record.total_ticks - record.ticks;
        Destination::Tick(Box::new(*record), tick.saturating_sub(ticks_before))
    }

    fn is(self, record: &FrameRecord) -> bool {
        match self {
            Self::Landmark(landmark, after) => record.frame > after && landmark.may_be(record),
            Self::FrameEndingAfter(time) => record.end > time,
            Self::Tick(tick) => record.total_ticks >= tick,
        }
    }
}
