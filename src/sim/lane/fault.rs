//! Why a lane ends early.

use crate::sim::limits;
use crate::units::{counted, time};

/// A limit that a lane has passed, after which it runs no more frames.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum LaneFault {
    #[error("a frame's scaled delta passed {}", time::readable(limits::SPAN))]
    DeltaTooLong,
    #[error("more than {} were waiting", counted(limits::JOBS_WAITING, "job"))]
    QueueTooLong,
    #[error("policy recorded needs a capture with a column ticks")]
    NoLoggedTicks,
    #[error("its script went wrong")]
    ScriptFailed,
    #[error(
        "its log has more than {} of ticks in one frame, or years in all",
        time::readable(limits::SPAN)
    )]
    TooManyLoggedTicks,
    #[error("more than {} were on their way", counted(limits::PACKETS_ON_THE_WAY, "packet"))]
    TooManyPackets,
    #[error("it was more than {} ahead of its server", counted(limits::TICKS_AHEAD, "tick"))]
    TooFarAhead,
}
