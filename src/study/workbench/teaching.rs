//! Playing a lesson's steps.

use super::Workbench;
use crate::sim::{Mode, Nanos, Scenario};
use crate::study::lesson::{self, Progress, Verdict};

impl Workbench {
    pub(super) fn enter_step(&mut self, mut written: Scenario, index: usize) {
        // A lesson's text describes an exact run.
        written.mode = Mode::Model;
        self.next_run = written.clone();
        let progress = Progress::new(written, index);
        (self.selected, self.speed, self.edits_all) =
            (progress.step().select, progress.step().speed, false);
        (self.lesson, self.edited) = (Some(progress), false);
        self.play_step();
    }

    pub(super) fn go_to_step(&mut self, index: usize) {
        if let Some(progress) = self.lesson.take_if(|progress| index < progress.steps()) {
            self.enter_step(progress.written, index);
        }
    }

    pub(super) fn guess(&mut self, choice: usize) {
        if let Some(progress) = self.lesson.as_mut().filter(|progress| progress.awaits_guess()) {
            progress.guess = progress
                .step()
                .question
                .as_ref()
                .filter(|question| choice < question.choices.len())
                .map(|_| choice);
            self.play_step();
        }
    }

    pub(super) fn show_solution(&mut self) -> Result<(), String> {
        let Some(step) = self.lesson.as_ref().map(Progress::step).cloned() else { return Ok(()) };
        self.selected = step.select;
        step.task.map_or(Ok(()), |task| self.set(&task.solution))
    }

    /// In a lesson a setting holds from the start, so that the learner sees the whole of its effect.
    pub(super) fn replay_step(&mut self) {
        if let Some(progress) = &mut self.lesson {
            (progress.tinkered, progress.conclusion, progress.verdict) = (true, None, None);
            self.play_step();
        }
    }

    pub(super) fn let_lesson_play(&mut self) {
        if let Some(progress) = &mut self.lesson {
            progress.tinkered = true;
            self.pause(false);
        }
    }

    /// Where playback that is heading for `next` may go: a step pauses at its end, and a task loops.
    pub(super) fn next_lesson_stop(&mut self, next: Nanos) -> Nanos {
        let Some(step) = self.lesson.as_ref().map(Progress::step) else { return next };
        match step.play_to {
            Some(end) if step.task.is_some() && self.playhead >= end => step.from,
            Some(end) if self.playhead < end && next >= end => {
                self.paused = step.task.is_none();
                end
            }
            _ => next,
        }
    }

    /// Gives the step's conclusion once it is earned.
    pub(super) fn follow_lesson(&mut self) {
        let Some(progress) = self.lesson.as_mut().filter(|progress| progress.conclusion.is_none())
        else {
            return;
        };
        let step = &progress.written.steps[progress.index];
        let Some(end) = step.play_to else { return };
        let earned = match &step.task {
            Some(task) if self.filled && progress.verdict.is_none() => {
                progress.verdict =
                    Some(lesson::judge(task, &self.scenario, step.select, end, &self.tracks));
                progress.verdict == Some(Verdict::Done)
            }
            Some(_) => false,
            None => {
                self.arrived
                    && self.playhead >= end
                    && !progress.tinkered
                    && !progress.awaits_guess()
            }
        };
        if earned {
            progress.conclusion =
                Some(lesson::fill(&step.then, self.tracks.iter().map(super::Track::head)));
        }
    }

    fn play_step(&mut self) {
        self.restart();
        let Some(progress) = &self.lesson else { return };
        let step = progress.step();
        self.paused = progress.awaits_guess() || step.play_to == Some(step.from);
        self.horizon = step.play_to.filter(|_| step.task.is_some()).unwrap_or(0);
        self.move_playhead(step.from);
    }
}
