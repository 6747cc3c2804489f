use std::collections::VecDeque;

use crate::units::Nanos;

/// Jobs that are waiting, grouped into kinds by their cost.
#[derive(Debug, Clone, Default)]
pub(super) struct JobQueue {
    kinds: VecDeque<JobKind>,
    waiting: u64,
    /// Whether the kind at the front has had a turn in this frame.
    front_went: bool,
}

#[derive(Debug, Clone, Copy)]
struct JobKind {
    cost: Nanos,
    waiting: u64,
}

impl JobQueue {
    pub fn add(&mut self, jobs: u64, cost: Nanos) {
        self.waiting = self.waiting.saturating_add(jobs);
        match self.kinds.iter_mut().find(|kind| kind.cost == cost) {
            Some(kind) => kind.waiting = kind.waiting.saturating_add(jobs),
            None if jobs > 0 => self.kinds.push_back(JobKind { cost, waiting: jobs }),
            None => {}
        }
    }

    /// Takes the next job, and returns its cost.
    pub fn take(&mut self) -> Option<Nanos> {
        let kind = self.kinds.front_mut()?;
        kind.waiting -= 1;
        self.waiting -= 1;
        self.front_went = kind.waiting > 0;
        if self.front_went { Some(kind.cost) } else { self.kinds.pop_front().map(|kind| kind.cost) }
    }

    /// Lets another kind go first in the next frame, so that none starves.
    pub fn end_frame(&mut self) {
        if self.front_went {
            self.kinds.rotate_left(1);
            self.front_went = false;
        }
    }

    pub fn waiting(&self) -> u64 {
        self.waiting
    }
}
