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

/// For each lane, the last settings under which it could keep up, if any are known.
#[derive(Debug, Clone, Default)]
pub struct CalmSettings(Vec<Option<Settings>>);

impl CalmSettings {
    pub fn at_the_start(scenario: &Scenario) -> Self {
        let if_calm = |settings: Settings| (settings.load() < 1.0).then_some(settings);
        Self(scenario.all_starting_settings().into_iter().map(if_calm).collect())
    }

    /// Brings these settings up to date with a run. A restart makes a spiral hold from the start, so what
    /// came before it has to be handed from each run to the next.
    pub fn after(&self, run: &Run) -> Self {
        let lanes = run.tracks().len();
        let earlier = |lane: usize| if self.0.len() == lanes { self.0[lane] } else { None };
        Self((0..lanes).map(|lane| last_calm(run, lane).or(earlier(lane))).collect())
    }

    /// Each lane whose ticks cost more than they cover, with settings under which they do not.
    pub fn ways_back(&self, run: &Run) -> Vec<(usize, Vec<Setting>)> {
        let mut lanes = Vec::new();
        for (lane, calm) in self.after(run).0.into_iter().enumerate() {
            let present = run.settings_to_edit(lane);
            // A client cannot go back to another tick rate as it runs.
            let calm = calm.filter(|own| !present.is_a_client || own.period() == present.period());
            if present.load() >= 1.0 {
                lanes.push((
                    lane,
                    calm.map_or_else(|| half_the_load(&present), |own| of_loop(&own)),
                ));
            }
        }
        lanes
    }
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
        // A drag changes one key many times. Spiral changes several at once, and is no part of one.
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
