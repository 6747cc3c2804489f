//! A place in a lane's run, which a runner can be sent to.

use crate::sim::{FrameRecord, Lane};
use crate::units::Nanos;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// Every frame that ends by this time is finished.
    Time(Nanos),
    /// Inside a frame, after so many of its ticks. `time` is when the last of them ended.
    Tick { frame: u64, ticks: u64, time: Nanos },
    /// After all the frames that the machine has, or has been given so far.
    End,
}

impl Position {
    pub fn time(self) -> Nanos {
        match self {
            Self::Time(time) | Self::Tick { time, .. } => time,
            Self::End => Nanos::MAX,
        }
    }

    /// Whether the lane has already done something that comes after this position.
    pub fn is_behind(self, lane: &Lane) -> bool {
        let record = lane.record();
        match self {
            Self::Time(time) if lane.is_between_frames() => record.end > time,
            Self::Time(time) => {
                let ticking = record.spent.replay + record.spent.ticks;
                let one_tick = ticking / (record.replayed() + record.ticks).max(1) as Nanos;
                record.start + ticking - one_tick >= time
            }
            Self::Tick { frame, .. } if lane.is_between_frames() => record.frame >= frame,
            Self::Tick { frame, ticks, .. } => {
                record.frame > frame || (record.frame == frame && record.ticks > ticks)
            }
            Self::End => false,
        }
    }

    /// Whether a frame that starts at `start` has to begin on the way to this position.
    pub(super) fn needs_frame_at(self, start: Nanos) -> bool {
        match self {
            Self::Time(time) => start < time,
            Self::Tick { .. } | Self::End => true,
        }
    }

    /// Whether a frame that is at work has come to this position. A capture gives a frame's end in
    /// advance, and the frame's costs may then add up to more than its length.
    pub(super) fn is_reached_by(self, record: &FrameRecord, known_end: Option<Nanos>) -> bool {
        match self {
            Self::Time(time) => {
                record.start + record.spent.total() >= time
                    && known_end.is_none_or(|end| end > time)
            }
            Self::Tick { frame, ticks, .. } => {
                record.frame > frame || (record.frame == frame && record.ticks >= ticks)
            }
            Self::End => false,
        }
    }

    /// Whether this position lies inside a frame whose work is done, and which ends at `end`.
    pub(super) fn is_within(self, record: &FrameRecord, end: Nanos) -> bool {
        match self {
            Self::Time(time) => end > time,
            Self::Tick { frame, .. } => record.frame >= frame,
            Self::End => false,
        }
    }
}
