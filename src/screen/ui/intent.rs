//! What passes between the panels and whoever runs them.

use std::path::PathBuf;
use std::sync::Arc;

use crate::study::Command;
use crate::study::sweep::Sweep;

#[derive(Debug, Clone)]
pub enum Intent {
    Command(Command),
    Request(Request),
}

/// What only the desktop can do.
#[derive(Debug, Clone)]
pub enum Request {
    /// Back to the first screen.
    Reset,
    OpenLesson(&'static str),
    /// Asks for a file, in the system's dialog if there is one.
    Browse(Purpose),
    TypePath(Purpose),
    UsePath(Purpose, PathBuf),
    Save,
    /// Answers the question that is being asked, or with `None` cancels it.
    Answer(Option<bool>),
    CancelLoading,
    Sweep(Arc<Sweep>),
    Say(Message),
    Dismiss,
    Quit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A scenario or a capture.
    Open,
    SaveAs,
    Csv,
    Json,
    Perfetto,
    Still,
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a scenario or capture",
            Self::SaveAs => "Save scenario as",
            Self::Csv => "Export frames as CSV",
            Self::Json => "Export summary as JSON",
            Self::Perfetto => "Export trace for Perfetto",
            Self::Still => "Save a still of the screen",
        }
    }

    pub fn usual_name(self) -> &'static str {
        match self {
            Self::Open => "",
            Self::SaveAs => "scenario.toml",
            Self::Csv => "frames.csv",
            Self::Json => "summary.json",
            Self::Perfetto => "trace.json",
            Self::Still => "tickscope.png",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    pub text: String,
    /// An error stays until it is dismissed.
    pub is_error: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Question {
    /// A path for this purpose, and why the last one would not do.
    Path(Purpose, Option<String>),
    /// What the buttons for yes and for no say. Cancel is always there.
    Choice { text: String, yes: &'static str, no: Option<&'static str> },
}

#[derive(Debug, Clone)]
pub struct LessonEntry {
    pub name: &'static str,
    pub title: String,
    pub is_core: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Notices {
    pub message: Option<Message>,
    /// Goes up with every message, even one that repeats the last.
    pub messages_said: u64,
    pub question: Option<Question>,
    /// The file that is loading, and how much of it is done.
    pub loading: Option<(String, f32)>,
    pub lessons: Vec<LessonEntry>,
    /// The built-in lesson that is open.
    pub lesson: Option<&'static str>,
    /// Goes up whenever another scenario is opened.
    pub openings: u64,
    /// The version, adapter and present mode.
    pub about: String,
}
