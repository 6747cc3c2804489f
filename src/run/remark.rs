//! Picks the recent frame that is most worth a word.

use crate::sim::FrameRecord;
use crate::units::{MILLISECOND, Nanos, SECOND};

/// A stall is spoken of for nearly as long as the graphs show it.
const EVENT_STAYS: Nanos = 9 * SECOND;
/// Figures that changed in every frame could not be read.
const ROUTINE_STAYS: Nanos = SECOND;
/// A frame this long is a visible hiccup, whatever came of it.
const LONG_FRAME: Nanos = 100 * MILLISECOND;

/// In rising order of interest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Calm,
    Jobs,
    CaughtUp,
    Backlog,
    /// A followed log has made up time that had been counted as lost.
    MadeUp,
    Loss,
    Overload,
    Valve,
}

impl Topic {
    pub fn of(frame: &FrameRecord) -> Self {
        match frame {
            _ if frame.valve_opened => Self::Valve,
            _ if frame.is_overloaded() && frame.due() > 1 => Self::Overload,
            _ if frame.books.lost() > 0 => Self::Loss,
            _ if frame.books.lost() < -frame.period / 2 => Self::MadeUp,
            _ if frame.backlog > 1 => Self::Backlog,
            _ if frame.delta() >= LONG_FRAME => Self::CaughtUp,
            _ if frame.deferred > 0 => Self::Jobs,
            _ => Self::Calm,
        }
    }

    /// A stall is over at once, so new settings leave what was said of it true.
    pub fn is_about_a_stall(self) -> bool {
        matches!(self, Self::CaughtUp | Self::Loss)
    }
}

/// The recent frame that is most worth a word.
#[derive(Debug, Clone, Copy, smart_default::SmartDefault)]
pub struct Remark {
    pub frame: FrameRecord,
    #[default(Topic::Calm)]
    pub topic: Topic,
}

impl Remark {
    pub fn about(frame: &FrameRecord) -> Self {
        Self { frame: *frame, topic: Topic::of(frame) }
    }

    pub fn consider(&mut self, frame: &FrameRecord) {
        let topic = Topic::of(frame);
        let age = frame.start - self.frame.start;
        let stays = if self.topic >= Topic::CaughtUp { EVENT_STAYS } else { ROUTINE_STAYS };
        let is_much_longer = frame.delta() > self.frame.delta() / 4 * 5;
        let is_another_event = topic >= Topic::CaughtUp && (age >= ROUTINE_STAYS || is_much_longer);
        let replaces = self.frame.frame == 0
            || (frame.changed && !self.topic.is_about_a_stall())
            || topic > self.topic
            || topic == Topic::MadeUp
            || is_another_event
            || age >= stays;
        if replaces {
            *self = Self { frame: *frame, topic };
        }
    }
}
