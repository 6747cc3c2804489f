//! The document: what was opened, plus a list of edits. Everything else is derived from those two.

use super::{Edit, EditError, Opened, Origin, Removed, Scenario, Setup};
use crate::machine::Capture;

#[derive(Debug)]
pub struct Document {
    origin: Origin,
    opened: Setup,
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
    /// What the file holds, and how many of the steps had been done when it was written.
    saved: Scenario,
    steps_saved: usize,
    /// Always equal to what [`Self::derive`] gives. It is kept so that an edit need not replay them all.
    derived: Derived,
    gesture: Option<OpenGesture>,
    /// The document that this one took the place of, if that had edits which no file holds.
    earlier: Option<Box<Self>>,
    /// The one that an undo has just left.
    later: Option<Box<Self>>,
}

/// What one undo takes back.
#[derive(Debug)]
struct UndoStep {
    label: String,
    entries: Vec<Entry>,
}

#[derive(Debug)]
enum Entry {
    Edit(Edit),
    /// Everything was replaced with this, as by a restart.
    Replace(Box<Setup>),
}

#[derive(Debug, Clone)]
struct Derived {
    /// This run, with the edits at the times when they were made.
    current: Setup,
    /// What a restart would begin.
    restarted: Setup,
}

/// Names one drag, or one spell of typing. Its edits are undone together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Gesture(pub u64);

#[derive(Debug)]
struct OpenGesture {
    gesture: Gesture,
    before: Setup,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct EditOptions {
    pub gesture: Option<Gesture>,
    /// Whether the user has agreed to lose the steps and expectations that the edit invalidates.
    pub may_remove: bool,
}

/// Where an undo or a redo led.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moved {
    WithinDocument,
    ToAnotherDocument,
}

const OPENING: &str = "opening a scenario";

impl Derived {
    fn new(setup: &Setup) -> Self {
        Self { current: setup.clone(), restarted: setup.clone() }
    }

    fn apply(&mut self, entry: &Entry) {
        match entry {
            Entry::Edit(edit) => {
                // What these remove was agreed to when the edit was made.
                _ = edit.apply(&mut self.current);
                _ = edit.apply_from_start(&mut self.restarted);
            }
            Entry::Replace(setup) => *self = Self::new(setup),
        }
    }
}

impl Document {
    pub fn new(opened: Opened, capture: Option<Capture>) -> Self {
        let setup = Setup { scenario: opened.scenario.clone(), capture };
        Self {
            origin: opened.origin,
            derived: Derived::new(&setup),
            opened: setup,
            done: Vec::new(),
            undone: Vec::new(),
            saved: opened.scenario,
            steps_saved: 0,
            gesture: None,
            earlier: None,
            later: None,
        }
    }

    /// Makes way for another document. If this one is worth keeping, undo will bring it back.
    pub fn replace_with(&mut self, next: Self, is_worth_keeping: bool) {
        let old = std::mem::replace(self, next);
        self.earlier = if is_worth_keeping {
            // Redo is to lead from it to the new one, not to what had been undone in it.
            Some(Box::new(Self { undone: Vec::new(), later: None, ..old }))
        } else {
            old.earlier
        };
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// This run's scenario, which is also what Save writes.
    pub fn scenario(&self) -> &Scenario {
        &self.derived.current.scenario
    }

    pub fn capture(&self) -> Option<&Capture> {
        self.derived.current.capture.as_ref()
    }

    /// What a restart would begin: whatever was opened or saved, and the settings made since.
    pub fn restarted(&self) -> &Scenario {
        &self.derived.restarted.scenario
    }

    /// The scenario as it was opened, or last saved.
    pub fn saved(&self) -> &Scenario {
        &self.saved
    }

    pub fn is_edited(&self) -> bool {
        *self.scenario() != self.saved
    }

    /// Edits this run. It applies whole, or changes nothing.
    pub fn edit(&mut self, edit: Edit, options: EditOptions) -> Result<(), EditError> {
        edit.check(self.scenario())?;
        let mut next = self.derived.clone();
        let removed = edit.apply(&mut next.current);
        _ = edit.apply_from_start(&mut next.restarted);
        next.current.scenario.check()?;
        next.restarted.scenario.check()?;
        check_agreed(removed, options)?;
        self.record(edit.label(), Entry::Edit(edit), next, options.gesture);
        Ok(())
    }

    /// Edits the start of a restarted run. It applies whole, or changes nothing.
    pub fn restart_with(&mut self, edit: &Edit, options: EditOptions) -> Result<(), EditError> {
        edit.check(self.restarted())?;
        let mut setup = self.derived.restarted.clone();
        let removed = edit.apply_from_start(&mut setup);
        setup.scenario.check()?;
        check_agreed(removed, options)?;
        self.replace(edit.label(), setup, options.gesture);
        Ok(())
    }

    pub fn restart(&mut self) -> Result<(), EditError> {
        self.restarted().check()?;
        self.replace("restart".into(), self.derived.restarted.clone(), None);
        Ok(())
    }

    /// Goes back to what was opened or last saved, as an edit that can be undone.
    pub fn revert(&mut self) {
        let setup = Setup { scenario: self.saved.clone(), capture: None };
        self.replace("starting afresh".into(), setup, None);
    }

    /// Notes that the file at `origin` now holds `written`. That is this run's scenario, with
    /// whatever a live run has measured, which must outlast a restart like the rest.
    pub fn mark_saved(&mut self, written: Scenario, origin: Origin) {
        if written != *self.scenario() {
            let setup = Setup { scenario: written.clone(), capture: self.capture().cloned() };
            if self.done.is_empty() {
                self.done.push(UndoStep { label: "saving the run".into(), entries: Vec::new() });
            }
            self.push_entry(Entry::Replace(Box::new(setup)));
            self.undone.clear();
        }
        self.saved = written;
        self.steps_saved = self.done.len();
        self.origin = origin;
        self.history_changed();
    }

    /// What an undo would take back, if anything.
    pub fn undo_label(&self) -> Option<&str> {
        let own = self.done.last().map(|step| step.label.as_str());
        own.or(self.earlier.as_ref().map(|_| OPENING))
    }

    pub fn redo_label(&self) -> Option<&str> {
        let own = self.undone.last().map(|step| step.label.as_str());
        own.or(self.later.as_ref().map(|_| OPENING))
    }

    /// `None` if there is nothing to undo.
    pub fn undo(&mut self) -> Option<Moved> {
        if let Some(step) = self.done.pop() {
            self.undone.push(step);
            self.history_changed();
            return Some(Moved::WithinDocument);
        }
        let earlier = self.earlier.take()?;
        let left = std::mem::replace(self, *earlier);
        self.later = Some(Box::new(left));
        Some(Moved::ToAnotherDocument)
    }

    /// `None` if there is nothing to redo.
    pub fn redo(&mut self) -> Option<Moved> {
        if self.undone.is_empty() {
            let later = self.later.take()?;
            self.replace_with(*later, true);
            return Some(Moved::ToAnotherDocument);
        }
        self.done.extend(self.undone.pop());
        self.history_changed();
        Some(Moved::WithinDocument)
    }

    fn derive(&self) -> Derived {
        let mut derived = Derived::new(&self.opened);
        let steps_saved = self.steps_saved.min(self.done.len());
        for (index, step) in self.done.iter().enumerate() {
            for entry in &step.entries {
                derived.apply(entry);
            }
            // What is in the file counts as if it had been opened.
            if index + 1 == steps_saved {
                derived.restarted.clone_from(&derived.current);
            }
        }
        derived
    }

    fn history_changed(&mut self) {
        self.gesture = None;
        self.derived = self.derive();
    }

    fn replace(&mut self, label: String, setup: Setup, gesture: Option<Gesture>) {
        let next = Derived::new(&setup);
        self.record(label, Entry::Replace(Box::new(setup)), next, gesture);
    }

    /// Adds an entry that has been checked, and that leads to `next`.
    fn record(&mut self, label: String, entry: Entry, next: Derived, gesture: Option<Gesture>) {
        if next.current == self.derived.current {
            return;
        }
        let goes_on = self.gesture.as_ref().is_some_and(|open| Some(open.gesture) == gesture)
            && self.done.last().is_some_and(|step| step.label == label);
        let before = std::mem::replace(&mut self.derived, next).current;
        if !goes_on {
            self.steps_saved = self.steps_saved.min(self.done.len());
            self.done.push(UndoStep { label, entries: Vec::new() });
            self.gesture = gesture.map(|gesture| OpenGesture { gesture, before });
        }
        self.push_entry(entry);
        self.undone.clear();
        self.later = None;

        let is_back_at_its_start =
            self.gesture.as_ref().is_some_and(|open| open.before == self.derived.current);
        if is_back_at_its_start {
            self.done.pop();
            self.history_changed();
        }
    }

    fn push_entry(&mut self, entry: Entry) {
        let Some(step) = self.done.last_mut() else { return };
        if matches!(entry, Entry::Replace(_)) {
            step.entries.clear();
        }
        step.entries.push(entry);
    }
}

fn check_agreed(removed: Removed, options: EditOptions) -> Result<(), EditError> {
    if removed.is_empty() || options.may_remove {
        Ok(())
    } else {
        Err(EditError::WouldRemove(removed))
    }
}
