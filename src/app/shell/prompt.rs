//! The questions that the shell asks, and what waits for their answers.

use std::path::PathBuf;

use super::leaving::Leaving;
use crate::app::{Command, Purpose, Question, Unsaved};

#[derive(Debug)]
pub(super) enum Prompt {
    Unsaved(Leaving, Unsaved),
    /// A typed path names a file that exists.
    Replace(Purpose, PathBuf),
    /// Saving to this path would destroy something, which the sentence names.
    Overwrite(PathBuf, String),
    /// The command would also remove these steps and expectations.
    Remove(Command, String),
    /// The command would put another script in the place of code that the user has typed.
    ReplaceCode(Command),
}

impl Prompt {
    pub fn question(&self) -> Question {
        let (text, yes, no) = match self {
            Self::Unsaved(leaving, Unsaved { name, .. }) if leaving.is_a_reload() => {
                let text = format!(
                    "{name} has changed on disk. Reload it, and put aside the changes that you have not saved?"
                );
                (text, "Reload", None)
            }
            Self::Unsaved(leaving, work) => {
                let next = if leaving.is_quitting() { "quitting" } else { "going on" };
                let them = if work.is_only_play { "it" } else { "them" };
                let earlier = format!(" You put {them} aside earlier.");
                let earlier = if work.is_put_aside { &earlier } else { "" };
                // What is built in is called "the first screen" or "the stall lesson".
                let work = work.to_string();
                let work =
                    work.strip_prefix("the ").map_or(work.clone(), |rest| format!("The {rest}"));
                (format!("{work}.{earlier} Save {them} before {next}?"), "Save", Some("Discard"))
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
            Self::ReplaceCode(_) => {
                let text = "This takes the place of the code that you have written. Until you quit, Undo in the Edit menu brings that back.";
                (text.into(), "Replace my code", None)
            }
        };
        Question::Choice { text, yes, no }
    }
}
