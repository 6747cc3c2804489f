//! What every policy can do, and what it hands on to the next.

use std::fmt::Debug;

use dyn_clone::DynClone;

use crate::FrameClock;
use crate::sim::{Ledger, LoggedTicks, Settings};
use crate::units::Nanos;

pub trait Policy: Debug + DynClone + Send + Sync {
    /// Comes before each `begin`, if its spec says that it is logged.
    fn read_log(&mut self, _frame: LoggedTicks) {}

    /// What the game that wrote the log multiplies the length of this frame's ticks by.
    fn logged_tick_scale(&self) -> f64 {
        1.0
    }

    /// Counts a delta, and books whatever of it is clamped, dropped or adjusted.
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger);

    /// The length of the next tick of this frame.
    fn next_tick(&mut self) -> Option<Nanos>;

    fn end(&mut self, _books: &mut Ledger) {}

    /// Returns whether it could take up the rate in those settings. If not, it is built anew.
    fn set_rate(&mut self, _settings: &Settings) -> bool {
        false
    }

    /// The nominal length of a tick.
    fn period(&self) -> Nanos;

    fn held(&self) -> Nanos;

    /// Whole ticks that are waiting to run.
    fn queued(&self) -> u64 {
        (self.held() / self.period()) as u64
    }

    /// The time that it must be given before it has a tick. It is negative if one is overdue.
    fn lacks(&self) -> Nanos {
        self.period() - self.held()
    }

    /// The backlog plus alpha, at full precision.
    fn ticks_held(&self) -> f64 {
        self.held() as f64 / self.period() as f64
    }

    /// It is asked only of a policy whose spec says that it has an alpha.
    fn alpha(&self) -> f32 {
        self.ticks_held().min(1.0) as f32
    }

    fn discard_pending(&mut self) {}

    /// The clock that a client steers, if the policy is made of one.
    fn frame_clock(&mut self) -> Option<&mut FrameClock> {
        None
    }

    /// The value of what its spec's `reports` names.
    fn reported(&self) -> f64 {
        0.0
    }
}

dyn_clone::clone_trait_object!(Policy);

/// What a policy hands to its successor. It is counted in ticks, so that the picture stays put.
#[derive(Debug, Clone, Copy, Default)]
pub struct Carry {
    pub backlog: u64,
    pub fraction: f64,
}

impl Carry {
    /// A backlog is cut to this, which is a day at the highest rate and still fits at the lowest.
    const MOST_BACKLOG: u64 = 864_000_000;

    pub fn of(policy: &dyn Policy) -> Self {
        let backlog = policy.queued();
        let fraction = (policy.ticks_held() - backlog as f64).clamp(0.0, 1.0);
        Self { backlog: backlog.min(Self::MOST_BACKLOG), fraction }
    }

    /// As time in an accumulator, where an alpha of 1 has to be just under a tick.
    pub fn held(carry: Option<Self>, period: Nanos) -> Nanos {
        let Self { backlog, fraction } = carry.unwrap_or_default();
        backlog as Nanos * period + ((fraction * period as f64).round() as Nanos).min(period - 1)
    }
}
