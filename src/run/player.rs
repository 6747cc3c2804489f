//! Moves a runner to a point in time, in bounded work, and keeps what is on its screen.

use super::Runner;
use super::pictures::{KeptPictures, Picture};
use crate::document::Scenario;
use crate::machine::Host;
use crate::sim::{Fate, FrameRecord};
use crate::units::Nanos;

/// A place in a lane's run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cursor {
    /// Every frame that ends by then is finished.
    Time(Nanos),
    /// Inside a frame, after so many of its ticks, which is at that time.
    Tick { frame: u64, ticks: u64, time: Nanos },
}

/// A machine may report on a frame while the next is under way, so the two do not come together.
#[derive(Debug, Clone, Copy)]
pub(super) enum Milestone {
    Report,
    EndOfFrame,
}

#[derive(Debug, Clone)]
pub(super) struct Player {
    pub runner: Runner,
    /// A frame that runs for real is drawn as soon as it has worked, and needs none.
    pictures: KeptPictures,
    /// Before this, the screen shows frames that ran before the player was made.
    knows_screen_from: Nanos,
}

impl Cursor {
    pub fn time(self) -> Nanos {
        match self {
            Self::Time(time) | Self::Tick { time, .. } => time,
        }
    }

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
            Self::Tick { frame, ticks, .. } => (record.frame, record.ticks) > (frame, ticks),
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
            Self::Tick { frame, ticks, .. } => (record.frame, record.ticks) >= (frame, ticks),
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
        runner.reread_schedule();
        Self { knows_screen_from: runner.settles_at(), runner, pictures: KeptPictures::default() }
    }

    /// Whether it can go to the cursor, and say what is on the screen there.
    pub fn can_show(&self, cursor: Cursor) -> bool {
        !cursor.is_behind(&self.runner) && cursor.time() >= self.knows_screen_from
    }

    pub fn picture(&self, time: Nanos) -> Picture<'_> {
        let lane = self.runner.lane();
        let own_is_shown = match lane.record().journey {
            Some(journey) => journey.fate != Fate::NeverShown && journey.flip <= time,
            None => lane.is_between_frames(),
        };
        let kept = self.pictures.at(time).filter(|_| !own_is_shown);
        kept.unwrap_or(Picture { world: lane.world(), record: lane.record() })
    }

    /// The last frame to have ended, or one that runs for real.
    pub fn last_frame(&self) -> &FrameRecord {
        let lane = self.runner.lane();
        self.pictures.newest().filter(|_| !lane.is_between_frames()).unwrap_or(lane.record())
    }

    /// For one that is about to run whole frames, of which it keeps no pictures.
    pub fn forget_pictures(&mut self) {
        self.pictures = KeptPictures::default();
    }

    /// Roughly what it weighs.
    pub fn bytes(&self) -> usize {
        (1 + self.pictures.len()) * self.runner.bytes()
    }

    /// The steps of [`Runner::frame`], with a look at the cursor between them. Returns whether it
    /// arrived, or ran out of frames, before `out_of_time` said to stop.
    pub fn run_to(
        &mut self,
        cursor: Cursor,
        scenario: &Scenario,
        out_of_time: &impl Fn() -> bool,
        mut reached: impl FnMut(Milestone, &Runner),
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
                self.pictures.keep(self.runner.lane(), start);
                if self.runner.begin(scenario, start).is_err() {
                    self.take_reports(scenario, &mut reached);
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
            let is_within = cursor.is_within(self.runner.lane().record(), end);
            if !is_within {
                self.runner.finish(end);
            }
            self.take_reports(scenario, &mut reached);
            if is_within {
                return true;
            }
            reached(Milestone::EndOfFrame, &self.runner);
        }
    }

    fn take_reports(&mut self, scenario: &Scenario, reached: &mut impl FnMut(Milestone, &Runner)) {
        while self.runner.take_report(scenario) {
            reached(Milestone::Report, &self.runner);
        }
    }
}
