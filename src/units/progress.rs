//! How much of a long piece of work is done.

use std::sync::atomic::{AtomicU32, Ordering};

/// One thread sets it, and another shows it.
#[derive(Debug, Default)]
pub struct Progress(AtomicU32);

impl Progress {
    pub fn set(&self, done: i64, whole: i64) {
        let share = (done as f32 / whole.max(1) as f32).clamp(0.0, 1.0);
        self.0.store(share.to_bits(), Ordering::Relaxed);
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}
