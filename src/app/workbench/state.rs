//! The workbench, and how its run follows its document.

use crate::app::{CommandError, LessonPlayer};
use crate::document::{Document, Opened, Origin, Scenario};
use crate::machine::{Capture, Host, MachineSpec};
use crate::run::Run;
use crate::units::Nanos;

#[derive(Debug)]
pub struct Workbench {
    pub(super) document: Document,
    pub(super) run: Run,
    pub(super) lesson: Option<LessonPlayer>,
    /// The last capture that was replayed. It stays at hand while another machine is in use.
    pub(super) capture: Option<Capture>,
    pub(super) edits_all: bool,
    openings: u64,
}

impl Workbench {
    pub fn new(opened: Opened, capture: Option<Capture>) -> Self {
        let mut bench = Self {
            document: Document::new(opened, capture),
            run: Run::new(Scenario::default(), MachineSpec::offline(None)),
            lesson: None,
            capture: None,
            edits_all: false,
            openings: 0,
        };
        bench.take_up_document();
        bench
    }

    /// Replaces the document. If the old one had edits that no file holds, undo brings it back.
    pub fn open(&mut self, opened: Opened, capture: Option<Capture>) {
        let is_worth_keeping = self.is_unsaved();
        self.document.replace_with(Document::new(opened, capture), is_worth_keeping);
        self.take_up_document();
    }

    /// One real frame, `real_delta` after the last. It fails if a search has come to nothing.
    pub fn update(&mut self, host: &mut Host, real_delta: Nanos) -> Result<(), CommandError> {
        let stop = self.lesson.as_ref().and_then(LessonPlayer::stop);
        let searched = self.run.update(host, real_delta, stop);
        if let Some(lesson) = &mut self.lesson {
            lesson.follow(&self.run, &self.document, host);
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

    /// The capture that is loaded, whether or not it is being replayed.
    pub fn capture(&self) -> Option<&Capture> {
        self.capture.as_ref()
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
        self.run.is_busy() || self.lesson.as_ref().is_some_and(LessonPlayer::is_judging)
    }

    /// What a learner tries inside a lesson is not work to be kept.
    pub fn is_unsaved(&self) -> bool {
        self.lesson.is_none() && self.document.is_edited()
    }

    /// The scenario as Save would write it.
    pub fn to_save(&self) -> Scenario {
        self.run.to_save(self.document.scenario())
    }

    /// Notes that the file at `origin` now holds what [`Self::to_save`] gave.
    pub fn mark_saved(&mut self, origin: Origin) {
        self.document.mark_saved(self.to_save(), origin);
        self.run.forget_measurements();
    }

    /// Says that the time since the last frame is not the lanes' to count.
    pub fn interrupt(&mut self) {
        self.run.set_frame_aside();
    }

    /// For what only the real frame and the shell do to a run, which is never an edit.
    pub(in crate::app) fn run_mut(&mut self) -> &mut Run {
        &mut self.run
    }

    /// Starts on a document that has just taken another's place.
    pub(super) fn take_up_document(&mut self) {
        self.openings += 1;
        self.edits_all = false;
        self.run.select(0);
        self.run.set_speed(1.0);
        let is_as_written = !self.document.is_edited();
        self.lesson = LessonPlayer::at(self.document.scenario(), 0).filter(|_| is_as_written);
        self.start_step();
    }

    /// Starts the run as a lesson's step, if there is one, would have it seen.
    pub(super) fn start_step(&mut self) {
        self.start_run();
        if let Some(lesson) = &self.lesson {
            self.edits_all = false;
            self.run.select(lesson.step().select);
            self.run.set_speed(lesson.step().speed);
        }
    }

    /// Runs the document from its beginning.
    pub(super) fn start_run(&mut self) {
        if let Some(capture) = self.document.capture() {
            self.capture = Some(capture.clone());
            self.lesson = None;
        }
        self.lesson.take_if(|lesson| !lesson.fits(self.document.scenario()));
        self.run.start_over(self.document.scenario(), self.machine());
        match &mut self.lesson {
            Some(lesson) => lesson.cue(&mut self.run),
            None => self.run.resume(),
        }
    }

    /// Brings the run into line with the document, disturbing it as little as it can.
    pub(super) fn follow_document(&mut self) {
        let scenario = self.document.scenario();
        self.lesson.take_if(|lesson| !lesson.fits(scenario));
        if self.run.can_become(scenario, &self.machine()) {
            self.run.revise(scenario);
        } else {
            self.start_run();
        }
    }

    fn machine(&self) -> MachineSpec {
        let capture = self.document.capture().cloned();
        // A lesson's text describes an exact run.
        if self.lesson.is_some() {
            MachineSpec::offline(capture)
        } else {
            MachineSpec::new(self.document.scenario().mode, capture)
        }
    }
}
