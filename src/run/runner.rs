//! A lane on its machine. This is the only place where the two meet.

use super::Tally;
use super::in_flight::InFlight;
use crate::document::Scenario;
use crate::machine::{Host, Machine, MachineSpec, NextFrame, Work};
use crate::sim::{FrameRecord, Lane, LaneFault, Settings};
use crate::statistics::FrameTimes;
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
    fault: Option<(Nanos, LaneFault)>,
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
        let reading = machine.read_clock(0, &settings);
        let lane = Lane::new(index, settings, scenario.scene, scenario.seed, with_world, reading);
        let mut in_flight = InFlight::default();
        let mut tally = Tally::default();
        let mut first = lane.frame_zero();
        first.journey = machine.journey_of_frame_zero();
        if first.journey.is_some() {
            in_flight.complete(&mut first);
            tally.pictures.add(&first);
        }
        Self { lane, machine, work: Work::Modelled, in_flight, tally, fault: None }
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
        while !self.take_report(scenario) {
            if self.lane.is_between_frames() {
                let start = self.next_start(scenario)?;
                if self.begin(scenario, start).is_err() {
                    continue;
                }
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

    pub fn fault(&self) -> Option<LaneFault> {
        self.fault.map(|(_, why)| why)
    }

    /// The tally keeps frame times in bins. A capture that has been run to its end has them exactly.
    pub fn frame_times(&self) -> FrameTimes {
        match self.machine.known_frame_times() {
            Some(exact) if exact.frames == self.tally.frames => exact,
            _ => FrameTimes::of_histogram(&self.tally.deltas),
        }
    }

    pub fn is_over(&self, scenario: &Scenario) -> bool {
        self.in_flight.is_empty() && self.has_run_out(scenario)
    }

    fn has_run_out(&self, scenario: &Scenario) -> bool {
        self.fault.is_some()
            || (self.lane.is_between_frames()
                && self.machine.next_frame(scenario.duration) == NextFrame::Over)
    }

    /// How far its finished frames reach.
    pub fn reached(&self) -> Nanos {
        self.fault.map_or(self.lane.record().end, |(start, _)| start)
    }

    /// Between frames: when its last frame has both ended and had its turn on the screen.
    pub(super) fn settles_at(&self) -> Nanos {
        self.reached().max(self.lane.record().flip())
    }

    /// The frames that the machine has not reported on, oldest first. The last may be under way.
    pub(super) fn unreported(&self) -> impl DoubleEndedIterator<Item = &FrameRecord> + Clone {
        let earlier = self.in_flight.earlier();
        let last_counted = earlier.back().map_or(self.tally.frames, |record| record.frame);
        earlier.iter().chain(Some(self.lane.record()).filter(|own| own.frame > last_counted))
    }

    /// Between frames: when the next one starts, if there is to be one and that is known.
    pub(super) fn next_start(&self, scenario: &Scenario) -> Option<Nanos> {
        match self.machine.next_frame(scenario.duration) {
            NextFrame::At(start) if self.fault.is_none() => Some(start),
            _ => None,
        }
    }

    pub(super) fn begin(&mut self, scenario: &Scenario, start: Nanos) -> Result<(), LaneFault> {
        self.in_flight.lane_moves_on(&self.lane);
        self.work = self.machine.begin_frame();
        let logged = self.machine.own_ticks();
        let read_clock = |jump: Nanos, settings: &Settings| self.machine.read_clock(jump, settings);
        if let Err(why) = self.lane.begin(&scenario.schedule, start, logged, read_clock) {
            self.fault = Some((start, why));
            return Err(why);
        }
        self.work.apply_recorded_limits(&mut self.lane, &scenario.schedule);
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
            self.machine.submit(&mut self.lane);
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
    pub(super) fn take_report(&mut self, scenario: &Scenario) -> bool {
        if self.in_flight.is_empty() {
            return false;
        }
        if !self.machine.report(self.in_flight.oldest(&mut self.lane)) {
            if !self.has_run_out(scenario) {
                return false;
            }
            self.machine.end_run();
            self.machine.report(self.in_flight.oldest(&mut self.lane));
        }
        self.in_flight.complete_oldest(&mut self.lane);
        self.tally.add(self.in_flight.last_completed(&self.lane));
        true
    }

    pub(super) fn last_reported(&self) -> &FrameRecord {
        self.in_flight.last_completed(&self.lane)
    }

    /// Whether it has met the schedule's events of that time or later.
    pub(super) fn has_applied(&self, time: Nanos) -> bool {
        self.fault.map_or(self.lane.record().start, |(start, _)| start) >= time
    }

    pub(super) fn reread_schedule(&mut self) {
        self.lane.reread_schedule();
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
        let in_flight = self.in_flight.earlier().len() * size_of::<FrameRecord>();
        size_of::<Self>() + in_flight + self.lane.bytes() + self.tally.deltas.bytes()
    }
}
