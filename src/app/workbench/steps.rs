//! Moving through a lesson.

use super::state::Workbench;
use crate::app::LessonPlayer;
use crate::sim::Setting;

impl Workbench {
    /// The step to go back to, while a lesson's lanes are open with all the controls.
    pub fn left_step(&self) -> Option<usize> {
        let step = self.document.left_lesson_at.unwrap_or(0);
        (self.lesson.is_none() && step < self.document.saved().steps.len()).then_some(step)
    }

    /// Whether the scene takes the pointer now. Homework is marked on the autopilot's run.
    pub fn can_be_played(&self) -> bool {
        self.run.scenario().scene.kind.autopilot.is_some()
            && !self.run.is_over()
            && !self.document.scenario().is_homework()
            && !self.lesson.as_ref().is_some_and(LessonPlayer::has_more_to_tell)
    }

    /// Each step starts from the lesson as it was written, so that its text is true.
    pub(super) fn go_to_step(&mut self, index: usize) {
        if self.lesson.is_some()
            && let Some(step) = LessonPlayer::at(self.document.saved(), index)
        {
            self.lesson = Some(step);
            self.document.discard_unsaved();
            self.start_step();
        }
    }

    pub(super) fn begin_step(&mut self, guess: Option<usize>) {
        if let Some(lesson) = &mut self.lesson
            && lesson.begin(guess)
        {
            lesson.cue(&mut self.run);
        }
    }

    pub(super) fn leave_lesson(&mut self) {
        if let Some(lesson) = self.lesson.take() {
            self.document.left_lesson_at = Some(lesson.index());
        }
        self.follow_document();
        self.left_as = Some(self.to_save());
    }

    /// Goes back to the step with what was tried in it, if nothing more has been changed since it
    /// was left. Returns whether it did.
    pub fn return_to_step(&mut self) -> bool {
        let step = self.left_step().filter(|_| self.left_as == Some(self.to_save()));
        let Some(step) = step.filter(|_| self.document.capture().is_none()) else { return false };
        self.lesson = LessonPlayer::at(self.document.scenario(), step);
        self.document.left_lesson_at = None;
        self.start_step();
        true
    }

    /// The lane of the step's task, and the settings that solve it.
    pub(super) fn solution(&self) -> Option<(usize, Vec<Setting>)> {
        let step = self.lesson.as_ref()?.step();
        Some((step.select, step.task.as_ref()?.solution.clone()))
    }

    /// Starts the run anew after a change of settings. What goes round and round keeps its place
    /// and its play, so that a slider is seen to act at once.
    pub(super) fn run_again_in_place(&mut self) {
        let keeps_its_place = match &self.lesson {
            Some(lesson) => lesson.step().loops(),
            None => !self.run.is_over(),
        };
        let playhead = self.run.playhead();
        let was_paused = self.run.is_paused();
        let was_steered = self.run.is_steered();
        let play = self.run.schedule().play.clone();
        self.start_run();
        if keeps_its_place {
            self.run.seek(playhead);
            self.run.take_over_play(play, was_steered);
            if !was_paused {
                self.run.resume();
            }
        }
    }
}
