//! The model's time, and what a script reads when it asks for it.

use super::due_events::DueEvents;
use crate::machine::ModelClock;
use crate::script::ScriptJob;
use crate::sim::{ClockKind, Disturbance, Settings, limits};
use crate::units::{MICROSECOND, MILLISECOND, Nanos};

/// JavaScript takes no time, so a loop that spins on the clock would never get on. After so many
/// readings with nothing spent, each further one takes `SPIN`.
const FREE_READINGS: u32 = 20;
const SPIN: Nanos = 50 * MICROSECOND;
/// `Date` starts at the first moment of 2026, in milliseconds.
const FIRST_DATE: i64 = 1_767_225_600_000;

pub(super) struct ScriptClock {
    now: Nanos,
    readings: ModelClock,
    idle_readings: u32,
    jumps: DueEvents,
    /// How far `Date` has been set forward.
    jumped: Nanos,
}

impl ScriptClock {
    pub fn new(job: &ScriptJob) -> Self {
        Self {
            now: 0,
            readings: ModelClock::new(job.seed),
            idle_readings: 0,
            jumps: DueEvents::of(&job.events, |what| matches!(what, Disturbance::ClockJump { .. })),
            jumped: 0,
        }
    }

    /// The true time, which the script never sees.
    pub fn now(&self) -> Nanos {
        self.now
    }

    /// The most time that the script can have seen pass.
    pub fn most_passed(&self) -> Nanos {
        self.now + self.jumped.max(0)
    }

    pub fn wait_until(&mut self, time: Nanos) {
        if time > self.now {
            self.now = time;
            self.idle_readings = 0;
        }
    }

    pub fn spend(&mut self, cost: Nanos) {
        self.wait_until(self.now + cost);
    }

    pub fn begin_callback(&mut self) {
        self.idle_readings = 0;
    }

    /// Counts a reading, which takes time if the script is spinning.
    pub fn count_reading(&mut self) {
        if self.idle_readings == FREE_READINGS {
            self.now += SPIN;
        } else {
            self.idle_readings += 1;
        }
    }

    /// What `performance.now()` gives, in nanoseconds.
    pub fn read(&mut self, settings: &Settings) -> Nanos {
        // A script keeps its time in its own way, so only the noise and the step apply.
        self.readings.read(self.now, 0, &Settings { clock: ClockKind::Integer, ..*settings })
    }

    /// What `Date.now()` gives, in milliseconds.
    pub fn read_date(&mut self, settings: &Settings) -> i64 {
        for due in self.jumps.take(self.now) {
            if let Disturbance::ClockJump { by } = due.what {
                let jumped = self.jumped.saturating_add(by.saturating_mul(due.times as Nanos));
                self.jumped = jumped.clamp(-limits::LATEST, limits::LATEST);
            }
        }
        FIRST_DATE + (self.read(settings) + self.jumped).div_euclid(MILLISECOND)
    }
}
