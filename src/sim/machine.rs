use super::time::{self, Nanos, SECOND};
use super::{Clock, Settings, limits};
use crate::world::random::Random;

/// What gives a lane its time. The defaults describe a machine on which nothing really happens.
pub trait Machine {
    /// What the clock reads in a frame that starts at `start`, after being moved by `jump`.
    fn read_clock(&mut self, start: Nanos, _jump: Nanos, _settings: &Settings) -> Nanos {
        start
    }

    /// Returns the time taken.
    fn spend(&mut self, cost: Nanos) -> Nanos {
        cost
    }

    /// Does real work, and returns what that cost the lane.
    fn work(&mut self, work: impl FnOnce()) -> Nanos {
        work();
        0
    }

    /// How long a frame stalls when hitches of this length in all fall due.
    fn hitch_length(&self, due: Nanos) -> Nanos {
        due
    }

    /// Whether the frame must stop before its next tick or job: the safety valve.
    fn is_out_of_time(&self) -> bool {
        false
    }
}

/// For frames whose times come from elsewhere: a capture, a recording, or a live lane that is not
/// the selected one. Hitches are in those times already.
#[derive(Debug, Clone, Copy)]
pub struct Nominal;

impl Machine for Nominal {
    fn hitch_length(&self, _: Nanos) -> Nanos {
        0
    }
}

/// Virtual time, exact and repeatable.
#[derive(Debug, Clone)]
pub struct Model {
    noise: Random,
    jumped: Nanos,
    last_exact: Nanos,
    /// The time of a game that sums its deltas in a float, and the uptime that it started from.
    float: Option<(f32, Nanos)>,
}

impl Model {
    pub fn new(seed: u64) -> Self {
        Self { noise: Random::new(!seed), jumped: 0, last_exact: 0, float: None }
    }

    /// When a frame that starts at `start` and spends so much is shown.
    pub fn shown(start: Nanos, spent: Nanos, settings: &Settings) -> Nanos {
        let least = if settings.vsync { 1 } else { limits::LEAST_RENDER_COST_UNSYNCED };
        let ready = start
            .saturating_add(spent.max(least).max(settings.frame_limit.map_or(0, time::period_of)));
        if settings.vsync { Self::refresh_from(ready, settings.refresh_hz) } else { ready }
    }

    /// The first refresh that is not before `time`. Refresh `k` falls at `floor(k · 10⁹ / hz)`.
    pub fn refresh_from(time: Nanos, hz: f64) -> Nanos {
        // Whole nanohertz keep a decimal rate such as 59.94 exact.
        const SCALE: u128 = (SECOND * SECOND) as u128;
        let nanohertz = u128::from((hz * SECOND as f64 + 0.5) as u64);
        let refresh = (time.max(0) as u128 * nanohertz).div_ceil(SCALE);
        (refresh * SCALE / nanohertz).try_into().unwrap_or(Nanos::MAX)
    }
}

impl Machine for Model {
    fn read_clock(&mut self, start: Nanos, jump: Nanos, settings: &Settings) -> Nanos {
        // A clock that has strayed further has already ended the lane, or is standing still.
        self.jumped = self.jumped.saturating_add(jump).clamp(-limits::LATEST, limits::LATEST);
        let noise =
            self.noise.below(2 * settings.timer_noise as u64 + 1) as Nanos - settings.timer_noise;
        let exact = start.saturating_add(self.jumped + noise);
        let passed = exact - std::mem::replace(&mut self.last_exact, exact);
        if settings.clock == Clock::Integer {
            self.float = None;
            return exact;
        }
        let sum = match self.float {
            Some((sum, uptime)) if uptime == settings.uptime => sum + time::seconds(passed) as f32,
            _ => time::seconds(exact.saturating_add(settings.uptime)) as f32,
        };
        self.float = Some((sum, settings.uptime));
        (f64::from(sum) * SECOND as f64) as Nanos - settings.uptime
    }
}
