//! One lane, run with every combination of some settings.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::advice::advise;
use super::capture::Capture;
use super::{Runner, Source, Summary};
use crate::sim::time::with_decimals;
use crate::sim::{Ending, Key, Scenario, Setting, Value};

pub const MOST_COMBINATIONS: usize = 10_000;

#[derive(Debug, Clone, PartialEq)]
pub struct Axis {
    pub key: Key,
    pub values: Vec<Value>,
}

#[derive(Debug)]
pub struct Outcome {
    pub summary: Summary,
    /// Why the lane stopped before the end of the run, if it did.
    pub broke_down: Option<Ending>,
}

/// Shared between the threads that fill it in and whoever watches.
#[derive(Debug)]
pub struct Sweep {
    pub axes: Vec<Axis>,
    pub lane: usize,
    scenario: Scenario,
    capture: Option<Capture>,
    /// The last axis varies fastest.
    cells: Vec<OnceLock<Outcome>>,
    advice: OnceLock<String>,
    cancelled: AtomicBool,
}

impl Sweep {
    pub fn new(scenario: &Scenario, lane: usize, capture: Option<Capture>, axes: Vec<Axis>) -> Result<Self, String> {
        let combinations = axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.values.len()));
        if combinations > MOST_COMBINATIONS {
            let [asked, most] = [combinations, MOST_COMBINATIONS].map(|count| with_decimals(count as f64, 0));
            return Err(format!("that is {asked} combinations, and the limit is {most}"));
        }
        let cells = (0..combinations).map(|_| OnceLock::new()).collect();
        let (advice, cancelled) = (OnceLock::new(), AtomicBool::new(false));
        let sweep = Self { axes, lane, scenario: scenario.clone(), capture, cells, advice, cancelled };

        let mut unused: Vec<Key> = Vec::new();
        for axis in &sweep.axes {
            if unused.contains(&axis.key) {
                return Err(format!("{} is varied twice", axis.key.name()));
            }
            unused.push(axis.key);
        }
        let mut varied = scenario.clone();
        for cell in 0..combinations {
            sweep.vary(&mut varied, cell);
            unused.retain(|&key| !varied.starting_settings(lane).uses(key));
            if varied.starting_settings(lane).renders_too_cheaply() {
                return Err("with vsync off, render_cost must be at least 50 µs".into());
            }
        }
        match unused.first() {
            Some(key) => Err(format!("policy {} has no use for {}", varied.lanes[lane].policy().name, key.name())),
            None => Ok(sweep),
        }
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Option<&Outcome>> {
        self.cells.iter().map(OnceLock::get)
    }

    pub fn settings_of(&self, mut cell: usize) -> Vec<Setting> {
        let mut settings = Vec::new();
        for axis in self.axes.iter().rev() {
            settings.insert(0, (axis.key, axis.values[cell % axis.values.len()]));
            cell /= axis.values.len();
        }
        settings
    }

    /// The trade between lost time and long frames, once it has been worked out.
    pub fn advice(&self) -> Option<&str> {
        self.advice.get().map(String::as_str)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fills in the cells on the current rayon pool, and then the advice.
    pub fn run(&self, with_world: bool, cell_done: impl Fn() + Sync) {
        self.cells.par_iter().enumerate().for_each_with(self.scenario.clone(), |scenario, (cell, slot)| {
            self.vary(scenario, cell);
            let mut runner = Runner::new(scenario, self.lane, with_world, self.source());
            while !self.is_cancelled() && runner.frame(scenario, self.source(), |_| self.is_cancelled()).is_some() {}
            if let Some(ending) = runner.ending(scenario, self.source()) {
                let broke_down = (ending != Ending::Finished).then_some(ending);
                slot.get_or_init(|| Outcome { summary: runner.summary(false), broke_down });
                cell_done();
            }
        });
        if let Some(advice) = advise(&self.scenario, self.lane, self.source(), &|| self.is_cancelled()) {
            self.advice.get_or_init(|| advice);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    fn source(&self) -> Source<'_> {
        self.capture.as_ref().map_or(Source::Model, |capture| Source::Capture(capture.deltas()))
    }

    fn vary(&self, scenario: &mut Scenario, cell: usize) {
        scenario.lanes[self.lane] = self.scenario.lanes[self.lane].clone();
        scenario.lanes[self.lane].give_all(&self.settings_of(cell));
    }
}
