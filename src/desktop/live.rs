use std::time::Instant;

use spin_sleep::{SpinSleeper, SpinStrategy};

use crate::sim::{Machine, Nanos, time};
use crate::study::Host;

/// Sleeps overshoot, so the end of each wait is spun. Only Windows' timers need more than this.
const SPUN: u32 = if cfg!(windows) { 1_500_000 } else { 500_000 };

pub(super) fn wait_until(deadline: Instant) {
    SpinSleeper::new(SPUN).with_spin_strategy(SpinStrategy::SpinLoopHint).sleep_until(deadline);
}

/// The real clock, for one frame. Spending really occupies the thread.
#[derive(Debug, Clone, Copy)]
pub struct LiveMachine {
    pub frame_start: Instant,
    pub refresh_hz: f64,
    /// Time that was the lanes' own: injected costs and physics.
    pub lanes_took: Nanos,
}

impl LiveMachine {
    pub fn starting_now(refresh_hz: f64) -> Self {
        Self { frame_start: Instant::now(), refresh_hz, lanes_took: 0 }
    }
}

impl Machine for LiveMachine {
    fn spend(&mut self, cost: Nanos) -> Nanos {
        let deadline = Instant::now() + time::duration(cost);
        self.work(|| wait_until(deadline)).max(cost)
    }

    fn work(&mut self, work: impl FnOnce()) -> Nanos {
        let start = Instant::now();
        work();
        let took = time::nanos(start.elapsed());
        self.lanes_took += took;
        took
    }
}

impl Host for LiveMachine {
    fn busy(&self) -> Nanos {
        time::nanos(self.frame_start.elapsed())
    }

    fn refresh_hz(&self) -> f64 {
        self.refresh_hz
    }
}
