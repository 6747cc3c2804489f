//! Grades what is open, a slice in each frame. A lesson's step is graded on its task, and any other
//! scenario on its expectations, exactly as `tickscope run` and `tickscope mark` grade it. Each
//! script is checked as `tickscope check` checks it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::analysis::Verdict;
use crate::analysis::checks::{Checked, Checker};
use crate::analysis::grading::{self, Grade};
use crate::document::{LessonStep, Scenario};
use crate::machine::{Deadline, MachineSpec};
use crate::run::Run;
use crate::run::slices::Sliced;
use crate::script::Scripts;
use crate::sim::Play;

#[derive(Debug, Default)]
pub struct Grader {
    /// The work starts only once it is given time, since a script may have to wait for that.
    planned: Option<GradingPlan>,
    under_way: Option<Sliced<'static, Results>>,
    /// The last results stand until there are others, so that the screen does not flicker.
    results: Results,
    /// The play that the run had when the grading started.
    play: Arc<Play>,
}

#[derive(Debug)]
struct GradingPlan {
    scenario: Scenario,
    machine: MachineSpec,
    /// The step that is being played, if it has a task.
    step: Option<LessonStep>,
    grades_expectations: bool,
}

#[derive(Debug, Clone, Default)]
struct Results {
    grade: Option<Grade>,
    by_lane: BTreeMap<usize, Checked>,
}

impl Grader {
    pub fn verdict(&self) -> Option<&Verdict> {
        Some(&self.results.grade.as_ref()?.verdict)
    }

    /// The closing text of the step, once its task is solved.
    pub fn conclusion(&self) -> Option<&str> {
        self.results.grade.as_ref()?.conclusion.as_deref()
    }

    /// What the checks have last found in a lane, if it has been checked.
    pub fn checks(&self, lane: usize) -> Option<&Checked> {
        self.results.by_lane.get(&lane)
    }

    pub fn is_working(&self) -> bool {
        self.planned.is_some() || self.under_way.is_some()
    }

    /// Starts to grade a scenario, which the run is playing. `step` is the lesson's step.
    pub(super) fn start(&mut self, scenario: Scenario, run: &Run, step: Option<&LessonStep>) {
        let machine = run.machine().clone();
        let step = step.filter(|step| step.task.is_some()).cloned();
        // Beside a live run, the work of grading would be a hitch.
        let grades_expectations =
            !scenario.expects.is_empty() && scenario.steps.is_empty() && !machine.is_live();
        let has_work = step.is_some() || grades_expectations || scenario.has_scripts();
        self.play = run.schedule().play.clone();
        self.under_way = None;
        self.planned =
            has_work.then_some(GradingPlan { scenario, machine, step, grades_expectations });
        if !has_work {
            self.results = Results::default();
        }
    }

    /// Shows the results of the session before, until this one has its own.
    pub(super) fn show_meanwhile(&mut self, before: &Self) {
        if self.is_working() {
            self.results.clone_from(&before.results);
        }
    }

    /// Whether the user has played since the grading started.
    pub(super) fn lacks_play_of(&self, run: &Run) -> bool {
        self.play != run.schedule().play
    }

    /// Returns whether it has come to new results.
    pub(super) fn work(&mut self, deadline: Deadline, scripts: &Scripts) -> bool {
        if let Some(plan) = self.planned.take() {
            self.under_way = Some(Sliced::new(plan.carry_out(scripts.clone())));
        }
        let work = self.under_way.as_mut().filter(|_| !deadline.has_passed());
        let Some(results) = work.and_then(|work| work.work(|| deadline.has_passed())) else {
            return false;
        };
        self.under_way = None;
        self.results = results;
        true
    }
}

impl GradingPlan {
    async fn carry_out(self, scripts: Scripts) -> Results {
        let mut checker = Checker::new(&self.scenario, &scripts);
        let grade = match self.step.as_ref().and_then(|step| Some((step, step.task.as_ref()?))) {
            Some((step, task)) => Some(grading::grade_task(&mut checker, step, task).await),
            None if self.grades_expectations => {
                Some(grading::grade_expectations(&mut checker, &self.machine).await)
            }
            None => None,
        };
        for (lane, spec) in self.scenario.lanes.iter().enumerate() {
            if spec.script.is_some() {
                checker.check(lane).await;
            }
        }
        Results { grade, by_lane: checker.into_results() }
    }
}
