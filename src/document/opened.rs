//! A scenario, and where it came from.

use std::path::{Path, PathBuf};

use super::{Removed, Scenario};
use crate::script::ScriptSource;

#[derive(Debug, Clone, Default)]
pub struct Opened {
    pub scenario: Scenario,
    pub origin: Origin,
}

#[derive(Debug, Clone, Default)]
pub struct Origin {
    /// `None` for what is built in, or came in a link.
    pub path: Option<PathBuf>,
    pub is_first_screen: bool,
    pub is_your_loop: bool,
    /// The files that go before the one at `path`, if several are joined as one script.
    pub libraries: Vec<Library>,
    /// The name of a built-in lesson.
    pub lesson: Option<&'static str>,
    /// The scenario as the link that it came in holds it.
    pub packed: Option<String>,
    /// The step that it opens at, from 0, if it is a lesson.
    pub first_step: usize,
    /// The file as it was read. Every save starts from this, to keep its comments and line ends.
    pub bytes: Vec<u8>,
    /// What the last save wrote, if there has been one.
    pub written: Option<Vec<u8>>,
    /// `--set`, which the file gets again when it is read again.
    pub overrides: Vec<String>,
    /// What the file has, and those overrides left no place for.
    pub left_out: Removed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Library {
    pub path: PathBuf,
    /// Its part of the script, which ends with a line's end.
    pub text: ScriptSource,
}

/// Tells one opening of a file, a link or a lesson from the next. A restart keeps it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct OpeningId(pub u64);

/// What was opened, and what was last saved. Every session of one opening shares it.
#[derive(Debug, Clone)]
pub struct OpenFile {
    pub opening: OpeningId,
    /// What it is called in a sentence.
    pub name: String,
    pub origin: Origin,
    /// The scenario that the file holds.
    pub saved: Scenario,
}

impl Origin {
    /// Whether someone wrote it, or set it up and shared it.
    pub fn is_a_users(&self) -> bool {
        self.path.is_some() || self.packed.is_some()
    }

    /// Every file that it was read from.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.libraries.iter().map(|library| &library.path).chain(&self.path)
    }

    /// What the file holds, unless something else has changed it.
    pub fn on_disk(&self) -> &[u8] {
        self.written.as_ref().unwrap_or(&self.bytes)
    }
}

/// What a file is called on the screen.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
