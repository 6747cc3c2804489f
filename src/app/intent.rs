//! What passes between the panels and the shell.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Command, PlatformKind};
use crate::analysis::Sweep;
use crate::document::{Gesture, Scenario};
use crate::formats::built_in::{self, Course, Lesson};
use crate::formats::capture::Choice;
use crate::formats::preferences::CourseProgress;
use crate::units::Nanos;

#[derive(Debug, Clone)]
pub enum Intent {
    Command(Command),
    /// A command that is one of many in a drag, or in a spell of typing.
    During(Gesture, Command),
    Request(Request),
}

/// What takes more than the workbench.
#[derive(Debug, Clone)]
pub enum Request {
    /// Back to the first screen.
    Reset,
    /// At the step where it was left, unless it was finished.
    OpenLesson(&'static Lesson),
    /// From all the controls, to the step that they were opened from.
    BackToLesson,
    /// Asks for a file, in the system's dialog if there is one.
    Browse(Purpose),
    TypePath(Purpose),
    UsePath(Purpose, PathBuf),
    OpenLink(String),
    /// Copies a link.
    Share,
    Save,
    /// Answers the question that is being asked, or with `None` cancels it.
    Answer(Option<bool>),
    /// Answers the question of how a capture is to be read.
    ReadAs(Choice),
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
    /// A second capture.
    Compare,
    SaveAs,
    Csv,
    Json,
    /// What `inspect` would print.
    CaptureJson,
    Perfetto,
    Still,
}

impl Purpose {
    pub fn reads(self) -> bool {
        matches!(self, Self::Open | Self::Compare)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a scenario or capture",
            Self::Compare => "Compare with another capture",
            Self::SaveAs => "Save scenario as",
            Self::Csv => "Export frames as CSV",
            Self::Json => "Export summary as JSON",
            Self::CaptureJson => "Export the capture's figures as JSON",
            Self::Perfetto => "Export trace for Perfetto",
            Self::Still => "Save a still of the screen",
        }
    }

    /// What a dialog calls its files, and their extensions.
    pub fn file_type(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Open => ("Scenarios and captures", &["toml", "csv", "tsv", "txt", "json"]),
            Self::Compare => ("Captures", &["csv", "tsv", "txt", "json"]),
            Self::SaveAs => ("Scenario", &["toml"]),
            Self::Csv => ("CSV", &["csv"]),
            Self::Json | Self::CaptureJson | Self::Perfetto => ("JSON", &["json"]),
            Self::Still => ("PNG", &["png"]),
        }
    }

    pub fn usual_name(self) -> &'static str {
        match self {
            Self::Open | Self::Compare => "",
            Self::SaveAs => "scenario.toml",
            Self::Csv => "frames.csv",
            Self::Json => "summary.json",
            Self::CaptureJson => "figures.json",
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

impl Message {
    /// The one place where an error becomes a message in the window.
    pub fn error(why: impl std::fmt::Display) -> Self {
        Self { text: as_sentence(&why.to_string()), is_error: true }
    }
}

/// A message that starts with a file's or a key's name keeps its case.
pub(super) fn as_sentence(message: &str) -> String {
    let first_word = message.split(' ').next().unwrap_or_default();
    let mut letters = message.chars();
    let mut sentence = String::new();
    if first_word.chars().all(char::is_alphabetic) {
        sentence.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    }
    sentence.extend(letters);
    if !sentence.ends_with(['.', '?']) {
        sentence.push('.');
    }
    sentence
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Question {
    /// A path for this purpose, and why the last one would not do.
    Path(Purpose, Option<String>),
    /// Which of a capture's columns has its frame times, and in what unit. A bare column has no candidates.
    Column { text: String, candidates: Vec<String>, likeliest: Option<String> },
    /// What the buttons for yes and for no say. Cancel is always there.
    Choice { text: String, yes: &'static str, no: Option<&'static str> },
}

#[derive(Debug, Clone)]
pub struct LessonEntry {
    pub lesson: &'static Lesson,
    pub title: String,
    pub about: String,
    pub steps: usize,
    pub course: Course,
}

/// What the shell has to tell the panels.
#[derive(Debug, Clone)]
pub struct Notices {
    pub message: Option<Message>,
    /// Goes up with every message, even one that repeats the last.
    pub messages_said: u64,
    pub question: Option<Question>,
    /// The file that is loading, and how much of it is done.
    pub loading: Option<(String, f32)>,
    /// The file that is being followed, until its first frame comes.
    pub waiting_for: Option<String>,
    /// How long the file that is being followed has had no new row, if that is long.
    pub silent_for: Option<Nanos>,
    pub lessons: Vec<LessonEntry>,
    pub progress: CourseProgress,
    /// The version, adapter and present mode.
    pub about: String,
    pub platform: PlatformKind,
}

impl Default for Notices {
    fn default() -> Self {
        let entry = |(index, lesson): (usize, &'static Lesson)| {
            let Scenario { title, about, steps, .. } = lesson.open().scenario;
            LessonEntry { lesson, title, about, steps: steps.len(), course: Course::at(index) }
        };
        Self {
            message: None,
            messages_said: 0,
            question: None,
            loading: None,
            waiting_for: None,
            silent_for: None,
            lessons: built_in::LESSONS.iter().enumerate().map(entry).collect(),
            progress: CourseProgress::default(),
            about: String::new(),
            platform: PlatformKind::Desktop,
        }
    }
}
