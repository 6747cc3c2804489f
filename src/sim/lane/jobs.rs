use std::collections::{BTreeMap, VecDeque};

use crate::sim::Cost;
use crate::sim::schedule::arrivals::{Arrivals, ArrivedItem, Bursts};
use crate::units::Nanos;

/// Jobs that are waiting, grouped into kinds by their cost.
#[derive(Debug, Clone, Default)]
pub(super) struct JobQueue {
    /// Each kind's cost, in the order in which they take turns.
    turns: VecDeque<Cost>,
    kinds: BTreeMap<Cost, Arrivals>,
    waiting: u64,
    /// Whether the kind at the front has had a turn in this frame.
    front_went: bool,
    /// The longest wait among the jobs that have been taken.
    longest_wait: Nanos,
    /// What the kinds' arrivals hold on the heap.
    arrival_bytes: usize,
}

impl JobQueue {
    pub fn add(&mut self, bursts: Bursts, cost: Cost) {
        self.waiting = self.waiting.saturating_add(bursts.times.saturating_mul(bursts.size.into()));
        let kind = self.kinds.entry(cost).or_default();
        if kind.waiting() == 0 {
            self.turns.push_back(cost);
        }
        self.arrival_bytes -= kind.bytes();
        kind.add(bursts);
        self.arrival_bytes += kind.bytes();
    }

    /// Takes the next job, to run it at `now`.
    pub fn take(&mut self, now: Nanos) -> Option<(Cost, ArrivedItem)> {
        let cost = *self.turns.front()?;
        let kind = self.kinds.get_mut(&cost)?;
        self.arrival_bytes -= kind.bytes();
        let arrival = kind.take()?;
        self.arrival_bytes += kind.bytes();
        self.waiting -= 1;
        self.longest_wait = self.longest_wait.max(now - arrival.at);
        self.front_went = kind.waiting() > 0;
        if kind.waiting() == 0 {
            self.kinds.remove(&cost);
            self.turns.pop_front();
        }
        Some((cost, arrival))
    }

    /// Lets another kind go first in the next frame, so that none starves.
    pub fn end_frame(&mut self) {
        if self.front_went {
            self.turns.rotate_left(1);
            self.front_went = false;
        }
    }

    pub fn waiting(&self) -> u64 {
        self.waiting
    }

    /// Jobs that are still waiting count too, or a queue that never drains would look quick.
    pub fn longest_wait(&self, now: Nanos) -> Nanos {
        let oldest = self.kinds.values().filter_map(Arrivals::oldest).min();
        self.longest_wait.max(oldest.map_or(0, |arrived| now - arrived))
    }

    pub fn bytes(&self) -> usize {
        self.turns.len() * (2 * size_of::<Cost>() + size_of::<Arrivals>()) + self.arrival_bytes
    }
}
