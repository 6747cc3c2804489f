//! A scenario, and where it came from.

use std::path::{Path, PathBuf};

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
    /// The file as it was read. Every save starts from this, to keep its comments and line ends.
    pub bytes: Vec<u8>,
    /// What the last save wrote, if there has been one.
    pub written: Option<Vec<u8>>,
    /// `--set`, which the file gets again when it is read again.
    pub overrides: Vec<String>,
    /// What the file has, and those overrides left no place for.
    pub left_out: Removed,
}

impl Origin {
    /// What the file holds, unless something else has changed it.
    pub fn on_disk(&self) -> &[u8] {
        self.written.as_ref().unwrap_or(&self.bytes)
    }
}

/// What a file is called on the screen.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
