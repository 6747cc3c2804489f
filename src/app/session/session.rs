//! The session that is on the screen, and how its run follows its document.

use std::ops::Range;

use super::{Captures, Setup, ShownCheck};
use crate::analysis::checks::{CheckOutcome, Trial};
use crate::app::{Grader, LessonPlayer};
use crate::capture::Capture;
use crate::document::{Check, Document, Edit, EditError, MadeEdit, Origin, Scenario};
use crate::machine::Host;
use crate::run::{Journal, NotFound, Run, Stop, WORK_A_FRAME};
use crate::script::Scripts;
use crate::sim::Move;
use crate::units::{MILLISECOND, Nanos};

/// The checks of a script, and the news of a mistake in it, wait for so long a pause in typing.
const PAUSE_IN_TYPING: Nanos = 300 * MILLISECOND;

#[derive(Debug)]
pub struct Session {
    setup: Setup,
    run: Run,
    grader: Grader,
    /// How much longer a pause in typing has to last.
    typing_for: Nanos,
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
        if let Some(lesson) = &setup.lesson {
            setup.shown_check = ShownCheck::of_step(lesson.step());
        }
        let mut run = Run::new(setup.scenario_to_run(), setup.machine(), journal);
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
        let mut session =
            Self { setup, run, grader: Grader::default(), typing_for: 0, edits_all: false };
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

    /// Whether a link's scripts are only shown, until the user says that they may run.
    pub fn holds_scripts(&self) -> bool {
        !self.setup.may_run_scripts && self.document().scenario().has_scripts()
    }

    /// The lane whose script is in the editor: the selected one, or else the first that has one.
    pub fn scripted_lane(&self) -> Option<usize> {
        let lanes = &self.document().scenario().lanes;
        let mut candidates = [self.run.selected()].into_iter().chain(0..lanes.len());
        candidates.find(|&lane| lanes[lane].script.is_some())
    }

    pub fn is_typing(&self) -> bool {
        self.typing_for > 0
    }

    /// Whether another update would change anything.
    pub fn is_busy(&self) -> bool {
        let is_working = self.run.is_waiting_for_a_script() || self.grader.is_working();
        !self.holds_scripts() && (self.run.is_busy() || is_working || self.is_typing())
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
        self.run.is_known_ahead()
            && !self.setup.is_an_exercise()
            && self.setup.shown_check.is_none()
    }

    /// Does the work of one real frame. It fails if a search has come to nothing.
    pub fn update(
        &mut self,
        host: &mut Host,
        real_delta: Nanos,
        scripts: &Scripts,
    ) -> Result<(), NotFound> {
        if self.holds_scripts() {
            return Ok(());
        }
        self.setup.has_run_live |= self.run.transport().follows_clock();
        self.typing_for = (self.typing_for - real_delta).max(0);
        self.run.keep_scripts_up(scripts);
        let searched = self.run.update(host, real_delta, self.stop());
        // While the play goes on, every move would make the grade out of date again.
        if self.run.is_paused() && self.lesson().is_none() && self.grader.lacks_play_of(&self.run) {
            self.start_grading();
        }
        if !self.is_typing() && self.grader.work(host.deadline(WORK_A_FRAME), scripts) {
            self.follow_checks();
        }
        if let Some(lesson) = &mut self.setup.lesson {
            lesson.follow(&self.run, &self.setup.document, &self.grader);
        }
        searched
    }

    /// Makes an edit that the run can go on through. Returns whether it changed anything.
    pub fn edit(&mut self, edit: Edit, may_remove: bool) -> Result<bool, EditError> {
        let is_typed = matches!(edit, Edit::SetScript(..));
        // A script's run is over only if a mistake has ended it, and this edit may mend that.
        let starts_again = is_typed && self.run.is_over();
        let has_changed = self.setup.document.edit(edit, may_remove)?;
        if has_changed {
            self.setup.note_change();
            self.follow_document();
            self.typing_for = if is_typed { PAUSE_IN_TYPING } else { 0 };
        }
        if has_changed && starts_again {
            self.run.resume();
        }
        Ok(has_changed)
    }

    pub fn join_last_script_edits(&mut self) {
        self.setup.document.join_last_script_edits();
    }

    pub fn let_scripts_run(&mut self) {
        self.setup.may_run_scripts = true;
    }

    /// Shows the run of a lane's check from the moment at which it failed, or with `None` the
    /// scenario's own run again. A lesson's step chooses its own.
    pub fn show_check(&mut self, wanted: Option<(usize, Check)>) {
        let outcome = wanted.and_then(|(lane, check)| Some((lane, self.outcome(lane, check)?)));
        let shown =
            outcome.map(|(lane, own)| ShownCheck { lane, check: own.check, trial: own.trial });
        if self.lesson().is_some() || (shown.is_none() && self.setup.shown_check.is_none()) {
            return;
        }
        let failed_at = outcome.and_then(|(_, own)| Some(own.result.as_ref().err()?.at));
        self.setup.shown_check = shown;
        self.run.follow_edit(self.setup.scenario_to_run());
        let watched = self.span_to_watch();
        self.run.seek(failed_at.unwrap_or(watched.start));
        self.run.look_ahead_to(watched.end);
        // What a display does to a loop shows in motion, and a mishap shows in one moment.
        if failed_at.is_none() || shown.is_some_and(|own| matches!(own.trial, Trial::Display(_))) {
            self.run.resume();
        }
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
        self.run.follow_save(self.setup.scenario_to_run());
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

    /// A script with a mistake falls back on the last good one of the same opening.
    pub fn remember_good_scripts_of(&mut self, before: &Self) {
        if self.document().opening() == before.document().opening() {
            self.run.remember_good_scripts_of(&before.run);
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
        self.setup.shown_check = None;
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
            self.run.follow_edit(self.setup.scenario_to_run());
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
        let mut scenario = self.document().scenario().clone();
        if self.lesson().is_none() && self.setup.shown_check.is_none() {
            scenario.schedule = self.run.schedule().clone();
        }
        self.grader.start(scenario, &self.run, self.setup.lesson.as_ref().map(LessonPlayer::step));
    }

    fn outcome(&self, lane: usize, check: Check) -> Option<&CheckOutcome> {
        Some(self.grader.checks(lane)?.as_ref().ok()?.outcome(check))
    }

    /// Acts on new results of the checks. The one that is shown may now fail in another way.
    fn follow_checks(&mut self) {
        for lane in 0..self.run.tracks().len() {
            if self.grader.checks(lane).is_some_and(Result::is_ok) {
                self.run.note_script_checked(lane);
            }
        }
        let Some(shown) = self.setup.shown_check else { return };
        let next = self.outcome(shown.lane, shown.check).map_or(shown, |own| shown.following(own));
        if next != shown {
            self.setup.shown_check = Some(next);
            self.run.follow_edit(self.setup.scenario_to_run());
        }
    }

    fn span_to_watch(&self) -> Range<Nanos> {
        self.setup.shown_check.map_or(0..self.run.scenario().duration, |own| own.trial.highlight())
    }

    /// A run with a script goes round and round, so that each edit is seen in motion.
    fn stop(&self) -> Option<Stop> {
        if let Some(lesson) = self.lesson() {
            return lesson.stop();
        }
        let Range { start, end } = self.span_to_watch();
        self.run.scenario().has_scripts().then_some(Stop::Loop { from: start, to: end })
    }
}
