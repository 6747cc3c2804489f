//! A lane on its machine. [`Runner::advance`] is the one loop that runs frames.

use std::sync::Arc;

use super::in_flight::InFlight;
use super::{Position, Tally};
use crate::document::Scenario;
use crate::machine::{Host, Machine, MachineSpec, NextFrame, Work};
use crate::script::{Mistake, ScriptLog, ScriptReplay, Scripts};
use crate::sim::{FrameRecord, Lane, LaneFault, Network, Schedule, Settings};
use crate::statistics::FrameTimes;
use crate::units::Nanos;

/// What a runner reads in every frame, and what an edit may change while it runs.
#[derive(Debug, Clone, Copy)]
pub struct Plan<'a> {
    pub schedule: &'a Schedule,
    /// When the model ends. The other machines have ends of their own.
    pub duration: Nanos,
}

impl<'a> Plan<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        Self { schedule: &scenario.schedule, duration: scenario.duration }
    }
}

/// Why [`Runner::advance`] returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    /// The machine has reported a frame, which [`Runner::last_reported`] gives.
    Reported,
    /// The runner is at its goal, or its machine has no more frames for now.
    Arrived,
    /// The caller asked for a stop.
    Stopped,
}

/// A clone of a runner is a checkpoint.
#[derive(Debug, Clone)]
pub struct Runner {
    lane: Lane,
    machine: Box<dyn Machine>,
    /// The lane's server and its link, if the lane is a client.
    network: Option<Box<Network>>,
    /// What the machine replays, if the lane has a script.
    script_log: Option<Arc<ScriptLog>>,
    /// How the frame that is under way spends its costs.
    work: Work,
    in_flight: InFlight,
    /// The totals of the frames that the machine has reported.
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
        let mut frame_zero = lane.frame_zero();
        frame_zero.journey = machine.journey_of_frame_zero();
        if frame_zero.journey.is_some() {
            in_flight.complete(&mut frame_zero);
            tally.pictures.add(&frame_zero);
        }
        tally.client.add(&frame_zero);
        Self {
            network: Network::of(&lane, scenario.scene, scenario.seed).map(Box::new),
            lane,
            machine,
            script_log: None,
            work: Work::Modelled,
            in_flight,
            tally,
            fault: None,
        }
    }

    pub(super) fn of_script(
        scenario: &Scenario,
        lane: usize,
        with_world: bool,
        log: Arc<ScriptLog>,
    ) -> Self {
        let machine = Box::new(ScriptReplay::new(log.clone()));
        Self { script_log: Some(log), ..Self::new(scenario, lane, with_world, machine) }
    }

    /// Makes a runner for any lane of a run that nobody is watching. A script starts to run at once,
    /// so several can run side by side before the first is awaited.
    pub fn prepare(
        scenario: &Scenario,
        lane: usize,
        with_world: bool,
        spec: &MachineSpec,
        scripts: &Scripts,
    ) -> impl Future<Output = Self> {
        let running = scenario.script_job(lane).map(|job| scripts.run(&job));
        async move {
            match running {
                Some(log) => Self::of_script(scenario, lane, with_world, log.await),
                None => Self::offline(scenario, lane, with_world, spec),
            }
        }
    }

    /// Does what [`Self::prepare`] does, for a lane that is known to have a policy.
    pub fn offline(scenario: &Scenario, lane: usize, with_world: bool, spec: &MachineSpec) -> Self {
        let machine = spec.build_offline(scenario.seed, &scenario.starting_settings(lane));
        Self::new(scenario, lane, with_world, machine)
    }

    /// Runs towards `goal` until the machine reports a frame. `should_stop` is asked before each
    /// frame, tick and job. `before_frame` is given the start of each frame that is about to begin.
    #[inline]
    pub(super) fn advance(
        &mut self,
        plan: Plan,
        goal: Position,
        host: &mut Host,
        mut should_stop: impl FnMut(&FrameRecord) -> bool,
        mut before_frame: impl FnMut(&Self, Nanos),
    ) -> Halt {
        while !self.take_report(plan) {
            if self.lane.is_between_frames() {
                let next_start = self.next_start(plan);
                let Some(start) = next_start.filter(|&start| goal.needs_frame_at(start)) else {
                    return Halt::Arrived;
                };
                if should_stop(self.lane.record()) {
                    return Halt::Stopped;
                }
                before_frame(self, start);
                if let Err(fault) = self.begin(plan, start) {
                    self.fault = Some((start, fault));
                    continue;
                }
            }
            if self.lane.is_working() {
                if let Some(network) = &mut self.network
                    && !network.serve(&mut self.lane, plan.schedule, &mut should_stop)
                {
                    return Halt::Stopped;
                }
                let known_end = if goal == Position::End { None } else { self.machine.frame_end() };
                let mut has_arrived = false;
                let is_done = self.lane.advance(&mut self.work.on(host), |record| {
                    has_arrived = goal.is_reached_by(record, known_end);
                    has_arrived || should_stop(record)
                });
                if !is_done {
                    return if has_arrived { Halt::Arrived } else { Halt::Stopped };
                }
                self.machine.submit(&mut self.lane);
            }
            let Some(end) = self.machine.frame_end() else { return Halt::Arrived };
            if goal.is_within(self.lane.record(), end) {
                // Submitting this frame may have settled what becomes of an earlier one.
                return if self.take_report(plan) { Halt::Reported } else { Halt::Arrived };
            }
            self.lane.finish(end);
            self.in_flight.lane_finished();
            if let Some(fault) = self.network().and_then(|own| own.fault(self.lane.record())) {
                self.fault = Some((end, fault));
            }
        }
        Halt::Reported
    }

    /// Runs offline until the machine reports another frame, and returns that frame. It returns
    /// `None` at the end of the run, or as soon as `should_stop` says so.
    #[inline]
    pub fn next_frame(
        &mut self,
        scenario: &Scenario,
        should_stop: impl FnMut(&FrameRecord) -> bool,
    ) -> Option<&FrameRecord> {
        let plan = Plan::of(scenario);
        let halt = self.advance(plan, Position::End, &mut Host::frozen(), should_stop, |_, _| ());
        (halt == Halt::Reported).then(|| self.last_reported())
    }

    pub fn lane(&self) -> &Lane {
        &self.lane
    }

    pub fn network(&self) -> Option<&Network> {
        self.network.as_deref()
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn fault(&self) -> Option<LaneFault> {
        self.fault.map(|(_, fault)| fault)
    }

    pub fn script_log(&self) -> Option<&ScriptLog> {
        self.script_log.as_deref()
    }

    /// What the lane's script did wrong, once the lane has come to that.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.fault.and(self.script_log()?.mistake.as_ref())
    }

    /// The tally keeps frame times in bins. A capture that has been run to its end has them exactly.
    pub fn frame_times(&self) -> FrameTimes {
        match self.machine.known_frame_times() {
            Some(exact) if exact.frames == self.tally.frames => exact,
            _ => FrameTimes::of_histogram(&self.tally.deltas),
        }
    }

    pub fn is_over(&self, plan: Plan) -> bool {
        self.in_flight.is_empty() && self.has_run_out(plan)
    }

    /// Whether it has done all that it can until its machine is given another frame.
    pub(super) fn is_idle(&self, plan: Plan) -> bool {
        if self.lane.is_between_frames() {
            let has_reports_to_come = self.has_run_out(plan) && !self.in_flight.is_empty();
            self.next_start(plan).is_none() && !has_reports_to_come
        } else {
            !self.lane.is_working() && self.machine.frame_end().is_none()
        }
    }

    /// The time at which its finished frames end.
    pub fn reached(&self) -> Nanos {
        self.fault.map_or(self.lane.record().end, |(start, _)| start)
    }

    /// The time by which its last finished frame has both ended and been flipped.
    pub(super) fn settles_at(&self) -> Nanos {
        self.reached().max(self.lane.record().flip())
    }

    /// The frames that the machine has not reported, oldest first. The last may be under way.
    pub(super) fn unreported(&self) -> impl DoubleEndedIterator<Item = &FrameRecord> + Clone {
        let earlier = self.in_flight.earlier();
        let last_counted = earlier.back().map_or(self.tally.frames, |record| record.frame);
        earlier.iter().chain(Some(self.lane.record()).filter(|own| own.frame > last_counted))
    }

    pub(super) fn last_reported(&self) -> &FrameRecord {
        self.in_flight.last_completed(&self.lane)
    }

    /// Whether it has applied the schedule's events of that time or later.
    pub(super) fn has_applied(&self, time: Nanos) -> bool {
        self.fault.map_or(self.lane.record().start, |(start, _)| start) >= time
    }

    pub(super) fn reread_schedule(&mut self) {
        self.lane.reread_schedule();
        if let Some(network) = &mut self.network {
            network.reread_schedule();
        }
    }

    /// The frame that is under way, so that the real frame can add what only it knows.
    pub(super) fn open_frame(&mut self) -> Option<&mut FrameRecord> {
        if self.lane.is_between_frames() { None } else { Some(self.lane.record_mut()) }
    }

    pub(super) fn without_world(&self) -> Self {
        Self {
            lane: self.lane.without_world(),
            machine: self.machine.clone(),
            network: self.network().map(|network| Box::new(network.without_world())),
            script_log: self.script_log.clone(),
            in_flight: self.in_flight.clone(),
            tally: self.tally.clone(),
            ..*self
        }
    }

    /// Roughly how many bytes a clone holds.
    pub(super) fn bytes(&self) -> usize {
        let in_flight = self.in_flight.earlier().len() * size_of::<FrameRecord>();
        let network = self.network().map_or(0, Network::bytes);
        size_of::<Self>() + in_flight + self.lane.bytes() + network + self.tally.deltas.bytes()
    }

    fn has_run_out(&self, plan: Plan) -> bool {
        self.fault.is_some()
            || (self.lane.is_between_frames()
                && self.machine.next_frame(plan.duration) == NextFrame::Over)
    }

    fn next_start(&self, plan: Plan) -> Option<Nanos> {
        match self.machine.next_frame(plan.duration) {
            NextFrame::At(start) if self.fault.is_none() => Some(start),
            _ => None,
        }
    }

    fn begin(&mut self, plan: Plan, start: Nanos) -> Result<(), LaneFault> {
        self.in_flight.lane_moves_on(&self.lane);
        self.work = self.machine.begin_frame();
        let scripted = self.machine.scripted_frame().transpose()?;
        self.lane.begin(plan.schedule, start, |jump: Nanos, settings: &Settings| {
            let reading = self.machine.read_clock(jump, settings);
            let is_logged = settings.policy.spec().is_logged;
            (reading, if is_logged { self.machine.own_ticks(settings) } else { None })
        })?;
        if let Some(frame) = scripted {
            self.lane.follow_script(frame);
        }
        self.work.apply_recorded_limits(&mut self.lane, plan.schedule);
        Ok(())
    }

    /// Completes the oldest finished frame, if the machine knows what became of it. Returns whether
    /// it did.
    #[inline]
    fn take_report(&mut self, plan: Plan) -> bool {
        if self.in_flight.is_empty() {
            return false;
        }
        if !self.machine.report(self.in_flight.oldest(&mut self.lane)) {
            if !self.has_run_out(plan) {
                return false;
            }
            self.machine.end_run();
            self.machine.report(self.in_flight.oldest(&mut self.lane));
        }
        self.in_flight.complete_oldest(&mut self.lane);
        self.tally.add(self.in_flight.last_completed(&self.lane));
        true
    }
}
