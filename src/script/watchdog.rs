//! Decides when a platform gives up on its interpreter.

use super::{SandboxFailure, limits};
use crate::units::{MILLISECOND, Nanos, SECOND};

/// A busy computer or a slow network may take long to start it, and that is no fault of the script's.
const TIME_TO_START: Nanos = 60 * SECOND;
/// A job that nobody wants any more gets so long to end by itself, which saves a new interpreter.
const TIME_TO_END: Nanos = 50 * MILLISECOND;
/// A longer time between two looks means that the app itself stood still, and counts as only this.
const LONGEST_LOOK: Nanos = 250 * MILLISECOND;

/// Watches one job.
#[derive(Debug, Default)]
pub struct Watchdog {
    has_started: bool,
    silent_for: Nanos,
    unwanted_for: Nanos,
}

impl Watchdog {
    /// How often a platform should look.
    pub const LOOK_EVERY: Nanos = 20 * MILLISECOND;

    /// Notes that the interpreter has said that it is getting on.
    pub fn hear_progress(&mut self) {
        self.has_started = true;
        self.silent_for = 0;
    }

    /// Notes that so much real time has passed. After a failure, the interpreter must be ended.
    pub fn look(&mut self, passed: Nanos, is_wanted: bool) -> Result<(), SandboxFailure> {
        let passed = passed.min(LONGEST_LOOK);
        self.silent_for += passed;
        if self.has_started && !is_wanted {
            self.unwanted_for += passed;
        }
        if !self.has_started && self.silent_for > TIME_TO_START {
            Err(SandboxFailure::Unavailable("it did not answer".into()))
        } else if self.has_started
            && (self.silent_for > limits::PATIENCE || self.unwanted_for > TIME_TO_END)
        {
            Err(SandboxFailure::TooSlow)
        } else {
            Ok(())
        }
    }

    /// What to say of an interpreter that has ended by itself, for that reason.
    pub fn explain_end(&self, why: &str) -> SandboxFailure {
        if self.has_started {
            SandboxFailure::Crashed
        } else {
            SandboxFailure::Unavailable(why.into())
        }
    }
}
