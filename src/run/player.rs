//! Moves a runner to a point in time, in bounded work, and keeps what was last on its screen.

use super::Runner;
use crate::document::Scenario;
use crate::machine::Host;
use crate::sim::FrameRecord;
use crate::units::Nanos;
use crate::world::World;

/// A place in a lane's run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cursor {
    /// Every frame that ends by then is finished.
    Time(Nanos),
    /// Inside a frame, after so many of its ticks.
    Tick { frame: u64, ticks: u64 },
}

/// What is on a lane's screen.
#[derive(Debug, Clone, Copy)]
pub struct Picture<'a> {
    pub world: Option<&'a World>,
    pub record: &'a FrameRecord,
}

#[derive(Debug, Clone)]
pub(super) struct Player {
    pub runner: Runner,
    /// The last finished frame, while another is under way and has moved the world on. A frame
    /// that runs for real is drawn as soon as it has worked, and needs none.
    last_picture: Option<(Option<World>, FrameRecord)>,
}

impl Cursor {
    /// Whether a runner has done something that lies beyond it.
    pub fn is_behind(self, runner: &Runner) -> bool {
        let record = runner.lane().record();
        let is_between_frames = runner.lane().is_between_frames();
        match self {
            Self::Time(time) if is_between_frames => record.end > time,
            Self::Time(time) => {
                let one_tick = record.spent.ticks / record.ticks.max(1) as Nanos;
                record.start + record.spent.ticks - one_tick >= time
            }
            Self::Tick { frame, .. } if is_between_frames => record.frame >= frame,
            Self::Tick { frame, ticks } => (record.frame, record.ticks) > (frame, ticks),
        }
    }

    /// Whether a frame that is at work has come to it. A frame's end may be known in advance, and
    /// its costs may then add up to more than its length.
    fn is_reached_by(self, record: &FrameRecord, known_end: Option<Nanos>) -> bool {
        match self {
            Self::Time(time) => {
                record.start + record.spent.total() >= time
                    && known_end.is_none_or(|end| end > time)
            }
            Self::Tick { frame, ticks } => (record.frame, record.ticks) >= (frame, ticks),
        }
    }

    fn is_within(self, record: &FrameRecord, end: Nanos) -> bool {
        match self {
            Self::Time(time) => end > time,
            Self::Tick { frame, .. } => record.frame >= frame,
        }
    }
}

impl Player {
    pub fn new(mut runner: Runner) -> Self {
        runner.reread_script();
        Self { runner, last_picture: None }
    }

    pub fn picture(&self) -> Picture<'_> {
        let lane = self.runner.lane();
        match &self.last_picture {
            Some((world, record)) if !lane.is_between_frames() => {
                Picture { world: world.as_ref(), record }
            }
            _ => Picture { world: lane.world(), record: lane.record() },
        }
    }

    /// The steps of [`Runner::frame`], with a look at the cursor between them. Returns whether it
    /// arrived, or ran out of frames, before `out_of_time` said to stop.
    pub fn run_to(
        &mut self,
        cursor: Cursor,
        scenario: &Scenario,
        out_of_time: &impl Fn() -> bool,
        mut reported: impl FnMut(&Runner),
    ) -> bool {
        loop {
            if self.runner.lane().is_between_frames() {
                let Some(start) = self.runner.next_start(scenario) else { return true };
                if matches!(cursor, Cursor::Time(time) if start >= time) {
                    return true;
                }
                if out_of_time() {
                    return false;
                }
                self.keep_last_picture();
                if self.runner.begin(scenario, start).is_err() {
                    return true;
                }
            }

            let known_end = self.runner.frame_end();
            let mut has_arrived = false;
            let is_done = self.runner.advance(&mut Host::frozen(), |record| {
                has_arrived = cursor.is_reached_by(record, known_end);
                has_arrived || out_of_time()
            });
            if !is_done {
                return has_arrived;
            }

            let Some(end) = self.runner.frame_end() else { return true };
            if cursor.is_within(self.runner.lane().record(), end) {
                return true;
            }
            self.runner.finish(end);
            while self.runner.take_report() {
                reported(&self.runner);
            }
        }
    }

    fn keep_last_picture(&mut self) {
        let lane = self.runner.lane();
        match (&mut self.last_picture, lane.world()) {
            (Some((Some(last_picture), record)), Some(world)) => {
                last_picture.catch_up_with(world);
                *record = *lane.record();
            }
            (last_picture, world) => *last_picture = Some((world.cloned(), *lane.record())),
        }
    }
}
