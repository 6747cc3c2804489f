use std::collections::{BTreeMap, VecDeque};

use crate::units::Nanos;

/// Jobs that are waiting, grouped into kinds by their cost.
#[derive(Debug, Clone, Default)]
pub(super) struct JobQueue {
    /// Each kind's cost, in the order in which they take turns.
    turns: VecDeque<Nanos>,
    /// How many of each kind are waiting.
    kinds: BTreeMap<Nanos, u64>,
    waiting: u64,
    /// Whether the kind at the front has had a turn in this frame.
    front_went: bool,
}

impl JobQueue {
    /// Takes one job or more.
    pub fn add(&mut self, jobs: u64, cost: Nanos) {
        self.waiting = self.waiting.saturating_add(jobs);
        let waiting = self.kinds.entry(cost).or_default();
        if *waiting == 0 {
            self.turns.push_back(cost);
        }
        *waiting = waiting.saturating_add(jobs);
    }

    /// Takes the next job, and returns its cost.
    pub fn take(&mut self) -> Option<Nanos> {
        let cost = *self.turns.front()?;
        let waiting = self.kinds.get_mut(&cost)?;
        *waiting -= 1;
        self.waiting -= 1;
        self.front_went = *waiting > 0;
        if *waiting == 0 {
            self.kinds.remove(&cost);
            self.turns.pop_front();
        }
        Some(cost)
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

    pub fn bytes(&self) -> usize {
        const BYTES_A_KIND: usize = 40;
        self.turns.len() * BYTES_A_KIND
    }
}
