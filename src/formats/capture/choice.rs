//! What the user may say about how a log is read, and the question that asks them.

use std::fmt;

use crate::names::named_choice;
use crate::units::{Nanos, time};

named_choice!(
    /// What a column's numbers are.
    Holds { Lengths = "lengths", Timestamps = "timestamps" }
);

named_choice!(
    /// What becomes of lines that may be frames or other output.
    Answer { Keep = "keep", Skip = "skip" }
);

/// What the user has said about a file, in place of what would be found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Choice {
    /// A column's name, or its number from 1.
    pub column: Option<String>,
    pub unit: Option<Nanos>,
    pub holds: Option<Holds>,
    /// The answer about lines such as `85.0 SLOW`.
    pub marked_lines: Option<Answer>,
    /// The answer about lines that have the shape of frames, but stand where a summary would.
    pub last_lines: Option<Answer>,
}

/// A file that can be read in more than one way, or in no way that is sure.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReadingQuestion {
    /// It goes after the file's name.
    pub problem: String,
    pub offers: Vec<Offer>,
}

impl ReadingQuestion {
    /// Asks whether some lines are frames. `lines` names them for the user, and `example` shows one.
    pub fn whether_frames(
        problem: &str,
        lines: &str,
        example: &str,
        choice: impl Fn(Answer) -> Choice,
    ) -> Self {
        let offer = |answer: Answer, with: &str, fate: &str| Offer {
            choice: choice(answer),
            reading: format!("{with} {lines}"),
            samples: format!("{example} is {fate}"),
        };
        let offers =
            vec![offer(Answer::Keep, "with", "kept"), offer(Answer::Skip, "without", "skipped")];
        Self { problem: problem.into(), offers }
    }
}

/// One way to read a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Offer {
    pub choice: Choice,
    /// Such as "dt, in ms".
    pub reading: String,
    /// The first frames that it would give.
    pub samples: String,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [
            self.column.as_ref().map(|column| format!("--column {column}")),
            self.unit.map(|unit| format!("--unit {}", name_of_unit(unit))),
            self.holds.map(|holds| format!("--holds {}", holds.name())),
            self.marked_lines.map(|lines| format!("--marked-lines {}", lines.name())),
            self.last_lines.map(|lines| format!("--last-lines {}", lines.name())),
        ];
        f.write_str(&flags.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// Gives `ms` for one millisecond, and `100ns` for a hundred nanoseconds.
fn name_of_unit(unit: Nanos) -> String {
    let written = time::exact(unit);
    match written.strip_prefix('1') {
        Some(name) if name.starts_with(char::is_alphabetic) => name.into(),
        _ => written,
    }
}

impl fmt::Display for ReadingQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem)?;
        let flags: Vec<String> = self.offers.iter().map(|offer| offer.choice.to_string()).collect();
        if flags.is_empty() { Ok(()) } else { write!(f, ". Choose with {}", flags.join(", or ")) }
    }
}
