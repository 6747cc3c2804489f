//! One lane, run with every combination of some settings.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::advice::advise;
use super::sweep_axis::MOST_COMBINATIONS;
use super::{Summary, SweepAxis, SweepColumns, figures, warnings};
use crate::document::{InvalidScenario, Scenario};
use crate::machine::MachineSpec;
use crate::run::{Runner, slices};
use crate::script::Scripts;
use crate::sim::{Change, Key, PolicyName, Setting, Settings};
use crate::units::{Figure, Nanos, Progress, counted};

#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    #[error("that is {}, and the limit is 10,000", counted(*.0 as u64, "combination"))]
    TooMany(usize),
    #[error("{} is varied twice", .0.name())]
    VariedTwice(Key),
    #[error("policy {} has no use for {}", .0.name(), .1.name())]
    NoUse(PolicyName, Key),
    #[error("{} needs a scenario that has a [network] table", .0.name())]
    NoNetwork(Key),
    #[error(transparent)]
    Invalid(#[from] InvalidScenario),
}

#[derive(Debug, Default)]
struct SweepCell {
    outcome: OnceLock<Summary>,
    progress: Progress,
}

/// Shared between the threads that fill it in and whoever watches.
#[derive(Debug)]
pub struct Sweep {
    pub axes: Vec<SweepAxis>,
    pub lane: usize,
    scenario: Scenario,
    /// The keys whose changes during the run would have overridden the varied values.
    changes_left_out: Vec<Key>,
    machine: MachineSpec,
    scripts: Scripts,
    /// The last axis varies fastest.
    cells: Vec<SweepCell>,
    columns: OnceLock<SweepColumns>,
    /// It is set last, and not at all if the sweep is cancelled.
    advice: OnceLock<Option<String>>,
    cancelled: AtomicBool,
}

impl Sweep {
    pub fn new(
        scenario: &Scenario,
        lane: usize,
        machine: MachineSpec,
        axes: Vec<SweepAxis>,
        scripts: Scripts,
    ) -> Result<Self, SweepError> {
        let combinations =
            axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.values.len()));
        if combinations > MOST_COMBINATIONS {
            return Err(SweepError::TooMany(combinations));
        }
        let keys: Vec<Key> = axes.iter().map(|axis| axis.key).collect();
        let own = scenario.schedule.changes.iter().filter(|change| change.reaches(lane));
        let changed: Vec<Key> = own.flat_map(|own| &own.settings).map(|&(key, _)| key).collect();
        let is_left_out = |&key: &Key| changed.contains(&key) && would_override(key, &keys);
        let sweep = Self {
            axes,
            lane,
            scenario: without_changes_of(&keys, scenario),
            changes_left_out: Key::all().filter(is_left_out).collect(),
            machine,
            scripts,
            cells: (0..combinations).map(|_| SweepCell::default()).collect(),
            columns: OnceLock::new(),
            advice: OnceLock::new(),
            cancelled: AtomicBool::new(false),
        };
        sweep.check()?;
        Ok(sweep)
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Option<&Summary>> {
        self.cells.iter().map(|cell| cell.outcome.get())
    }

    /// The cells that are filled in, each with its settings.
    pub fn outcomes(&self) -> impl Iterator<Item = (Vec<Setting>, &Summary)> {
        let cells = self.cells().enumerate();
        cells.filter_map(|(cell, outcome)| Some((self.settings_of(cell), outcome?)))
    }

    /// The scene's own figures, if the cells were run with their worlds.
    pub fn figures_of_scene(&self) -> Vec<&'static Figure> {
        let measured = self.cells().flatten().take(1).flat_map(|first| &first.figures);
        measured.map(|&(figure, _)| figure).filter(|figure| figures::needs_world(figure)).collect()
    }

    /// The lane as it was before any was varied.
    pub fn settings(&self) -> Settings {
        self.scenario.starting_settings(self.lane)
    }

    pub fn settings_of(&self, mut cell: usize) -> Vec<Setting> {
        let mut settings = Vec::new();
        for axis in self.axes.iter().rev() {
            settings.insert(0, (axis.key, axis.values[cell % axis.values.len()]));
            cell /= axis.values.len();
        }
        settings
    }

    /// How much of the cells' work is done, from 0 to 1. The advice comes after that.
    pub fn share_done(&self) -> f32 {
        self.cells.iter().map(|cell| cell.progress.share()).sum::<f32>() / self.cells.len() as f32
    }

    pub fn is_finished(&self) -> bool {
        self.advice.get().is_some()
    }

    /// Once its cells are filled in.
    pub fn columns(&self) -> Option<&SweepColumns> {
        self.columns.get()
    }

    /// Once a sweep of a cap or a clamp is finished: what to set it to.
    pub fn advice(&self) -> Option<&str> {
        self.advice.get()?.as_deref()
    }

    /// About keys that have no effect in any cell, and limits that the engine would refuse.
    pub fn warnings(&self) -> Vec<String> {
        let mut varied = self.scenario.clone();
        let mut in_force: Vec<Settings> =
            self.scenario.settings_over_time(self.lane, Nanos::MAX).skip(1).collect();
        for cell in 0..self.cells.len() {
            self.vary(&mut varied, cell);
            in_force.push(varied.starting_settings(self.lane));
        }
        varied.lanes = vec![varied.lanes.swap_remove(self.lane)];
        let mut warnings = warnings::about_sweep(&varied, &self.machine, &in_force);
        warnings.extend(self.changes_left_out.iter().map(|key| {
            let name = key.name();
            format!(
                "the timed changes of {name} are left out, so each value holds for the whole run."
            )
        }));
        warnings
    }

    /// Whether sweeping the same lane of that scenario on that machine would give the same cells.
    pub fn is_true_of(&self, scenario: &Scenario, machine: &MachineSpec) -> bool {
        let own = &self.scenario;
        let scenario = without_changes_of(&self.keys(), scenario);
        let reaches = |change: &&Change| change.reaches(self.lane);
        let own_changes = own.schedule.changes.iter().filter(reaches);
        let changes = scenario.schedule.changes.iter().filter(reaches);
        self.lane < scenario.lanes.len()
            && *machine == self.machine
            && scenario.starting_settings(self.lane) == self.settings()
            && scenario.lanes[self.lane].script == own.lanes[self.lane].script
            && (scenario.seed, scenario.duration) == (own.seed, own.duration)
            && scenario.schedule.events == own.schedule.events
            && changes.eq(own_changes)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// On the current rayon pool.
    pub fn fill_cells(&self, with_world: bool) {
        let fill = |scenario: &mut Scenario, cell: usize| {
            slices::unless_cancelled(self.fill(cell, scenario, with_world), || self.is_cancelled());
        };
        (0..self.cells.len()).into_par_iter().for_each_with(self.scenario.clone(), fill);
        self.find_columns();
    }

    /// Works out the advice, which finishes the sweep.
    pub fn advise(&self) {
        slices::unless_cancelled(self.find_advice(), || self.is_cancelled());
    }

    /// The cells and then the advice, as work for [`slices::Sliced`].
    pub async fn run_in_slices(&self) {
        let mut scenario = self.scenario.clone();
        for cell in 0..self.cells.len() {
            self.fill(cell, &mut scenario, false).await;
            slices::give_way().await;
        }
        self.find_columns();
        self.find_advice().await;
    }

    async fn fill(&self, index: usize, scenario: &mut Scenario, with_world: bool) {
        let cell = &self.cells[index];
        self.vary(scenario, index);
        let length = self.machine.length(scenario.duration);
        let mut runner =
            Runner::prepare(scenario, self.lane, with_world, &self.machine, &self.scripts).await;
        while slices::run_one_slice(&mut runner, scenario, |_| false).is_continue() {
            cell.progress.set(runner.lane().record().worked_through(), length);
            slices::give_way().await;
        }
        cell.outcome.get_or_init(|| Summary::of(&runner));
        cell.progress.set(1, 1);
    }

    fn find_columns(&self) {
        let summaries: Vec<&Summary> = self.cells().flatten().collect();
        self.columns.get_or_init(|| SweepColumns::of(&self.keys(), &summaries));
    }

    async fn find_advice(&self) {
        let advice = advise(&self.scenario, self.lane, &self.machine, &self.keys()).await;
        if !self.is_cancelled() {
            self.advice.get_or_init(|| advice);
        }
    }

    fn keys(&self) -> Vec<Key> {
        self.axes.iter().map(|axis| axis.key).collect()
    }

    fn check(&self) -> Result<(), SweepError> {
        let mut unused: Vec<Key> = Vec::new();
        for axis in &self.axes {
            if unused.contains(&axis.key) {
                return Err(SweepError::VariedTwice(axis.key));
            }
            unused.push(axis.key);
        }
        let mut varied = self.scenario.clone();
        for cell in 0..self.cells.len() {
            self.vary(&mut varied, cell);
            let settings = varied.starting_settings(self.lane);
            unused.retain(|&key| !settings.uses(key));
            varied.check_lane(self.lane)?;
        }
        match unused.first() {
            Some(&key) if key.is_network() => Err(SweepError::NoNetwork(key)),
            Some(&key) => Err(SweepError::NoUse(varied.lanes[self.lane].policy(), key)),
            None => Ok(()),
        }
    }

    fn vary(&self, scenario: &mut Scenario, cell: usize) {
        scenario.lanes[self.lane] = self.scenario.lanes[self.lane].clone();
        scenario.give(self.lane, &self.settings_of(cell));
    }
}

/// A timed change of a varied key would override every value, and make all the cells alike.
fn without_changes_of(keys: &[Key], scenario: &Scenario) -> Scenario {
    let mut scenario = scenario.clone();
    scenario.schedule.changes.retain_mut(|change| {
        change.settings.retain(|&(key, _)| !would_override(key, keys));
        change.discard_pending || !change.settings.is_empty()
    });
    scenario
}

/// A new policy brings its own values for some keys, and `vsync` is another name for `present`.
fn would_override(changed: Key, varied: &[Key]) -> bool {
    varied.iter().any(|&key| match (changed, key) {
        (Key::Policy, _) if key.is_reset_by_a_policy() => true,
        (Key::Vsync, Key::Present) | (Key::Present, Key::Vsync) => true,
        _ => changed == key,
    })
}
