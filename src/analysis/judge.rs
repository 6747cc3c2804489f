//! Judges whether a lane's settings solve a lesson's task, a slice of work at a time. It has runs of
//! its own, so that nothing which the learner does in the game can sway it.

use super::verdict::{Goal, Verdict};
use super::{Trial, figures, fill_in};
use crate::document::{Extreme, LessonStep, Scenario, Task};
use crate::machine::MachineSpec;
use crate::sim::{Key, Kind, Setting, Value};
use crate::units::Nanos;

/// A rate or a time counts as the smallest or the largest if it is within this share of it. A
/// slider is not much finer.
const TOLERANCE: f64 = 0.1;

#[derive(Debug)]
pub struct Judge {
    step: LessonStep,
    task: Task,
    /// With the learner's settings.
    answered: Scenario,
    trial: Trial,
    /// Once the learner's own settings have been tried.
    findings: Option<Findings>,
}

#[derive(Debug)]
struct Findings {
    goals: Vec<Goal>,
    /// That a key be the smallest or the largest. It stands until a rival meets the goals too.
    extreme: Option<Goal>,
    /// Settings that would be better than the learner's, and are still to be tried.
    rivals: Vec<Vec<Setting>>,
    conclusion: String,
}

#[derive(Debug, Clone)]
pub struct Ruling {
    pub verdict: Verdict,
    /// The step's closing text, with the figures of the run that was judged.
    pub conclusion: String,
}

impl Judge {
    /// `None` if the step has no task.
    pub fn new(scenario: &Scenario, step: &LessonStep) -> Option<Self> {
        Some(Self {
            task: step.task.clone()?,
            answered: scenario.clone(),
            trial: trial(scenario.clone(), step),
            step: step.clone(),
            findings: None,
        })
    }

    /// Gives its ruling once it has one. It must not be asked again after that.
    pub fn work(&mut self, out_of_time: &impl Fn() -> bool) -> Option<Ruling> {
        while self.trial.work(out_of_time) {
            let verdict = self.check_goals();
            let mut findings = match self.findings.take() {
                None => self.findings_on_learner(verdict),
                Some(findings) if verdict.is_done() => self.beaten(findings),
                Some(findings) => findings,
            };
            let Some(rival) = findings.rivals.pop() else {
                let goals = findings.goals.into_iter().chain(findings.extreme).collect();
                return Some(Ruling {
                    verdict: Verdict { goals },
                    conclusion: findings.conclusion,
                });
            };
            let mut scenario = self.answered.clone();
            scenario.start_with(self.step.select, &rival);
            self.trial = trial(scenario, &self.step);
            self.findings = Some(findings);
        }
        None
    }

    fn check_goals(&self) -> Verdict {
        let summaries = self.trial.summaries();
        let names = self.answered.lane_names();
        let check = |bound| Goal::check(bound, self.step.select, &summaries, &names);
        Verdict { goals: self.task.goal.iter().map(check).collect() }
    }

    fn findings_on_learner(&self, verdict: Verdict) -> Findings {
        let works = verdict.is_done();
        let conclusion = fill_in(&self.step.then, self.trial.runners().iter());
        let mut findings =
            Findings { goals: verdict.goals, extreme: None, rivals: Vec::new(), conclusion };
        let Some((extreme, key)) = self.task.extreme else { return findings };
        let own = self.answered.starting_settings(self.step.select).get(key);
        let own_amount = amount(key, own).filter(|_| works);
        let leeway = match key.spec().kind {
            Kind::Count(..) => String::new(),
            _ => format!(", within {:.0}%", 100.0 * TOLERANCE),
        };
        findings.extreme = Some(Goal {
            wanted: format!("the {} {} that works{leeway}", extreme.name(), key.noun()),
            found: format!("now {}", key.show(own)),
            is_met: own_amount.is_some(),
        });
        if let Some(own) = own_amount {
            findings.rivals = rivals(extreme, key, own, &self.task.solution);
        }
        findings
    }

    fn beaten(&self, mut findings: Findings) -> Findings {
        findings.rivals.clear();
        if let Some(goal) = &mut findings.extreme {
            goal.is_met = false;
            goal.found = match self.task.extreme {
                Some((Extreme::Largest, _)) => "a larger one works too".into(),
                _ => "a smaller one works too".into(),
            };
        }
        findings
    }
}

/// A line about each task whose own solution does not solve it.
pub fn failed_solutions(scenario: &Scenario) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, step) in (1..).zip(&scenario.steps) {
        let Some(task) = &step.task else { continue };
        let mut solved = scenario.clone();
        solved.start_with(step.select, &task.solution);
        let ruling = Judge::new(&solved, step).and_then(|mut judge| judge.work(&|| false));
        if let Some(goal) = ruling.as_ref().and_then(|ruling| ruling.verdict.first_unmet()) {
            lines.push(format!("the solution of step {number} misses its goal: {goal}."));
        }
    }
    lines
}

fn trial(scenario: Scenario, step: &LessonStep) -> Trial {
    let with_world = step.figures().any(figures::needs_world);
    Trial::new(scenario, &MachineSpec::Model, step.play_to.unwrap_or(step.from), with_world)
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
