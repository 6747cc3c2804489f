//! One lane, run with every combination of some settings.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::advice::advise;
use super::capture::Capture;
use super::{Runner, Source, Summary};
use crate::sim::keys::Kind;
use crate::sim::time::with_decimals;
use crate::sim::{Ending, Key, Nanos, Scenario, Setting, Settings, Value};

pub const MOST_COMBINATIONS: usize = 10_000;

#[derive(Debug, Clone, PartialEq)]
pub struct Axis {
    pub key: Key,
    pub values: Vec<Value>,
}

impl Axis {
    /// Reads values and ranges, with commas between them: `30,60`, `1..16`, `50ms..250ms:50ms`.
    /// A range includes both ends, and steps by 1, or by 1 ms, unless it says otherwise.
    pub fn parse(key: Key, list: &str) -> Result<Self, String> {
        let mut values = Vec::new();
        for entry in list.split(',') {
            match entry.split_once("..") {
                Some((first, rest)) => {
                    values.extend(range(key, first, rest.trim_start_matches('='))?);
                }
                None => values.push(key.parse(entry)?),
            }
            if values.len() > MOST_COMBINATIONS {
                return Err(
                    "has more than 10,000 values, the limit for the combinations of a sweep".into(),
                );
            }
        }
        Ok(Self { key, values })
    }
}

fn range(key: Key, first: &str, rest: &str) -> Result<impl Iterator<Item = Value>, String> {
    let kind = key.spec().kind;
    let (usual_step, steps) = match kind {
        Kind::Time(_, high) => ("1ms", Kind::Time(1, high)),
        Kind::Number(_, high) => ("1", Kind::Number(0.001, high)),
        Kind::Count(_, high) => ("1", Kind::Count(1, high)),
        Kind::Flag | Kind::Word(_) => return Err("takes a list with commas, not a range".into()),
    };
    let (last, step) = rest.split_once(':').unwrap_or((rest, usual_step));
    let number =
        |kind: Kind, text: &str| kind.parse(text).map(|value| value.number().unwrap_or_default());
    let (first, last, step) = (
        number(kind, first)?,
        number(kind, last)?,
        number(steps, step).map_err(|why| format!("step {why}"))?,
    );
    if last < first {
        return Err("has a range that runs backwards".into());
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
    pub fn new(
        scenario: &Scenario,
        lane: usize,
        capture: Option<Capture>,
        axes: Vec<Axis>,
    ) -> Result<Self, String> {
        let combinations =
            axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.values.len()));
        if combinations > MOST_COMBINATIONS {
            let [asked, most] =
                [combinations, MOST_COMBINATIONS].map(|count| with_decimals(count as f64, 0));
            return Err(format!("that is {asked} combinations, and the limit is {most}"));
        }
        let cells = (0..combinations).map(|_| OnceLock::new()).collect();
        let (advice, cancelled) = (OnceLock::new(), AtomicBool::new(false));
        let sweep =
            Self { axes, lane, scenario: scenario.clone(), capture, cells, advice, cancelled };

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
            Some(key) => Err(format!(
                "policy {} has no use for {}",
                varied.lanes[lane].policy().name,
                key.name()
            )),
            None => Ok(sweep),
        }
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
        self.cells.par_iter().enumerate().for_each_with(
            self.scenario.clone(),
            |scenario, (cell, slot)| {
                self.vary(scenario, cell);
                let mut runner = Runner::new(scenario, self.lane, with_world, self.source());
                while !self.is_cancelled()
                    && runner.frame(scenario, self.source(), |_| self.is_cancelled()).is_some()
                {
                }
                if let Some(ending) = runner.ending(scenario, self.source()) {
                    let broke_down = (ending != Ending::Finished).then_some(ending);
                    slot.get_or_init(|| Outcome { summary: runner.summary(false), broke_down });
                    cell_done();
                }
            },
        );
        if let Some(advice) =
            advise(&self.scenario, self.lane, self.source(), &|| self.is_cancelled())
        {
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
