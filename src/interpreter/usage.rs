//! Counts what a script does, and refuses a flood of it.

use crate::script::limits;
use crate::units::{Nanos, time, with_decimals};

#[derive(Debug, Clone, Copy)]
pub(super) enum Use {
    Tick,
    Draw,
    Callback,
    LogLine,
}

#[derive(Debug, Default)]
pub(super) struct Usage {
    counts: [u64; Use::LogLine as usize + 1],
    /// The steps that the script has taken since the model's time last moved, and that time.
    steps_at_once: (u64, Nanos),
}

impl Usage {
    /// Counts one more, or says which limit that would pass, with that advice.
    pub fn count(&mut self, what: Use, now: Nanos, advice: &str) -> Result<(), String> {
        let count = &mut self.counts[what as usize];
        *count += 1;
        let allowance = limits::AT_THE_START as f64 + limits::A_SECOND as f64 * time::seconds(now);
        if *count as f64 <= allowance {
            return Ok(());
        }
        let things = match what {
            Use::Tick => "ticks",
            Use::Draw => "draws",
            Use::Callback => "timers and callbacks",
            Use::LogLine => "log lines",
        };
        Err(format!(
            "The script passed its limit of {things}: {}, and {} more for each second of the run. {advice}",
            in_digits(limits::AT_THE_START),
            in_digits(limits::A_SECOND),
        ))
    }

    pub fn count_of(&self, what: Use) -> u64 {
        self.counts[what as usize]
    }

    /// Counts the loops and calls that the script has gone through, or says that they do not end.
    pub fn count_steps(&mut self, steps: u64, now: Nanos) -> Result<(), String> {
        let (so_far, since) = self.steps_at_once;
        self.steps_at_once = (if since == now { so_far + steps } else { steps }, now);
        if self.steps_at_once.0 <= limits::STEPS_AT_ONCE {
            return Ok(());
        }
        Err(format!(
            "A loop here, or just after, never ends: the script passed its limit of {} steps with no time passing. Time passes only in a draw, a sleep, or between callbacks.",
            in_digits(limits::STEPS_AT_ONCE)
        ))
    }
}

pub(super) fn in_digits(count: u64) -> String {
    with_decimals(count as f64, 0)
}
