//! Judges whether a lane's settings solve a lesson's task, a slice of work at a time. It has runs of
//! its own, so that nothing which the learner does in the game can sway it.

use super::verdict::{Goal, Verdict};
use super::{Trial, figures, fill_in};
use crate::document::{Extreme, LessonStep, Scenario, Task};
use crate::machine::MachineSpec;
use crate::sim::{Key, Kind, Value};
use crate::units::Nanos;

/// A rate or a time counts as the smallest or the largest if it is within this share of it. A
/// slider is not much finer.
const TOLERANCE: f64 = 0.1;

#[derive(Debug)]
pub struct Judge {
    step: LessonStep,
    task: Task,
    trial: Trial,
    /// Once the learner's own settings have been tried.
    ruling: Option<Ruling>,
    /// Values that would be better than the learner's, if they met the goal too.
    rivals: Vec<Value>,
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
            trial: trial(scenario.clone(), step),
            step: step.clone(),
            ruling: None,
            rivals: Vec::new(),
        })
    }

    /// Gives its ruling once it has one. It must not be asked again after that.
    pub fn work(&mut self, out_of_time: &impl Fn() -> bool) -> Option<Ruling> {
        while self.trial.work(out_of_time) {
            let verdict = self.check_goal();
            if self.ruling.is_none() {
                self.rule_on_learner(verdict);
            } else if verdict.is_done() {
                self.uphold_rival();
            }
            let (Some(rival), Some((_, key))) = (self.rivals.pop(), self.task.extreme) else {
                return self.ruling.take();
            };
            let mut scenario = self.trial.scenario().clone();
            scenario.start_with(self.step.select, &[(key, rival)]);
            self.trial = trial(scenario, &self.step);
        }
        None
    }

    fn check_goal(&self) -> Verdict {
        let summaries = self.trial.summaries();
        let names = self.trial.scenario().lane_names();
        let check = |bound| Goal::check(bound, self.step.select, &summaries, &names);
        Verdict { goals: self.task.goal.iter().map(check).collect() }
    }

    fn rule_on_learner(&mut self, mut verdict: Verdict) {
        if let Some((extreme, key)) = self.task.extreme {
            let own = self.trial.scenario().starting_settings(self.step.select).get(key);
            let is_met = verdict.is_done() && amount(key, own).is_some();
            if is_met {
                self.rivals = rivals(extreme, key, own, &self.task);
            }
            let label = key.spec().label.to_lowercase();
            verdict.goals.push(Goal {
                wanted: format!("the {} {label} that works", extreme.name()),
                found: format!("now {}", key.show(own)),
                is_met,
            });
        }
        let conclusion = fill_in(&self.step.then, self.trial.runners().iter());
        self.ruling = Some(Ruling { verdict, conclusion });
    }

    fn uphold_rival(&mut self) {
        self.rivals.clear();
        let goals = self.ruling.as_mut().map(|ruling| &mut ruling.verdict.goals);
        let (Some([.., goal]), Some((extreme, _))) =
            (goals.map(Vec::as_mut_slice), self.task.extreme)
        else {
            return;
        };
        goal.is_met = false;
        goal.found = match extreme {
            Extreme::Smallest => "a smaller one works too".into(),
            Extreme::Largest => "a larger one works too".into(),
        };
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
            lines.push(format!("the solution of step {number} misses its goal, {goal}."));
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

/// The next value along, and the solution's if that is further: the goal may be met in patches.
fn rivals(extreme: Extreme, key: Key, own: Value, task: &Task) -> Vec<Value> {
    let Some(own) = amount(key, own) else { return Vec::new() };
    let direction = if extreme == Extreme::Smallest { -1.0 } else { 1.0 };
    let next = match key.spec().kind {
        Kind::Count(..) => Value::Number(own + direction),
        Kind::Time(..) => Value::Time((own * (1.0 + direction * TOLERANCE)) as Nanos),
        _ => Value::Number(own * (1.0 + direction * TOLERANCE)),
    };
    let is_beyond = |value: Value, mark: Value| {
        let pair = amount(key, value).zip(mark.number());
        key.accepts(value) && pair.is_some_and(|(value, mark)| (value - mark) * direction > 0.0)
    };
    let solved = task.solution.iter().find(|(solved, _)| *solved == key).map(|&(_, value)| value);
    let solved = solved.filter(|&solved| is_beyond(solved, next));
    Some(next)
        .filter(|&next| is_beyond(next, Value::Number(own)))
        .into_iter()
        .chain(solved)
        .collect()
}
