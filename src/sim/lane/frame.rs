//! The one frame that every lane runs, on any machine.

use std::time::Duration;

use super::agenda::Agenda;
use super::jobs::JobQueue;
use super::lateness::{self, Lateness};
use super::presses::PressQueue;
use super::smoothing::Smoother;
use crate::sim::network::client::{Client, Outgoing};
use crate::sim::policies::{Carry, Policy};
use crate::sim::schedule::arrivals::Bursts;
use crate::sim::{
    Change, CostSampler, Disturbance, Draw, FrameRecord, Journey, Key, LaneFault, Ledger,
    LoggedJobs, LoggedTicks, NetworkFrame, Payment, Presses, Processor, Schedule, ScriptedFrame,
    Settings, limits,
};
use crate::units::{Nanos, time};
use crate::world::{SceneKind, SceneSpec, World};
use crate::{FrameClock, FrameWorkBudget, TimeSource};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// A client waits for its server to run up to the frame's start.
    Listening,
    /// A client replays the ticks that a correction has taken back.
    Replay,
    Ticks,
    Jobs,
    /// All the work is done, and the frame waits for its machine.
    Ready,
    Between,
}

/// What decides how many jobs a frame runs.
#[derive(Debug, Clone, Copy)]
enum JobQuota {
    /// As many as the allowance lets, up to this.
    AtMost(u32),
    /// As many as when the frame really happened.
    Exactly(u32),
    /// None of the scenario's: the game's own are booked in their place.
    Logged(LoggedJobs),
}

/// The lane charges the budget what its processor reports, so the budget's own clock goes unread.
#[derive(Debug, Clone, Copy)]
struct NoClock;

impl TimeSource for NoClock {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

/// One loop under study. A frame is [`begin`](Self::begin), then [`advance`](Self::advance) until
/// that is done, then [`finish`](Self::finish).
#[derive(Debug, Clone)]
pub struct Lane {
    index: usize,
    settings: Settings,
    policy: Box<dyn Policy>,
    scene: &'static SceneKind,
    world: Option<World>,
    client: Option<Box<Client>>,
    queue: JobQueue,
    budget: FrameWorkBudget<NoClock>,
    presses: PressQueue,
    costs: CostSampler,
    smoother: Smoother,
    lateness: Lateness,
    /// Where the pointer was when the frame began.
    aim: f32,

    /// The frame under way, or else the last one. The totals live here.
    record: FrameRecord,
    phase: Phase,
    last_reading: Nanos,

    /// `None` if the schedule may have been edited since it was made.
    agenda: Option<Agenda>,
    /// No event or change falls due before this.
    quiet_until: Nanos,
    /// The time between the world's previous and current states.
    last_tick: Nanos,
    /// The deltas of the frames that have drawn nothing since the last that did.
    undrawn: Nanos,
    /// Dropped time that does not yet make a whole tick.
    dropped_remainder: Nanos,
    /// What the length of this frame's ticks is multiplied by.
    tick_scale: f64,
    /// What the lane's script did in this frame, if it has a script.
    scripted: Option<ScriptedFrame>,
    hitch_due: Nanos,
    tick_limit: u64,
    job_quota: JobQuota,
}

impl Lane {
    /// Runs frame 0, which only gives the policy its first reading of the clock. Without a world
    /// the lane keeps the same time, and is much faster.
    pub fn new(
        index: usize,
        settings: Settings,
        scene: SceneSpec,
        seed: u64,
        with_world: bool,
        first_reading: Nanos,
    ) -> Self {
        let policy = (settings.policy.spec().build)(&settings, None);
        let period = policy.period();
        let world = with_world.then(|| World::new(scene, seed, time::seconds(period) as f32));
        let mut lane = Self {
            index,
            settings,
            policy,
            scene: scene.kind,
            world,
            client: None,
            queue: JobQueue::default(),
            budget: FrameWorkBudget::with_clock(time::duration(settings.allowance), NoClock),
            presses: PressQueue::default(),
            costs: CostSampler { seed },
            smoother: Smoother::default(),
            lateness: Lateness::default(),
            aim: 0.0,
            // It starts before time 0, so that frame 1 applies the events of time 0.
            record: FrameRecord {
                start: -1,
                period,
                cap: settings.max_ticks,
                refresh_hz: settings.refresh_hz as f32,
                ..FrameRecord::default()
            },
            phase: Phase::Between,
            last_reading: first_reading,

            agenda: None,
            quiet_until: 0,
            last_tick: period,
            undrawn: 0,
            dropped_remainder: 0,
            tick_scale: 1.0,
            scripted: None,
            hitch_due: 0,
            tick_limit: 0,
            job_quota: JobQuota::AtMost(0),
        };
        if settings.is_a_client {
            lane.join_server();
        }
        lane.take_picture();
        lane
    }

    /// Frame 0, which pictures the start and ends when frame 1 begins. It is for a new lane.
    pub fn frame_zero(&self) -> FrameRecord {
        FrameRecord { start: 0, ..self.record }
    }

    /// Meets the events that are due, reads the clock, and gives the policy the delta.
    /// `ask_machine` is told how far the schedule has just moved the clock. It gives the clock's
    /// reading, and what a game's own loop did in this frame.
    pub fn begin(
        &mut self,
        schedule: &Schedule,
        start: Nanos,
        ask_machine: impl FnOnce(Nanos, &Settings) -> (Nanos, Option<LoggedTicks>),
    ) -> Result<(), LaneFault> {
        debug_assert_eq!(self.phase, Phase::Between);
        let mut books = Ledger::default();
        let mut changed = false;
        let mut clock_jump = 0;
        self.hitch_due = 0;
        if start >= self.quiet_until {
            changed = self.apply_changes(schedule, start, &mut books);
            clock_jump = self.apply_events(schedule, start);
        }
        self.apply_play(schedule, start);

        let (reading, logged) = ask_machine(clock_jump, &self.settings);
        let reading = self.client.as_ref().map_or(reading, |client| client.clock_at(reading));
        let delta = reading.saturating_sub(self.last_reading).max(0);
        self.last_reading = reading;
        let smoothed = self.smoother.smooth(delta, self.settings.smooth_frames);
        let scaled = time::scaled(smoothed, self.settings.time_scale);
        let spec = self.settings.policy.spec();
        let mut given = if spec.scales_step { smoothed } else { scaled };
        let mut job_quota = JobQuota::AtMost(self.settings.max_jobs.unwrap_or(u32::MAX));
        if spec.is_logged {
            let logged = logged.ok_or(LaneFault::NoLoggedTicks)?;
            logged.check(&self.record.total)?;
            self.policy.read_log(logged);
            given = delta;
            job_quota = logged.jobs.map_or(job_quota, JobQuota::Logged);
        }
        if given.max(scaled) > limits::SPAN {
            return Err(LaneFault::DeltaTooLong);
        }
        if self.queue.waiting() > limits::JOBS_WAITING.into() {
            return Err(LaneFault::QueueTooLong);
        }
        self.lateness.begin_frame(&self.record, &*self.policy, &self.settings);
        self.record.open_next(start, &self.settings);
        let record = &mut self.record;
        record.changed = changed;
        record.logged_rate = logged.map(|logged| logged.rate_from);
        let logged_scale = logged.filter(|_| spec.is_logged).map(|logged| logged.time_scale);
        record.time_scale = logged_scale.unwrap_or(self.settings.time_scale) as f32;
        record.books.elapsed = delta;
        record.books.adjusted = books.adjusted + delta - given;
        self.policy.begin(given, &self.settings, &mut record.books);
        record.pending = self.policy.queued();
        record.backlog = record.pending;
        record.period = self.policy.period();
        self.tick_scale = match (spec.scales_step, spec.is_logged) {
            (true, _) => self.settings.time_scale,
            (_, true) => self.policy.logged_tick_scale(),
            _ => 1.0,
        };

        self.budget.begin_frame();
        self.tick_limit = u64::MAX;
        self.job_quota = job_quota;
        self.phase = if self.client.is_some() { Phase::Listening } else { Phase::Ticks };
        Ok(())
    }

    /// The lane's client, while it waits for the snapshots that arrived before this frame.
    pub fn listening_client(&mut self) -> Option<(&mut Client, &FrameRecord)> {
        let client = self.client.as_deref_mut()?;
        (self.phase == Phase::Listening).then_some((client, &self.record))
    }

    /// Lets the listening client steer. Its server has just missed `missed` of its inputs.
    pub fn end_listening(&mut self, missed: u32, total_missed: u64) -> Outgoing {
        let client = self.client.as_mut().expect("only a client listens");
        let clock = clients_clock(&mut *self.policy);
        let (record, outgoing) =
            client.plan_frame(self.record.start, &self.settings, clock, self.world.as_mut());
        self.record.network = Some(NetworkFrame { missed, total_missed, ..record });
        self.phase = Phase::Replay;
        outgoing
    }

    /// Works on the frame, asking `stop` before each tick and job. Returns whether it is done.
    pub fn advance(
        &mut self,
        processor: &mut impl Processor,
        mut stop: impl FnMut(&FrameRecord) -> bool,
    ) -> bool {
        debug_assert_ne!(self.phase, Phase::Listening);
        if self.phase == Phase::Replay && !self.replay(processor, &mut stop) {
            return false;
        }
        while self.phase == Phase::Ticks {
            if self.record.ticks < self.record.pending.min(self.tick_limit) {
                if stop(&self.record) {
                    return false;
                }
                self.heed_valve(processor);
            }
            if self.record.ticks >= self.tick_limit {
                self.drop_other_ticks();
            }
            match self.policy.next_tick() {
                Some(length) => self.tick(length, processor),
                None => self.end_ticks(),
            }
        }
        while self.phase == Phase::Jobs {
            if !self.wants_a_job() {
                self.end_work(processor);
            } else if stop(&self.record) {
                return false;
            } else if !self.heed_valve(processor) {
                self.run_job(processor);
            }
        }
        true
    }

    /// Takes what the machine will do with a frame whose work is done.
    #[inline]
    pub fn set_journey(&mut self, journey: Journey) {
        self.record.journey = Some(journey);
        if let (true, Some(world)) = (journey.replaces_previous, &mut self.world) {
            world.unshow_previous_frame();
        }
    }

    /// `end` is when the loop is free to start another frame.
    pub fn finish(&mut self, end: Nanos) {
        debug_assert_eq!(self.phase, Phase::Ready);
        self.phase = Phase::Between;
        self.record.end = end;
    }

    /// For what only the machine can tell, such as when the frame was shown.
    pub fn record_mut(&mut self) -> &mut FrameRecord {
        &mut self.record
    }

    /// The safety valve: this frame drops its ticks beyond `ticks`, and leaves its jobs beyond
    /// `jobs` waiting.
    pub fn cut_short(&mut self, ticks: u64, jobs: u32) {
        self.tick_limit = ticks;
        self.job_quota = JobQuota::AtMost(jobs);
        self.record.valve_opened = true;
    }

    /// For a frame that is run again: its jobs took real time, so the allowance cannot tell how
    /// many ran.
    pub fn run_exactly(&mut self, jobs: u32) {
        self.job_quota = JobQuota::Exactly(jobs);
    }

    /// Has the frame that has just begun tick and draw exactly as a script did.
    pub fn follow_script(&mut self, frame: ScriptedFrame) {
        // Until the script has ticked, the lane has only guessed how long its ticks are.
        if self.record.total_ticks == 0 {
            self.last_tick = self.record.period;
        }
        self.scripted = Some(frame);
    }

    /// Call this whenever the schedule may have been edited.
    pub fn reread_schedule(&mut self) {
        self.agenda = None;
        self.quiet_until = 0;
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The frame under way, as far as it has come, or else the last one.
    pub fn record(&self) -> &FrameRecord {
        &self.record
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    pub fn client(&self) -> Option<&Client> {
        self.client.as_deref()
    }

    /// A copy that keeps the same time and skips the physics.
    pub fn without_world(&self) -> Self {
        Self {
            world: None,
            client: self.client.as_ref().map(|client| Box::new(client.without_world())),
            policy: self.policy.clone(),
            queue: self.queue.clone(),
            presses: self.presses.clone(),
            agenda: self.agenda.clone(),
            budget: self.budget.clone(),
            scripted: self.scripted.clone(),
            ..*self
        }
    }

    /// Roughly what a clone holds on the heap.
    pub fn bytes(&self) -> usize {
        let bodies = self.world.as_ref().map_or(0, |world| size_of_val(world.bodies()));
        let agenda = self.agenda.as_ref().map_or(0, Agenda::bytes);
        let client = self.client().map_or(0, Client::bytes);
        bodies + self.queue.bytes() + self.presses.bytes() + agenda + client
    }

    pub fn presses(&self) -> Presses {
        self.presses.counts
    }

    /// The longest that a tick ran after it was due, if its ticks have had due times.
    pub fn longest_tick_lateness(&self) -> Option<Nanos> {
        self.lateness.longest
    }

    pub fn longest_job_wait(&self) -> Nanos {
        self.queue.longest_wait(self.record.start)
    }

    /// From the start of a frame whose ticks are done. It is negative if one is overdue.
    pub fn until_next_tick(&self) -> Nanos {
        lateness::until_next_tick(&*self.policy, &self.settings)
    }

    /// What the policy holds at this instant, even between two ticks.
    pub fn held(&self) -> Nanos {
        self.policy.held()
    }

    pub fn is_between_frames(&self) -> bool {
        self.phase == Phase::Between
    }

    /// Whether the frame under way has not yet come to the end of its ticks.
    pub fn is_ticking(&self) -> bool {
        matches!(self.phase, Phase::Listening | Phase::Replay | Phase::Ticks)
    }

    /// Whether the frame under way has ticks or jobs still to do.
    pub fn is_working(&self) -> bool {
        self.is_ticking() || self.phase == Phase::Jobs
    }

    /// A client starts with part of a tick in hand, which no time has paid for.
    fn join_server(&mut self) {
        let clock = clients_clock(&mut *self.policy);
        let client = Client::join(&self.settings, clock, self.world.as_mut());
        self.record.network = Some(client.record_of_position(0, &self.settings, clock));
        self.record.total.held = self.policy.held();
        self.record.total.adjusted = -self.policy.held();
        self.client = Some(Box::new(client));
    }

    /// Replays a correction's ticks, outside the cap and the ledger. Returns whether it is done.
    fn replay(
        &mut self,
        processor: &mut impl Processor,
        mut stop: impl FnMut(&FrameRecord) -> bool,
    ) -> bool {
        let client = self.client.as_mut().expect("only a client replays");
        while client.has_ticks_to_replay() {
            if stop(&self.record) {
                return false;
            }
            client.replay_tick(self.world.as_mut());
            let network = self.record.network.get_or_insert_default();
            let payment = Payment::Replay { frame: self.record.frame, place: network.replayed };
            network.replayed += 1;
            self.record.spent.replay +=
                processor.spend(self.costs.sample(self.settings.tick_cost, payment));
        }
        client.end_correction(self.world.as_mut());
        self.phase = Phase::Ticks;
        true
    }

    /// Returns whether they changed anything.
    fn apply_changes(&mut self, schedule: &Schedule, start: Nanos, books: &mut Ledger) -> bool {
        let mut changed = false;
        for change in schedule.changes_in(self.record.start, start) {
            if change.reaches(self.index) {
                changed |= self.apply_change(change, books);
            }
        }
        changed
    }

    fn apply_change(&mut self, change: &Change, books: &mut Ledger) -> bool {
        let old = self.settings;
        let held_before = self.policy.held();
        self.settings.set_all(&change.settings);
        let new = self.settings;
        let spec = new.policy.spec();
        if new.policy != old.policy || new.get(Key::TickHz) != old.get(Key::TickHz) {
            let goes_on = new.policy == old.policy && self.policy.set_rate(&new);
            if !goes_on {
                let mut carry = Carry::of(&*self.policy);
                if spec.has_alpha && !old.policy.spec().has_alpha {
                    carry.fraction = 1.0;
                }
                self.policy = (spec.build)(&new, Some(carry));
            }
            self.dropped_remainder = 0;
        }
        let discards = change.discard_pending && spec.discards;
        if discards {
            self.policy.discard_pending();
        }
        books.adjusted += held_before - self.policy.held();
        self.budget.set_allowance(time::duration(new.allowance));
        new != old || discards
    }

    /// Returns how far the clock jumps.
    fn apply_events(&mut self, schedule: &Schedule, start: Nanos) -> Nanos {
        let after = self.record.start;
        let agenda = self.agenda.get_or_insert_with(|| Agenda::new(&schedule.events, after));
        let mut clock_jump: Nanos = 0;
        for &index in agenda.take_due(&schedule.events, start) {
            let event = &schedule.events[index];
            match event.what {
                Disturbance::Hitch { length } | Disturbance::Away { length } => {
                    self.hitch_due = self.hitch_due.saturating_add(length);
                }
                Disturbance::Work { jobs, cost } => {
                    self.queue.add(event.when.bursts(after, start, jobs), cost);
                }
                Disturbance::Press => self.presses.add(event.when.bursts(after, start, 1)),
                // The lane's network reads these for itself, at their exact times.
                Disturbance::Outage { .. } => {}
                Disturbance::ClockJump { by } => {
                    let times = event.when.count(after, start);
                    clock_jump = clock_jump.saturating_add(by.saturating_mul(times as Nanos));
                }
            }
        }
        let next_change = schedule.changes_in(start, Nanos::MAX).first().map(|change| change.at);
        self.quiet_until =
            next_change.into_iter().chain(agenda.next_time()).min().unwrap_or(Nanos::MAX);
        clock_jump
    }

    #[inline]
    fn apply_play(&mut self, schedule: &Schedule, start: Nanos) {
        let Some(autopilot) = self.scene.autopilot else { return };
        self.aim = schedule.play.aim(start, autopilot, self.scene.size.x);
        for at in schedule.play.presses_in(self.record.start, start, autopilot) {
            self.presses.add(Bursts::one(at));
        }
    }

    /// How far the frame's work has come.
    fn now(&self) -> Nanos {
        let spent = &self.record.spent;
        self.record.start.saturating_add(spent.replay + self.record.tick_work() + spent.jobs)
    }

    /// Cuts the frame short where it is, if it is out of time. Returns whether it did.
    fn heed_valve(&mut self, processor: &impl Processor) -> bool {
        let is_out_of_time = processor.is_out_of_time();
        if is_out_of_time {
            self.cut_short(self.record.ticks, self.record.jobs);
        }
        is_out_of_time
    }

    fn tick(&mut self, nominal: Nanos, processor: &mut impl Processor) {
        let Settings { input, tick_cost, .. } = self.settings;
        let length = match &mut self.scripted {
            Some(scripted) => scripted.take_tick(),
            None => time::scaled(nominal, self.tick_scale),
        };
        self.lateness.note_tick(self.now(), nominal);
        if let Some(client) = &mut self.client {
            let tick = clients_clock(&mut *self.policy).tick().get();
            client.run_tick(tick, self.world.as_mut(), || {
                let pressed = self.presses.read(input, &mut self.record.presses);
                self.settings.tick_input(pressed, self.aim)
            });
        } else if length > 0 {
            let pressed = self.presses.read(input, &mut self.record.presses);
            if let Some(world) = &mut self.world {
                let input = self.settings.tick_input(pressed, self.aim);
                self.record.spent.physics +=
                    processor.run_physics(|| world.tick(time::seconds(length) as f32, input));
            }
        }
        self.last_tick = length;
        self.record.ticked += nominal;
        self.record.books.simulated += length;
        self.record.books.adjusted += nominal - length;
        let number = self.record.total_ticks + self.record.ticks;
        let cost = self.costs.sample(tick_cost, Payment::Tick { number });
        self.record.spent.ticks += processor.spend(cost);
        self.record.ticks += 1;
        self.record.backlog = self.record.backlog.saturating_sub(1);
    }

    #[cold]
    fn drop_other_ticks(&mut self) {
        while let Some(length) = self.policy.next_tick() {
            self.record.books.dropped += length;
        }
    }

    fn end_ticks(&mut self) {
        let record = &mut self.record;
        self.policy.end(&mut record.books);
        record.books.held = self.policy.held() - record.total.held;
        record.total = record.total + record.books;
        record.backlog = self.policy.queued();
        record.reported = self.policy.reported();
        record.total_ticks += record.ticks;
        if record.books.dropped != 0 {
            // Time that is inferred from a log is never quite whole ticks, so it is rounded.
            let rounding = if record.logged_rate.is_some() { record.period / 2 } else { 0 };
            let dropped = self.dropped_remainder + record.books.dropped;
            let ticks = (dropped + rounding).div_euclid(record.period);
            record.dropped_ticks = ticks.max(0) as u64;
            record.total_dropped_ticks = record.total_dropped_ticks.saturating_add_signed(ticks);
            self.dropped_remainder = dropped - ticks * record.period;
        }
        self.presses.end_frame(self.settings.input);
        self.take_picture();
        self.phase = Phase::Jobs;
    }

    fn take_picture(&mut self) {
        let spec = self.settings.policy.spec();
        let between = if spec.has_alpha { self.policy.ticks_held().min(1.0) } else { 1.0 };
        let scripts_alpha = self.scripted.as_ref().map(ScriptedFrame::alpha);
        let blend = scripts_alpha.unwrap_or(match self.settings.draw {
            _ if self.last_tick == 0 => 1.0,
            Draw::Latest => 1.0,
            Draw::Interpolate => between,
            Draw::Extrapolate => 1.0 + between,
        });
        self.record.interpolates = match scripts_alpha {
            Some(alpha) => Some(alpha < 1.0),
            None if spec.is_logged => None,
            None => Some(spec.has_alpha && self.settings.draw != Draw::Latest),
        };
        let previous_state = self.record.total.simulated - self.last_tick;
        self.record.drawn = previous_state + (blend * self.last_tick as f64 + 0.5) as Nanos;
        self.record.alpha = match scripts_alpha {
            Some(alpha) => alpha as f32,
            None if spec.has_alpha => self.policy.alpha(),
            None => 1.0,
        };
        self.undrawn = self.undrawn.saturating_add(self.record.delta());
        if spec.draws_only_after_a_tick && self.record.ticks == 0 && self.record.frame > 0 {
            return;
        }
        self.record.picture_frame = self.record.frame;
        let since_last_picture = std::mem::take(&mut self.undrawn);
        if let Some(world) = &mut self.world {
            world.frame(blend as f32, time::seconds(since_last_picture) as f32);
        }
    }

    fn wants_a_job(&mut self) -> bool {
        self.queue.waiting() > 0
            && match self.job_quota {
                JobQuota::AtMost(most) => self.record.jobs < most && self.budget.allows(),
                JobQuota::Exactly(jobs) => self.record.jobs < jobs,
                JobQuota::Logged(_) => false,
            }
    }

    fn run_job(&mut self, processor: &mut impl Processor) {
        if let Some((cost, arrival)) = self.queue.take(self.now()) {
            let job = Payment::Job { arrived: arrival.at, place: arrival.place };
            let took = processor.spend(self.costs.sample(cost, job));
            self.budget.charge(time::duration(took));
            self.record.spent.jobs += took;
            self.record.jobs += 1;
            self.record.total_jobs += 1;
        }
    }

    fn end_work(&mut self, processor: &mut impl Processor) {
        self.queue.end_frame();
        self.record.deferred = self.queue.waiting() as u32;
        if let JobQuota::Logged(LoggedJobs { count, work, deferred }) = self.job_quota {
            self.queue = JobQueue::default();
            self.record.jobs = count;
            self.record.total_jobs += u64::from(count);
            self.record.spent.jobs = work;
            self.record.deferred = deferred;
            self.record.allowance = 0;
        }
        if processor.renders(self.settings.present) {
            let render = Payment::Render { frame: self.record.frame };
            let cost = self.costs.sample(self.settings.render_cost, render);
            self.record.spent.render = processor.spend(cost);
        }
        self.record.spent.hitch = processor.stall(self.hitch_due);
        self.phase = Phase::Ready;
    }
}

fn clients_clock(policy: &mut dyn Policy) -> &mut FrameClock {
    policy.frame_clock().expect("a scenario with a network has only the policy catch-up")
}
