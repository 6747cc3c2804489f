//! A lane on its machine, with its history.

use std::ops::Range;

use super::checkpoints::Checkpoints;
use super::player::{Cursor, Milestone, Player};
use super::{Journal, Picture, Runner, Trace};
use crate::document::Scenario;
use crate::machine::Host;
use crate::sim::{FrameRecord, Present};
use crate::units::Nanos;

#[derive(Debug)]
pub struct Track {
    /// The furthest that the lane has run. It alone writes the history.
    head: Player,
    /// A second copy, while the playhead is behind the head.
    view: Option<Player>,
    history: History,
    /// Frame 0, whose picture is on the screen until another is drawn.
    first_frame: FrameRecord,
    /// The time that it was last aimed at.
    playhead: Nanos,
}

#[derive(Debug)]
struct History {
    trace: Trace,
    checkpoints: Checkpoints,
}

impl History {
    /// Takes the frame that the head's machine has just reported.
    fn add(&mut self, runner: &Runner, journal: &mut Journal) {
        let record = runner.last_reported();
        // After an edit the head may start again from a checkpoint, and pass frames that still stand.
        // A picture in a mailbox does not, if the edit has changed whether the next one replaces it.
        if self.trace.get(record.frame).is_some_and(|old| old.shown != record.shown) {
            self.trace.forget_from(record.start);
        }
        if record.frame > self.trace.frames() {
            self.trace.push(record);
            journal.note_frame(runner.lane().index(), record);
        }
    }

    /// Takes a head that is between frames.
    fn offer_checkpoint(&mut self, runner: &Runner) {
        let expired = self.trace.last_expired().map_or(0, |record| record.frame);
        self.checkpoints.offer(runner, expired);
    }
}

impl Track {
    /// The last `frames` frames can be rewound to.
    pub(super) fn new(runner: Runner, frames: usize) -> Self {
        let first_frame = *runner.lane().record();
        let checkpoints = Checkpoints::new(runner.clone());
        let history = History { trace: Trace::new(frames), checkpoints };
        Self { head: Player::new(runner), view: None, history, first_frame, playhead: 0 }
    }

    /// The lane as it is at the playhead.
    pub fn runner(&self) -> &Runner {
        &self.at_playhead().runner
    }

    /// What is on its screen at the playhead.
    pub fn picture(&self) -> Picture<'_> {
        let picture = self.at_playhead().picture(self.playhead);
        Picture {
            record: self.frame(picture.record.picture_frame).unwrap_or(picture.record),
            ..picture
        }
    }

    /// The last frame that has ended by the playhead. With a queue, it is not on the screen yet.
    pub fn last_frame(&self) -> &FrameRecord {
        let record = self.at_playhead().last_frame();
        self.frame(record.frame).unwrap_or(record)
    }

    /// The trace knows when a frame was shown, and has the real costs of a live one that is run again.
    fn frame(&self, number: u64) -> Option<&FrameRecord> {
        if number == 0 {
            return Some(&self.first_frame);
        }
        self.trace().get(number).or_else(|| self.beyond_trace().find(|open| open.frame == number))
    }

    /// The frames that the head has begun, and the trace does not have yet.
    pub fn beyond_trace(&self) -> impl DoubleEndedIterator<Item = &FrameRecord> + Clone {
        self.head().unreported().filter(|record| record.frame > self.trace().frames())
    }

    /// The frames that are under way in that span, or on their way to the screen, or on it.
    pub fn frames_in_view(&self, span: Range<Nanos>) -> impl Iterator<Item = &FrameRecord> {
        let records = self.trace().records();
        let flipped = records.partition_point(|record| record.flip() <= span.start);
        let on_screen = records.range(..flipped).rposition(|record| record.shown.is_some());
        let known = records.range(on_screen.unwrap_or(0)..).chain(self.beyond_trace());
        known.take_while(move |record| record.start < span.end)
    }

    /// The lane at the furthest point that it has reached.
    pub fn head(&self) -> &Runner {
        &self.head.runner
    }

    pub fn trace(&self) -> &Trace {
        &self.history.trace
    }

    /// The head's frame, as far as it has come, if that is not in the trace yet.
    pub fn unfinished_frame(&self) -> Option<&FrameRecord> {
        Some(self.head().lane().record()).filter(|record| record.frame > self.trace().frames())
    }

    /// The earliest time that can be rewound to.
    pub fn history_start(&self) -> Nanos {
        let expired = self.trace().last_expired().map_or(0, |record| record.end);
        expired.max(self.history.checkpoints.oldest().settles_at())
    }

    pub fn history_bytes(&self) -> usize {
        self.trace().bytes() + self.history.checkpoints.bytes()
    }

    /// How many of the first frames will never be run again.
    pub(super) fn frames_left_behind(&self) -> u64 {
        self.history.checkpoints.oldest().tally().frames
    }

    pub(super) fn claim_memory(&mut self) {
        self.history.trace.claim_memory();
    }

    pub(super) fn release_memory(&mut self) {
        self.history.trace.release_memory();
    }

    /// With its two players.
    pub(super) fn bytes(&self) -> usize {
        self.history_bytes() + 2 * self.head.bytes()
    }

    pub(super) fn open_frame(&mut self) -> Option<&mut FrameRecord> {
        self.head.runner.open_frame()
    }

    /// Makes sure that the cursor lies ahead of the player that is shown, and not far ahead.
    pub(super) fn aim(&mut self, cursor: Cursor) {
        self.playhead = cursor.time();
        if self.head.can_show(cursor) {
            self.view = None;
            return;
        }
        let checkpoint = self.history.checkpoints.before(cursor);
        let is_usable = |view: &Player| {
            view.can_show(cursor) && view.runner.tally().frames >= checkpoint.tally().frames
        };
        if !self.view.as_ref().is_some_and(is_usable) {
            self.view = Some(Player::new(checkpoint.clone()));
        }
    }

    /// Works towards the cursor. Returns whether it arrived.
    pub(super) fn seek(
        &mut self,
        cursor: Cursor,
        scenario: &Scenario,
        out_of_time: &impl Fn() -> bool,
        journal: &mut Journal,
    ) -> bool {
        self.aim(cursor);
        if let Some(view) = &mut self.view
            && !view.run_to(cursor, scenario, out_of_time, |_, _| ())
        {
            return false;
        }
        cursor.is_behind(self.head()) || self.run_head(cursor, scenario, out_of_time, journal)
    }

    /// Runs the head on to `horizon`, and leaves the picture where it is. Returns whether it arrived.
    pub(super) fn run_ahead(
        &mut self,
        horizon: Nanos,
        scenario: &Scenario,
        out_of_time: &impl Fn() -> bool,
        journal: &mut Journal,
    ) -> bool {
        if self.head().reached() >= horizon || self.head().is_over(scenario) {
            return true;
        }
        if self.view.is_none() {
            self.view = Some(self.head.clone());
        }
        self.run_head(Cursor::Time(horizon), scenario, out_of_time, journal)
    }

    /// Runs the head as far as its machine has been told, however long that takes, and shows it.
    pub(super) fn run_to_present(
        &mut self,
        scenario: &Scenario,
        host: &mut Host,
        journal: &mut Journal,
    ) {
        self.view = None;
        self.run_whole_frames(scenario, host, &|| false, journal);
    }

    /// The same for a followed file, for as long as it may. Unless the newest frame is to be shown,
    /// the picture stays where it is.
    pub(super) fn run_to_newest(
        &mut self,
        scenario: &Scenario,
        shows_it: bool,
        out_of_time: &impl Fn() -> bool,
        journal: &mut Journal,
    ) {
        let shown = self.view.take().filter(|_| !shows_it);
        let frame_before = self.head().lane().record().frame;
        let unmoved = (!shows_it && shown.is_none()).then(|| self.head.clone());
        self.head.forget_pictures();
        self.run_whole_frames(scenario, &mut Host::frozen(), out_of_time, journal);
        let has_moved = self.head().lane().record().frame > frame_before;
        self.view = shown.or(unmoved.filter(|_| has_moved));
    }

    fn run_whole_frames(
        &mut self,
        scenario: &Scenario,
        host: &mut Host,
        out_of_time: &impl Fn() -> bool,
        journal: &mut Journal,
    ) {
        while self.head.runner.frame(scenario, host, |_| out_of_time()).is_some() {
            self.history.add(&self.head.runner, journal);
            if self.head().lane().is_between_frames() {
                self.history.offer_checkpoint(&self.head.runner);
            }
            if out_of_time() {
                return;
            }
        }
    }

    /// Throws away whatever has met the events of that time or later, since they have changed.
    /// The time must lie within the history. Returns whether any finished frame went, or may change.
    pub(super) fn forget_from(&mut self, time: Nanos) -> bool {
        let frames_before = self.trace().frames();
        self.history.trace.forget_from(time);
        self.history.checkpoints.forget_from(time);
        self.view.take_if(|view| view.runner.has_applied(time));
        let may_be_replaced = |last: &FrameRecord| {
            last.journey.is_some_and(|own| own.present == Some(Present::Mailbox) && own.flip > time)
        };
        let may_change = self.head().has_applied(time)
            && self.trace().records().back().is_some_and(may_be_replaced);
        if self.head().has_applied(time) {
            let checkpoint = self.history.checkpoints.newest();
            let further_on =
                self.view.take_if(|view| view.runner.tally().frames >= checkpoint.tally().frames);
            self.head = further_on.unwrap_or_else(|| Player::new(checkpoint.clone()));
        }
        self.reread_schedule();
        may_change || self.trace().frames() < frames_before
    }

    pub(super) fn reread_schedule(&mut self) {
        self.head.runner.reread_schedule();
        if let Some(view) = &mut self.view {
            view.runner.reread_schedule();
        }
    }

    fn at_playhead(&self) -> &Player {
        self.view.as_ref().unwrap_or(&self.head)
    }

    fn run_head(
        &mut self,
        cursor: Cursor,
        scenario: &Scenario,
        out_of_time: &impl Fn() -> bool,
        journal: &mut Journal,
    ) -> bool {
        self.head.run_to(cursor, scenario, out_of_time, |milestone, runner| match milestone {
            Milestone::Report => self.history.add(runner, journal),
            Milestone::EndOfFrame => self.history.offer_checkpoint(runner),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::MachineSpec;
    use crate::sim::{Key, Value};
    use crate::units::time::{HOUR, MILLISECOND, SECOND};

    #[test]
    fn a_lane_whose_frames_are_reported_late_still_has_checkpoints() {
        let mut scenario = Scenario::default();
        scenario.lanes[0].give(Key::Present, Value::Word("mailbox"));
        scenario.lanes[0].give(Key::RenderCost, Value::Time(23_100_000));
        scenario.lanes[0].give(Key::TickHz, Value::Number(300.0));
        let mut track = Track::new(Runner::offline(&scenario, 0, false, &MachineSpec::Model), 999);
        for now in (1..=1_000).map(|steps| steps * 7 * MILLISECOND) {
            track.seek(Cursor::Time(now), &scenario, &|| false, &mut Journal::default());
        }
        // 1,024 frames and ticks take 3 s.
        assert!(track.history.checkpoints.newest().reached() > 5 * SECOND);
    }

    /// Three copies of so many bodies would pass the budget, so there are only two checkpoints.
    #[test]
    fn a_huge_scene_can_rewind_its_whole_history_after_it_wraps() {
        let mut scenario = Scenario { duration: HOUR, ..Scenario::default() };
        scenario.scene.bodies = 90_000;
        scenario.scene.stop_at_tick = Some(1);
        scenario.lanes[0].give(Key::TickHz, Value::Number(1.0));
        let mut track = Track::new(Runner::offline(&scenario, 0, true, &MachineSpec::Model), 3_000);
        let mut journal = Journal::default();
        for now in (1..=300).map(|seconds| seconds * SECOND) {
            track.seek(Cursor::Time(now), &scenario, &|| false, &mut journal);
            // 3,000 frames are 50 s.
            let wanted = now.min(50 * SECOND);
            assert!((now - track.history_start() - wanted).abs() < SECOND / 5, "at {now}");
            assert!(track.history.checkpoints.bytes() < 3 * 90_000 * 32);
        }
        track.seek(Cursor::Time(251 * SECOND), &scenario, &|| false, &mut journal);
        assert_eq!(track.picture().record.end, 251 * SECOND);
    }
}
