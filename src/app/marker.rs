//! Keeps a verdict on the open scenario's expectations: the one that `tickscope run` would give.

use std::sync::Arc;

use crate::analysis::{Trial, Verdict};
use crate::document::Scenario;
use crate::machine::{Host, MachineSpec};
use crate::run::Run;
use crate::sim::Play;

#[derive(Debug, Default)]
pub struct Marker {
    /// While it is at work. The verdict before stands until there is another.
    trial: Option<Trial>,
    verdict: Option<Verdict>,
    /// The play that it was last given.
    play: Arc<Play>,
}

impl Marker {
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub fn is_working(&self) -> bool {
        self.trial.is_some()
    }

    /// Beside a live run it does nothing, since its work would be a hitch. A lesson has its tasks.
    pub(super) fn start(&mut self, scenario: &Scenario, machine: &MachineSpec) {
        if scenario.expects.is_empty() || !scenario.steps.is_empty() || machine.costs_are_real() {
            *self = Self::default();
        } else {
            self.trial = Some(Trial::of_expectations(scenario.clone(), machine));
        }
        self.play = scenario.schedule.play.clone();
    }

    pub(super) fn lacks_play_of(&self, run: &Scenario) -> bool {
        self.play != run.schedule.play
    }

    pub(super) fn work(&mut self, host: &Host) {
        if let Some(trial) = self.trial.take_if(|trial| trial.work(&|| Run::is_out_of_time(host))) {
            self.verdict = Some(Verdict::on_expectations(trial.scenario(), &trial.summaries()));
        }
    }
}
