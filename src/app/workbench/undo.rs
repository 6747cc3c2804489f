//! Undo and redo: through the open document's edits, and past their ends to another document.

use super::state::Workbench;
use crate::app::CommandError;
use crate::document::Document;

impl Workbench {
    /// What an undo would take back, if anything.
    pub fn undo_label(&self) -> Option<String> {
        let opening = self.other_documents.earlier.last().map(|_| opening_of(&self.document));
        self.document.undo_label().map(str::to_owned).or(opening)
    }

    pub fn redo_label(&self) -> Option<String> {
        let opening = self.other_documents.later.last().map(opening_of);
        self.document.redo_label().map(str::to_owned).or(opening)
    }

    pub(super) fn undo(&mut self) -> Result<(), CommandError> {
        if self.document.undo() {
            self.follow_history();
            return Ok(());
        }
        let earlier = self.other_documents.earlier.pop().ok_or(CommandError::NothingToUndo)?;
        let left = std::mem::replace(&mut self.document, earlier);
        self.other_documents.later.push(left);
        self.take_up_document();
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), CommandError> {
        if self.document.redo() {
            self.follow_history();
            return Ok(());
        }
        let later = self.other_documents.later.pop().ok_or(CommandError::NothingToRedo)?;
        let left = std::mem::replace(&mut self.document, later);
        self.other_documents.earlier.push(left);
        self.take_up_document();
        Ok(())
    }

    /// A lesson's step is played again. Any other run stays paused if it was.
    fn follow_history(&mut self) {
        if self.lesson.is_some() {
            self.start_run();
            return;
        }
        let was_paused = self.run.is_paused();
        self.follow_document();
        if was_paused {
            self.run.pause();
        }
    }
}

fn opening_of(document: &Document) -> String {
    format!("opening {}", document.name())
}
