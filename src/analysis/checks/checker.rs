//! Runs a lane's trials, and has them judged.

use std::collections::BTreeMap;

use super::displays::Displays;
use super::observed::Observed;
use super::trial::{DISPLAYS, MEASURED};
use super::{Checked, Report, Trial, mishaps};
use crate::document::Scenario;
use crate::machine::MachineSpec;
use crate::run::Runner;
use crate::script::{Mistake, MistakeKind, Scripts};

/// Checks the lanes of one scenario, each at most once.
pub struct Checker<'a> {
    scenario: &'a Scenario,
    scripts: &'a Scripts,
    done: BTreeMap<usize, Checked>,
}

impl<'a> Checker<'a> {
    pub fn new(scenario: &'a Scenario, scripts: &'a Scripts) -> Self {
        Self { scenario, scripts, done: BTreeMap::new() }
    }

    pub fn scenario(&self) -> &'a Scenario {
        self.scenario
    }

    pub fn scripts(&self) -> &'a Scripts {
        self.scripts
    }

    pub async fn check(&mut self, lane: usize) -> &Checked {
        if !self.done.contains_key(&lane) {
            let checked = self.try_and_judge(lane).await;
            self.done.insert(lane, checked);
        }
        &self.done[&lane]
    }

    /// Checks every lane. The first whose script has a mistake ends that, and its place is given.
    pub async fn check_all(&mut self) -> Result<Vec<Report>, (usize, Mistake)> {
        let mut reports = Vec::new();
        for lane in 0..self.scenario.lanes.len() {
            reports.push(self.check(lane).await.clone().map_err(|mistake| (lane, mistake))?);
        }
        Ok(reports)
    }

    /// What it has found, by lane.
    pub fn into_results(self) -> BTreeMap<usize, Checked> {
        self.done
    }

    async fn try_and_judge(&self, lane: usize) -> Checked {
        let displays = Displays::new(self.observe(lane, &DISPLAYS.map(Trial::Display)).await?);
        if let Some(mistake) = displays.omission_on_all() {
            return Err(mistake.clone());
        }
        let usual = displays.usual();
        let tick = usual.usual_tick(&MEASURED).unwrap_or(usual.settings.period());
        let trials = [Trial::overloading(tick), Trial::Away, Trial::Clock];
        let seen = self.observe(lane, &trials).await?;
        let outcomes = vec![
            displays.speed(),
            displays.pictures(),
            mishaps::overload(trials[0], &seen[0], usual),
            mishaps::away(&seen[1], usual),
            mishaps::clock(&seen[2], usual),
            displays.step(),
            displays.smooth(),
        ];
        Ok(Report { outcomes, displays: displays.figures() })
    }

    /// The scripts of all the trials run side by side. A mistake on an ordinary display ends them.
    async fn observe(&self, lane: usize, trials: &[Trial]) -> Result<Vec<Observed>, Mistake> {
        let scenarios: Vec<Scenario> = trials.iter().map(|own| own.of(self.scenario)).collect();
        let scripts = self.scripts.without_hindsight();
        let start = |own| Runner::prepare(own, lane, false, &MachineSpec::Model, &scripts);
        let runners: Vec<_> = scenarios.iter().map(start).collect();
        let mut all = Vec::new();
        for ((runner, scenario), trial) in runners.into_iter().zip(&scenarios).zip(trials) {
            let mut observed = Observed::of(runner.await, scenario).await;
            let is_ordinary = matches!(trial, Trial::Display(_));
            let ends_them =
                |own: &mut Mistake| is_ordinary || own.kind == MistakeKind::NoInterpreter;
            match observed.mistake.take_if(ends_them) {
                // The first display is not worth naming, since most mistakes show on any.
                Some(mistake) if all.is_empty() => return Err(mistake),
                Some(mistake) => {
                    let text = format!("{} It happened {}.", mistake.text, trial.describe());
                    return Err(Mistake { text, ..mistake });
                }
                None => all.push(observed),
            }
        }
        Ok(all)
    }
}
