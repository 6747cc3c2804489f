//! Frames that have ended, and wait to hear whether they reached the screen.

use std::collections::VecDeque;

use crate::machine::Showing;
use crate::sim::FrameRecord;
use crate::units::Nanos;

#[derive(Debug, Clone, Default)]
pub(super) struct InFlight {
    waiting: VecDeque<FrameRecord>,
    last_completed: FrameRecord,
    last_picture: Option<ShownPicture>,
}

#[derive(Debug, Clone, Copy)]
struct ShownPicture {
    at: Nanos,
    drawn: Nanos,
}

impl InFlight {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn push(&mut self, record: &FrameRecord) {
        self.waiting.push_back(*record);
    }

    /// Fills in what the oldest frame's record still lacked.
    pub fn complete_oldest(&mut self, showing: Showing) -> &FrameRecord {
        self.last_completed = self.waiting.pop_front().expect("a frame is in flight");
        let record = &mut self.last_completed;
        if let Showing::At(at) = showing {
            record.shown = Some(at);
            if let Some(last) = self.last_picture {
                record.animation_error = (record.drawn - last.drawn) - (at - last.at);
            }
            self.last_picture = Some(ShownPicture { at, drawn: record.drawn });
        }
        record
    }

    pub fn last_completed(&self) -> &FrameRecord {
        &self.last_completed
    }
}
