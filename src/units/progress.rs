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

/// For work whose steps cost less than it would to report each.
#[derive(Debug, Default)]
pub struct Throttle(u32);

impl Throttle {
    /// Counts a step, and returns whether to report it.
    pub fn is_due(&mut self) -> bool {
        const STEPS_BETWEEN_REPORTS: u32 = 1 << 12;
        self.0 = self.0.wrapping_add(1);
        self.0.is_multiple_of(STEPS_BETWEEN_REPORTS)
    }
}
