use std::fmt;
use std::time::Duration;

use super::events::{Change, Disturbance};
use super::jobs::JobQueue;
use super::policies::{Carry, Policy};
use super::time::{self, Nanos};
use super::{Draw, FrameRecord, Ledger, Machine, Presses, Scenario, Settings, Spent, limits};
use crate::world::{TickInput, World};
use crate::{FrameWorkBudget, TimeSource};

/// Why a lane runs no more frames.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    DeltaTooLong,
    QueueTooLong,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => f.write_str("the run is over"),
            Self::DeltaTooLong => {
                write!(f, "a frame's scaled delta passed {}", time::readable(limits::SPAN))
            }
            Self::QueueTooLong => {
                write!(f, "more than {} were waiting", time::counted(limits::JOBS_WAITING, "job"))
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Ticks,
    Jobs,
    /// All the work is done, and the frame waits to be shown.
    Ready,
    Between,
}

/// The lane charges the budget what its machine reports, so the budget's own clock goes unread.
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
    world: Option<World>,
    queue: JobQueue,
    budget: FrameWorkBudget<NoClock>,
    presses: Presses,

    /// The frame under way, or else the last one. The totals live here.
    record: FrameRecord,
    phase: Phase,
    last_reading: Nanos,
    /// No event falls due before this.
    quiet_until: Nanos,
    /// The time between the world's previous and current states.
    last_tick: Nanos,
    /// Dropped time that does not yet make a whole tick.
    dropped_remainder: Nanos,
    hitch_due: Nanos,
    tick_limit: u64,
    job_limit: u32,
    heeds_budget: bool,
}

impl Lane {
    /// Runs frame 0, which only gives the policy its base. Without a world the lane keeps the
    /// same time, and is much faster.
    pub fn new(
        scenario: &Scenario,
        index: usize,
        with_world: bool,
        machine: &mut impl Machine,
    ) -> Self {
        let settings = scenario.starting_settings(index);
        let policy = (settings.policy.build)(&settings, None);
        let period = policy.period();
        let mut lane = Self {
            index,
            settings,
            policy,
            world: with_world
                .then(|| World::new(scenario.scene, scenario.seed, time::seconds(period) as f32)),
            queue: JobQueue::default(),
            budget: FrameWorkBudget::with_clock(time::duration(settings.allowance), NoClock),
            presses: Presses::default(),
            record: FrameRecord {
                start: -1,
                period,
                cap: settings.max_ticks,
                ..FrameRecord::default()
            },
            phase: Phase::Between,
            last_reading: machine.read_clock(0, 0, &settings),
            quiet_until: 0,
            last_tick: period,
            dropped_remainder: 0,
            hitch_due: 0,
            tick_limit: 0,
            job_limit: 0,
            heeds_budget: true,
        };
        lane.take_picture();
        lane
    }

    /// Applies the events that are due, and gives the policy the clock's reading.
    pub fn begin(
        &mut self,
        scenario: &Scenario,
        start: Nanos,
        machine: &mut impl Machine,
    ) -> Result<(), Ending> {
        debug_assert_eq!(self.phase, Phase::Between);
        let mut books = Ledger::default();
        self.hitch_due = 0;
        let mut changed = false;
        let mut jump = 0;
        if start >= self.quiet_until {
            for change in scenario.changes_in(self.record.start, start) {
                if change.reaches(self.index) {
                    self.apply(change, &mut books);
                    changed = true;
                }
            }
            jump = self.meet_events(scenario, start);
        }

        let reading = machine.read_clock(start, jump, &self.settings);
        let delta =
            reading.saturating_sub(std::mem::replace(&mut self.last_reading, reading)).max(0);
        let scaled = time::scaled(delta, self.settings.time_scale);
        let given = if self.settings.policy.scales_step { delta } else { scaled };
        if given.max(scaled) > limits::SPAN {
            return Err(Ending::DeltaTooLong);
        }
        if self.queue.waiting() > limits::JOBS_WAITING.into() {
            return Err(Ending::QueueTooLong);
        }
        books.elapsed = delta;
        books.adjusted += delta - given;
        self.policy.begin(given, &self.settings, &mut books);
        self.budget.begin_frame();

        self.record = FrameRecord {
            frame: self.record.frame + 1,
            start,
            books,
            spent: Spent::default(),
            pending: self.policy.queued(),
            ticks: 0,
            backlog: 0,
            dropped_ticks: 0,
            jobs: 0,
            period: self.policy.period(),
            cap: self.settings.max_ticks,
            allowance: self.settings.allowance,
            refresh_hz: self.settings.refresh_hz as f32,
            changed,
            valve_opened: false,
            ..self.record
        };
        (self.tick_limit, self.job_limit) = (u64::MAX, self.settings.max_jobs.unwrap_or(u32::MAX));
        (self.phase, self.heeds_budget) = (Phase::Ticks, true);
        Ok(())
    }

    /// Works on the frame, asking `stop` before each tick and job. Returns whether it is done.
    pub fn advance(
        &mut self,
        machine: &mut impl Machine,
        mut stop: impl FnMut(&FrameRecord) -> bool,
    ) -> bool {
        while self.phase == Phase::Ticks {
            if self.record.ticks >= self.tick_limit {
                self.drop_other_ticks();
            } else if self.record.ticks < self.record.pending
                && (stop(&self.record) || machine.is_out_of_time())
            {
                return false;
            }
            match self.policy.next_tick() {
                Some(length) => self.tick(length, machine),
                None => self.end_ticks(),
            }
        }
        while self.phase == Phase::Jobs {
            let wanted = self.queue.waiting() > 0 && self.record.jobs < self.job_limit;
            if !(wanted && (self.budget.allows() || !self.heeds_budget)) {
                self.end_work(machine);
            } else if stop(&self.record) || machine.is_out_of_time() {
                return false;
            } else if let Some(cost) = self.queue.take() {
                let took = machine.spend(cost);
                self.budget.charge(time::duration(took));
                self.record.spent.jobs += took;
                self.record.jobs += 1;
            }
        }
        true
    }

    pub fn finish(&mut self, shown: Nanos) -> &FrameRecord {
        debug_assert_eq!(self.phase, Phase::Ready);
        self.phase = Phase::Between;
        self.record.shown = shown;
        &self.record
    }

    /// The safety valve: this frame drops its ticks beyond `ticks`, and leaves its jobs beyond
    /// `jobs` waiting.
    pub fn cut_short(&mut self, ticks: u64, jobs: u32) {
        (self.tick_limit, self.job_limit, self.record.valve_opened) = (ticks, jobs, true);
    }

    /// Makes this frame do just what a recorded one did, whose jobs took their own real time.
    pub fn imitate(&mut self, recorded: &FrameRecord) {
        (self.tick_limit, self.job_limit, self.heeds_budget) =
            (recorded.ticks, recorded.jobs, false);
    }

    /// Adds the app's own real work to the frame under way.
    pub fn charge_app(&mut self, took: Nanos) {
        self.record.spent.app += took;
    }

    /// Call this whenever the scenario's events may have been edited.
    pub fn reread_events(&mut self) {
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
            budget: self.budget.clone(),
            ..*self
        }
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

    fn apply(&mut self, change: &Change, books: &mut Ledger) {
        let (old, held) = (self.settings, self.policy.held());
        self.settings.set_all(&change.settings);
        let new = &self.settings;
        if new.policy != old.policy || new.tick_hz.to_bits() != old.tick_hz.to_bits() {
            let mut carry = Carry::of(&*self.policy);
            if new.policy.has_alpha && !old.policy.has_alpha {
                carry.fraction = 1.0;
            }
            self.policy = (new.policy.build)(new, Some(carry));
            self.dropped_remainder = 0;
        }
        if change.discard_pending {
            self.policy.discard_pending();
        }
        books.adjusted += held - self.policy.held();
        self.budget.set_allowance(time::duration(new.allowance));
    }

    /// Returns how far the clock jumps.
    fn meet_events(&mut self, scenario: &Scenario, start: Nanos) -> Nanos {
        let mut jump: Nanos = 0;
        self.quiet_until =
            scenario.changes_in(start, Nanos::MAX).first().map_or(Nanos::MAX, |change| change.at);
        for event in &scenario.events {
            self.quiet_until =
                self.quiet_until.min(event.when.next_after(start).unwrap_or(Nanos::MAX));
            match (event.when.count(self.record.start, start), event.what) {
                (0, _) => {}
                (_, Disturbance::Hitch { length }) => {
                    self.hitch_due = self.hitch_due.saturating_add(length);
                }
                (times, Disturbance::Work { jobs, cost }) => {
                    self.queue.add(times.saturating_mul(jobs.into()), cost);
                }
                (times, Disturbance::Press) => self.presses.add(times),
                (times, Disturbance::ClockJump { by }) => {
                    jump = jump.saturating_add(by.saturating_mul(times as Nanos));
                }
            }
        }
        jump
    }

    fn tick(&mut self, nominal: Nanos, machine: &mut impl Machine) {
        let Settings { policy, time_scale, input, reset_previous, swept, tick_cost, .. } =
            self.settings;
        let length = if policy.scales_step { time::scaled(nominal, time_scale) } else { nominal };
        if length > 0 {
            let input = TickInput { pressed: self.presses.read(input), reset_previous, swept };
            if let Some(world) = &mut self.world {
                self.record.spent.physics +=
                    machine.work(|| world.tick(time::seconds(length) as f32, input));
            }
        }
        self.last_tick = length;
        self.record.books.simulated += length;
        self.record.books.adjusted += nominal - length;
        self.record.spent.ticks += machine.spend(tick_cost);
        self.record.ticks += 1;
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
            (record.dropped_ticks, self.dropped_remainder) =
                ((dropped / record.period) as u64, dropped % record.period);
            record.total_dropped_ticks += record.dropped_ticks;
        }
        self.presses.end_frame(self.settings.input);
        self.take_picture();
        self.phase = Phase::Jobs;
    }

    fn take_picture(&mut self) {
        let between =
            if self.settings.policy.has_alpha { self.policy.ticks_held().min(1.0) } else { 1.0 };
        let blend = match self.settings.draw {
            _ if self.last_tick == 0 => 1.0,
            Draw::Latest => 1.0,
            Draw::Interpolate => between,
            Draw::Extrapolate => 1.0 + between,
        };
        let record = &mut self.record;
        let drawn = record.total.simulated - self.last_tick
            + (blend * self.last_tick as f64 + 0.5) as Nanos;
        record.advanced = drawn - std::mem::replace(&mut record.drawn, drawn);
        record.alpha = self.policy.alpha();
        if let Some(world) = &mut self.world {
            world.frame(blend as f32, time::seconds(record.delta()) as f32);
        }
    }

    fn end_work(&mut self, machine: &mut impl Machine) {
        self.queue.end_frame();
        self.record.deferred = self.queue.waiting() as u32;
        self.record.spent.render = machine.spend(self.settings.render_cost);
        self.record.spent.hitch = machine.spend(machine.hitch_length(self.hitch_due));
        self.phase = Phase::Ready;
    }
}
