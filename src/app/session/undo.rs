//! The one undo stack. It holds edits and replaced sessions, under one budget of bytes.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use super::{PutAside, Session};
use crate::capture::Stream;
use crate::document::{MadeEdit, OpeningId, Scenario};

/// Names one drag, or one spell of typing. Its edits are undone together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Gesture(pub u64);

#[derive(Debug)]
pub struct UndoStack {
    done: Vec<Step>,
    /// The step that redo takes first is the last.
    undone: Vec<Step>,
    /// The gesture that made the newest step, and the scenario as it was before that step.
    gesture: Option<(Gesture, Rc<Scenario>)>,
    budget: usize,
}

#[derive(Debug)]
struct Step {
    /// What the Edit menu calls it after "Undo".
    label: String,
    held: Held,
}

/// Undo and redo both swap what a step holds with what is on the screen.
#[derive(Debug)]
enum Held {
    /// The document's edits from `first` on. The tail is empty until they are undone.
    Edits { first: usize, tail: Vec<MadeEdit> },
    /// The session that is on the other side of the step.
    Session(Box<PutAside>),
}

impl Step {
    fn session(&self) -> Option<&PutAside> {
        if let Held::Session(session) = &self.held { Some(session) } else { None }
    }

    fn session_mut(&mut self) -> Option<&mut PutAside> {
        if let Held::Session(session) = &mut self.held { Some(session) } else { None }
    }

    fn is_of(&self, opening: OpeningId) -> bool {
        self.session().is_some_and(|own| own.document().opening() == opening)
    }

    /// The bytes that the step cannot do without.
    fn bytes(&self) -> usize {
        let own = match &self.held {
            Held::Edits { tail, .. } => tail.iter().map(MadeEdit::bytes).sum(),
            Held::Session(session) => session.essential_bytes(),
        };
        size_of::<Self>() + self.label.len() + own
    }
}

impl UndoStack {
    /// This holds twenty minutes of four live lanes, or several captures of an hour each.
    pub const USUAL_BUDGET: usize = 128 * 1_024 * 1_024;

    pub fn new(budget: usize) -> Self {
        Self { done: Vec::new(), undone: Vec::new(), gesture: None, budget }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.done.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.undone.last().map(|step| step.label.as_str())
    }

    /// All that the stack holds. A capture that `open` has too is not counted.
    pub fn bytes(&self, open: &Session) -> usize {
        let mut counted = streams_of(open);
        let sessions = self.done.iter().chain(&self.undone).filter_map(Step::session);
        self.step_bytes() + sessions.map(|own| own.spare_bytes(&mut counted)).sum::<usize>()
    }

    /// The sessions that hold unsaved work, newest first. An opening has at most two: one with its
    /// newest edits, and one with its newest play.
    pub fn unsaved(&self, open: &Session) -> impl Iterator<Item = &PutAside> {
        self.steps_with_unsaved_work(open).into_iter().filter_map(|step| self.done[step].session())
    }

    /// The first session that [`Self::unsaved`] lists for that opening.
    pub fn unsaved_of(&mut self, opening: OpeningId, open: &Session) -> Option<&mut PutAside> {
        let mut steps = self.steps_with_unsaved_work(open).into_iter();
        let step = steps.find(|&step| self.done[step].is_of(opening))?;
        self.done[step].session_mut()
    }

    /// Whether undo would replace `open` with a session that lacks its unsaved play.
    pub fn undo_would_drop_play(&self, open: &Session) -> bool {
        let play = &open.run().schedule().play;
        let earlier = self.done.last().and_then(Step::session);
        open.document().lacks_play(play)
            && earlier.is_some_and(|earlier| earlier.setup().play != *play)
    }

    /// Notes that the user has chosen not to save the work of those openings.
    pub fn note_discarded(&mut self, openings: &[OpeningId]) {
        for session in self.done.iter_mut().filter_map(Step::session_mut) {
            if openings.contains(&session.document().opening()) {
                session.note_discarded();
            }
        }
    }

    /// Unsaved work is never forgotten, so it must leave room for the rest.
    pub fn has_room_for_unsaved(&self, bytes: usize) -> bool {
        bytes <= self.budget / 2
    }

    /// Notes the newest edit of `open`, which had the scenario `before`.
    pub fn push_edit(
        &mut self,
        label: String,
        gesture: Option<Gesture>,
        before: Rc<Scenario>,
        open: &mut Session,
    ) {
        if self.is_continued_by(&label, gesture) {
            open.join_last_script_edits();
        } else {
            let first = open.document().edit_count() - 1;
            let held = Held::Edits { first, tail: Vec::new() };
            self.push(Step { label, held }, gesture, before);
        }
        self.tidy_up(open);
    }

    /// Keeps the session that `open` has just replaced.
    pub fn push_session(
        &mut self,
        label: String,
        gesture: Option<Gesture>,
        replaced: PutAside,
        open: &mut Session,
    ) {
        let has_edits = replaced.document().edit_count() > 0;
        if has_edits || !self.is_continued_by(&label, gesture) {
            let before = replaced.document().shared_scenario();
            self.push(Step { label, held: Held::Session(Box::new(replaced)) }, gesture, before);
        }
        self.tidy_up(open);
    }

    /// Returns `None` if there is nothing to undo, and otherwise what to tell the user.
    pub fn undo(&mut self, open: &mut Session) -> Option<String> {
        let mut step = self.done.pop()?;
        let words = format!("Undid: {}", swap(&mut step, open));
        self.undone.push(step);
        self.gesture = None;
        self.shed_runs_and_captures(open);
        Some(words)
    }

    pub fn redo(&mut self, open: &mut Session) -> Option<String> {
        let mut step = self.undone.pop()?;
        let words = format!("Redid: {}", swap(&mut step, open));
        self.done.push(step);
        self.gesture = None;
        self.shed_runs_and_captures(open);
        Some(words)
    }

    /// Whether undo could go back to a session of that opening.
    pub fn has(&self, opening: OpeningId) -> bool {
        self.done.iter().any(|step| step.is_of(opening))
    }

    /// The newest session of that opening that undo could go back to.
    pub fn newest_of(&mut self, opening: OpeningId) -> Option<&mut PutAside> {
        self.done.iter_mut().rfind(|step| step.is_of(opening))?.session_mut()
    }

    /// Tells every session of its opening that `open` has been saved, which makes each of them larger.
    pub fn follow_save(&mut self, open: &mut Session) {
        let file = open.document().file();
        self.gesture = None;
        for session in self.done.iter_mut().chain(&mut self.undone).filter_map(Step::session_mut) {
            if session.document().opening() == file.opening {
                session.follow_save(file.clone());
            }
        }
        self.tidy_up(open);
    }

    /// An opening's edits go on into its next session, so an earlier one counts only for its play.
    fn steps_with_unsaved_work(&self, open: &Session) -> Vec<usize> {
        let mut seen = HashSet::from([open.document().opening()]);
        let mut found = HashSet::new();
        let mut steps = Vec::new();
        for (index, step) in self.done.iter().enumerate().rev() {
            let Some(session) = step.session() else { continue };
            let opening = session.document().opening();
            let is_newest = seen.insert(opening);
            let has_new_play = session.document().lacks_play(&session.setup().play);
            let counts = session.needs_saving() && (is_newest || has_new_play);
            if counts && found.insert((opening, has_new_play)) {
                steps.push(index);
            }
        }
        steps
    }

    fn is_continued_by(&self, label: &str, gesture: Option<Gesture>) -> bool {
        let is_same_gesture = self.gesture.as_ref().is_some_and(|(own, _)| Some(*own) == gesture);
        is_same_gesture && self.undo_label() == Some(label)
    }

    fn push(&mut self, step: Step, gesture: Option<Gesture>, before: Rc<Scenario>) {
        self.undone.clear();
        self.done.push(step);
        self.gesture = gesture.map(|gesture| (gesture, before));
    }

    /// Drops the step of a gesture that has come back to where it began, and keeps to the budget.
    fn tidy_up(&mut self, open: &mut Session) {
        let is_back =
            |(_, before): &(Gesture, Rc<Scenario>)| **before == *open.document().scenario();
        if self.gesture.as_ref().is_some_and(is_back)
            && let Some(mut step) = self
                .done
                .pop_if(|step| step.session().is_none_or(|own| own.document().edit_count() == 0))
        {
            self.gesture = None;
            if step.session().is_none() {
                swap(&mut step, open);
            }
        }
        // The open document counts here, since an undo may put it on the stack.
        let open_bytes = size_of::<PutAside>() + open.document().bytes();
        while self.step_bytes() + open_bytes > self.budget && self.forget_a_step(open) {}
        self.shed_runs_and_captures(open);
    }

    fn step_bytes(&self) -> usize {
        self.done.iter().chain(&self.undone).map(Step::bytes).sum()
    }

    /// The runs and captures that are nearest to the present stay, as far as the steps leave room.
    fn shed_runs_and_captures(&mut self, open: &Session) {
        let mut room = self.budget.saturating_sub(self.step_bytes());
        let mut counted = streams_of(open);
        let mut sessions: Vec<(usize, &mut PutAside)> = Vec::new();
        for steps in [&mut self.done, &mut self.undone] {
            sessions.extend(steps.iter_mut().rev().filter_map(Step::session_mut).enumerate());
        }
        sessions.sort_by_key(|&(distance, _)| distance);
        for (_, session) in sessions {
            room -= session.shrink_to(room, &mut counted);
        }
    }

    /// Makes one step of the two oldest that can be joined. The first session and unsaved work
    /// always stay. Returns whether it could.
    fn forget_a_step(&mut self, open: &Session) -> bool {
        let must_stay = self.steps_with_unsaved_work(open);
        let mut session_before: Option<usize> = None;
        for (index, step) in self.done.iter().enumerate() {
            if step.session().is_none() {
                if index > 0 && self.done[index - 1].session().is_none() {
                    self.done.remove(index);
                    self.gesture = None;
                    return true;
                }
                continue;
            }
            if !must_stay.contains(&index)
                && let Some(before) = session_before
            {
                // The steps between the two are this session's edits, and go with it.
                let label = step.label.clone();
                self.done.drain(before + 1..=index);
                self.done[before].label = label;
                self.gesture = None;
                return true;
            }
            session_before = Some(index);
        }
        false
    }
}

fn streams_of(session: &Session) -> HashSet<*const Stream> {
    session.captures().streams().map(|stream| Arc::as_ptr(&stream)).collect()
}

/// Returns the step's label, with a sentence about anything that could not be brought back.
fn swap(step: &mut Step, open: &mut Session) -> String {
    let mut words = format!("{}.", step.label);
    match &mut step.held {
        Held::Edits { first, tail } => *tail = open.swap_edits(*first, std::mem::take(tail)),
        Held::Session(stored) => {
            let (outgoing, loss) = stored.replace(open);
            **stored = PutAside::new(outgoing, false);
            words.extend(loss.map(|loss| format!(" {loss}")));
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{Command, Departure, EditOptions, Workbench};
    use crate::document::Opened;
    use crate::script::Scripts;
    use crate::units::time::SECOND;

    /// A scenario from a link, which its seed tells from any other.
    fn link(seed: u64) -> Opened {
        let mut opened = Opened::default();
        opened.scenario.seed = seed;
        opened.origin.packed = Some(String::new());
        opened
    }

    fn open(bench: &mut Workbench, seed: u64) {
        bench.leave(&Departure::Open(Box::new(link(seed).into())), &[], &[]).unwrap();
    }

    fn set_seconds(bench: &mut Workbench, seconds: i64, gesture: Option<Gesture>) {
        let options = EditOptions { gesture, may_remove: false };
        bench.apply_with(Command::SetDuration(seconds * SECOND), options).unwrap();
    }

    /// The seed and the duration now, and after each use of the command that is possible.
    fn walk(bench: &mut Workbench, command: &Command) -> Vec<(u64, i64)> {
        let mut seen = Vec::new();
        loop {
            let scenario = bench.document().scenario();
            seen.push((scenario.seed, scenario.duration / SECOND));
            if bench.apply(command.clone()).is_err() {
                return seen;
            }
        }
    }

    #[test]
    fn edits_and_sessions_are_undone_and_redone_in_one_order() {
        let mut bench = Workbench::new(link(1), Scripts::new(drop));
        set_seconds(&mut bench, 20, None);
        open(&mut bench, 2);
        set_seconds(&mut bench, 30, None);
        let mut states = vec![(2, 30), (2, 10), (1, 20), (1, 10)];
        assert_eq!(walk(&mut bench, &Command::Undo), states);
        states.reverse();
        assert_eq!(walk(&mut bench, &Command::Redo), states);
    }

    #[test]
    fn a_gesture_is_one_step_and_is_none_if_it_ends_where_it_began() {
        let mut bench = Workbench::new(link(1), Scripts::new(drop));
        for (gesture, seconds) in [(1, 11), (1, 12), (2, 13), (2, 12)] {
            set_seconds(&mut bench, seconds, Some(Gesture(gesture)));
        }
        assert_eq!(walk(&mut bench, &Command::Undo), [(1, 12), (1, 10)]);
    }

    #[test]
    fn a_full_stack_forgets_its_oldest_steps_but_not_the_first_file_or_unsaved_work() {
        const BUDGET: usize = 40_000;
        let mut bench = Workbench::with_budget(link(1).into(), Scripts::new(drop), BUDGET);
        open(&mut bench, 2);
        set_seconds(&mut bench, 20, None);
        for seed in 3..100 {
            open(&mut bench, seed);
            assert!(bench.stack().bytes(bench.session()) <= BUDGET);
        }
        let states = walk(&mut bench, &Command::Undo);
        assert!(states.starts_with(&[(99, 10), (98, 10)]) && states.len() < 50, "{states:?}");
        assert!(states.ends_with(&[(2, 20), (2, 10), (1, 10)]), "{states:?}");
    }
}
