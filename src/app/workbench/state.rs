//! The workbench, and how its run follows its document.

use std::rc::Rc;

use super::left_runs::LeftRuns;
use crate::app::{CommandError, Grader, LessonPlayer};
use crate::capture::Capture;
use crate::document::{Document, Opened, Origin, RunId, Scenario};
use crate::machine::{Host, MachineSpec, Mode};
use crate::run::{Journal, Run, WORK_A_FRAME};
use crate::units::Nanos;

const OPENINGS_TO_UNDO: usize = 8;

#[derive(Debug)]
pub struct Workbench {
    pub(super) document: Document,
    pub(super) run: Run,
    /// Which of the documents' runs that is, once there is one.
    run_id: Option<RunId>,
    left_runs: LeftRuns,
    pub(super) lesson: Option<LessonPlayer>,
    /// The run's scenario when its lesson was left for all the controls.
    pub(super) left_as: Option<Scenario>,
    grader: Grader,
    /// The last capture that was replayed. It stays at hand while another machine is in use.
    pub(super) capture: Option<Capture>,
    /// The one that it is being compared with.
    pub(super) other_capture: Option<Capture>,
    pub(super) edits_all: bool,
    pub(super) other_documents: OtherDocuments,
    openings: u64,
    /// Since this document was opened.
    has_run_live: bool,
}

/// The documents that undo and redo lead to, beyond the ends of the open one's own history.
#[derive(Debug, Default)]
pub(super) struct OtherDocuments {
    /// Those that something was opened over, oldest first.
    pub earlier: Vec<Document>,
    /// Those that an undo has left, newest first.
    pub later: Vec<Document>,
}

impl OtherDocuments {
    /// Takes the document that a new one was opened over.
    fn keep(&mut self, mut old: Document) {
        // Redo is to lead from it to the new one.
        old.forget_undone();
        self.later.clear();
        // One that was never edited holds no work, and may hold a large capture.
        let too_far_back = self.earlier.len().checked_sub(OPENINGS_TO_UNDO);
        if let Some(index) = too_far_back.filter(|&index| !self.earlier[index].has_history()) {
            self.earlier.remove(index);
        }
        self.earlier.push(old);
    }
}

impl Workbench {
    pub fn new(opened: Opened, capture: Option<Capture>) -> Self {
        let mut bench = Self {
            document: Document::new(opened, capture),
            run: Run::new(Rc::default(), MachineSpec::offline(None), Journal::default()),
            run_id: None,
            left_runs: LeftRuns::default(),
            lesson: None,
            left_as: None,
            grader: Grader::default(),
            capture: None,
            other_capture: None,
            edits_all: false,
            other_documents: OtherDocuments::default(),
            openings: 0,
            has_run_live: false,
        };
        bench.take_up_document();
        bench
    }

    /// Replaces the document. Undo brings the old one back.
    pub fn open(&mut self, opened: Opened, capture: Option<Capture>) {
        if self.lesson.is_some() {
            self.document.discard_unsaved();
        }
        let old = std::mem::replace(&mut self.document, Document::new(opened, capture));
        self.other_documents.keep(old);
        self.take_up_document();
    }

    /// One real frame, `real_delta` after the last. It fails if a search has come to nothing.
    pub fn update(&mut self, host: &mut Host, real_delta: Nanos) -> Result<(), CommandError> {
        self.has_run_live |= self.run.transport().follows_clock();
        let stop = self.lesson.as_ref().and_then(LessonPlayer::stop);
        let searched = self.run.update(host, real_delta, stop);
        // While the play goes on, every move would make the verdict out of date again.
        if self.run.is_paused() && self.lesson.is_none() && self.grader.lacks_play_of(&self.run) {
            self.start_grader();
        }
        self.grader.work(host.deadline(WORK_A_FRAME));
        if let Some(lesson) = &mut self.lesson {
            lesson.follow(&self.run, &self.document, &self.grader);
        }
        Ok(searched?)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn lesson(&self) -> Option<&LessonPlayer> {
        self.lesson.as_ref()
    }

    pub fn grader(&self) -> &Grader {
        &self.grader
    }

    /// The capture that is loaded, whether or not it is being replayed.
    pub fn capture(&self) -> Option<&Capture> {
        self.capture.as_ref()
    }

    pub fn other_capture(&self) -> Option<&Capture> {
        self.other_capture.as_ref()
    }

    /// Puts a capture at hand, and leaves the run as it is.
    pub(in crate::app) fn keep_capture(&mut self, capture: Capture) {
        self.capture = Some(capture);
    }

    /// Gives the other capture the part that the open one has, as far as it reaches.
    pub(super) fn align_other_capture(&mut self) {
        let (Some(capture), Some(other)) = (self.document.capture(), &mut self.other_capture)
        else {
            return;
        };
        if other.asked_span() != capture.asked_span()
            && other.choose_part(capture.asked_span()).is_err()
        {
            // It has a frame, so the whole of it can always be chosen.
            _ = other.choose_part(0..Nanos::MAX);
        }
    }

    pub fn edits_all(&self) -> bool {
        self.edits_all
    }

    /// Goes up whenever another document takes this one's place.
    pub fn openings(&self) -> u64 {
        self.openings
    }

    /// Whether another update would change anything.
    pub fn is_busy(&self) -> bool {
        self.run.is_busy() || self.grader.is_working()
    }

    /// Whether Save would write something new: an edit, or play.
    pub fn has_changes(&self) -> bool {
        self.document.is_edited() || self.document.lacks_play_of(self.run.schedule())
    }

    /// What a learner tries inside a lesson is not work to be kept.
    pub fn is_unsaved(&self) -> bool {
        self.lesson.is_none() && self.has_changes()
    }

    /// The scenario as Save would write it.
    pub fn to_save(&self) -> Scenario {
        let mut scenario = self.document.scenario().clone();
        self.run.measured().add_to(&mut scenario);
        scenario
    }

    /// Notes that the file at `origin` now holds what [`Self::to_save`] gave.
    pub fn mark_saved(&mut self, origin: Origin) {
        self.document.mark_saved(&self.run.measured(), origin);
        self.run.follow_save(Rc::new(self.document.scenario().clone()));
    }

    /// Says that the time since the last frame is not the lanes' to count.
    pub fn interrupt(&mut self) {
        self.run.set_frame_aside();
    }

    /// Says that the system kept the loop waiting since the last frame. A game would have had that
    /// stall too, so the lanes count it.
    pub fn note_window_held(&mut self) {
        for frame in self.run.live_frames() {
            frame.was_held = true;
        }
    }

    /// For what only the real frame and the shell do to a run, which is never an edit.
    pub(in crate::app) fn run_mut(&mut self) -> &mut Run {
        &mut self.run
    }

    /// Starts on a document that has just taken another's place.
    pub(super) fn take_up_document(&mut self) {
        self.openings += 1;
        self.has_run_live = false;
        self.left_as = None;
        self.grader = Grader::default();
        self.edits_all = false;
        self.run.set_speed(1.0);
        // A document with a history, or whose lesson was left, has been the user's own,
        // and must not turn into a lesson again.
        let is_as_written = !self.document.has_history() && self.document.left_lesson_at.is_none();
        let first_step =
            LessonPlayer::at(self.document.scenario(), self.document.origin().first_step);
        self.lesson = first_step.filter(|_| is_as_written);
        if self.return_to_left_run() {
            self.follow_document();
        } else {
            self.start_step();
            self.run.select(self.lesson.as_ref().map_or(0, |lesson| lesson.step().select));
        }
    }

    /// Whether a link's run is waiting to be told that it may really spend its stalls and costs.
    pub fn holds_a_link(&self) -> bool {
        self.needs_consent() && self.run.is_paused()
    }

    fn needs_consent(&self) -> bool {
        let is_a_link = self.document.origin().packed.is_some();
        is_a_link && self.run.machine().costs_are_real() && !self.has_run_live
    }

    /// Starts the run as a lesson's step, if there is one, would have it seen.
    pub(super) fn start_step(&mut self) {
        self.grader = Grader::default();
        self.start_run();
        if let Some(lesson) = &self.lesson {
            self.edits_all = false;
            self.run.select(lesson.step().select);
            self.run.set_speed(lesson.step().speed);
        }
    }

    /// Runs the document from its beginning.
    pub(super) fn start_run(&mut self) {
        if self.document.capture().is_some() {
            self.lesson = None;
        }
        self.lesson.take_if(|lesson| !lesson.fits(self.document.scenario()));
        self.run.put_aside();
        let scenario = Rc::new(self.document.scenario().clone());
        let mut run = Run::new(scenario, self.machine(), self.run.journal().clone());
        run.select(self.run.selected().min(run.tracks().len() - 1));
        self.replace_run(run);
        self.start_grader();
        let needs_consent = self.needs_consent();
        match &mut self.lesson {
            Some(lesson) => lesson.cue(&mut self.run),
            None if needs_consent => self.run.pause(),
            None => self.run.resume(),
        }
    }

    /// Brings the run into line with the document, disturbing it as little as it can.
    pub(super) fn follow_document(&mut self) {
        self.return_to_left_run();
        let scenario = self.document.scenario();
        self.lesson.take_if(|lesson| !lesson.fits(scenario));
        let is_the_same_run = self.run_id == Some(self.document.run_id());
        if is_the_same_run
            && *self.run.machine() == self.machine()
            && self.run.scenario().starts_like(scenario)
        {
            self.run.follow_edit(Rc::new(scenario.clone()));
            self.start_grader();
        } else {
            self.start_run();
        }
    }

    /// Goes back to the document's run as it was left, if that is still kept. A lesson's step is
    /// always played from its start.
    fn return_to_left_run(&mut self) -> bool {
        let earlier = self.left_runs.take(self.document.run_id());
        let Some(earlier) = earlier.filter(|_| self.lesson.is_none()) else { return false };
        self.run.put_aside();
        self.replace_run(earlier);
        self.run.take_up();
        true
    }

    fn replace_run(&mut self, mut run: Run) {
        run.set_speed(self.run.transport().speed());
        let left = std::mem::replace(&mut self.run, run);
        let new_id = self.document.run_id();
        let old_id = self.run_id.replace(new_id).filter(|&old_id| old_id != new_id);
        // Whatever was kept of a run that has been begun again is out of date.
        self.left_runs.take(new_id);
        if let Some(id) = old_id {
            self.left_runs.keep(id, left);
        }
        if let Some(capture) = self.document.capture() {
            self.capture = Some(capture.clone());
        }
        self.align_other_capture();
    }

    /// A lesson's text and homework's goals are about one exact run.
    pub(super) fn is_an_exercise(&self) -> bool {
        self.lesson.is_some() || self.document.scenario().is_homework()
    }

    fn start_grader(&mut self) {
        self.grader.start(&self.run, self.lesson.as_ref().map(LessonPlayer::step));
    }

    fn machine(&self) -> MachineSpec {
        let capture = self.document.capture().map(Capture::latest);
        if self.is_an_exercise() {
            MachineSpec::new(Mode::Model, capture)
        } else {
            MachineSpec::new(self.document.scenario().mode, capture)
        }
    }
}
