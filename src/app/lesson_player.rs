//! How far a learner has come in one step of a lesson.

use crate::analysis::{Judge, Verdict, fill_in};
use crate::document::{Document, LessonStep, Scenario};
use crate::machine::Host;
use crate::run::{Run, Stop, Track};

#[derive(Debug)]
pub struct LessonPlayer {
    index: usize,
    step: LessonStep,
    guess: Option<usize>,
    /// For a task, once the run has reached the moment at which it is judged.
    judge: Option<Judge>,
    /// The step's closing text, with the figures of the moment at which it was earned.
    conclusion: Option<String>,
}

impl LessonPlayer {
    /// `None` if the scenario has no such step.
    pub(super) fn at(scenario: &Scenario, index: usize) -> Option<Self> {
        let step = scenario.steps.get(index)?.clone();
        Some(Self { index, step, guess: None, judge: None, conclusion: None })
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn step(&self) -> &LessonStep {
        &self.step
    }

    pub fn guess(&self) -> Option<usize> {
        self.guess
    }

    pub fn awaits_guess(&self) -> bool {
        self.step.prediction.is_some() && self.guess.is_none()
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.judge.as_ref()?.verdict()
    }

    pub fn conclusion(&self) -> Option<&str> {
        self.conclusion.as_deref()
    }

    pub(super) fn is_judging(&self) -> bool {
        self.judge.is_some() && self.verdict().is_none()
    }

    /// Whether the scenario still has the step that is being played.
    pub(super) fn fits(&self, scenario: &Scenario) -> bool {
        scenario.steps.get(self.index) == Some(&self.step)
    }

    /// Returns whether the step was waiting for that.
    pub(super) fn take_guess(&mut self, choice: usize) -> bool {
        let choices = self.step.prediction.as_ref().map_or(0, |asked| asked.choices.len());
        let is_wanted = self.awaits_guess() && choice < choices;
        if is_wanted {
            self.guess = Some(choice);
        }
        is_wanted
    }

    /// Sets a run that has just begun to play the step.
    pub(super) fn cue(&mut self, run: &mut Run) {
        self.judge = None;
        self.conclusion = None;
        run.seek(self.step.from);
        if let Some(Stop::Loop { to, .. }) = self.stop() {
            run.look_ahead_to(to);
        }
        if !self.awaits_guess() && self.step.play_to != Some(self.step.from) {
            run.resume();
        }
    }

    /// A step pauses at its end, and a task loops.
    pub(super) fn stop(&self) -> Option<Stop> {
        let end = self.step.play_to?;
        Some(match self.step.task {
            Some(_) => Stop::Loop { from: self.step.from, to: end },
            None => Stop::PauseAt(end),
        })
    }

    /// Gives the step's conclusion once it is earned. Apart from a task's, that is only true of
    /// the run as it was written.
    pub(super) fn follow(&mut self, run: &Run, document: &Document, host: &Host) {
        let Some(end) = self.step.play_to.filter(|_| self.conclusion.is_none()) else { return };
        let is_earned = if let Some(task) = &self.step.task {
            if self.judge.is_none() && run.has_reached_horizon() {
                self.judge = Some(Judge::new(task, run, self.step.select, end));
            }
            if let Some(judge) = &mut self.judge {
                judge.work(|| Run::is_out_of_time(host));
            }
            self.verdict() == Some(&Verdict::Done)
        } else {
            run.has_reached_playhead()
                && run.playhead() >= end
                && !self.awaits_guess()
                && !document.is_edited()
        };
        if is_earned {
            self.conclusion = Some(fill_in(&self.step.then, run.tracks().iter().map(Track::head)));
        }
    }
}
