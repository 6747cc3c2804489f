//! Copies of the pictures that are on a lane's screen or on their way there. The lane's own world
//! has moved on by the time that they are shown.

use std::collections::VecDeque;

use crate::sim::{Fate, FrameRecord, Lane};
use crate::units::Nanos;
use crate::world::World;

/// What is on a lane's screen.
#[derive(Debug, Clone, Copy)]
pub struct Picture<'a> {
    pub world: Option<&'a World>,
    pub record: &'a FrameRecord,
}

#[derive(Debug, Clone)]
struct Kept {
    world: Option<World>,
    record: FrameRecord,
}

#[derive(Debug, Clone, Default)]
pub(super) struct KeptPictures {
    /// In the order of their showing.
    copies: VecDeque<Kept>,
    /// The lane's last frame, if a capture says that it was never shown.
    unshown: Option<FrameRecord>,
}

impl KeptPictures {
    /// Copies the picture of the lane's last frame, before it starts another at `next_start`.
    /// Pictures that will have left the screen by then are let go, and their memory is used again.
    pub fn keep(&mut self, lane: &Lane, next_start: Nanos) {
        let record = *lane.record();
        self.unshown = (record.fate() == Some(Fate::NeverShown)).then_some(record);
        if self.unshown.is_some() {
            return;
        }
        let mut spare = self.copies.pop_back_if(|last| last.record.flip() == record.flip());
        let showing_after_oldest = |copies: &VecDeque<Kept>| {
            copies.get(1).map_or(record.flip(), |second| second.record.flip())
        };
        while !self.copies.is_empty() && showing_after_oldest(&self.copies) <= next_start {
            spare = self.copies.pop_front();
        }
        let world = match (spare.and_then(|spare| spare.world), lane.world()) {
            (Some(mut old), Some(world)) => {
                old.catch_up_with(world);
                Some(old)
            }
            (_, world) => world.cloned(),
        };
        self.copies.push_back(Kept { world, record });
    }

    /// The last to have been flipped by that time, or else the oldest.
    pub fn at(&self, time: Nanos) -> Option<Picture<'_>> {
        let on_screen = self.copies.iter().rfind(|copy| copy.record.flip() <= time);
        let copy = on_screen.or(self.copies.front())?;
        Some(Picture { world: copy.world.as_ref(), record: &copy.record })
    }

    pub fn newest(&self) -> Option<&FrameRecord> {
        self.unshown.as_ref().or(self.copies.back().map(|copy| &copy.record))
    }

    pub fn len(&self) -> usize {
        self.copies.len()
    }
}
