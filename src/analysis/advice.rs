//! The smallest limit on catching up that nearly never loses time, and what it costs.

use crate::document::Scenario;
use crate::machine::{Host, MachineSpec};
use crate::run::Runner;
use crate::sim::policies::Overload;
use crate::sim::{Key, Settings, Value};
use crate::units::Nanos;
use crate::units::numbers::counted;
use crate::units::time::{MILLISECOND, SECOND, readable};

/// A frame this long is a loading screen or a suspend. No sane limit absorbs it.
const PAUSE: Nanos = SECOND;
/// One frame in this many may lose time.
const TOLERATED: u64 = 1_000;
/// If more than one frame in this many is that long, they are how the game runs, not pauses.
const RAREST_ROUTINE: u64 = 5;
const LARGEST_CLAMP_MS: u64 = 1 << 16;
const LARGEST_CAP: u64 = 1 << 16;

#[derive(Debug, Default)]
struct Losses {
    frames: u64,
    pauses: u64,
    lossy_pauses: u64,
    lossy_others: u64,
    lost: Nanos,
}

impl Losses {
    fn is_acceptable(&self) -> bool {
        self.lossy_others <= self.frames / TOLERATED && self.pauses * RAREST_ROUTINE <= self.frames
    }
}

struct LimitSearch<'a> {
    scenario: Scenario,
    lane: usize,
    machine: &'a MachineSpec,
    cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl LimitSearch<'_> {
    fn run(&self) -> Losses {
        let mut runner = Runner::offline(&self.scenario, self.lane, false, self.machine);
        let mut host = Host::frozen();
        let mut losses = Losses::default();
        while let Some(frame) = runner.frame(&self.scenario, &mut host, |_| (self.cancelled)()) {
            let pause = frame.delta() >= PAUSE;
            let lossy = frame.books.lost() > 0;
            losses.frames += 1;
            losses.pauses += u64::from(pause);
            losses.lossy_pauses += u64::from(lossy && pause);
            losses.lossy_others += u64::from(lossy && !pause);
            losses.lost = frame.total.lost();
        }
        losses
    }

    /// Leaves the key at its smallest acceptable value, if it has one.
    fn minimise(&mut self, key: Key) -> Option<()> {
        let mut accepts = |units: u64| {
            let value = if key == Key::MaxDelta {
                Value::Time(units as Nanos * MILLISECOND)
            } else {
                Value::Number(units as f64)
            };
            self.scenario.lanes[self.lane].give(key, value);
            self.run().is_acceptable()
        };
        let largest = if key == Key::MaxDelta { LARGEST_CLAMP_MS } else { LARGEST_CAP };
        let mut enough =
            (0..=largest.ilog2()).map(|power| 1 << power).find(|&units| accepts(units))?;
        let mut too_few = enough / 2;
        while enough - too_few > 1 {
            let middle = u64::midpoint(too_few, enough);
            if accepts(middle) {
                enough = middle;
            } else {
                too_few = middle;
            }
        }
        accepts(enough).then_some(())
    }
}

/// `None` if it was cancelled.
pub fn advise(
    scenario: &Scenario,
    lane: usize,
    machine: &MachineSpec,
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<String> {
    let settings = scenario.starting_settings(lane);
    if settings.policy.spec().overload != Overload::LosesTime {
        return Some(format!(
            "Policy {} never gives up time, so it has no cap or clamp to trade.",
            settings.policy.name()
        ));
    }
    let heaviest = heaviest(scenario, lane);
    if machine.costs_lengthen_frames() && heaviest.load() >= 1.0 {
        let cost = readable(heaviest.tick_cost);
        let period = readable(heaviest.period());
        return Some(format!(
            "At its most expensive, a tick costs {cost} and comes every {period}, so every limit loses time. Make ticks cheaper or rarer."
        ));
    }

    let limits: Vec<Key> =
        [Key::MaxDelta, Key::MaxTicks].into_iter().filter(|&key| settings.uses(key)).collect();
    let mut trial = LimitSearch { scenario: scenario.clone(), lane, machine, cancelled };
    for change in &mut trial.scenario.script.changes {
        change.settings.retain(|(key, _)| !limits.contains(key));
    }
    for &key in &limits {
        trial.scenario.lanes[lane].give(key, Value::None);
    }
    let found = limits.iter().try_for_each(|&key| trial.minimise(key));
    let sentence = match found {
        Some(()) => trade(&trial, &limits),
        None => "No cap or clamp keeps 99.9% of these frames from losing time: too many take a second or more.".into(),
    };
    (!cancelled()).then_some(sentence)
}

/// The lane's settings at the time when its ticks weigh most.
fn heaviest(scenario: &Scenario, lane: usize) -> Settings {
    let mut now = scenario.starting_settings(lane);
    let mut heaviest = now;
    for change in scenario.script.changes.iter().filter(|change| change.reaches(lane)) {
        now.set_all(&change.settings);
        if now.load() > heaviest.load() {
            heaviest = now;
        }
    }
    heaviest
}

fn trade(trial: &LimitSearch, limits: &[Key]) -> String {
    let best = trial.scenario.starting_settings(trial.lane);
    let losses = trial.run();
    let tick_cost = heaviest(&trial.scenario, trial.lane).tick_cost;
    let named = |&key: &Key| {
        format!("{} = {}", best.policy.spec().own_name(key).unwrap_or(key.name()), best.get(key))
    };
    let setting = limits.iter().map(named).collect::<Vec<_>>().join(" with ");
    let aside = match losses.lossy_pauses {
        0 => String::new(),
        pauses => format!(", leaving aside {} of a second or more", counted(pauses, "pause")),
    };
    let rest = match losses.lossy_others + losses.lossy_pauses {
        0 => "No frame loses any".into(),
        frames => {
            format!("In all, {} is lost in {}", readable(losses.lost), counted(frames, "frame"))
        }
    };
    let by_clamp = best.max_delta.map(|clamp| (clamp as u64).div_ceil(best.period() as u64));
    let ticks = by_clamp.into_iter().chain(best.max_ticks.map(u64::from)).min().unwrap_or(0);
    format!(
        "{setting} is the smallest that loses no time in 99.9% of the frames{aside}. {rest}. It allows a catch-up frame of {}: {} at {} a tick.",
        counted(ticks, "tick"),
        readable(ticks as Nanos * tick_cost),
        readable(tick_cost)
    )
}
