//! Why a script could not go on.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::limits;
use crate::units::{Nanos, SECOND, moment, readable};

/// Both numbers count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// `None` if no one line is to blame.
    pub place: Option<Place>,
    /// One or more whole sentences.
    pub text: String,
    /// The model's time.
    pub at: Nanos,
    pub kind: MistakeKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum MistakeKind {
    /// The script has thrown an error, or passed a limit.
    Error,
    /// The script ran to its end, but did not go on ticking and drawing.
    Omission,
    /// The script was never tried, since the interpreter could not be had.
    NoInterpreter,
}

/// Why a platform has no log to give for a job.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SandboxFailure {
    /// The interpreter stayed silent for too long.
    TooSlow,
    /// The interpreter itself ran out of stack or of memory.
    Crashed,
    /// The interpreter could not be started, for this reason.
    Unavailable(String),
}

impl Mistake {
    pub fn new(text: String, place: Option<Place>, at: Nanos) -> Self {
        Self { place, text, at, kind: MistakeKind::Error }
    }

    pub fn omission(text: &str) -> Self {
        Self { kind: MistakeKind::Omission, ..Self::new(text.into(), None, 0) }
    }

    /// The words that go before its sentences. They are empty if it has no place.
    pub fn place_in_words(&self) -> String {
        let in_words = |Place { line, column }| format!("Line {line}, column {column}: ");
        self.place.map(in_words).unwrap_or_default()
    }

    /// Its sentences, after the moment of the run if that is not near the start.
    pub fn in_words(&self) -> String {
        if self.at < SECOND {
            self.text.clone()
        } else {
            format!("{} This was {} into the run.", self.text, moment(self.at))
        }
    }
}

impl From<SandboxFailure> for Mistake {
    fn from(failure: SandboxFailure) -> Self {
        let text = match &failure {
            SandboxFailure::TooSlow => format!(
                "The script passed its time limit: it worked for {} of real time without getting through {} of the game. Look for a loop that never ends.",
                readable(limits::PATIENCE),
                readable(limits::REPORT_EVERY)
            ),
            SandboxFailure::Crashed => {
                "The script passed the interpreter's limit on nesting or on memory, and was stopped."
                    .into()
            }
            SandboxFailure::Unavailable(why) => {
                format!("The JavaScript interpreter could not be started: {why}.")
            }
        };
        let kind = match failure {
            SandboxFailure::Unavailable(_) => MistakeKind::NoInterpreter,
            SandboxFailure::TooSlow | SandboxFailure::Crashed => MistakeKind::Error,
        };
        Self { kind, ..Self::new(text, None, 0) }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place_in_words(), self.in_words())
    }
}
