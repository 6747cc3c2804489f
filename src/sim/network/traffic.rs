//! What has lately happened on a network, for the picture of its packets.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::link::Trip;
use super::messages::Packet;
use super::record::MissReason;
use crate::units::Nanos;

/// So many of each thing are kept. A picture has no room for more, and each checkpoint has a copy.
const KEPT: usize = 256;

/// A message that has been sent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Delivery {
    pub trip: Trip,
    /// `None` if it is on its way, or lost.
    pub arrived: Option<Nanos>,
    /// It is `None` for a snapshot.
    pub packet: Option<Packet>,
}

#[derive(Debug, Clone, Default)]
pub struct Traffic {
    packets: VecDeque<Delivery>,
    snapshots: VecDeque<Delivery>,
    /// The server's latest ticks, each with the reason why its input was missed.
    ticks: VecDeque<(u64, Option<MissReason>)>,
    /// Some of what happened before this time has been forgotten.
    whole_from: Nanos,
}

impl Traffic {
    pub fn add_packet(&mut self, packet: Delivery) {
        let forgotten = add_within_limit(&mut self.packets, packet);
        self.note_forgotten(forgotten.as_ref());
    }

    pub fn add_snapshot(&mut self, snapshot: Delivery) {
        let forgotten = add_within_limit(&mut self.snapshots, snapshot);
        self.note_forgotten(forgotten.as_ref());
    }

    pub fn add_tick(&mut self, tick: u64, miss: Option<MissReason>, period: Nanos) {
        if let Some((forgotten, _)) = add_within_limit(&mut self.ticks, (tick, miss)) {
            self.whole_from = self.whole_from.max(forgotten as Nanos * period + 1);
        }
    }

    pub fn note_jump(&mut self, skipped: &RangeInclusive<u64>) {
        for (_, miss) in self.ticks.iter_mut().filter(|(tick, _)| skipped.contains(tick)) {
            *miss = Some(MissReason::JumpedOver);
        }
    }

    pub fn packets(&self) -> impl Iterator<Item = Delivery> {
        self.packets.iter().cloned()
    }

    pub fn snapshots(&self) -> impl Iterator<Item = Delivery> {
        self.snapshots.iter().cloned()
    }

    pub fn ticks(&self) -> impl Iterator<Item = (u64, Option<MissReason>)> {
        self.ticks.iter().copied()
    }

    pub fn whole_from(&self) -> Nanos {
        self.whole_from
    }

    /// What a clone holds on the heap.
    pub fn bytes(&self) -> usize {
        (self.packets.len() + self.snapshots.len()) * size_of::<Delivery>()
            + self.ticks.len() * size_of::<(u64, Option<MissReason>)>()
    }

    fn note_forgotten(&mut self, forgotten: Option<&Delivery>) {
        if let Some(Delivery { trip, .. }) = forgotten {
            // A wait in an outage does not count, since the messages that are kept waited with it.
            self.whole_from = self.whole_from.max(if trip.is_lost { trip.sent } else { trip.due });
        }
    }
}

/// Returns the oldest entry, if it had to make room.
fn add_within_limit<T>(list: &mut VecDeque<T>, entry: T) -> Option<T> {
    let oldest = if list.len() == KEPT { list.pop_front() } else { None };
    list.push_back(entry);
    oldest
}
