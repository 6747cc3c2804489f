//! What a game's own log says that its loop did in one frame.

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LoggedJobs {
    pub count: u32,
    pub work: Nanos,
    pub deferred: u32,
}
