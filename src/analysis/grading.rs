//! Grades a scenario against its expectations, and a learner's settings against a lesson's task.
//! The window and the commands both use these functions. Each has runs of its own, so nothing that
//! the user does to the run on the screen can sway it.

use super::checks::Checker;
use super::verdict::{Goal, Verdict};
use super::{Summary, expectations, figures, fill_in};
use crate::document::{Extreme, LessonStep, Scenario, Task};
use crate::machine::MachineSpec;
use crate::run::{Runner, slices};
use crate::script::Scripts;
use crate::sim::{Key, Kind, Setting, Value};
use crate::units::Nanos;

/// A rate or a time counts as the smallest or the largest if it is within this share of it. A
/// slider is not much finer.
const TOLERANCE: f64 = 0.1;

#[derive(Debug, Clone)]
pub struct Grade {
    pub verdict: Verdict,
    /// The closing text of a lesson's step, with the figures of the run that was graded.
    pub conclusion: Option<String>,
}

/// Runs every lane to the end of the frame that reaches `until`, or else to the end of the run.
pub async fn run_lanes(
    scenario: &Scenario,
    machine: &MachineSpec,
    until: Nanos,
    with_world: bool,
    scripts: &Scripts,
) -> Vec<Runner> {
    let mut runners = Vec::new();
    for lane in 0..scenario.lanes.len() {
        let mut runner = Runner::prepare(scenario, lane, with_world, machine, scripts).await;
        if until > 0 {
            slices::run_until(&mut runner, scenario, |frame| frame.end >= until).await;
        }
        runners.push(runner);
    }
    runners
}

pub async fn grade_expectations(checker: &mut Checker<'_>, machine: &MachineSpec) -> Grade {
    let scenario = checker.scenario();
    let mut verdict = Verdict::default();
    if scenario.expected().next().is_some() {
        let with_world = expectations::need_world(scenario);
        let runners = run_lanes(scenario, machine, Nanos::MAX, with_world, checker.scripts()).await;
        let summaries: Vec<Summary> = runners.iter().map(Summary::with_checksum).collect();
        verdict = Verdict::on_expectations(scenario, &summaries);
    }
    verdict.goals.extend(expected_checks(checker).await);
    Grade { verdict, conclusion: None }
}

/// How each check that an `[[expect]]` names has gone.
pub async fn expected_checks(checker: &mut Checker<'_>) -> Vec<Goal> {
    let names = checker.scenario().lane_names();
    let mut goals = Vec::new();
    for (lane, check) in checker.scenario().expected_checks() {
        goals.push(Goal::of_check(check, checker.check(lane).await).in_lane(lane, &names));
    }
    goals
}

/// The checker's scenario has the learner's settings.
pub async fn grade_task(checker: &mut Checker<'_>, step: &LessonStep, task: &Task) -> Grade {
    let scenario = checker.scenario();
    let (mut verdict, runners) = try_task(checker, step, task).await;
    if let Some((extreme, key)) = task.extreme {
        let own = scenario.starting_settings(step.select).get(key);
        let leeway = match key.spec().kind {
            Kind::Count(..) => String::new(),
            _ => format!(", within {:.0}%", 100.0 * TOLERANCE),
        };
        let mut goal = Goal {
            wanted: format!("the {} {} that works{leeway}", extreme.name(), key.noun()),
            found: format!("now {}", key.show(own)),
            is_met: false,
        };
        if verdict.is_done()
            && let Some(own) = amount(key, own)
        {
            goal.is_met = true;
            for settings in rivals(extreme, key, own, &task.solution) {
                let mut rival = scenario.clone();
                rival.start_with(step.select, &settings);
                let mut checker = Checker::new(&rival, checker.scripts());
                goal.is_met = goal.is_met && !try_task(&mut checker, step, task).await.0.is_done();
            }
            if !goal.is_met {
                let other = if extreme == Extreme::Largest { "larger" } else { "smaller" };
                goal.found = format!("a {other} one works too");
            }
        }
        verdict.goals.push(goal);
    }
    let conclusion = verdict.is_done().then(|| fill_in(&step.then, runners.iter()));
    Grade { verdict, conclusion }
}

/// A line about each task whose own solution does not solve it.
pub fn failed_solutions(scenario: &Scenario, scripts: &Scripts) -> Vec<String> {
    let mut lines = Vec::new();
    // Each task runs on a copy, which must not grow with the number of steps.
    let without_steps = Scenario { steps: Vec::new(), ..scenario.clone() };
    for (number, step) in (1..).zip(&scenario.steps) {
        let Some(task) = &step.task else { continue };
        let mut solved = without_steps.clone();
        solved.start_with(step.select, &task.solution);
        if task.script.is_some() {
            solved.lanes[step.select].script.clone_from(&task.script);
        }
        let mut checker = Checker::new(&solved, scripts);
        let grade = slices::without_pause(grade_task(&mut checker, step, task));
        if let Some(goal) = grade.verdict.first_unmet() {
            lines.push(format!("the solution of step {number} misses its goal: {goal}."));
        }
    }
    lines
}

async fn try_task(
    checker: &mut Checker<'_>,
    step: &LessonStep,
    task: &Task,
) -> (Verdict, Vec<Runner>) {
    let (scenario, scripts) = (checker.scenario(), checker.scripts());
    let with_world = step.figures().any(figures::needs_world);
    let until = step.play_to.unwrap_or(step.from);
    let runners = run_lanes(scenario, &MachineSpec::Model, until, with_world, scripts).await;
    let summaries: Vec<Summary> = runners.iter().map(Summary::with_checksum).collect();
    let names = scenario.lane_names();
    let check = |bound| Goal::check(bound, step.select, &summaries, &names);
    let mut goals: Vec<Goal> = task.goal.iter().map(check).collect();
    for &check in &task.checks {
        goals.push(Goal::of_check(check, checker.check(step.select).await));
    }
    (Verdict { goals }, runners)
}

/// `None` for a limit that is switched off.
fn amount(key: Key, value: Value) -> Option<f64> {
    value.number().filter(|&number| number > 0.0 || key.spec().zero.is_none())
}

/// The next value along, and the whole solution if its value is further still: the goal may be met
/// in patches, or only with another key changed too.
fn rivals(extreme: Extreme, key: Key, own: f64, solution: &[Setting]) -> Vec<Vec<Setting>> {
    let direction = if extreme == Extreme::Smallest { -1.0 } else { 1.0 };
    let next = match key.spec().kind {
        Kind::Count(..) => Value::Number(own + direction),
        Kind::Time(..) | Kind::Cost => Value::Time((own * (1.0 + direction * TOLERANCE)) as Nanos),
        _ => Value::Number(own * (1.0 + direction * TOLERANCE)),
    };
    let is_beyond = |value: Value, mark: f64| {
        key.accepts(value)
            && amount(key, value).is_some_and(|value| (value - mark) * direction > 0.0)
    };
    let mut rivals = Vec::new();
    if is_beyond(next, own) {
        rivals.push(vec![(key, next)]);
    }
    let mark = next.number().unwrap_or(own);
    if solution.iter().any(|&(solved, value)| solved == key && is_beyond(value, mark)) {
        rivals.push(solution.to_vec());
    }
    rivals
}
