//! Frames that have ended, and wait to hear whether they reached the screen.

use std::collections::VecDeque;

use crate::machine::Showing;
use crate::sim::{Ending, FrameRecord, Lane, Sight};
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

    /// Fills in what the oldest frame's record still lacked.
    #[inline]
    pub fn complete_oldest(&mut self, lane: &mut Lane, showing: Showing) {
        if self.earlier.is_empty() {
            self.completed = None;
            self.has_newest = false;
        } else {
            self.completed = self.earlier.pop_front();
        }
        let record = self.completed.as_mut().unwrap_or(lane.record_mut());
        fill_in(record, showing, &mut self.last_picture);
    }

    /// The same, for a frame that no lane ran.
    pub fn complete(&mut self, record: &mut FrameRecord, showing: Showing) {
        fill_in(record, showing, &mut self.last_picture);
    }

    /// Those that the lane has moved on from, oldest first.
    pub fn earlier(&self) -> &VecDeque<FrameRecord> {
        &self.earlier
    }

    pub fn last_completed<'a>(&'a self, lane: &'a Lane) -> &'a FrameRecord {
        self.completed.as_ref().unwrap_or(lane.record())
    }
}

#[inline]
fn fill_in(record: &mut FrameRecord, showing: Showing, last_picture: &mut Option<ShownPicture>) {
    if let Some(last) = last_picture {
        record.previous_picture = last.moment;
    }
    match showing {
        Showing::InItsTurn => {}
        Showing::Assumed => record.ending = Ending::Assumed,
        Showing::Never => return,
        Showing::Logged(sighting, ending) => {
            record.sighting = Some(sighting);
            record.ending = ending;
        }
    }
    let sight = record.sight();
    if sight == Some(Sight::NeverShown) || (!record.drew_a_picture() && record.has_display()) {
        return;
    }
    let at = record.showing();
    record.shown = Some(at);
    if !record.has_display() {
        *last_picture = None;
        return;
    }
    if sight == Some(Sight::Unknown) {
        return;
    }
    if let Some(last) = last_picture {
        record.animation_error = (record.drawn - last.drawn) - (at - last.at);
    }
    *last_picture =
        Some(ShownPicture { at, drawn: record.drawn, moment: record.pictured_moment() });
}
