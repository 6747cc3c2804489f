//! Grades what is open, a slice in each frame. A lesson's step is graded on its task, and any other
//! scenario on its expectations, exactly as `tickscope run` and `tickscope mark` grade it.

use std::sync::Arc;

use crate::analysis::Verdict;
use crate::analysis::grading::{self, Grade};
use crate::document::{LessonStep, Scenario};
use crate::machine::Deadline;
use crate::run::Run;
use crate::run::slices::Sliced;
use crate::sim::Play;

#[derive(Debug, Default)]
pub struct Grader {
    under_way: Option<Sliced<'static, Grade>>,
    /// The last grade stands until there is another, so that the screen does not flicker.
    grade: Option<Grade>,
    /// The play that the run had when the grading started.
    play: Arc<Play>,
}

impl Grader {
    pub fn verdict(&self) -> Option<&Verdict> {
        Some(&self.grade.as_ref()?.verdict)
    }

    /// The closing text of the step, once its task is solved.
    pub fn conclusion(&self) -> Option<&str> {
        self.grade.as_ref()?.conclusion.as_deref()
    }

    pub fn is_working(&self) -> bool {
        self.under_way.is_some()
    }

    /// Starts to grade the run's scenario. `step` is the lesson's step that is being played.
    pub(super) fn start(&mut self, run: &Run, step: Option<&LessonStep>) {
        let mut scenario = Scenario::clone(run.scenario());
        let machine = run.machine().clone();
        self.play = run.schedule().play.clone();
        // Beside a live run, the work of grading would be a hitch.
        let grades_expectations =
            !scenario.expects.is_empty() && scenario.steps.is_empty() && !machine.is_live();
        if let Some(step) = step.cloned()
            && let Some(task) = step.task.clone()
        {
            let work = async move { grading::grade_task(&scenario, &step, &task).await };
            self.under_way = Some(Sliced::new(work));
        } else if grades_expectations {
            scenario.schedule = run.schedule().clone();
            let work = async move { grading::grade_expectations(&scenario, &machine).await };
            self.under_way = Some(Sliced::new(work));
        } else {
            self.under_way = None;
            self.grade = None;
        }
    }

    /// Shows the grade of the session before, until this one has its own.
    pub(super) fn show_meanwhile(&mut self, before: &Self) {
        if self.is_working() {
            self.grade.clone_from(&before.grade);
        }
    }

    /// Whether the user has played since the grading started.
    pub(super) fn lacks_play_of(&self, run: &Run) -> bool {
        self.play != run.schedule().play
    }

    pub(super) fn work(&mut self, deadline: Deadline) {
        if let Some(work) = &mut self.under_way
            && !deadline.has_passed()
            && let Some(grade) = work.work(|| deadline.has_passed())
        {
            self.under_way = None;
            self.grade = Some(grade);
        }
    }
}
