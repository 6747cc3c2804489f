//! Judges whether a lane's settings solve a lesson's task, a slice of work at a time.

use super::expectations::shortfall;
use super::{Summary, figures};
use crate::document::{Bound, Scenario, Task};
use crate::machine::Host;
use crate::run::{Run, Runner};
use crate::sim::Value;
use crate::units::Nanos;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Done,
    /// What is still wrong.
    NotYet(String),
}

#[derive(Debug)]
pub enum Judge {
    Decided(Verdict),
    /// The goal is met, and a smaller limit is being tried.
    Trying(Box<Trial>),
}

#[derive(Debug)]
pub struct Trial {
    goal: Vec<Bound>,
    scenario: Scenario,
    runner: Runner,
    /// It ends at this time, or after as many frames as the learner's run had.
    until: Nanos,
    frames: u64,
    summaries: Vec<Summary>,
}

impl Judge {
    /// Every track of the run must have reached `until`.
    pub fn new(task: &Task, run: &Run, lane: usize, until: Nanos) -> Self {
        let not_yet = |why: &str| Self::Decided(Verdict::NotYet(why.into()));
        let scenario = run.scenario();
        let summaries: Vec<Summary> =
            run.tracks().iter().map(|track| Summary::with_checksum(track.head())).collect();
        if let Some(why) = first_unmet(&task.goal, lane, &summaries, scenario) {
            return not_yet(&why);
        }
        let Some(key) = task.smallest else { return Self::Decided(Verdict::Done) };
        let Value::Number(limit) = scenario.starting_settings(lane).get(key) else {
            return not_yet("that works, but the task is to find a limit");
        };
        let smaller = Value::Number(limit - 1.0);
        if !key.accepts(smaller) {
            return Self::Decided(Verdict::Done);
        }

        let mut scenario = scenario.clone();
        scenario.lanes[lane].give(key, smaller);
        let with_world = task.goal.iter().any(|bound| figures::needs_world(bound.figure));
        Self::Trying(Box::new(Trial {
            goal: task.goal.clone(),
            runner: Runner::offline(&scenario, lane, with_world, run.machine()),
            scenario,
            until,
            frames: run.tracks()[lane].head().tally().frames,
            summaries,
        }))
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        if let Self::Decided(verdict) = self { Some(verdict) } else { None }
    }

    pub fn work(&mut self, out_of_time: impl Fn() -> bool) {
        if let Self::Trying(trial) = self
            && trial.run(out_of_time)
        {
            *self = Self::Decided(trial.verdict());
        }
    }
}

impl Trial {
    /// Returns whether it has ended.
    fn run(&mut self, out_of_time: impl Fn() -> bool) -> bool {
        let mut host = Host::frozen();
        while self.runner.reached() < self.until
            && self.runner.tally().frames < self.frames
            && !self.runner.is_over(&self.scenario)
        {
            if out_of_time() {
                return false;
            }
            self.runner.frame(&self.scenario, &mut host, |_| out_of_time());
        }
        true
    }

    fn verdict(&mut self) -> Verdict {
        let lane = self.runner.lane().index();
        self.summaries[lane] = Summary::with_checksum(&self.runner);
        match first_unmet(&self.goal, lane, &self.summaries, &self.scenario) {
            Some(_) => Verdict::Done,
            None => Verdict::NotYet("that works, but so does a smaller one".into()),
        }
    }
}

fn first_unmet(
    goal: &[Bound],
    lane: usize,
    summaries: &[Summary],
    scenario: &Scenario,
) -> Option<String> {
    let names = scenario.lane_names();
    goal.iter().find_map(|bound| {
        let wanted = shortfall(bound, lane, summaries, &names)?;
        let actual = summaries[lane].show(bound.figure);
        let unit = bound.figure.unit.suffix();
        Some(format!("{}: {actual}{unit}. The goal: {wanted}{unit}", bound.figure.label))
    })
}
