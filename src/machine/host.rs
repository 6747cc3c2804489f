//! The real computer, as one real frame sees it.

use crate::units::Nanos;

/// A real clock, or a test's.
pub trait Clock {
    /// The time since some fixed moment.
    fn now(&self) -> Nanos;

    /// Occupies the thread until then.
    fn wait_until(&self, deadline: Nanos);
}

/// A clock on which nothing takes time, for work that nobody is watching.
#[derive(Debug, Clone, Copy)]
pub struct FrozenClock;

impl Clock for FrozenClock {
    fn now(&self) -> Nanos {
        0
    }

    fn wait_until(&self, _: Nanos) {}
}

/// How often the real display refreshes.
#[derive(Debug, Clone, Copy, PartialEq, smart_default::SmartDefault)]
pub struct DisplayRate {
    /// As the system states it, which holds still.
    #[default(60.0)]
    pub stated_hz: f64,
    /// As it was measured, which is more exact.
    #[default(60.0)]
    pub measured_hz: f64,
}

/// The moment at which work that can wait is left for the next real frame.
#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    clock: &'a dyn Clock,
    at: Nanos,
}

impl Deadline<'_> {
    pub const NEVER: Self = Self { clock: &FrozenClock, at: Nanos::MAX };

    pub fn has_passed(self) -> bool {
        self.clock.now() > self.at
    }
}

pub struct Host<'a> {
    clock: &'a dyn Clock,
    frame_start: Nanos,
    lanes_took: Nanos,
    pub display: DisplayRate,
}

impl<'a> Host<'a> {
    /// For a real frame that starts now.
    pub fn new(clock: &'a dyn Clock, display: DisplayRate) -> Self {
        Self { clock, frame_start: clock.now(), lanes_took: 0, display }
    }

    pub fn frozen() -> Self {
        Self::new(&FrozenClock, DisplayRate::default())
    }

    pub fn frame_start(&self) -> Nanos {
        self.frame_start
    }

    /// The moment at which the real frame will have taken that long.
    pub fn deadline(&self, budget: Nanos) -> Deadline<'a> {
        Deadline { clock: self.clock, at: self.frame_start + budget }
    }

    /// How long the real frame has taken so far.
    pub fn busy(&self) -> Nanos {
        self.clock.now() - self.frame_start
    }

    /// The part of that which was the lanes' own: injected costs and physics.
    pub fn lanes_took(&self) -> Nanos {
        self.lanes_took
    }

    /// Really occupies the thread. Returns the time taken.
    pub fn spend(&mut self, cost: Nanos) -> Nanos {
        let clock = self.clock;
        self.measure(|| clock.wait_until(clock.now() + cost)).max(cost)
    }

    pub(super) fn measure(&mut self, work: impl FnOnce()) -> Nanos {
        let start = self.clock.now();
        work();
        let took = self.clock.now() - start;
        self.lanes_took += took;
        took
    }
}
