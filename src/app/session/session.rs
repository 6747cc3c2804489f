//! The session that is on the screen, and how its run follows its document.

use super::{Captures, Setup};
use crate::app::{Grader, LessonPlayer};
use crate::capture::Capture;
use crate::document::{Document, Edit, EditError, MadeEdit, Origin, Scenario};
use crate::machine::Host;
use crate::run::{Journal, NotFound, Run, WORK_A_FRAME};
use crate::sim::Move;
use crate::units::Nanos;

#[derive(Debug)]
pub struct Session {
    setup: Setup,
    run: Run,
    grader: Grader,
    /// Whether a setting goes to every lane, and not only to the selected one.
    pub edits_all: bool,
}

impl Session {
    /// Starts a run from its beginning, or from where its lesson's step begins.
    pub fn start(mut setup: Setup, journal: Journal) -> Self {
        if setup.captures.is_replayed {
            setup.lesson = None;
        }
        setup.lesson.take_if(|lesson| !lesson.fits(setup.document.scenario()));
        setup.captures.align_other();
        let mut run = Run::new(setup.document.shared_scenario(), setup.machine(), journal);
        if setup.play != run.schedule().play {
            run.take_over_play(setup.play.clone(), false);
        }
        if let Some(lesson) = &mut setup.lesson {
            run.select(lesson.step().select);
            run.set_speed(lesson.step().speed);
            lesson.cue(&mut run);
        }
        let mut session = Self::with_run(setup, run);
        if session.lesson().is_none() && !session.needs_consent() {
            session.run.resume();
        }
        session
    }

    /// Goes on with a run from where it is.
    pub fn with_run(setup: Setup, run: Run) -> Self {
        let mut session = Self { setup, run, grader: Grader::default(), edits_all: false };
        session.start_grading();
        session
    }

    pub fn into_run(self) -> Run {
        self.run
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The setup with the run's play, from which the session could be started again.
    pub fn snapshot(&self) -> Setup {
        Setup { play: self.run.schedule().play.clone(), ..self.setup.clone() }
    }

    pub fn document(&self) -> &Document {
        &self.setup.document
    }

    pub fn captures(&self) -> &Captures {
        &self.setup.captures
    }

    pub fn lesson(&self) -> Option<&LessonPlayer> {
        self.setup.lesson.as_ref()
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The caller may move the playhead, or add what only the real frame knows. Neither is an edit.
    pub fn run_mut(&mut self) -> &mut Run {
        &mut self.run
    }

    pub fn grader(&self) -> &Grader {
        &self.grader
    }

    /// Whether Save would write something new: an edit, or play.
    pub fn has_changes(&self) -> bool {
        self.setup.has_changes(&self.run.schedule().play)
    }

    pub fn has_changes_outside_a_step(&self) -> bool {
        self.lesson().is_none() && self.has_changes()
    }

    pub fn needs_saving(&self) -> bool {
        self.setup.needs_saving(&self.run.schedule().play)
    }

    /// The scenario as Save would write it.
    pub fn to_save(&self) -> Scenario {
        let mut scenario = self.document().scenario().clone();
        self.run.measured().add_to(&mut scenario);
        scenario
    }

    /// Whether a link's run is waiting to be told that it may really spend its stalls and costs.
    pub fn holds_a_link(&self) -> bool {
        self.needs_consent() && self.run.is_paused()
    }

    /// The step to go back to, while a lesson's lanes are open with all the controls.
    pub fn left_step(&self) -> Option<usize> {
        let step = self.setup.left_at_step;
        (self.lesson().is_none() && step < self.document().saved().steps.len()).then_some(step)
    }

    /// Whether the scene takes the pointer now. Homework is graded on the autopilot's run. A run
    /// that is over would start again, and the first move would erase the play.
    pub fn can_be_played(&self) -> bool {
        let scenario = self.document().scenario();
        scenario.scene.kind.autopilot.is_some()
            && !scenario.is_homework()
            && !self.run.is_over()
            && !self.lesson().is_some_and(LessonPlayer::has_more_to_tell)
    }

    /// Whether an edit may land at any time. A lesson's text and homework's goals are about the
    /// events that they were written with.
    pub fn can_edit_the_past(&self) -> bool {
        self.run.is_known_ahead() && !self.setup.is_an_exercise()
    }

    /// Does the work of one real frame. It fails if a search has come to nothing.
    pub fn update(&mut self, host: &mut Host, real_delta: Nanos) -> Result<(), NotFound> {
        self.setup.has_run_live |= self.run.transport().follows_clock();
        let searched =
            self.run.update(host, real_delta, self.lesson().and_then(LessonPlayer::stop));
        // While the play goes on, every move would make the grade out of date again.
        if self.run.is_paused() && self.lesson().is_none() && self.grader.lacks_play_of(&self.run) {
            self.start_grading();
        }
        self.grader.work(host.deadline(WORK_A_FRAME));
        if let Some(lesson) = &mut self.setup.lesson {
            lesson.follow(&self.run, &self.setup.document, &self.grader);
        }
        searched
    }

    /// Makes an edit that the run can go on through. Returns whether it changed anything.
    pub fn edit(&mut self, edit: Edit, may_remove: bool) -> Result<bool, EditError> {
        let has_changed = self.setup.document.edit(edit, may_remove)?;
        if has_changed {
            self.setup.note_change();
            self.follow_document();
        }
        Ok(has_changed)
    }

    /// Undoes or redoes edits, as [`Document::swap_tail`] does. A run that was paused stays paused.
    pub fn swap_edits(&mut self, first: usize, tail: Vec<MadeEdit>) -> Vec<MadeEdit> {
        let taken_out = self.setup.document.swap_tail(first, tail);
        let was_paused = self.run.is_paused();
        self.follow_document();
        if was_paused {
            self.run.pause();
        }
        taken_out
    }

    /// Notes that the file at `origin` now holds what [`Self::to_save`] gave.
    pub fn mark_saved(&mut self, origin: Origin) {
        self.setup.is_superseded = false;
        self.setup.document.mark_saved(&self.run.measured(), origin);
        self.run.follow_save(self.setup.document.shared_scenario());
    }

    /// Keeps the selection, the speed and the grade on the screen as `before` had them, if that is a
    /// session of the same opening and the same step.
    pub fn keep_view_of(&mut self, before: &Self) {
        let place = |own: &Self| (own.document().opening(), own.lesson().map(LessonPlayer::index));
        if place(self) == place(before) {
            self.run.select(before.run.selected().min(self.run.tracks().len() - 1));
            self.run.set_speed(before.run.transport().speed());
            self.edits_all = before.edits_all;
            self.grader.show_meanwhile(&before.grader);
        }
    }

    /// A run that goes round and round keeps its place and its play through a change of settings,
    /// so that a slider is seen to act at once.
    pub fn keep_place_of(&mut self, before: &Self) {
        let before = &before.run;
        if self.lesson().map_or(!before.is_over(), |lesson| lesson.step().loops()) {
            self.run.seek(before.playhead());
            self.run.take_over_play(before.schedule().play.clone(), before.is_steered());
            if !before.is_paused() {
                self.run.resume();
            }
        }
    }

    pub fn compare_with(&mut self, other: Option<Capture>) {
        self.setup.captures.other = other;
        self.setup.captures.align_other();
    }

    /// Puts a capture at hand, and leaves the run as it is.
    pub fn keep_capture(&mut self, capture: Capture) {
        self.setup.captures.loaded = Some(capture);
    }

    pub fn steer(&mut self, made: Move) {
        if self.can_be_played() {
            self.setup.note_change();
            self.begin_step(None);
            self.run.steer(made);
        }
    }

    /// Plays a step that is waiting, with or without an answer to its question.
    pub fn begin_step(&mut self, guess: Option<usize>) {
        if let Some(lesson) = &mut self.setup.lesson
            && lesson.begin(guess)
        {
            lesson.cue(&mut self.run);
        }
    }

    pub fn leave_lesson(&mut self) {
        let Some(lesson) = self.setup.lesson.take() else { return };
        self.setup.left_at_step = lesson.index();
        self.setup.is_step_untouched = true;
        self.follow_document();
    }

    /// Goes back to the step with what was tried in it, if nothing has been changed since it was
    /// left. Returns whether it did.
    pub fn return_to_step(&mut self) -> bool {
        if !self.setup.is_step_untouched {
            return false;
        }
        let lesson = LessonPlayer::at(self.document().scenario(), self.setup.left_at_step);
        self.start_again(Setup { lesson, is_step_untouched: false, ..self.snapshot() });
        true
    }

    fn needs_consent(&self) -> bool {
        let is_a_link = self.document().origin().packed.is_some();
        is_a_link && self.run.machine().is_live() && !self.setup.has_run_live
    }

    /// Brings the run into line with the document. Only the end of a lesson can change the machine.
    fn follow_document(&mut self) {
        self.setup.lesson.take_if(|lesson| !lesson.fits(self.setup.document.scenario()));
        if self.run.machine().mode() == self.setup.machine().mode() {
            self.run.follow_edit(self.setup.document.shared_scenario());
            self.start_grading();
        } else {
            self.start_again(self.snapshot());
        }
    }

    fn start_again(&mut self, setup: Setup) {
        self.run.conclude();
        *self = Self::start(setup, self.run.journal().clone());
    }

    fn start_grading(&mut self) {
        self.grader.start(&self.run, self.setup.lesson.as_ref().map(LessonPlayer::step));
    }
}
