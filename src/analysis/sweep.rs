//! One lane, run with every combination of some settings.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::Summary;
use super::advice::advise;
use crate::document::{InvalidScenario, Scenario};
use crate::machine::MachineSpec;
use crate::run::Runner;
use crate::sim::{Breakdown, Key, Kind, PolicyName, Setting, Settings, Value, ValueError};
use crate::units::Nanos;
use crate::units::numbers::counted;

const MOST_COMBINATIONS: usize = 10_000;

/// Its message goes after the name of the key.
#[derive(Debug, thiserror::Error)]
pub enum AxisError {
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error("step {0}")]
    Step(ValueError),
    #[error("takes a list with commas, not a range")]
    NoRange,
    #[error("has a range that runs backwards")]
    Backwards,
    #[error("has more than 10,000 values, the limit for the combinations of a sweep")]
    TooMany,
}

#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    #[error("that is {}, and the limit is 10,000", counted(*.0 as u64, "combination"))]
    TooMany(usize),
    #[error("{} is varied twice", .0.name())]
    VariedTwice(Key),
    #[error("policy {} has no use for {}", .0.name(), .1.name())]
    NoUse(PolicyName, Key),
    #[error(transparent)]
    Invalid(#[from] InvalidScenario),
}

#[derive(Debug, Clone, PartialEq)]
pub struct SweepAxis {
    pub key: Key,
    pub values: Vec<Value>,
}

impl SweepAxis {
    /// Reads values and ranges, with commas between them: `30,60`, `1..16`, `50ms..250ms:50ms`.
    /// A range includes both ends, and steps by 1, or by 1 ms, unless it says otherwise.
    pub fn parse(key: Key, list: &str) -> Result<Self, AxisError> {
        let mut values = Vec::new();
        for entry in list.split(',') {
            match entry.split_once("..") {
                Some((first, rest)) => {
                    values.extend(range(key, first, rest.trim_start_matches('='))?);
                }
                None => values.push(key.parse(entry)?),
            }
            if values.len() > MOST_COMBINATIONS {
                return Err(AxisError::TooMany);
            }
        }
        Ok(Self { key, values })
    }
}

fn range(key: Key, first: &str, rest: &str) -> Result<impl Iterator<Item = Value>, AxisError> {
    let kind = key.spec().kind;
    let (usual_step, steps) = match kind {
        Kind::Time(_, high) => ("1ms", Kind::Time(1, high)),
        Kind::Number(_, high) => ("1", Kind::Number(0.001, high)),
        Kind::Count(_, high) => ("1", Kind::Count(1, high)),
        Kind::Flag | Kind::Word(_) => return Err(AxisError::NoRange),
    };
    let (last, step) = rest.split_once(':').unwrap_or((rest, usual_step));
    let number =
        |kind: Kind, text: &str| kind.parse(text).map(|value| value.number().unwrap_or_default());
    let first = number(kind, first)?;
    let last = number(kind, last)?;
    let step = number(steps, step).map_err(AxisError::Step)?;
    if last < first {
        return Err(AxisError::Backwards);
    }
    let count = (((last - first) / step + 1e-9) as usize).min(MOST_COMBINATIONS) + 1;
    Ok((0..count).map(move |index| match (kind, first + index as f64 * step) {
        (Kind::Time(..), time) => Value::Time(time as Nanos),
        // Rounded, so that three steps of 0.1 are 0.3.
        (_, number) => Value::Number(if step.fract() == 0.0 {
            number
        } else {
            ((number * 1e9).round() / 1e9).min(last)
        }),
    }))
}

#[derive(Debug)]
pub struct Outcome {
    pub summary: Summary,
    /// Why the lane stopped before the end of the run, if it did.
    pub breakdown: Option<Breakdown>,
}

/// Shared between the threads that fill it in and whoever watches.
#[derive(Debug)]
pub struct Sweep {
    pub axes: Vec<SweepAxis>,
    pub lane: usize,
    scenario: Scenario,
    machine: MachineSpec,
    /// The last axis varies fastest.
    cells: Vec<OnceLock<Outcome>>,
    advice: OnceLock<String>,
    cancelled: AtomicBool,
}

impl Sweep {
    pub fn new(
        scenario: &Scenario,
        lane: usize,
        machine: MachineSpec,
        axes: Vec<SweepAxis>,
    ) -> Result<Self, SweepError> {
        let combinations =
            axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.values.len()));
        if combinations > MOST_COMBINATIONS {
            return Err(SweepError::TooMany(combinations));
        }
        let sweep = Self {
            axes,
            lane,
            scenario: scenario.clone(),
            machine,
            cells: (0..combinations).map(|_| OnceLock::new()).collect(),
            advice: OnceLock::new(),
            cancelled: AtomicBool::new(false),
        };
        sweep.check()?;
        Ok(sweep)
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Option<&Outcome>> {
        self.cells.iter().map(OnceLock::get)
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

    /// The trade between lost time and long frames, once it has been worked out.
    pub fn advice(&self) -> Option<&str> {
        self.advice.get().map(String::as_str)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fills in the cells on the current rayon pool, and then the advice.
    pub fn run(&self, with_world: bool, cell_done: impl Fn() + Sync) {
        let fill = |scenario: &mut Scenario, (cell, slot): (usize, &OnceLock<Outcome>)| {
            self.vary(scenario, cell);
            let mut runner = Runner::offline(scenario, self.lane, with_world, &self.machine);
            if runner.run_until(scenario, || self.is_cancelled()) {
                let summary = Summary::of(&runner);
                slot.get_or_init(|| Outcome { summary, breakdown: runner.breakdown() });
                cell_done();
            }
        };
        self.cells.par_iter().enumerate().for_each_with(self.scenario.clone(), fill);
        let advice = advise(&self.scenario, self.lane, &self.machine, &|| self.is_cancelled());
        if let Some(advice) = advice {
            self.advice.get_or_init(|| advice);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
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
            if settings.renders_too_cheaply() {
                return Err(InvalidScenario::TooCheapARender { lane: self.lane, at: 0 }.into());
            }
        }
        match unused.first() {
            Some(&key) => Err(SweepError::NoUse(varied.lanes[self.lane].policy(), key)),
            None => Ok(()),
        }
    }

    fn vary(&self, scenario: &mut Scenario, cell: usize) {
        scenario.lanes[self.lane] = self.scenario.lanes[self.lane].clone();
        scenario.lanes[self.lane].give_all(&self.settings_of(cell));
    }
}
