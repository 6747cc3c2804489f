//! What a script did in one frame. Unlike a game's log, it gives the length of every tick.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::units::Nanos;

/// Ticks of one length that a script ran without a pause.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TickBatch {
    /// When the script woke to run them.
    pub at: Nanos,
    pub count: u64,
    pub length: Nanos,
}

#[derive(Clone, derive_more::Debug)]
#[debug("ScriptedFrame(at batch {batch}, alpha {alpha})")]
pub struct ScriptedFrame {
    /// The ticks of the whole run.
    batches: Arc<[TickBatch]>,
    /// The batch that holds the frame's next tick, and how many of its ticks have been taken.
    batch: usize,
    taken: u64,
    alpha: f64,
}

impl ScriptedFrame {
    pub fn new(batches: Arc<[TickBatch]>, first_batch: usize, alpha: f64) -> Self {
        Self { batches, batch: first_batch, taken: 0, alpha }
    }

    pub(super) fn alpha(&self) -> f64 {
        self.alpha
    }

    /// Returns the length of the frame's next tick.
    pub(super) fn take_tick(&mut self) -> Nanos {
        let TickBatch { count, length, .. } = self.batches[self.batch];
        self.taken += 1;
        if self.taken == count {
            self.batch += 1;
            self.taken = 0;
        }
        length
    }
}
