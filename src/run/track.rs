//! A lane on its machine, with its history.

use std::ops::Range;

use super::replay_cursor::ReplayCursor;
use super::{History, Journal, Picture, Plan, Position, Runner, Trace};
use crate::machine::{Deadline, Host, MachineSpec};
use crate::script::ScriptLog;
use crate::sim::{FrameRecord, Network, Present, Schedule};
use crate::units::{MILLISECOND, Nanos, time};

/// A picture that has stood for less than this does not look frozen.
const SHORTEST_FREEZE: Nanos = 100 * MILLISECOND;

/// The screen runs a server on through at most so many ticks of one stall, in each real frame. That
/// is over a minute at 60 Hz.
const MOST_TICKS_AHEAD: u64 = 4_096;

#[derive(Debug)]
pub struct Track {
    /// The furthest that the lane has run. It alone writes the history.
    head: ReplayCursor,
    /// A second copy of the lane, while the playhead is behind the head.
    view: Option<ReplayCursor>,
    history: History,
    /// Frame 0, whose picture is on the screen until another is drawn.
    first_frame: FrameRecord,
    /// The time that the track was last aimed at.
    playhead: Nanos,
}

/// Where a track is sent.
#[derive(Debug, Clone, Copy)]
pub(super) enum Target {
    /// The picture goes to this position.
    Show(Position),
    /// The history grows as far as this position, and the picture stays where it is.
    Reach(Position),
}

impl Track {
    /// The last `frames` frames can be rewound to.
    pub(super) fn new(runner: Runner, frames: usize, journal: Journal) -> Self {
        let first_frame = *runner.lane().record();
        let history = History::new(runner.clone(), frames, journal);
        Self { head: ReplayCursor::new(runner), view: None, history, first_frame, playhead: 0 }
    }

    /// The lane as it is at the playhead.
    pub fn runner(&self) -> &Runner {
        &self.at_playhead().runner
    }

    /// What is on its screen at the playhead.
    pub fn picture(&self) -> Picture<'_> {
        let picture = self.at_playhead().picture(self.playhead);
        let record = self.frame(picture.record.picture_frame).unwrap_or(picture.record);
        Picture { record, ..picture }
    }

    /// A client's server and link at the playhead. The lane's own copy stands at the start of its
    /// frame, so this one is run on from there, for as long as that frame is known to last.
    pub fn network_now(&self, schedule: &Schedule) -> Option<Network> {
        let lane = self.runner().lane();
        let record = lane.record();
        let time = if lane.is_between_frames() {
            self.playhead.min(record.end)
        } else if lane.is_working() {
            self.playhead.min(record.start.saturating_add(record.spent.total()))
        } else {
            self.playhead
        };
        Some(self.runner().network()?.run_ahead(lane, schedule, time, MOST_TICKS_AHEAD))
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
        self.history.start()
    }

    pub fn history_bytes(&self) -> usize {
        self.trace().bytes() + self.history.checkpoints.bytes()
    }

    /// How many of the first frames will never be run again.
    pub fn frames_left_behind(&self) -> u64 {
        self.history.checkpoints.oldest().tally().frames
    }

    pub(super) fn claim_memory(&mut self) {
        self.history.trace.claim_memory();
    }

    pub(super) fn release_memory(&mut self) {
        self.history.trace.release_memory();
    }

    /// Bytes held by the track, including both replay cursors.
    pub(super) fn bytes(&self) -> usize {
        let script_log = self.head().script_log().map_or(0, ScriptLog::bytes);
        self.history_bytes() + 2 * self.head.bytes() + script_log
    }

    pub(super) fn open_frame(&mut self) -> Option<&mut FrameRecord> {
        self.head.runner.open_frame()
    }

    /// Whether the lane's frame has been under way for so long that its picture has visibly frozen.
    pub(super) fn is_stuck_at(&self, playhead: Nanos, machine: &MachineSpec) -> bool {
        let lane = self.runner().lane();
        let settings = lane.settings();
        let usual_rate = if settings.present == Present::None && machine.is_modelled() {
            (settings.tick_hz * settings.time_scale.min(1.0)).max(1.0)
        } else {
            settings.frame_limit.unwrap_or(f64::INFINITY).min(settings.refresh_hz)
        };
        let too_long = (2 * time::period_of(usual_rate)).max(SHORTEST_FREEZE);
        !lane.is_between_frames() && playhead - lane.record().start > too_long
    }

    /// Makes sure that the position lies ahead of the cursor that is shown, and not far ahead.
    pub(super) fn aim(&mut self, position: Position) {
        self.playhead = position.time();
        if self.head.can_show(position) {
            self.view = None;
            return;
        }
        let checkpoint = self.history.checkpoints.before(position);
        let is_usable = |view: &ReplayCursor| {
            view.can_show(position) && view.runner.tally().frames >= checkpoint.tally().frames
        };
        if !self.view.as_ref().is_some_and(is_usable) {
            self.view = Some(ReplayCursor::new(checkpoint.clone()));
        }
    }

    /// The one way to move a track. Returns whether it arrived before the deadline.
    pub(super) fn advance(
        &mut self,
        target: Target,
        plan: Plan,
        host: &mut Host,
        deadline: Deadline,
    ) -> bool {
        let goal = match target {
            Target::Show(position) => {
                self.aim(position);
                if let Some(view) = &mut self.view
                    && !view.run_to(position, plan, host, deadline, None)
                {
                    return false;
                }
                position
            }
            Target::Reach(position) => {
                if self.head().reached() >= position.time() || self.head().is_idle(plan) {
                    return true;
                }
                self.view.get_or_insert_with(|| self.head.clone());
                position
            }
        };
        goal.is_behind(self.head().lane())
            || self.head.run_to(goal, plan, host, deadline, Some(&mut self.history))
    }

    /// Throws away whatever has applied the events of that time or later, since they have changed.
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
            self.head = further_on.unwrap_or_else(|| ReplayCursor::new(checkpoint.clone()));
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

    fn at_playhead(&self) -> &ReplayCursor {
        self.view.as_ref().unwrap_or(&self.head)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Scenario;
    use crate::sim::{Key, Value};
    use crate::units::{HOUR, MILLISECOND, SECOND};

    fn track(scenario: &Scenario, with_world: bool, frames: usize) -> Track {
        let runner = Runner::offline(scenario, 0, with_world, &MachineSpec::Model);
        Track::new(runner, frames, Journal::default())
    }

    fn show(track: &mut Track, scenario: &Scenario, time: Nanos) {
        let target = Target::Show(Position::Time(time));
        assert!(track.advance(target, Plan::of(scenario), &mut Host::frozen(), Deadline::NEVER));
    }

    #[test]
    fn a_lane_whose_frames_are_reported_late_still_has_checkpoints() {
        let mut scenario = Scenario::default();
        scenario.give(0, &[(Key::Present, Value::Word("mailbox"))]);
        scenario.give(0, &[(Key::RenderCost, Value::Time(23_100_000))]);
        scenario.give(0, &[(Key::TickHz, Value::Number(300.0))]);
        let mut track = track(&scenario, false, 999);
        for now in (1..=1_000).map(|steps| steps * 7 * MILLISECOND) {
            show(&mut track, &scenario, now);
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
        scenario.give(0, &[(Key::TickHz, Value::Number(1.0))]);
        let mut track = track(&scenario, true, 3_000);
        for now in (1..=300).map(|seconds| seconds * SECOND) {
            show(&mut track, &scenario, now);
            // 3,000 frames are 50 s.
            let wanted = now.min(50 * SECOND);
            assert!((now - track.history_start() - wanted).abs() < SECOND / 5, "at {now}");
            assert!(track.history.checkpoints.bytes() < 3 * 90_000 * 32);
        }
        show(&mut track, &scenario, 251 * SECOND);
        assert_eq!(track.picture().record.end, 251 * SECOND);
    }
}
