//! A run that nobody watches, made a slice of work at a time.

use super::{Summary, expectations};
use crate::document::Scenario;
use crate::machine::{Host, MachineSpec};
use crate::run::Runner;
use crate::units::Nanos;

#[derive(Debug)]
pub struct Trial {
    scenario: Scenario,
    runners: Vec<Runner>,
    until: Nanos,
}

impl Trial {
    /// It ends with the frame that reaches `until`, or else with the run.
    pub fn new(scenario: Scenario, machine: &MachineSpec, until: Nanos, with_world: bool) -> Self {
        let runner = |lane: usize| Runner::offline(&scenario, lane, with_world, machine);
        Self { runners: (0..scenario.lanes.len()).map(runner).collect(), scenario, until }
    }

    /// The whole run, with all that its expectations need.
    pub fn of_expectations(scenario: Scenario, machine: &MachineSpec) -> Self {
        let with_world = expectations::need_world(&scenario);
        Self::new(scenario, machine, Nanos::MAX, with_world)
    }

    /// Returns whether it has ended.
    pub fn work(&mut self, out_of_time: &impl Fn() -> bool) -> bool {
        let mut host = Host::frozen();
        for runner in &mut self.runners {
            while !has_ended(runner, &self.scenario, self.until) {
                if out_of_time() {
                    return false;
                }
                runner.frame(&self.scenario, &mut host, |_| out_of_time());
            }
        }
        true
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn runners(&self) -> &[Runner] {
        &self.runners
    }

    pub fn summaries(&self) -> Vec<Summary> {
        self.runners.iter().map(Summary::with_checksum).collect()
    }
}

fn has_ended(runner: &Runner, scenario: &Scenario, until: Nanos) -> bool {
    let has_reached_it = runner.lane().is_between_frames() && runner.reached() >= until;
    has_reached_it || runner.is_over(scenario)
}
