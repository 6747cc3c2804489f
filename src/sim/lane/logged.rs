//! What a game's own log says that its loop did in one frame.

use crate::sim::{LaneFault, Ledger, RateFrom, RoundedFrames, limits};
use crate::units::{Nanos, time};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LoggedTicks {
    pub ticks: u64,
    /// `None` if the log does not count the ticks that the game drops.
    pub dropped: Option<u64>,
    pub alpha: Option<f64>,
    pub period: Nanos,
    pub rate_from: RateFrom,
    pub time_scale: f64,
    pub rounded_frames: Option<RoundedFrames>,
    /// How much of the time that the game owes after this frame it is known to make up later.
    pub made_up_later: Nanos,
    /// How long the frame's ticks took, or zero if that is not known. A loop that reads the clock
    /// after each tick covers this time in the same frame.
    pub time_in_ticks: Nanos,
    pub jobs: Option<LoggedJobs>,
}

impl LoggedTicks {
    /// A frame in which nothing happened.
    pub fn none(period: Nanos) -> Self {
        Self {
            ticks: 0,
            dropped: None,
            alpha: None,
            period,
            rate_from: RateFrom::Stated,
            time_scale: 1.0,
            rounded_frames: None,
            made_up_later: 0,
            time_in_ticks: 0,
            jobs: None,
        }
    }

    /// Takes the period that a lane has been given, if it has one.
    pub fn with_period(self, period: Option<Nanos>) -> Self {
        period.map_or(self, |period| Self { period, rate_from: RateFrom::Stated, ..self })
    }

    /// `total` is the lane's ledger so far.
    pub fn check(&self, total: &Ledger) -> Result<(), LaneFault> {
        let ticks = (self.ticks + self.dropped.unwrap_or(0)) as Nanos;
        let covered = time::scaled(ticks.saturating_mul(self.period), self.time_scale.max(1.0));
        if covered > limits::SPAN || total.simulated + total.dropped > 2 * limits::LATEST {
            return Err(LaneFault::TooManyLoggedTicks);
        }
        Ok(())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LoggedJobs {
    pub count: u32,
    pub work: Nanos,
    pub deferred: u32,
}
