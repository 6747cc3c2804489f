//! Frames that have ended, and wait to hear whether they reached the screen.

use std::collections::VecDeque;

use crate::sim::{Fate, FrameRecord, Lane};
use crate::units::Nanos;

/// A record is large, so the newest stays in its lane, and is copied only if the lane has to move
/// on before the machine has reported.
#[derive(Debug, Clone, Default)]
pub(super) struct InFlight {
    earlier: VecDeque<FrameRecord>,
    has_newest: bool,
    /// The last to be completed, unless that is the lane's own.
    completed: Option<FrameRecord>,
    last_picture: Option<ShownPicture>,
}

#[derive(Debug, Clone, Copy)]
struct ShownPicture {
    at: Nanos,
    drawn: Nanos,
    moment: Nanos,
}

impl InFlight {
    pub fn is_empty(&self) -> bool {
        !self.has_newest && self.earlier.is_empty()
    }

    pub fn lane_finished(&mut self) {
        self.has_newest = true;
    }

    pub fn lane_moves_on(&mut self, lane: &Lane) {
        if std::mem::take(&mut self.has_newest) {
            self.earlier.push_back(*lane.record());
        }
    }

    pub fn oldest<'a>(&'a mut self, lane: &'a mut Lane) -> &'a mut FrameRecord {
        self.earlier.front_mut().unwrap_or(lane.record_mut())
    }

    /// Fills in what follows from the machine's report on the oldest frame.
    #[inline]
    pub fn complete_oldest(&mut self, lane: &mut Lane) {
        if self.earlier.is_empty() {
            self.completed = None;
            self.has_newest = false;
        } else {
            self.completed = self.earlier.pop_front();
        }
        let record = self.completed.as_mut().unwrap_or(lane.record_mut());
        fill_in(record, &mut self.last_picture);
    }

    /// Does the same for frame 0, which no lane runs.
    pub fn complete(&mut self, record: &mut FrameRecord) {
        fill_in(record, &mut self.last_picture);
    }

    /// The frames that the lane has moved on from, oldest first.
    pub fn earlier(&self) -> &VecDeque<FrameRecord> {
        &self.earlier
    }

    pub fn last_completed<'a>(&'a self, lane: &'a Lane) -> &'a FrameRecord {
        self.completed.as_ref().unwrap_or(lane.record())
    }
}

#[inline]
fn fill_in(record: &mut FrameRecord, last_picture: &mut Option<ShownPicture>) {
    if let Some(last) = last_picture {
        record.previous_picture = last.moment;
    }
    let fate = record.fate();
    if fate == Some(Fate::NeverShown) || (!record.drew_a_picture() && record.has_display()) {
        return;
    }
    let at = record.flip();
    record.shown = Some(at);
    if !record.has_display() {
        *last_picture = None;
        return;
    }
    if fate == Some(Fate::Unknown) {
        return;
    }
    if let Some(last) = last_picture {
        record.animation_error = (record.drawn - last.drawn) - (at - last.at);
    }
    *last_picture =
        Some(ShownPicture { at, drawn: record.drawn, moment: record.pictured_moment() });
}
