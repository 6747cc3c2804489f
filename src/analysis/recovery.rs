//! The way back from a spiral: the settings that each overloaded lane had before it.

use crate::document::Scenario;
use crate::run::Run;
use crate::sim::{Key, Setting, Settings, Value};
use crate::units::{Nanos, SECOND, time};

/// These decide whether a lane can keep up, and what it does when it cannot. The policy is first,
/// since it brings its own defaults for the others.
const KEYS: [Key; 6] =
    [Key::Policy, Key::TickHz, Key::MaxTicks, Key::MaxDelta, Key::TickCost, Key::TimeScale];
/// Settings that held for less than this were only passed through, in a drag of a slider.
const SETTLED: Nanos = SECOND;

/// Each lane whose ticks cost more than they cover, with settings under which they do not. `opened`
/// is the scenario as it was opened, since a restart makes a spiral hold from the start.
pub fn ways_back(run: &Run, opened: &Scenario) -> Vec<(usize, Vec<Setting>)> {
    let mut lanes = Vec::new();
    for lane in 0..run.tracks().len() {
        let present = run.settings_to_edit(lane);
        if present.load() < 1.0 {
            continue;
        }
        let as_opened = (lane < opened.lanes.len()).then(|| opened.starting_settings(lane));
        let calm = last_calm(run, lane).or(as_opened.filter(|settings| settings.load() < 1.0));
        lanes.push((lane, calm.map_or_else(|| half_the_load(&present), |calm| of_loop(&calm))));
    }
    lanes
}

/// The last settings of this run under which the lane could keep up.
fn last_calm(run: &Run, lane: usize) -> Option<Settings> {
    let mut settings = run.scenario().starting_settings(lane);
    let mut since = -SETTLED;
    let mut calm = None;
    for change in run.schedule().changes_in(-1, run.edit_time()) {
        if !change.reaches(lane) {
            continue;
        }
        // What led straight into the spiral counts too, unless it was a step of the same drag.
        let was_dragged = change.at - since < SETTLED && change.settings.len() == 1;
        if settings.load() < 1.0 && !was_dragged {
            calm = Some(settings);
        }
        settings.set_all(&change.settings);
        since = change.at;
    }
    calm
}

fn of_loop(settings: &Settings) -> Vec<Setting> {
    let used = KEYS.into_iter().filter(|&key| settings.uses(key));
    used.map(|key| (key, settings.get(key))).filter(|&(key, value)| key.accepts(value)).collect()
}

fn half_the_load(settings: &Settings) -> Vec<Setting> {
    let cost = time::scaled(settings.tick_cost.mean(), 0.5 / settings.load());
    vec![(Key::TickCost, Value::Time(cost))]
}
