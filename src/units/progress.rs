//! How much of a long piece of work is done.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// One thread sets it, and another shows it and may cancel the work.
#[derive(Debug, Default)]
pub struct Progress {
    share: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn set(&self, done: i64, whole: i64) {
        let share = (done as f32 / whole.max(1) as f32).clamp(0.0, 1.0);
        self.share.store(share.to_bits(), Ordering::Relaxed);
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.share.load(Ordering::Relaxed))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
