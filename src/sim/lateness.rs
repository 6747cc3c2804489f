//! When a lane's ticks fall due in real time, and how long after that they run.

use super::Settings;
use super::policies::Policy;
use crate::units::Nanos;

/// The real time in which a policy is given so much. It is rounded up, so that it is enough.
#[expect(clippy::float_cmp, reason = "exactly 1 must change nothing")]
#[inline]
fn in_real_time(given: Nanos, pace: f64) -> Nanos {
    if pace == 1.0 {
        given
    } else if pace > 0.0 {
        (given as f64 / pace).ceil() as Nanos
    } else {
        Nanos::MAX
    }
}

/// How long after its last reading of the clock a policy has a tick. It is negative if one is overdue.
pub(super) fn until_next_tick(policy: &dyn Policy, settings: &Settings) -> Nanos {
    in_real_time(policy.lacks(), settings.pace())
}

impl Settings {
    /// From the start of a run.
    pub fn until_first_tick(&self) -> Nanos {
        until_next_tick(&*(self.policy.spec().build)(self, None), self)
    }
}

/// A frame's ticks are the oldest that were due, whatever it drops.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Lateness {
    /// `None` until a policy whose ticks have due times has had a frame.
    pub longest: Option<Nanos>,
    /// In a frame of such a policy.
    next_due: Option<Due>,
}

/// When the tick that runs next fell due.
#[derive(Debug, Clone, Copy)]
struct Due {
    /// The start of the frame before, and what the policy then lacked of this tick.
    since: Nanos,
    lacked: Nanos,
    pace: f64,
}

impl Lateness {
    /// Call this before the policy is given the frame's delta.
    #[inline]
    pub fn begin_frame(&mut self, last_start: Nanos, policy: &dyn Policy, settings: &Settings) {
        self.next_due = None;
        if settings.policy.spec().has_due_times {
            let pace = settings.pace();
            self.next_due = Some(Due { since: last_start, lacked: policy.lacks(), pace });
            self.longest.get_or_insert(0);
        }
    }

    #[inline]
    pub fn note_tick(&mut self, now: Nanos, length: Nanos) {
        let Some(due) = &mut self.next_due else { return };
        let late = (now - due.since).saturating_sub(in_real_time(due.lacked, due.pace));
        self.longest = self.longest.max(Some(late));
        due.lacked += length;
    }
}
