//! Looking for a frame that has not been run yet, a slice of work at a time.

use super::Runner;
use crate::document::Scenario;
use crate::machine::Host;
use crate::sim::FrameRecord;
use crate::units::Nanos;
use crate::units::time::MILLISECOND;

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
    /// Whether a frame is one. Any frame is the worst, if none is worse.
    pub(super) fn may_be(self, record: &FrameRecord) -> bool {
        // A hitch that was not injected is a frame that stands out.
        let stands_out = record.length() > (3 * record.delta()).max(50 * MILLISECOND);
        match self {
            Self::Hitch => record.spent.hitch > 0 || stands_out,
            Self::Drop => record.books.lost() > 0,
            Self::Worst => true,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Goal {
    /// The first one after that frame.
    Landmark(Landmark, u64),
    FrameEndingAfter(Nanos),
    /// The frame that runs the tick of that number.
    Tick(u64),
}

impl Goal {
    pub fn is_met_by(self, record: &FrameRecord) -> bool {
        match self {
            Self::Landmark(landmark, after) => record.frame > after && landmark.may_be(record),
            Self::FrameEndingAfter(time) => record.end > time,
            Self::Tick(tick) => record.total_ticks >= tick,
        }
    }
}

#[derive(Debug)]
pub(super) struct Search {
    pub goal: Goal,
    /// It runs ahead of the lane, with no world.
    scout: Runner,
}

#[expect(clippy::large_enum_variant, reason = "there is one, for a moment")]
pub(super) enum Searched {
    Found(FrameRecord),
    NotYet,
    RunIsOver,
}

impl Search {
    pub fn new(goal: Goal, head: &Runner) -> Self {
        Self { goal, scout: head.without_world() }
    }

    pub fn work(&mut self, scenario: &Scenario, out_of_time: &impl Fn() -> bool) -> Searched {
        let mut host = Host::frozen();
        while let Some(record) = self.scout.frame(scenario, &mut host, |_| out_of_time()) {
            if self.goal.is_met_by(record) {
                return Searched::Found(*record);
            }
            if out_of_time() {
                break;
            }
        }
        if self.scout.is_over(scenario) { Searched::RunIsOver } else { Searched::NotYet }
    }
}
