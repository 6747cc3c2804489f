//! A fault, named in a sentence with its figures, and the lesson that explains it.

use crate::units::Nanos;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    /// Programs depend on this name. A check's finding has the name of its check.
    pub kind: &'static str,
    /// What went wrong, with its figures, in whole sentences.
    pub what: String,
    /// The likely cause and its cure, in whole sentences.
    pub cause: String,
    /// The name of a built-in lesson.
    pub lesson: &'static str,
    /// The moment of the run at which it can be seen.
    pub at: Nanos,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} See the lesson {}.", self.what, self.cause, self.lesson)
    }
}
