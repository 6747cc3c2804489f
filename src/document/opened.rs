//! A scenario, and where it came from.

use std::path::PathBuf;

use super::{Removed, Scenario};

#[derive(Debug, Clone, Default)]
pub struct Opened {
    pub scenario: Scenario,
    pub origin: Origin,
}

#[derive(Debug, Clone, Default)]
pub struct Origin {
    /// `None` for what is built in.
    pub path: Option<PathBuf>,
    /// The name of a built-in lesson.
    pub lesson: Option<&'static str>,
    /// The file as it was last read or written. A save keeps its comments and its line ends, and
    /// first makes sure that the disk still holds it.
    pub bytes: Vec<u8>,
    /// `--set`, which the file gets again when it is read again.
    pub overrides: Vec<String>,
    /// What the file has, and those overrides left no place for.
    pub left_out: Removed,
}
