//! The document: the scenario that a run started from, and the edits that were made during the run.

use std::rc::Rc;
use std::sync::Arc;

use super::schedule_edits::forget_from_start;
use super::{Edit, EditError, Measured, OpenFile, OpeningId, Origin, Removed, Scenario, file_name};
use crate::sim::{EventBag, Play, Timed};

#[derive(Debug, Clone)]
pub struct Document {
    file: Rc<OpenFile>,
    start: Versions,
    edits: Vec<MadeEdit>,
    /// `start` with all the edits. It is kept so that an edit need not replay the others.
    now: Versions,
}

#[derive(Debug, Clone)]
pub struct MadeEdit {
    edit: Edit,
    /// Whether the file was written with this edit in it. A restart then keeps it at its time.
    is_saved: bool,
}

impl MadeEdit {
    /// Roughly how many bytes it holds, with its list of settings or its script.
    pub fn bytes(&self) -> usize {
        let held = if let Edit::SetScript(_, source) = &self.edit { source.len() } else { 256 };
        size_of::<Self>() + held
    }
}

#[derive(Debug, Clone)]
struct Versions {
    /// This run's scenario, with each edit at the time when it was made.
    current: Rc<Scenario>,
    /// What a restart would begin with.
    restarted: Rc<Scenario>,
}

impl Versions {
    fn both(scenario: Scenario) -> Self {
        let current = Rc::new(scenario);
        Self { restarted: current.clone(), current }
    }

    fn apply(&mut self, edit: &Edit) -> Removed {
        // Both have the same steps and expectations, so the same ones go.
        _ = edit.apply_from_start(Rc::make_mut(&mut self.restarted));
        let removed = edit.apply(Rc::make_mut(&mut self.current));
        if let Edit::Reschedule(Timed::Changes(deleted), None) = edit {
            forget_from_start(Rc::make_mut(&mut self.restarted), &self.current, deleted);
        }
        removed
    }

    /// Refuses an edit that has left either version invalid, or that has removed something unasked.
    fn check(&self, removed: Removed, may_remove: bool) -> Result<(), EditError> {
        self.current.check()?;
        self.restarted.check()?;
        if removed.is_empty() || may_remove { Ok(()) } else { Err(EditError::WouldRemove(removed)) }
    }
}

impl Document {
    /// A document with no edits, whose run starts from `scenario`.
    pub fn new(file: Rc<OpenFile>, scenario: Scenario) -> Self {
        Self::starting_from(file, Versions::both(scenario))
    }

    fn starting_from(file: Rc<OpenFile>, start: Versions) -> Self {
        Self { file, now: start.clone(), start, edits: Vec::new() }
    }

    pub fn file(&self) -> &Rc<OpenFile> {
        &self.file
    }

    pub fn opening(&self) -> OpeningId {
        self.file.opening
    }

    pub fn origin(&self) -> &Origin {
        &self.file.origin
    }

    /// The scenario as it was opened, or last saved.
    pub fn saved(&self) -> &Scenario {
        &self.file.saved
    }

    /// This run's scenario.
    pub fn scenario(&self) -> &Scenario {
        &self.now.current
    }

    pub fn shared_scenario(&self) -> Rc<Scenario> {
        self.now.current.clone()
    }

    /// What a restart would begin with: whatever was opened or saved, and the settings made since.
    pub fn restarted(&self) -> &Scenario {
        &self.now.restarted
    }

    /// The settings as a restart would have them, with every stall, burst and press of this run.
    /// A sweep runs this, and so does a lane that is added.
    pub fn restarted_with_events(&self) -> Scenario {
        let mut scenario = self.restarted().clone();
        let single =
            || self.scenario().schedule.events.iter().filter(|own| own.when.every.is_none());
        let mut unmatched = EventBag::of(single());
        // What both have keeps its place, since the order decides which kind of job goes first.
        let events = &mut scenario.schedule.events;
        events.retain(|event| event.when.every.is_some() || unmatched.take(event));
        events.extend(single().filter(|event| unmatched.take(event)));
        scenario
    }

    pub fn is_edited(&self) -> bool {
        self.scenario() != self.saved()
    }

    pub fn has_edited_scripts(&self) -> bool {
        self.scenario().scripts().ne(self.saved().scripts())
    }

    /// Whether the user has set up more than a file that holds only a script could keep.
    pub fn is_set_up_beyond_scripts(&self) -> bool {
        let mut rest = self.restarted().clone();
        rest.take_scripts_of(self.saved());
        rest.is_set_up(self.saved())
    }

    pub fn lacks_play(&self, play: &Arc<Play>) -> bool {
        *play != self.scenario().schedule.play
    }

    pub fn edit_count(&self) -> usize {
        self.edits.len()
    }

    /// Roughly how many bytes it holds, with its file.
    pub fn bytes(&self) -> usize {
        let versions = [&self.start, &self.now];
        let scenarios = versions.map(|own| own.current.bytes() + own.restarted.bytes());
        // The file and each of the five scenarios may have a lesson's text.
        let text = 6 * self.origin().bytes.len() + self.origin().on_disk().len();
        let edits: usize = self.edits.iter().map(MadeEdit::bytes).sum();
        self.saved().bytes() + scenarios.iter().sum::<usize>() + text + edits
    }

    /// Edits this run, and returns whether that changed it. An edit that fails changes nothing.
    pub fn edit(&mut self, edit: Edit, may_remove: bool) -> Result<bool, EditError> {
        edit.check(self.scenario())?;
        let mut next = self.now.clone();
        let removed = next.apply(&edit);
        next.check(removed, may_remove)?;
        if next.current == self.now.current {
            return Ok(false);
        }
        self.now = next;
        self.edits.push(MadeEdit { edit, is_saved: false });
        Ok(true)
    }

    /// Makes one edit of the last two, if both replace the same script. Otherwise a spell of typing
    /// would keep a whole script for every key.
    pub fn join_last_script_edits(&mut self) {
        if let [.., earlier, later] = &self.edits[..]
            && let (Edit::SetScript(first, _), Edit::SetScript(second, _)) =
                (&earlier.edit, &later.edit)
            && first == second
            && !earlier.is_saved
        {
            self.edits.remove(self.edits.len() - 2);
        }
    }

    /// The document of a new run, in which the edit holds from the start.
    pub fn restarted_with(&self, mut edit: Edit, may_remove: bool) -> Result<Self, EditError> {
        if let Edit::Set { at, .. } | Edit::Repeat { at, .. } = &mut edit {
            *at = 0;
        }
        edit.check(self.restarted())?;
        let mut restarted = self.restarted().clone();
        let removed = edit.apply_from_start(&mut restarted);
        if restarted.is_homework() {
            // This is how `mark` reads an answer, so the window grades the same scenario.
            restarted = self.saved().answered_by(&restarted);
        }
        let mut start = Versions::both(restarted);
        if edit.needs_restart() {
            // The user did not ask for a clean sheet, so what they made happen happens again.
            let mut current = self.restarted_with_events();
            _ = edit.apply_from_start(&mut current);
            start.current = Rc::new(current);
        }
        start.check(removed, may_remove)?;
        Ok(Self::starting_from(self.file.clone(), start))
    }

    /// Puts `tail` in the place of the edits from `first` on, and returns those. Undo does this with
    /// an empty tail, and redo with the edits that undo took out.
    pub fn swap_tail(&mut self, first: usize, tail: Vec<MadeEdit>) -> Vec<MadeEdit> {
        let taken_out = self.edits.splice(first.., tail).collect();
        self.replay_edits();
        taken_out
    }

    /// Notes that the file at `origin` now holds this run's scenario, with what the run measured.
    /// The measurements are no edit. They join the start, so that undo and restart leave them be.
    pub fn mark_saved(&mut self, measured: &Measured, origin: Origin) {
        let mut start = Scenario::clone(&self.start.current);
        measured.add_to(&mut start);
        self.start = Versions::both(start);
        for made in &mut self.edits {
            made.is_saved = true;
        }
        self.replay_edits();
        let name = origin.path.as_deref().map_or(self.file.name.clone(), file_name);
        let saved = self.scenario().clone();
        self.file = Rc::new(OpenFile { opening: self.opening(), name, origin, saved });
    }

    /// Takes up the file as a later session of the same opening has saved it.
    pub fn follow_save(&mut self, file: Rc<OpenFile>) {
        self.file = file;
    }

    fn replay_edits(&mut self) {
        self.now = self.start.clone();
        for (index, made) in self.edits.iter().enumerate() {
            // The user agreed to whatever the edit removes when it was made.
            _ = self.now.apply(&made.edit);
            let is_last_saved =
                made.is_saved && self.edits.get(index + 1).is_none_or(|next| !next.is_saved);
            // What is in the file counts as if it had been opened.
            if is_last_saved {
                self.now.restarted = self.now.current.clone();
            }
        }
    }
}
