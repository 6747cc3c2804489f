//! One direction of the link: the messages that are on their way, in the order of their arrival.

use std::collections::BTreeMap;

use crate::sim::Settings;
use crate::units::Nanos;
use crate::world::random::{Random, hash_with};

/// Saved scenarios depend on these numbers, since they go into each draw.
#[derive(Debug, Clone, Copy)]
pub enum Direction {
    ToServer = 7,
    ToClient = 8,
}

/// One message's way over the link.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Trip {
    pub sent: Nanos,
    /// When it would arrive, if it were neither lost nor held up by an outage.
    pub due: Nanos,
    pub is_lost: bool,
}

#[derive(Debug, Clone)]
pub struct Link<T> {
    seed: u64,
    /// Each message is filed under its due time and its number.
    on_the_way: BTreeMap<(Nanos, u64), (Trip, T)>,
}

impl<T> Link<T> {
    pub fn new(seed: u64, direction: Direction) -> Self {
        let seed = hash_with(hash_with(0, seed), direction as u64);
        Self { seed, on_the_way: BTreeMap::new() }
    }

    /// Draws a message's luck from its number alone, so that it is the same in every lane.
    pub fn draw_trip(&self, number: u64, sent: Nanos, settings: &Settings) -> Trip {
        const STEPS: u64 = 1 << f64::MANTISSA_DIGITS;
        let mut random = Random::new(hash_with(self.seed, number));
        let jitter = random.below(settings.jitter as u64 + 1) as Nanos;
        let is_lost = (random.below(STEPS) as f64) < settings.loss * STEPS as f64;
        Trip { sent, due: sent + settings.delay + jitter, is_lost }
    }

    pub fn send(&mut self, number: u64, trip: Trip, message: T) {
        self.on_the_way.insert((trip.due, number), (trip, message));
    }

    /// Takes the first message that is due by that time.
    pub fn take_due(&mut self, time: Nanos) -> Option<(Trip, T)> {
        let first = self.on_the_way.first_entry()?;
        (first.key().0 <= time).then(|| first.remove())
    }

    pub fn on_the_way(&self) -> impl ExactSizeIterator<Item = &(Trip, T)> {
        self.on_the_way.values()
    }
}
