//! What the modelled game reads when it asks for the time.

use crate::sim::{ClockKind, Settings, limits};
use crate::units::{Nanos, SECOND, time};
use crate::world::random::Random;

#[derive(Debug, Clone)]
pub struct ModelClock {
    noise: Random,
    jumped: Nanos,
    last_exact_reading: Nanos,
    float_clock: Option<FloatClock>,
}

/// The time of a game that sums its deltas in a float.
#[derive(Debug, Clone, Copy)]
struct FloatClock {
    seconds: f32,
    /// What it started from.
    uptime: Nanos,
}

impl ModelClock {
    pub fn new(seed: u64) -> Self {
        Self { noise: Random::new(!seed), jumped: 0, last_exact_reading: 0, float_clock: None }
    }

    /// At that true time, after being moved by `jump`.
    pub fn read(&mut self, time: Nanos, jump: Nanos, settings: &Settings) -> Nanos {
        // A clock that has strayed further has already ended the lane, or is standing still.
        self.jumped = self.jumped.saturating_add(jump).clamp(-limits::LATEST, limits::LATEST);
        let noise =
            self.noise.below(2 * settings.timer_noise as u64 + 1) as Nanos - settings.timer_noise;
        let mut exact = time.saturating_add(self.jumped + noise);
        if settings.clock_step > 0 {
            exact -= exact.rem_euclid(settings.clock_step);
        }
        // Only a jump turns a clock back. Noise that did so would have some time counted twice.
        exact = exact.max(self.last_exact_reading.saturating_add(jump.min(0)));
        let passed = exact - self.last_exact_reading;
        self.last_exact_reading = exact;
        if settings.clock == ClockKind::Float {
            return self.read_float_clock(exact, passed, settings.uptime);
        }
        self.float_clock = None;
        exact
    }

    fn read_float_clock(&mut self, exact: Nanos, passed: Nanos, uptime: Nanos) -> Nanos {
        let seconds = match self.float_clock {
            Some(clock) if clock.uptime == uptime => clock.seconds + time::seconds(passed) as f32,
            _ => time::seconds(exact.saturating_add(uptime)) as f32,
        };
        self.float_clock = Some(FloatClock { seconds, uptime });
        (f64::from(seconds) * SECOND as f64) as Nanos - uptime
    }
}
