//! The real clock.

use std::time::Instant;

use spin_sleep::{SpinSleeper, SpinStrategy};

use crate::machine::Clock;
use crate::units::{Nanos, time};

/// Sleeps overshoot, so the end of each wait is spun. Only Windows' timers need more than this.
const SPUN_NANOS: u32 = if cfg!(windows) { 1_500_000 } else { 500_000 };

#[derive(Debug, Clone, Copy, smart_default::SmartDefault)]
pub struct SystemClock {
    #[default(Instant::now())]
    epoch: Instant,
}

impl SystemClock {
    pub(super) fn instant(self, time: Nanos) -> Instant {
        self.epoch + time::duration(time)
    }
}

impl Clock for SystemClock {
    fn now(&self) -> Nanos {
        time::nanos(self.epoch.elapsed())
    }

    fn wait_until(&self, deadline: Nanos) {
        let sleeper = SpinSleeper::new(SPUN_NANOS).with_spin_strategy(SpinStrategy::SpinLoopHint);
        sleeper.sleep_until(self.instant(deadline));
    }
}
