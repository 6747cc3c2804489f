//! The questions that the shell asks, and what waits for their answers.

use std::path::PathBuf;

use crate::app::{Command, Departure, Purpose, Question, Unsaved};
use crate::document::OpeningId;

/// A departure that is under way. It may have to stop for several questions.
#[derive(Debug)]
pub(super) struct Leaving {
    pub departure: Departure,
    /// The work that the user has chosen not to save, so far.
    pub discarded: Vec<OpeningId>,
    /// The work that the user has agreed to put aside. Quitting will still ask about it.
    pub put_aside: Option<OpeningId>,
    /// Whether the open file is being read again, because it has changed on disk.
    pub is_a_reload: bool,
}

impl From<Departure> for Leaving {
    fn from(departure: Departure) -> Self {
        Self { departure, discarded: Vec::new(), put_aside: None, is_a_reload: false }
    }
}

#[derive(Debug)]
pub(super) enum Prompt {
    Unsaved(Leaving, Unsaved),
    /// A typed path names a file that exists.
    Replace(Purpose, PathBuf),
    /// Saving to this path would destroy something, which the sentence names.
    Overwrite(PathBuf, String),
    /// The command would also remove these steps and expectations.
    Remove(Command, String),
}

impl Prompt {
    pub fn question(&self) -> Question {
        let (text, yes, no) = match self {
            Self::Unsaved(Leaving { is_a_reload: true, .. }, Unsaved { name, .. }) => {
                let text = format!(
                    "{name} has changed on disk. Reload it, and put aside the changes that you have not saved?"
                );
                (text, "Reload", None)
            }
            Self::Unsaved(leaving, work) => {
                let is_quitting = matches!(leaving.departure, Departure::Quit);
                let next = if is_quitting { "quitting" } else { "going on" };
                // What is built in is called "the first screen" or "the stall lesson".
                let them = if work.is_only_play { "it" } else { "them" };
                let work = work.to_string();
                let work =
                    work.strip_prefix("the ").map_or(work.clone(), |rest| format!("The {rest}"));
                (format!("{work}. Save {them} before {next}?"), "Save", Some("Discard"))
            }
            Self::Replace(_, path) => {
                (format!("{} already exists.", path.display()), "Replace", None)
            }
            Self::Overwrite(_, text) => (text.clone(), "Overwrite", None),
            Self::Remove(_, removed) => {
                let text =
                    format!("This would also remove {removed}, which could not work after it.");
                (text, "Go ahead", None)
            }
        };
        Question::Choice { text, yes, no }
    }
}
