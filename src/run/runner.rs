//! A lane on its machine. This is the only place where the two meet.

use super::Tally;
use crate::document::Scenario;
use crate::machine::{Host, Machine, MachineSpec, NextFrame, Report, Work};
use crate::sim::{Breakdown, FrameRecord, Lane, Settings};
use crate::units::Nanos;

/// A clone is a checkpoint.
#[derive(Debug, Clone)]
pub struct Runner {
    lane: Lane,
    machine: Box<dyn Machine>,
    /// How the machine has the frame under way spend its costs.
    work: Work,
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
        let scene = with_world.then_some((scenario.scene, scenario.seed));
        let lane = Lane::new(index, settings, scene, machine.read_clock(0, &settings));
        Self { lane, machine, work: Work::Modelled, tally: Tally::default(), breakdown: None }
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

    /// Runs the next frame, or the rest of the one under way. `None` if the machine has no frame
    /// to give or has yet to report on this one, or if `stop`, which is asked before each tick and
    /// job, says so.
    #[inline]
    pub fn frame(
        &mut self,
        scenario: &Scenario,
        host: &mut Host,
        stop: impl FnMut(&FrameRecord) -> bool,
    ) -> Option<&FrameRecord> {
        if self.lane.is_between_frames() {
            let start = self.next_start(scenario)?;
            self.begin(scenario, start).ok()?;
        }
        if !self.advance(host, stop) {
            return None;
        }
        let report = self.report()?;
        Some(self.finish(report))
    }

    /// Runs frames until the run is over, or `stop` says so. Returns whether it is over.
    pub fn run_until(&mut self, scenario: &Scenario, mut stop: impl FnMut() -> bool) -> bool {
        let mut host = Host::frozen();
        while !stop() && self.frame(scenario, &mut host, |_| stop()).is_some() {}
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
        self.work = self.machine.begin_frame();
        let read_clock = |jump: Nanos, settings: &Settings| self.machine.read_clock(jump, settings);
        if let Err(why) = self.lane.begin(&scenario.script, start, read_clock) {
            self.breakdown = Some((start, why));
            return Err(why);
        }
        self.work.hold_to_the_past(&mut self.lane, &scenario.script);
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

    /// What becomes of the frame under way, if the machine knows yet.
    pub(super) fn report(&self) -> Option<Report> {
        self.machine.report()
    }

    pub(super) fn finish(&mut self, report: Report) -> &FrameRecord {
        let record = self.lane.finish(report.end, report.shown);
        self.tally.add(record);
        record
    }

    /// Whether it has met the script's events of that time or later.
    pub(super) fn has_met(&self, time: Nanos) -> bool {
        self.breakdown.map_or(self.lane.record().start, |(start, _)| start) >= time
    }

    pub(super) fn reread_script(&mut self) {
        self.lane.reread_script();
    }

    pub(super) fn charge_app(&mut self, took: Nanos) {
        if !self.lane.is_between_frames() {
            self.lane.charge_app(took);
        }
    }

    pub(super) fn without_world(&self) -> Self {
        Self {
            lane: self.lane.without_world(),
            machine: self.machine.clone(),
            tally: self.tally.clone(),
            ..*self
        }
    }

    /// Roughly what a clone weighs.
    pub(super) fn bytes(&self) -> usize {
        const BYTES_A_BIN: usize = 48;
        let bodies = self.lane.world().map_or(0, |world| size_of_val(world.bodies()));
        size_of::<Self>() + bodies + self.tally.deltas.bins().len() * BYTES_A_BIN
    }
}
