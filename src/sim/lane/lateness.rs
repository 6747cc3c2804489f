//! When a lane's ticks fall due in real time, and how long after that they run.

use crate::sim::policies::Policy;
use crate::sim::{FrameRecord, Settings};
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
    if settings.process_ticks { in_real_time(policy.lacks(), settings.pace()) } else { Nanos::MAX }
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

/// When the tick that runs next falls due: once the policy has been given `lacked` after `since`.
#[derive(Debug, Clone, Copy)]
struct Due {
    since: Nanos,
    lacked: Nanos,
    pace: f64,
}

impl Due {
    fn time(self) -> Nanos {
        self.since.saturating_add(in_real_time(self.lacked, self.pace))
    }
}

impl Lateness {
    /// Call this before the policy is given the frame's delta. `last` is the frame before.
    #[inline]
    pub fn begin_frame(&mut self, last: &FrameRecord, policy: &dyn Policy, settings: &Settings) {
        if !settings.policy.spec().has_due_times {
            self.next_due = None;
            return;
        }
        self.longest.get_or_insert(0);
        let since = last.start.max(0);
        let lacked = policy.lacks();
        self.next_due = Some(match self.next_due {
            // A backlog is spread over the real time in which it built up, whatever the time scale
            // or the clock has done since.
            Some(carried) if lacked < 0 && last.books.lost() == 0 => {
                let oldest = carried.time().min(since);
                Due { since: oldest, lacked: 0, pace: -lacked as f64 / (since - oldest) as f64 }
            }
            _ => Due { since, lacked, pace: settings.pace() },
        });
    }

    #[inline]
    pub fn note_tick(&mut self, now: Nanos, length: Nanos) {
        let Some(due) = &mut self.next_due else { return };
        let late = now.saturating_sub(due.time());
        self.longest = self.longest.max(Some(late));
        due.lacked += length;
    }
}
