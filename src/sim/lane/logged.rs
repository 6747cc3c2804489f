//! What a game's own log says that its loop did in one frame.

use crate::sim::{LaneFault, Ledger, Settings, limits};
use crate::units::Nanos;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LoggedTicks {
    pub ticks: u64,
    pub dropped: u64,
    pub alpha: Option<f64>,
    /// The log's own, or else what its ticks suggest.
    pub period: Nanos,
    pub jobs: Option<LoggedJobs>,
}

impl LoggedTicks {
    /// At the lane's own tick rate, if it has one. `total` is its ledger so far.
    pub fn for_lane(mut self, settings: &Settings, total: &Ledger) -> Result<Self, LaneFault> {
        if !settings.infers_rate {
            self.period = settings.period();
        }
        let covered = ((self.ticks + self.dropped) as Nanos).saturating_mul(self.period);
        if covered > limits::SPAN || total.simulated + total.dropped > 2 * limits::LATEST {
            return Err(LaneFault::TooManyLoggedTicks);
        }
        Ok(self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LoggedJobs {
    pub count: u32,
    pub work: Nanos,
    pub deferred: u32,
}
