//! The one frame that every lane runs, on any machine.

use std::time::Duration;

use super::agenda::Agenda;
use super::jobs::JobQueue;
use super::policies::{Carry, Policy};
use super::{
    Change, Disturbance, Draw, Ending, FrameRecord, Ledger, Presses, Processor, Script, Settings,
    Spent, limits,
};
use crate::units::Nanos;
use crate::units::numbers::counted;
use crate::units::time;
use crate::world::{SceneKind, SceneSpec, World};
use crate::{FrameWorkBudget, TimeSource};

/// A limit that a lane has passed, after which it runs no more frames.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Breakdown {
    #[error("a frame's scaled delta passed {}", time::readable(limits::SPAN))]
    DeltaTooLong,
    #[error("more than {} were waiting", counted(limits::JOBS_WAITING, "job"))]
    QueueTooLong,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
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
    queue: JobQueue,
    budget: FrameWorkBudget<NoClock>,
    presses: Presses,
    /// Where the pointer was when the frame began.
    aim: f32,

    /// The frame under way, or else the last one. The totals live here.
    record: FrameRecord,
    phase: Phase,
    last_reading: Nanos,

    /// `None` if the script may have been edited since it was made.
    agenda: Option<Agenda>,
    /// No event or change falls due before this.
    quiet_until: Nanos,
    /// The time between the world's previous and current states.
    last_tick: Nanos,
    /// Dropped time that does not yet make a whole tick.
    dropped_remainder: Nanos,
    hitch_due: Nanos,
    tick_limit: u64,
    job_quota: JobQuota,
}

impl Lane {
    /// Runs frame 0, which only gives the policy its first reading of the clock. Without a seed
    /// for its world the lane has none. It then keeps the same time, and is much faster.
    pub fn new(
        index: usize,
        settings: Settings,
        scene: SceneSpec,
        seed: Option<u64>,
        first_reading: Nanos,
    ) -> Self {
        let policy = (settings.policy.spec().build)(&settings, None);
        let period = policy.period();
        let world = seed.map(|seed| World::new(scene, seed, time::seconds(period) as f32));
        let mut lane = Self {
            index,
            settings,
            policy,
            scene: scene.kind,
            world,
            queue: JobQueue::default(),
            budget: FrameWorkBudget::with_clock(time::duration(settings.allowance), NoClock),
            presses: Presses::default(),
            aim: 0.0,
            // It starts before time 0, so that frame 1 meets the events of time 0.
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
            dropped_remainder: 0,
            hitch_due: 0,
            tick_limit: 0,
            job_quota: JobQuota::AtMost(0),
        };
        lane.take_picture();
        lane
    }

    /// Meets the events that are due, reads the clock, and gives the policy the delta.
    /// `read_clock` is told how far the script has just moved the clock.
    pub fn begin(
        &mut self,
        script: &Script,
        start: Nanos,
        read_clock: impl FnOnce(Nanos, &Settings) -> Nanos,
    ) -> Result<(), Breakdown> {
        debug_assert_eq!(self.phase, Phase::Between);
        let mut books = Ledger::default();
        let mut changed = false;
        let mut clock_jump = 0;
        self.hitch_due = 0;
        if start >= self.quiet_until {
            changed = self.meet_changes(script, start, &mut books);
            clock_jump = self.meet_events(script, start);
        }
        if let Some(autopilot) = self.scene.autopilot {
            self.aim = script.play.aim(start, autopilot, self.scene.size.x);
            self.presses.add(script.play.presses_in(self.record.start, start, autopilot));
        }

        let reading = read_clock(clock_jump, &self.settings);
        let delta = reading.saturating_sub(self.last_reading).max(0);
        self.last_reading = reading;
        let scaled = time::scaled(delta, self.settings.time_scale);
        let given = if self.settings.policy.spec().scales_step { delta } else { scaled };
        if given.max(scaled) > limits::SPAN {
            return Err(Breakdown::DeltaTooLong);
        }
        if self.queue.waiting() > limits::JOBS_WAITING.into() {
            return Err(Breakdown::QueueTooLong);
        }
        books.elapsed = delta;
        books.adjusted += delta - given;
        self.policy.begin(given, &self.settings, &mut books);
        self.budget.begin_frame();

        let pending = self.policy.queued();
        self.record = FrameRecord {
            frame: self.record.frame + 1,
            start,
            end: start,
            shown: None,
            animation_error: 0,
            previous_picture: self.record.pictured_moment(),
            books,
            spent: Spent::default(),
            pending,
            ticks: 0,
            backlog: pending,
            dropped_ticks: 0,
            jobs: 0,
            period: self.policy.period(),
            cap: self.settings.max_ticks,
            allowance: self.settings.allowance,
            refresh_hz: self.settings.refresh_hz as f32,
            changed,
            valve_opened: false,
            ending: Ending::Usual,
            ..self.record
        };
        self.tick_limit = u64::MAX;
        self.job_quota = JobQuota::AtMost(self.settings.max_jobs.unwrap_or(u32::MAX));
        self.phase = Phase::Ticks;
        Ok(())
    }

    /// Works on the frame, asking `stop` before each tick and job. Returns whether it is done.
    pub fn advance(
        &mut self,
        processor: &mut impl Processor,
        mut stop: impl FnMut(&FrameRecord) -> bool,
    ) -> bool {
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

    /// Call this whenever the script may have been edited.
    pub fn reread_script(&mut self) {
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

    /// A copy that keeps the same time and skips the physics.
    pub fn without_world(&self) -> Self {
        Self {
            world: None,
            policy: self.policy.clone(),
            queue: self.queue.clone(),
            agenda: self.agenda.clone(),
            budget: self.budget.clone(),
            ..*self
        }
    }

    /// Roughly what a clone holds on the heap.
    pub fn bytes(&self) -> usize {
        let bodies = self.world.as_ref().map_or(0, |world| size_of_val(world.bodies()));
        bodies + self.queue.bytes() + self.agenda.as_ref().map_or(0, Agenda::bytes)
    }

    pub fn presses(&self) -> Presses {
        self.presses
    }

    /// What the policy holds at this instant, even between two ticks.
    pub fn held(&self) -> Nanos {
        self.policy.held()
    }

    pub fn is_between_frames(&self) -> bool {
        self.phase == Phase::Between
    }

    pub fn is_ticking(&self) -> bool {
        self.phase == Phase::Ticks
    }

    /// Whether the frame under way has ticks or jobs still to do.
    pub fn is_working(&self) -> bool {
        matches!(self.phase, Phase::Ticks | Phase::Jobs)
    }

    /// Returns whether they changed anything.
    fn meet_changes(&mut self, script: &Script, start: Nanos, books: &mut Ledger) -> bool {
        let mut changed = false;
        for change in script.changes_in(self.record.start, start) {
            if change.reaches(self.index) {
                changed |= self.apply(change, books);
            }
        }
        changed
    }

    fn apply(&mut self, change: &Change, books: &mut Ledger) -> bool {
        let old = self.settings;
        let held_before = self.policy.held();
        self.settings.set_all(&change.settings);
        let new = self.settings;
        let spec = new.policy.spec();
        if new.policy != old.policy || new.tick_hz.to_bits() != old.tick_hz.to_bits() {
            let mut carry = Carry::of(&*self.policy);
            if spec.has_alpha && !old.policy.spec().has_alpha {
                carry.fraction = 1.0;
            }
            self.policy = (spec.build)(&new, Some(carry));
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
    fn meet_events(&mut self, script: &Script, start: Nanos) -> Nanos {
        let after = self.record.start;
        let agenda = self.agenda.get_or_insert_with(|| Agenda::new(&script.events, after));
        let mut clock_jump: Nanos = 0;
        for &index in agenda.take_due(&script.events, start) {
            let event = &script.events[index];
            let times = event.when.count(after, start);
            match event.what {
                Disturbance::Hitch { length } => {
                    self.hitch_due = self.hitch_due.saturating_add(length);
                }
                Disturbance::Work { jobs, cost } => {
                    self.queue.add(times.saturating_mul(jobs.into()), cost);
                }
                Disturbance::Press => self.presses.add(times),
                Disturbance::ClockJump { by } => {
                    clock_jump = clock_jump.saturating_add(by.saturating_mul(times as Nanos));
                }
            }
        }
        let next_change = script.changes_in(start, Nanos::MAX).first().map(|change| change.at);
        self.quiet_until =
            next_change.into_iter().chain(agenda.next_time()).min().unwrap_or(Nanos::MAX);
        clock_jump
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
        let Settings { policy, time_scale, input, tick_cost, .. } = self.settings;
        let length =
            if policy.spec().scales_step { time::scaled(nominal, time_scale) } else { nominal };
        if length > 0 {
            let pressed = self.presses.read(input);
            if let Some(world) = &mut self.world {
                let input = self.settings.tick_input(pressed, self.aim);
                self.record.spent.physics +=
                    processor.run_physics(|| world.tick(time::seconds(length) as f32, input));
            }
        }
        self.last_tick = length;
        self.record.books.simulated += length;
        self.record.books.adjusted += nominal - length;
        self.record.spent.ticks += processor.spend(tick_cost);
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
        if record.books.dropped > 0 {
            let dropped = self.dropped_remainder + record.books.dropped;
            record.dropped_ticks = (dropped / record.period) as u64;
            record.total_dropped_ticks += record.dropped_ticks;
            self.dropped_remainder = dropped % record.period;
        }
        self.presses.end_frame(self.settings.input);
        self.take_picture();
        self.phase = Phase::Jobs;
    }

    fn take_picture(&mut self) {
        let has_alpha = self.settings.policy.spec().has_alpha;
        let between = if has_alpha { self.policy.ticks_held().min(1.0) } else { 1.0 };
        let blend = match self.settings.draw {
            _ if self.last_tick == 0 => 1.0,
            Draw::Latest => 1.0,
            Draw::Interpolate => between,
            Draw::Extrapolate => 1.0 + between,
        };
        let previous_state = self.record.total.simulated - self.last_tick;
        self.record.drawn = previous_state + (blend * self.last_tick as f64 + 0.5) as Nanos;
        self.record.alpha = self.policy.alpha();
        if let Some(world) = &mut self.world {
            world.frame(blend as f32, time::seconds(self.record.delta()) as f32);
        }
    }

    fn wants_a_job(&mut self) -> bool {
        self.queue.waiting() > 0
            && match self.job_quota {
                JobQuota::AtMost(most) => self.record.jobs < most && self.budget.allows(),
                JobQuota::Exactly(jobs) => self.record.jobs < jobs,
            }
    }

    fn run_job(&mut self, processor: &mut impl Processor) {
        if let Some(cost) = self.queue.take() {
            let took = processor.spend(cost);
            self.budget.charge(time::duration(took));
            self.record.spent.jobs += took;
            self.record.jobs += 1;
        }
    }

    fn end_work(&mut self, processor: &mut impl Processor) {
        self.queue.end_frame();
        self.record.deferred = self.queue.waiting() as u32;
        self.record.spent.render = processor.spend(self.settings.render_cost);
        self.record.spent.hitch = processor.stall(self.hitch_due);
        self.phase = Phase::Ready;
    }
}
