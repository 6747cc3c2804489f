//! A lane on its machine. This is the only place where the two meet.

use super::Tally;
use super::in_flight::InFlight;
use crate::document::Scenario;
use crate::machine::{Host, Machine, MachineSpec, NextFrame, Work};
use crate::sim::{Breakdown, FrameRecord, Lane, Settings};
use crate::units::Nanos;

/// A clone is a checkpoint.
#[derive(Debug, Clone)]
pub struct Runner {
    lane: Lane,
    machine: Box<dyn Machine>,
    /// How the machine has the frame under way spend its costs.
    work: Work,
    in_flight: InFlight,
    /// Of the frames that the machine has reported.
    tally: Tally,
    /// The start of the frame that the lane could not run, and why it could not.
    breakdown: Option<(Nanos, Breakdown)>,
}

impl Runner {
    /// Without a world the lane keeps the same time, and is much faster.
    pub(super) fn new(
        scenario: &Scenario,
        index: usize,
        with_world: bool,
        mut machine: Box<dyn Machine>,
    ) -> Self {
        let settings = scenario.starting_settings(index);
        let seed = with_world.then_some(scenario.seed);
        let lane =
            Lane::new(index, settings, scenario.scene, seed, machine.read_clock(0, &settings));
        Self {
            lane,
            machine,
            work: Work::Modelled,
            in_flight: InFlight::default(),
            tally: Tally::default(),
            breakdown: None,
        }
    }

    /// For a run that nobody is watching.
    pub fn offline(
        scenario: &Scenario,
        index: usize,
        with_world: bool,
        spec: &MachineSpec,
    ) -> Self {
        let machine = spec.build_offline(scenario.seed, &scenario.starting_settings(index));
        Self::new(scenario, index, with_world, machine)
    }

    /// Runs until the machine reports on another frame, and returns that. `None` if the machine has
    /// nothing more to say for now, or if `stop`, which is asked before each tick and job, says so.
    #[inline]
    pub fn frame(
        &mut self,
        scenario: &Scenario,
        host: &mut Host,
        mut stop: impl FnMut(&FrameRecord) -> bool,
    ) -> Option<&FrameRecord> {
        while !self.take_report() {
            if self.lane.is_between_frames() {
                let start = self.next_start(scenario)?;
                self.begin(scenario, start).ok()?;
            }
            if !self.advance(host, &mut stop) {
                return None;
            }
            self.finish(self.frame_end()?);
        }
        Some(self.last_reported())
    }

    /// Runs frames until the run is over, or `stop` says so. That is asked before each tick and job,
    /// and after each frame. Returns whether the run is over.
    pub fn run_until(
        &mut self,
        scenario: &Scenario,
        mut stop: impl FnMut(&FrameRecord) -> bool,
    ) -> bool {
        let mut host = Host::frozen();
        while let Some(record) = self.frame(scenario, &mut host, &mut stop) {
            if stop(record) {
                break;
            }
        }
        self.is_over(scenario)
    }

    pub fn lane(&self) -> &Lane {
        &self.lane
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn breakdown(&self) -> Option<Breakdown> {
        self.breakdown.map(|(_, why)| why)
    }

    pub fn is_over(&self, scenario: &Scenario) -> bool {
        self.breakdown.is_some()
            || (self.lane.is_between_frames()
                && self.machine.next_frame(scenario.duration) == NextFrame::Over)
    }

    /// How far its finished frames reach.
    pub fn reached(&self) -> Nanos {
        self.breakdown.map_or(self.lane.record().end, |(start, _)| start)
    }

    /// Between frames: when the next one starts, if there is to be one and that is known.
    pub(super) fn next_start(&self, scenario: &Scenario) -> Option<Nanos> {
        match self.machine.next_frame(scenario.duration) {
            NextFrame::At(start) if self.breakdown.is_none() => Some(start),
            _ => None,
        }
    }

    pub(super) fn begin(&mut self, scenario: &Scenario, start: Nanos) -> Result<(), Breakdown> {
        self.in_flight.lane_moves_on(&self.lane);
        self.work = self.machine.begin_frame();
        let read_clock = |jump: Nanos, settings: &Settings| self.machine.read_clock(jump, settings);
        if let Err(why) = self.lane.begin(&scenario.script, start, read_clock) {
            self.breakdown = Some((start, why));
            return Err(why);
        }
        self.work.apply_recorded_limits(&mut self.lane, &scenario.script);
        Ok(())
    }

    /// Returns whether the frame's work is done, and with the machine.
    #[inline]
    pub(super) fn advance(
        &mut self,
        host: &mut Host,
        stop: impl FnMut(&FrameRecord) -> bool,
    ) -> bool {
        if self.lane.is_working() {
            if !self.lane.advance(&mut self.work.on(host), stop) {
                return false;
            }
            self.machine.submit(self.lane.record(), self.lane.settings());
        }
        true
    }

    /// When the frame under way ends, if the machine knows yet.
    pub(super) fn frame_end(&self) -> Option<Nanos> {
        self.machine.frame_end()
    }

    pub(super) fn finish(&mut self, end: Nanos) {
        self.lane.finish(end);
        self.in_flight.lane_finished();
    }

    /// Completes the oldest finished frame, if the machine knows what became of it. Returns whether
    /// it did.
    #[inline]
    pub(super) fn take_report(&mut self) -> bool {
        if self.in_flight.is_empty() {
            return false;
        }
        let Some(showing) = self.machine.report() else { return false };
        self.in_flight.complete_oldest(&mut self.lane, showing);
        self.tally.add(self.in_flight.last_completed(&self.lane));
        true
    }

    pub(super) fn last_reported(&self) -> &FrameRecord {
        self.in_flight.last_completed(&self.lane)
    }

    /// Whether it has met the script's events of that time or later.
    pub(super) fn has_met(&self, time: Nanos) -> bool {
        self.breakdown.map_or(self.lane.record().start, |(start, _)| start) >= time
    }

    pub(super) fn reread_script(&mut self) {
        self.lane.reread_script();
    }

    /// The frame under way, for what only the real frame can tell about it.
    pub(super) fn open_frame(&mut self) -> Option<&mut FrameRecord> {
        if self.lane.is_between_frames() { None } else { Some(self.lane.record_mut()) }
    }

    pub(super) fn without_world(&self) -> Self {
        Self {
            lane: self.lane.without_world(),
            machine: self.machine.clone(),
            in_flight: self.in_flight.clone(),
            tally: self.tally.clone(),
            ..*self
        }
    }

    /// Roughly what a clone weighs.
    pub(super) fn bytes(&self) -> usize {
        const BYTES_A_BIN: usize = 48;
        size_of::<Self>() + self.lane.bytes() + self.tally.deltas.bins().len() * BYTES_A_BIN
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::machine::Showing;
    use crate::sim::{Key, Value};
    use crate::units::time::MILLISECOND as MS;

    /// Five frames of 10 ms. Each odd one is shown 25 ms after it starts, and the even ones never
    /// are. It says so only once the next frame is done too.
    #[derive(Debug, Clone, Default)]
    struct Mailbox {
        frame: Nanos,
        unreported: VecDeque<Showing>,
    }

    impl Machine for Mailbox {
        fn next_frame(&self, _: Nanos) -> NextFrame {
            if self.frame < 5 { NextFrame::At((self.frame + 1) * 10 * MS) } else { NextFrame::Over }
        }

        fn begin_frame(&mut self) -> Work {
            self.frame += 1;
            Work::Modelled
        }

        fn read_clock(&mut self, _: Nanos, _: &Settings) -> Nanos {
            self.frame * 10 * MS
        }

        fn submit(&mut self, record: &FrameRecord, _: &Settings) {
            let is_odd = record.frame % 2 == 1;
            self.unreported.push_back(if is_odd {
                Showing::At(record.start + 25 * MS)
            } else {
                Showing::Never
            });
        }

        fn frame_end(&self) -> Option<Nanos> {
            Some((self.frame + 1) * 10 * MS)
        }

        fn report(&mut self) -> Option<Showing> {
            if self.unreported.len() > 1 || self.frame == 5 {
                self.unreported.pop_front()
            } else {
                None
            }
        }
    }

    #[test]
    fn a_machine_may_report_late_and_may_never_show_a_frame() {
        let mut scenario = Scenario::default();
        scenario.lanes[0].give(Key::TickHz, Value::Number(1_000.0 / 30.0));
        scenario.lanes[0].give(Key::Draw, Value::Word("latest"));
        let mut runner = Runner::new(&scenario, 0, false, Box::new(Mailbox::default()));
        let mut rows = Vec::new();
        while let Some(&record) = runner.frame(&scenario, &mut Host::frozen(), |_| false) {
            let error = (record.animation_error as f64 / MS as f64).round() as Nanos;
            rows.push((
                record.end / MS,
                record.shown.map(|time| time / MS),
                error,
                runner.lane().record().frame,
            ));
        }
        // The one tick, of 30 ms, is in frame 3, and the pictures are 20 ms apart.
        let wanted = [
            (20, Some(35), 0, 2),
            (30, None, 0, 3),
            (40, Some(55), 10, 4),
            (50, None, 0, 5),
            (60, Some(75), -20, 5),
        ];
        assert_eq!(rows, wanted);
        assert_eq!((runner.tally().frames, runner.tally().pictures), (5, 3));
    }
}
