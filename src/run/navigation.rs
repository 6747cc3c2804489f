//! Works out where a step by a frame or a tick, or a jump to a hitch or a drop, leads.

use super::Tracks;
use super::slices::{self, Sliced};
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

/// A frame of the selected lane that the user wants to go to, and that may not have been run yet.
#[derive(Debug, Clone, Copy)]
pub(super) enum Wanted {
    /// The first such landmark after the frame of that number.
    Landmark(Landmark, u64),
    FrameEndingAfter(Nanos),
    /// The frame that runs the tick of that number.
    Tick(u64),
}

impl Wanted {
    pub fn find_in_history(self, tracks: &Tracks) -> Option<FrameRecord> {
        let records = tracks.selected_track().trace().records();
        records.iter().find(|record| self.is(record)).copied()
    }

    /// Looks for it with a copy of the lane that runs ahead, and has no world.
    pub fn search_ahead(self, tracks: &Tracks) -> Sliced<'static, Option<FrameRecord>> {
        let mut scout = tracks.selected_track().head().without_world();
        let scenario =
            Scenario { schedule: tracks.schedule().clone(), ..tracks.scenario().clone() };
        Sliced::new(async move {
            slices::run_until(&mut scout, &scenario, |record| self.is(record)).await
        })
    }

    fn is(self, record: &FrameRecord) -> bool {
        match self {
            Self::Landmark(landmark, after) => record.frame > after && landmark.may_be(record),
            Self::FrameEndingAfter(time) => record.end > time,
            Self::Tick(tick) => record.total_ticks >= tick,
        }
    }
}

/// The end of the frame before the last one that has ended by the playhead.
pub(super) fn frame_before(tracks: &Tracks, playhead: Nanos) -> Nanos {
    let track = tracks.selected_track();
    let has_ended = |record: &&FrameRecord| record.start < record.end && record.end <= playhead;
    let records = track.trace().records();
    let ended = records.partition_point(|record| record.end <= playhead);
    let last = records.range(..ended).chain(track.beyond_trace().filter(has_ended)).next_back();
    let end_before = last.filter(|last| last.frame > 1).map_or(0, |last| last.start);
    end_before.max(tracks.history_start())
}

/// The end of the nearest landmark that way in the history, or of the worst frame that way.
pub fn known_landmark(tracks: &Tracks, landmark: Landmark, direction: Direction) -> Option<Nanos> {
    let track = tracks.selected_track();
    let here = track.last_frame().frame;
    let earliest = tracks.history_start();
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
        (_, Direction::Forward) => candidates.next(),
    };
    found.map(|record| record.end)
}
