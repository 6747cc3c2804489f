//! Moves a runner forward to a position, and keeps the pictures that are on its screen meanwhile.

use super::pictures::{KeptPictures, Picture};
use super::runner::Halt;
use super::{History, Plan, Position, Runner};
use crate::machine::{Deadline, Host};
use crate::sim::{Fate, FrameRecord};
use crate::units::Nanos;

#[derive(Debug, Clone)]
pub(super) struct ReplayCursor {
    pub runner: Runner,
    pictures: KeptPictures,
    /// Before this time, the screen shows frames that ran before the cursor was made.
    knows_screen_from: Nanos,
}

impl ReplayCursor {
    pub fn new(mut runner: Runner) -> Self {
        runner.reread_schedule();
        Self { knows_screen_from: runner.settles_at(), runner, pictures: KeptPictures::default() }
    }

    /// Whether it can go to that position, and say what is on the screen there.
    pub fn can_show(&self, position: Position) -> bool {
        !position.is_behind(self.runner.lane()) && position.time() >= self.knows_screen_from
    }

    pub fn picture(&self, time: Nanos) -> Picture<'_> {
        let lane = self.runner.lane();
        let own = Picture { world: lane.world(), record: lane.record() };
        let own_is_shown = match lane.record().journey {
            Some(journey) => journey.fate != Fate::NeverShown && journey.flip <= time,
            None => lane.is_between_frames(),
        };
        if own_is_shown { own } else { self.pictures.at(time).unwrap_or(own) }
    }

    /// The last frame that has ended, or else the newest frame of a live or followed run.
    pub fn last_frame(&self) -> &FrameRecord {
        let lane = self.runner.lane();
        match self.pictures.newest() {
            Some(record) if !lane.is_between_frames() => record,
            _ => lane.record(),
        }
    }

    /// Roughly how many bytes it holds, with a copy of the world for each picture.
    pub fn bytes(&self) -> usize {
        (1 + self.pictures.len()) * self.runner.bytes()
    }

    /// Writes its frames into `history`, if it is given one. Returns whether it arrived, or ran out
    /// of frames, before the deadline.
    pub fn run_to(
        &mut self,
        goal: Position,
        plan: Plan,
        host: &mut Host,
        deadline: Deadline,
        mut history: Option<&mut History>,
    ) -> bool {
        // The newest frame is drawn as soon as it has worked, so it needs no earlier picture.
        let keeps_pictures = goal != Position::End;
        if !keeps_pictures {
            self.pictures = KeptPictures::default();
        }
        loop {
            let before_frame = |runner: &Runner, start: Nanos| {
                if let Some(history) = &mut history {
                    history.offer_checkpoint(runner);
                }
                if keeps_pictures {
                    self.pictures.keep(runner.lane(), start);
                }
            };
            let halt =
                self.runner.advance(plan, goal, host, |_| deadline.has_passed(), before_frame);
            match (halt, &mut history) {
                (Halt::Reported, Some(history)) => history.add_frame(&self.runner),
                (Halt::Reported, None) => {}
                (Halt::Arrived, _) => return true,
                (Halt::Stopped, _) => return false,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Scenario;
    use crate::machine::MachineSpec;
    use crate::sim::{Key, Value};
    use crate::units::time::MILLISECOND;

    /// On a display of 100 Hz, each frame runs four ticks of 1 ms and then draws for 2 ms.
    fn cursor_at(position: Position, queue: f64) -> ReplayCursor {
        let mut scenario = Scenario::default();
        scenario.give(0, &[(Key::RefreshHz, Value::Number(100.0))]);
        scenario.give(0, &[(Key::TickHz, Value::Number(400.0))]);
        scenario.give(0, &[(Key::TickCost, Value::Time(MILLISECOND))]);
        scenario.give(0, &[(Key::Queue, Value::Number(queue))]);
        let mut cursor =
            ReplayCursor::new(Runner::offline(&scenario, 0, true, &MachineSpec::Model));
        let plan = Plan::of(&scenario);
        assert!(cursor.run_to(position, plan, &mut Host::frozen(), Deadline::NEVER, None));
        cursor
    }

    #[test]
    fn it_stops_inside_a_frame_and_still_shows_the_frame_before() {
        // Frame 3 starts at 30 ms.
        let time = 32 * MILLISECOND;
        for position in [Position::Time(time), Position::Tick { frame: 3, ticks: 2, time }] {
            let cursor = cursor_at(position, 1.0);
            let open = cursor.runner.lane().record();
            assert_eq!((open.frame, open.ticks), (3, 2));
            assert_eq!((cursor.picture(time).record.frame, cursor.last_frame().frame), (2, 2));
            assert!(cursor.can_show(Position::Time(time + 1)));
            assert!(!cursor.can_show(Position::Time(31 * MILLISECOND)));
        }
    }

    #[test]
    fn behind_a_full_queue_the_picture_is_two_frames_older_than_the_loop() {
        // Frame 0 is flipped at 10 ms, and each later frame one refresh after the one before.
        let time = 105 * MILLISECOND;
        let cursor = cursor_at(Position::Time(time), 3.0);
        assert_eq!((cursor.picture(time).record.frame, cursor.last_frame().frame), (9, 11));
    }
}
