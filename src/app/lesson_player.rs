//! How far a learner has come in one step of a lesson.

use super::Grader;
use crate::analysis::fill_in;
use crate::document::{Document, LessonStep, Scenario};
use crate::run::{Run, Stop, Track};

#[derive(Debug, Clone)]
pub struct LessonPlayer {
    index: usize,
    step: LessonStep,
    /// A step that plays once does not start until the learner has read it, and says so.
    is_waiting: bool,
    guess: Option<usize>,
    /// The step's closing text, with the figures of the moment at which it was earned.
    conclusion: Option<String>,
}

impl LessonPlayer {
    /// `None` if the scenario has no such step.
    pub(super) fn at(scenario: &Scenario, index: usize) -> Option<Self> {
        let step = scenario.steps.get(index)?.clone();
        let plays_once = !step.loops() && step.play_to.is_some_and(|end| end > step.from);
        let is_waiting = plays_once || step.prediction.is_some();
        Some(Self { index, step, is_waiting, guess: None, conclusion: None })
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn step(&self) -> &LessonStep {
        &self.step
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub fn guess(&self) -> Option<usize> {
        self.guess
    }

    pub fn conclusion(&self) -> Option<&str> {
        self.conclusion.as_deref()
    }

    pub fn has_open_question(&self) -> bool {
        self.step.prediction.is_some() && self.conclusion.is_none()
    }

    /// Whether the learner has met the step's task, or has chosen an answer and seen it judged.
    pub fn is_answered(&self) -> bool {
        self.conclusion.is_some() && (self.step.prediction.is_none() || self.guess.is_some())
    }

    /// Whether the step has nothing more to tell or to ask.
    pub fn is_complete(&self) -> bool {
        let only_shows = self.step.task.is_none() && self.step.then.0.is_empty();
        self.conclusion.is_some() || (only_shows && !self.has_open_question() && !self.is_waiting)
    }

    /// Whether a conclusion or an answer is still to come that is about the run as it was written.
    pub fn has_more_to_tell(&self) -> bool {
        let tells = !self.step.loops() && !self.step.then.0.is_empty();
        self.has_open_question() || (tells && self.conclusion.is_none())
    }

    /// Whether the learner has changed such a run, so that its conclusion is withheld.
    pub fn is_off_script(&self, document: &Document) -> bool {
        !self.step.loops() && self.has_more_to_tell() && document.is_edited()
    }

    /// Whether the scenario still has the step that is being played.
    pub(super) fn fits(&self, scenario: &Scenario) -> bool {
        scenario.steps.get(self.index) == Some(&self.step)
    }

    /// Ends the waiting, with or without an answer to the step's question. Returns whether it did.
    pub(super) fn begin(&mut self, guess: Option<usize>) -> bool {
        let choices = self.step.prediction.as_ref().map_or(0, |asked| asked.choices.len());
        let begins = self.is_waiting && guess.is_none_or(|choice| choice < choices);
        if begins {
            self.is_waiting = false;
            self.guess = guess;
        }
        begins
    }

    /// Sets a run that has just begun to play the step.
    pub(super) fn cue(&mut self, run: &mut Run) {
        let has_a_task = self.step.task.is_some();
        let still_holds = self.step.repeats && self.step.then.is_plain();
        if !has_a_task && !still_holds {
            self.conclusion = None;
        }
        run.seek(self.step.from);
        if has_a_task && let Some(end) = self.step.play_to {
            run.look_ahead_to(end);
        }
        if !self.is_waiting && self.step.play_to != Some(self.step.from) {
            run.resume();
        }
    }

    pub(super) fn stop(&self) -> Option<Stop> {
        let (from, to) = (self.step.from, self.step.play_to?);
        Some(if self.step.loops() { Stop::Loop { from, to } } else { Stop::PauseAt(to) })
    }

    /// Gives the step's conclusion once it is earned.
    pub(super) fn follow(&mut self, run: &Run, document: &Document, grader: &Grader) {
        if self.step.task.is_some() {
            self.conclusion = grader.conclusion().map(str::to_owned);
            return;
        }
        let has_played = self.step.play_to.is_none_or(|end| run.playhead() >= end);
        let is_earned = !self.is_waiting
            && has_played
            && run.has_reached_playhead()
            && !self.is_off_script(document);
        if is_earned && self.conclusion.is_none() {
            let runners = run.tracks().iter().map(Track::runner);
            self.conclusion = Some(fill_in(&self.step.then, runners));
        }
    }
}
