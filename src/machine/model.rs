//! Virtual time, exact and repeatable.

use super::{Machine, NextFrame, Showing, Work};
use crate::sim::{ClockKind, FrameRecord, Settings, limits};
use crate::units::Nanos;
use crate::units::time::{self, SECOND};
use crate::world::random::Random;

#[derive(Debug, Clone)]
pub(super) struct Model {
    /// Of the frame that has begun, or else of the last one.
    start: Nanos,
    /// Of the same frame, once its work is done.
    end: Option<Nanos>,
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

impl Model {
    pub fn new(seed: u64, settings: &Settings) -> Self {
        Self {
            start: 0,
            end: Some(end_of_frame(0, settings.render_cost, settings)),
            noise: Random::new(!seed),
            jumped: 0,
            last_exact_reading: 0,
            float_clock: None,
        }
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

impl Machine for Model {
    fn next_frame(&self, duration: Nanos) -> NextFrame {
        match self.end {
            _ if self.start >= duration => NextFrame::Over,
            Some(end) => NextFrame::At(end),
            None => NextFrame::NotYet,
        }
    }

    fn begin_frame(&mut self) -> Work {
        if let Some(end) = self.end.take() {
            self.start = end;
        }
        Work::Modelled
    }

    fn read_clock(&mut self, jump: Nanos, settings: &Settings) -> Nanos {
        // A clock that has strayed further has already ended the lane, or is standing still.
        self.jumped = self.jumped.saturating_add(jump).clamp(-limits::LATEST, limits::LATEST);
        let noise =
            self.noise.below(2 * settings.timer_noise as u64 + 1) as Nanos - settings.timer_noise;
        let exact = self.start.saturating_add(self.jumped + noise);
        let passed = exact - self.last_exact_reading;
        self.last_exact_reading = exact;
        match settings.clock {
            ClockKind::Float => self.read_float_clock(exact, passed, settings.uptime),
            ClockKind::Integer => {
                self.float_clock = None;
                exact
            }
        }
    }

    fn submit(&mut self, record: &FrameRecord, settings: &Settings) {
        self.end = Some(end_of_frame(record.start, record.spent.total(), settings));
    }

    fn frame_end(&self) -> Option<Nanos> {
        self.end
    }

    /// The loop waits until its frame is on the screen.
    fn report(&mut self) -> Option<Showing> {
        self.end.map(Showing::At)
    }
}

fn end_of_frame(start: Nanos, spent: Nanos, settings: &Settings) -> Nanos {
    let least = if settings.vsync { 1 } else { limits::LEAST_RENDER_COST_UNSYNCED };
    let limit = settings.frame_limit.map_or(0, time::period_of);
    let ready = start.saturating_add(spent.max(least).max(limit));
    if settings.vsync { refresh_from(ready, settings.refresh_hz) } else { ready }
}

/// The first refresh that is not before `time`. Refresh `k` falls at `floor(k · 10⁹ / hz)`.
pub fn refresh_from(time: Nanos, hz: f64) -> Nanos {
    // Whole nanohertz keep a decimal rate such as 59.94 exact.
    const SCALE: u128 = (SECOND * SECOND) as u128;
    let nanohertz = u128::from((hz * SECOND as f64 + 0.5) as u64);
    let refresh = (time.max(0) as u128 * nanohertz).div_ceil(SCALE);
    (refresh * SCALE / nanohertz).try_into().unwrap_or(Nanos::MAX)
}
