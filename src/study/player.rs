//! Moves a runner to a point in time, in bounded work, and keeps what was last on its screen.

use super::{Runner, Source};
use crate::sim::{FrameRecord, Nanos, Scenario};
use crate::world::World;

/// A place in a lane's run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cursor {
    /// Every frame that is shown by then is finished.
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
    /// The last finished frame, while another is under way and has moved the world on.
    still: Option<(Option<World>, FrameRecord)>,
}

impl Player {
    pub fn new(mut runner: Runner) -> Self {
        runner.lane.reread_events();
        Self { runner, still: None }
    }

    pub fn picture(&self) -> Picture<'_> {
        let lane = self.runner.lane();
        match &self.still {
            Some((world, record)) if !lane.is_between_frames() => {
                Picture { world: world.as_ref(), record }
            }
            _ => Picture { world: lane.world(), record: lane.record() },
        }
    }

    /// Returns whether it arrived, or the run ended, before `out_of_time` said to stop.
    pub fn run_to(
        &mut self,
        cursor: Cursor,
        scenario: &Scenario,
        source: Source,
        out_of_time: &mut impl FnMut() -> bool,
        mut finished: impl FnMut(&Runner),
    ) -> bool {
        loop {
            if self.runner.lane().is_between_frames() {
                if matches!(cursor, Cursor::Time(time) if self.runner.next_start() >= time) {
                    return true;
                }
                if out_of_time() {
                    return false;
                }
                self.keep_still();
                if !self.runner.begin(scenario, source) {
                    return true;
                }
            }
            // Outside the model a frame's length is given, and its costs may add up to more.
            let given_end = (!matches!(source, Source::Model)).then(|| self.runner.shown(source));
            let mut arrived = false;
            let done = self.runner.advance(source, |record| {
                arrived = match cursor {
                    Cursor::Time(time) => {
                        record.start + record.spent.total() >= time
                            && given_end.is_none_or(|end| end > time)
                    }
                    Cursor::Tick { frame, ticks } => (record.frame, record.ticks) >= (frame, ticks),
                };
                arrived || out_of_time()
            });
            if !done {
                return arrived;
            }
            let shown = self.runner.shown(source);
            match cursor {
                Cursor::Time(time) if shown > time => return true,
                Cursor::Tick { frame, .. } if self.runner.lane().record().frame >= frame => {
                    return true;
                }
                _ => self.runner.finish(shown),
            };
            finished(&self.runner);
        }
    }

    fn keep_still(&mut self) {
        let lane = self.runner.lane();
        match (&mut self.still, lane.world()) {
            (Some((Some(still), record)), Some(world)) => {
                still.catch_up_with(world);
                *record = *lane.record();
            }
            (still, world) => *still = Some((world.cloned(), *lane.record())),
        }
    }
}

/// Whether a runner has done something that lies beyond the cursor.
pub(super) fn is_past(runner: &Runner, cursor: Cursor) -> bool {
    let (record, between) = (runner.lane().record(), runner.lane().is_between_frames());
    match cursor {
        Cursor::Time(time) if between => record.frame > 0 && record.shown > time,
        Cursor::Time(time) => {
            let before_last_tick =
                record.spent.ticks - record.spent.ticks / record.ticks.max(1) as Nanos;
            record.start + before_last_tick >= time
        }
        Cursor::Tick { frame, ticks } => {
            (record.frame, if between { u64::MAX } else { record.ticks }) > (frame, ticks)
        }
    }
}
