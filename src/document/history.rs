//! The document: what was opened, plus a list of edits. Everything else is derived from those two.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Edit, EditError, Measured, Opened, Origin, Removed, Scenario, Setup, file_name};
use crate::capture::Capture;
use crate::sim::{Disturbance, Event, Schedule};

#[derive(Debug)]
pub struct Document {
    origin: Origin,
    opened: Setup,
    first_run: RunId,
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
    /// What the file holds.
    saved: Scenario,
    /// What [`Self::derive`] gives. It is kept so that an edit need not replay all the others.
    derived: Derived,
    gesture: Option<OpenGesture>,
    /// The step at which its lesson was left for all the controls, if it was.
    pub left_lesson_at: Option<usize>,
}

/// What one undo takes back.
#[derive(Debug)]
struct UndoStep {
    label: String,
    kind: StepKind,
    /// Whether the file was written with this step as it was made. A restart then keeps it so.
    is_saved: bool,
}

#[derive(Debug)]
enum StepKind {
    /// There are several if they were one gesture.
    Edits(Vec<Edit>),
    /// A new run began, from this.
    Restart(RunId, Box<Setup>),
}

/// Names the run that begins with an opening or a restart. No two are alike, even in two documents.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RunId(u64);

impl RunId {
    fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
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
    /// What to call it after "Undo", if not by what it changes.
    pub label: Option<&'static str>,
}

impl EditOptions {
    fn label_for(&self, edit: &Edit) -> String {
        self.label.map_or_else(|| edit.label(), str::to_owned)
    }
}

impl Derived {
    fn new(setup: &Setup) -> Self {
        Self { current: setup.clone(), restarted: setup.clone() }
    }

    fn apply(&mut self, edit: &Edit) -> Removed {
        // Both have the same steps and expectations, so the same ones go.
        _ = edit.apply_from_start(&mut self.restarted);
        edit.apply(&mut self.current)
    }
}

impl Document {
    pub fn new(opened: Opened, capture: Option<Capture>) -> Self {
        let setup = Setup { scenario: opened.scenario.clone(), capture };
        Self {
            origin: opened.origin,
            derived: Derived::new(&setup),
            opened: setup,
            first_run: RunId::unique(),
            done: Vec::new(),
            undone: Vec::new(),
            saved: opened.scenario,
            gesture: None,
            left_lesson_at: None,
        }
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn is_first_screen(&self) -> bool {
        !self.origin.is_a_users() && self.origin.lesson.is_none() && self.opened.capture.is_none()
    }

    /// What to call it in a sentence.
    pub fn name(&self) -> String {
        match (&self.origin.path, &self.opened.capture, self.origin.lesson) {
            (Some(path), ..) => file_name(path),
            (_, Some(capture), _) => capture.name.clone(),
            (.., Some(lesson)) => format!("the {lesson} lesson"),
            _ if self.origin.packed.is_some() => "the link".into(),
            _ => "the first screen".into(),
        }
    }

    /// This run's scenario.
    pub fn scenario(&self) -> &Scenario {
        &self.derived.current.scenario
    }

    pub fn run_id(&self) -> RunId {
        let restart = |step: &UndoStep| match step.kind {
            StepKind::Restart(id, _) => Some(id),
            StepKind::Edits(_) => None,
        };
        self.done.iter().rev().find_map(restart).unwrap_or(self.first_run)
    }

    pub fn capture(&self) -> Option<&Capture> {
        self.derived.current.capture.as_ref()
    }

    /// What a restart would begin: whatever was opened or saved, and the settings made since.
    pub fn restarted(&self) -> &Scenario {
        &self.derived.restarted.scenario
    }

    /// What a sweep runs: the settings as a restart would have them, through all that has been
    /// made to happen in this run.
    pub fn to_sweep(&self) -> Scenario {
        let mut scenario = self.restarted().clone();
        let is_one_hitch = |event: &Event| {
            event.when.every.is_none() && matches!(event.what, Disturbance::Hitch { .. })
        };
        let is_another_one_off =
            |event: &&Event| event.when.every.is_none() && !is_one_hitch(event);
        let present = &self.scenario().schedule.events;
        let events = &mut scenario.schedule.events;
        events.retain(|event| !is_one_hitch(event));
        // Edits only ever add the others, and at the end. Their order matters.
        let kept = events.iter().filter(is_another_one_off).count();
        events.extend(present.iter().filter(is_another_one_off).skip(kept));
        events.extend(present.iter().filter(|event| is_one_hitch(event)));
        scenario
    }

    /// The scenario as it was opened, or last saved.
    pub fn saved(&self) -> &Scenario {
        &self.saved
    }

    pub fn is_edited(&self) -> bool {
        *self.scenario() != self.saved
    }

    /// Whether its run has been played in, since the document was opened or saved.
    pub fn lacks_play_of(&self, run: &Schedule) -> bool {
        self.scenario().schedule.play != run.play
    }

    pub fn has_history(&self) -> bool {
        !self.done.is_empty() || !self.undone.is_empty()
    }

    /// Edits this run. It applies whole, or changes nothing.
    pub fn edit(&mut self, edit: Edit, options: EditOptions) -> Result<(), EditError> {
        edit.check(self.scenario())?;
        let mut next = self.derived.clone();
        let removed = next.apply(&edit);
        next.current.scenario.check()?;
        next.restarted.scenario.check()?;
        check_agreed(removed, options)?;
        self.record(options.label_for(&edit), StepKind::Edits(vec![edit]), next, options.gesture);
        Ok(())
    }

    /// Restarts, with the edit made before the first frame. It applies whole, or changes nothing.
    pub fn restart_with(&mut self, mut edit: Edit, options: EditOptions) -> Result<(), EditError> {
        if let Edit::Set { at, .. } | Edit::Repeat { at, .. } = &mut edit {
            *at = 0;
        }
        edit.check(self.restarted())?;
        let mut setup = self.derived.restarted.clone();
        let removed = edit.apply_from_start(&mut setup);
        if setup.scenario.is_homework() {
            // As it will be marked: a policy that was only tried has not reset a key that is locked.
            setup.scenario = self.opened.scenario.answered_by(&setup.scenario);
        }
        setup.scenario.check()?;
        check_agreed(removed, options)?;
        self.record_restart(options.label_for(&edit), setup, options.gesture);
        Ok(())
    }

    /// `run` is the scenario of the run that is being left.
    pub fn restart(&mut self, run: &Schedule) -> Result<(), EditError> {
        self.restarted().check()?;
        if self.lacks_play_of(run) {
            // This sets the old run apart from the new, so that an undo can go back to its play.
            self.derived.current.scenario.schedule.play = run.play.clone();
        }
        self.record_restart("restart".into(), self.derived.restarted.clone(), None);
        Ok(())
    }

    /// Restarts from what was opened or last saved, with none of the settings made since.
    pub fn revert(&mut self) {
        let setup = Setup { scenario: self.saved.clone(), capture: None };
        self.record_restart("starting afresh".into(), setup, None);
    }

    /// The same, for edits that were only tried out: they cannot be had back.
    pub fn discard_unsaved(&mut self) {
        while self.done.pop_if(|step| !step.is_saved).is_some() {}
        self.forget_undone();
        self.history_changed();
        self.revert();
    }

    /// Notes that the file at `origin` now holds this run's scenario, with what the run measured.
    /// That is no edit. It joins what the run began from, so that undo and restart leave it be.
    pub fn mark_saved(&mut self, measured: &Measured, origin: Origin) {
        let mut beginning = &mut self.opened;
        for step in self.done.iter_mut().rev() {
            step.is_saved = true;
            if let StepKind::Restart(_, setup) = &mut step.kind {
                beginning = setup;
                break;
            }
        }
        measured.add_to(&mut beginning.scenario);
        self.history_changed();
        self.saved = self.scenario().clone();
        self.origin = origin;
    }

    /// What an undo would take back, if anything.
    pub fn undo_label(&self) -> Option<&str> {
        self.done.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.undone.last().map(|step| step.label.as_str())
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(step) = self.done.pop() else { return false };
        self.undone.push(step);
        self.history_changed();
        true
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let Some(step) = self.undone.pop() else { return false };
        self.done.push(step);
        self.history_changed();
        true
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    fn derive(&self) -> Derived {
        let mut derived = Derived::new(&self.opened);
        for step in &self.done {
            match &step.kind {
                StepKind::Restart(_, setup) => derived = Derived::new(setup),
                StepKind::Edits(edits) => {
                    for edit in edits {
                        // What it removes was agreed to when it was made.
                        _ = derived.apply(edit);
                    }
                }
            }
            // What is in the file counts as if it had been opened.
            if step.is_saved {
                derived.restarted.clone_from(&derived.current);
            }
        }
        derived
    }

    fn history_changed(&mut self) {
        self.gesture = None;
        self.derived = self.derive();
    }

    fn record_restart(&mut self, label: String, setup: Setup, gesture: Option<Gesture>) {
        let next = Derived::new(&setup);
        self.record(label, StepKind::Restart(RunId::unique(), Box::new(setup)), next, gesture);
    }

    /// Adds what has been checked, and that leads to `next`.
    fn record(&mut self, label: String, kind: StepKind, next: Derived, gesture: Option<Gesture>) {
        if next.current == self.derived.current {
            return;
        }
        let before = std::mem::replace(&mut self.derived, next).current;
        self.forget_undone();
        let goes_on = self.gesture.as_ref().is_some_and(|open| Some(open.gesture) == gesture);
        match (self.done.last_mut().filter(|step| goes_on && step.label == label), kind) {
            (Some(UndoStep { kind: StepKind::Edits(edits), .. }), StepKind::Edits(more)) => {
                edits.extend(more);
            }
            (
                Some(UndoStep { kind: StepKind::Restart(_, setup), .. }),
                StepKind::Restart(_, new),
            ) => *setup = new,
            (_, kind) => {
                self.done.push(UndoStep { label, kind, is_saved: false });
                self.gesture = gesture.map(|gesture| OpenGesture { gesture, before });
            }
        }

        let is_back_at_its_start =
            self.gesture.as_ref().is_some_and(|open| open.before == self.derived.current);
        if is_back_at_its_start {
            self.done.pop();
            self.history_changed();
        }
    }
}

fn check_agreed(removed: Removed, options: EditOptions) -> Result<(), EditError> {
    if removed.is_empty() || options.may_remove {
        Ok(())
    } else {
        Err(EditError::WouldRemove(removed))
    }
}
