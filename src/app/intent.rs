//! What the panels, and the events of the system, ask of the shell.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Command, Gesture, Message, Purpose};
use crate::analysis::Sweep;
use crate::document::{Opened, OpeningId};
use crate::formats::built_in::Lesson;
use crate::formats::capture::Choice;
use crate::script::ScriptSource;

#[derive(Debug, Clone, derive_more::From)]
pub enum Intent {
    Command(Command),
    /// A command that is one of many in a drag, or in a spell of typing.
    During(Gesture, Command),
    Request(Request),
}

/// What takes more than the workbench.
#[derive(Debug, Clone)]
pub enum Request {
    /// Goes to the first screen, as the user has set it up.
    FirstScreen,
    /// Goes to the first screen too. On that screen, it brings back a clean one.
    Reset,
    /// Goes to Your loop as the user has left it, and offers this script there if one is given.
    YourLoop(Option<ScriptSource>),
    /// Gives a lane a whole script. The user is asked first if that would replace code of theirs.
    OfferScript(usize, ScriptSource),
    /// At the step where it was left, unless it was finished.
    OpenLesson(&'static Lesson),
    /// From all the controls, to the step that they were opened from.
    BackToLesson,
    /// Asks for a file, in the system's dialog if there is one.
    Browse(Purpose),
    TypePath(Purpose),
    UsePath(Purpose, PathBuf),
    /// Opens a scenario or a capture, such as one that is dropped on the window.
    OpenPath(PathBuf),
    OpenLink(String),
    Open(Box<Opened>),
    /// Goes back to an earlier opening, as a browser's Back does.
    Return(OpeningId),
    /// Copies a link.
    Share,
    Save,
    /// Saves an answer to homework, in a file that is named for the homework and this student.
    SaveAnswer(String),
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
