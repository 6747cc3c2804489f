//! Stepping by a frame or a tick, and jumping to a hitch or a drop.

use super::search::{Goal, Search, Searched};
use super::transport::{LiveStep, TickStop};
use super::{Direction, Landmark, NotFound, Run, Transport};
use crate::sim::FrameRecord;
use crate::units::Nanos;

/// A second of refreshes, in which even the lowest tick rate has a tick.
const FRAMES_TO_FIND_A_TICK: u32 = 240;

impl Run {
    pub fn step_frame(&mut self, direction: Direction) {
        self.pause();
        match direction {
            Direction::Forward if self.is_at_present() => {
                self.transport = Transport::Stepping(LiveStep::Frame);
            }
            // The playhead is the guide, so steps that come faster than the lanes can follow still
            // count one each.
            Direction::Forward => _ = self.look_for(Goal::FrameEndingAfter(self.playhead)),
            Direction::Back if self.transport.is_at_a_tick() && self.has_reached_playhead() => {
                self.seek(self.selected_track().last_frame().end);
            }
            Direction::Back => {
                let track = self.selected_track();
                let has_ended =
                    |record: &FrameRecord| record.start < record.end && record.end <= self.playhead;
                let records = track.trace().records();
                let ended = records.partition_point(|record| record.end <= self.playhead);
                let last = records
                    .range(..ended)
                    .chain(track.beyond_trace().filter(|open| has_ended(open)))
                    .next_back();
                let end_before = last.filter(|last| last.frame > 1).map_or(0, |last| last.start);
                self.seek(end_before.max(self.history_start()));
            }
        }
    }

    pub fn step_tick(&mut self, direction: Direction) {
        self.pause();
        let is_at_a_tick = self.transport.is_at_a_tick();
        if is_at_a_tick && !self.has_reached_playhead() {
            return;
        }
        let track = self.selected_track();
        let mut done = track.last_frame().total_ticks;
        if is_at_a_tick || self.is_stuck(self.selected) {
            done += track.runner().lane().record().ticks;
        }
        let wanted = match direction {
            Direction::Forward => done + 1,
            Direction::Back => done.saturating_sub(1),
        };
        if wanted == 0 {
            self.seek(self.history_start());
        } else if !self.look_for(Goal::Tick(wanted)) && self.live.is_some() {
            self.seek(self.horizon);
            self.transport =
                Transport::Stepping(LiveStep::ToTick { frames_left: FRAMES_TO_FIND_A_TICK });
        }
    }

    /// Pauses at the landmark. If there is none, nothing changes.
    pub fn jump(&mut self, landmark: Landmark, direction: Direction) -> Result<(), NotFound> {
        let track = self.selected_track();
        let here = track.last_frame().frame;
        let earliest = self.history_start();
        let lead_in = track.trace().lead_in().filter(|_| landmark == Landmark::Worst);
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
            (_, Direction::Forward) => {
                let is_hopeful = self.look_for(Goal::Landmark(landmark, here));
                return if is_hopeful { Ok(()) } else { Err(NotFound(landmark, direction)) };
            }
        };
        self.seek(found.ok_or(NotFound(landmark, direction))?.end);
        Ok(())
    }

    pub(super) fn continue_search(
        &mut self,
        out_of_time: &impl Fn() -> bool,
    ) -> Result<(), NotFound> {
        let Some(mut search) = self.search.take() else { return Ok(()) };
        match (search.work(&self.scenario, out_of_time), search.goal) {
            (Searched::Found(record), goal) => self.stop_at(goal, &record),
            (Searched::NotYet, _) => self.search = Some(search),
            (Searched::RunIsOver, Goal::Landmark(landmark, _)) => {
                return Err(NotFound(landmark, Direction::Forward));
            }
            (Searched::RunIsOver, _) => {}
        }
        Ok(())
    }

    /// Pauses inside a frame, after so many of its ticks.
    pub(super) fn stop_at_tick(&mut self, record: &FrameRecord, ticks: u64) {
        if record.start < self.history_start() {
            return;
        }
        let one_tick = record.tick_work() / record.ticks.max(1) as Nanos;
        let after_those_ticks = record.start + one_tick * ticks as Nanos;
        self.playhead = after_those_ticks.min(record.end - 1).max(record.start);
        self.horizon = self.horizon.max(self.playhead);
        self.transport = Transport::Paused(Some(TickStop { frame: record.frame, ticks }));
        self.aim_tracks();
    }

    /// Goes to the frame if the history has it, or else starts a search for it. Returns false,
    /// having changed nothing, if it can do neither.
    fn look_for(&mut self, goal: Goal) -> bool {
        let track = self.selected_track();
        let known = track.trace().records().iter().find(|record| goal.is_met_by(record)).copied();
        if let Some(record) = known {
            self.stop_at(goal, &record);
        } else if self.machine.can_look_ahead() && !track.head().is_over(&self.scenario) {
            self.search = Some(Search::new(goal, track.head()));
        } else {
            return false;
        }
        true
    }

    fn stop_at(&mut self, goal: Goal, record: &FrameRecord) {
        match goal {
            Goal::Tick(tick) => {
                let ticks_before = record.total_ticks - record.ticks;
                self.stop_at_tick(record, tick.saturating_sub(ticks_before));
            }
            Goal::Landmark(..) | Goal::FrameEndingAfter(_) => self.seek(record.end),
        }
    }
}
