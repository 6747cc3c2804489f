//! Settings that would not do what their user expects: they have no effect on this run, or the
//! engine would refuse them.

use crate::document::Scenario;
use crate::machine::MachineSpec;
use crate::sim::{ClockKind, Key, Settings, UsedBy};
use crate::world::SceneKind;

#[derive(Clone, Copy)]
struct Events {
    has_jobs: bool,
    has_presses: bool,
}

/// A line for each, about every lane.
pub fn about(scenario: &Scenario, machine: &MachineSpec) -> Vec<String> {
    let lanes = 0..scenario.lanes.len();
    let over_time: Vec<Settings> =
        lanes.flat_map(|lane| scenario.settings_over_time(lane)).collect();
    about_settings(scenario, machine, &over_time, &[])
}

/// `in_force` is every set of settings that will be run. The keys `varied` count as given.
pub(super) fn about_settings(
    scenario: &Scenario,
    machine: &MachineSpec,
    in_force: &[Settings],
    varied: &[Key],
) -> Vec<String> {
    let events =
        Events { has_jobs: scenario.script.has_jobs(), has_presses: scenario.script.has_presses() };
    let why_idle = |key: Key, settings: &Settings| {
        machine
            .why_unused(key, settings)
            .map(String::from)
            .or_else(|| why_needless(key, settings, scenario.scene.kind, events))
    };
    let mut warnings = Vec::new();
    for key in Key::all().filter(|&key| varied.contains(&key) || is_given(scenario, key)) {
        let reasons: Option<Vec<String>> =
            in_force.iter().map(|settings| why_idle(key, settings)).collect();
        if let Some(why) = reasons.as_deref().and_then(<[String]>::first) {
            warnings.push(no_effect(key.name(), why));
        }
    }
    for settings in in_force {
        for limit in settings.limits() {
            let refused = settings.refusal(limit).map(|why| {
                format!(
                    "in the engine, {} {why}, so {} would not run as it does here.",
                    settings.name_of(limit),
                    settings.policy.name()
                )
            });
            warnings.extend(refused.filter(|warning| !warnings.contains(warning)));
        }
    }
    warnings
}

/// `why` is a whole sentence.
pub fn no_effect(name: &str, why: &str) -> String {
    format!("{name} has no effect. {why}")
}

fn is_given(scenario: &Scenario, key: Key) -> bool {
    let at_the_start = scenario.lanes.iter().flat_map(|lane| &lane.given).chain(&scenario.machine);
    // A saved live run has changes of the refresh rate that the app wrote, and the user did not.
    let later = scenario.script.changes.iter().filter(|_| key != Key::RefreshHz);
    at_the_start.chain(later.flat_map(|change| &change.settings)).any(|(given, _)| *given == key)
}

/// Why the scenario or the lane's other settings leave a key nothing to act on, if they do.
fn why_needless(
    key: Key,
    settings: &Settings,
    scene_in_use: &SceneKind,
    events: Events,
) -> Option<String> {
    match (key, key.spec().used_by) {
        // Presses are counted in any scene.
        (Key::Input, _) if events.has_presses => None,
        (_, UsedBy::Scene(scene)) if scene != scene_in_use => {
            Some(format!("It is for the scene {}.", scene.name))
        }
        (Key::Allowance | Key::MaxJobs, _) if !events.has_jobs => {
            Some("The scenario has no jobs.".into())
        }
        (Key::Uptime, _) if settings.clock == ClockKind::Integer => {
            Some(format!("It is for clock = \"{}\".", ClockKind::Float.name()))
        }
        (Key::RefreshHz, _) if !settings.vsync && !settings.policy.spec().reads.contains(&key) => {
            Some("With vsync off, no frame waits for a refresh.".into())
        }
        _ => None,
    }
}
