//! `KEY=VALUE` and `KEY=VALUES` from the command line.

use super::lanes::{key_names, no_use_for};
use crate::analysis::warnings::no_effect;
use crate::analysis::{AxisError, SweepAxis, figures};
use crate::document::{BODIES, Bound, DURATIONS, InvalidScenario, Opened, Scenario};
use crate::formats::built_in;
use crate::machine::{MachineSpec, Mode};
use crate::names;
use crate::names::UnknownName;
use crate::sim::{Key, Kind, Setting, Settings, ValueError};
use crate::world::{SceneKind, scenes};

/// What `--set` can change besides the keys of a lane.
const SCENARIO_KEYS: &[&str] = &["duration", "seed", "mode", "kind", "bodies"];

#[derive(Debug, thiserror::Error)]
pub enum OverrideError {
    #[error("{flag} takes KEY=VALUE, not \"{text}\"")]
    NoEquals { flag: &'static str, text: String },
    #[error("{0} key {1}")]
    UnknownKey(&'static str, UnknownName),
    #[error("--set {0} {1}")]
    BadValue(&'static str, ValueError),
    #[error("--set seed must be a whole number from 0 up, not \"{0}\"")]
    BadSeed(String),
    #[error("--set {} {}", .0.name(), no_use_for(*.0, .1))]
    NoUse(Key, Vec<Settings>),
    #[error("--vary {} {}", .0.name(), .1)]
    BadAxis(Key, AxisError),
    #[error("the scenario expects {figure}, which scene {scene} does not measure")]
    NotMeasured { figure: &'static str, scene: &'static str },
    #[error(transparent)]
    Invalid(#[from] InvalidScenario),
}

/// Overrides keys of every lane that has a use for them, or of the scenario itself.
pub fn apply(opened: Opened, assignments: &[String]) -> Result<Opened, OverrideError> {
    let Opened { mut scenario, mut origin } = opened;
    let mut settings = Vec::new();
    let mut scene = scenario.scene;
    let mut duration = scenario.duration;
    for assignment in assignments {
        let (name, text) = split("--set", assignment)?;
        let name = names::choose(name, &key_names(SCENARIO_KEYS, |_| true))
            .map_err(|why| OverrideError::UnknownKey("--set", why))?;
        let bad_value = |why: ValueError| OverrideError::BadValue(name, why);
        let parse = |kind: Kind| kind.parse(text).map_err(bad_value);
        match (Key::named(name), name) {
            (Some(key), _) => settings.push((key, key.parse(text).map_err(bad_value)?)),
            (None, "duration") => duration = parse(DURATIONS)?.time().unwrap_or(duration),
            (None, "seed") => {
                scenario.seed = text.parse().map_err(|_| OverrideError::BadSeed(text.into()))?;
            }
            (None, "mode") => {
                let word = parse(Kind::Word(Mode::NAMES))?.word();
                scenario.mode = word.and_then(Mode::named).unwrap_or_default();
            }
            (None, "kind") => {
                scene.kind = scenes::named(text).map_err(|why| bad_value(why.into()))?;
            }
            (None, _) => scene.bodies = parse(BODIES)?.number().unwrap_or_default() as u32,
        }
    }

    for lane in 0..scenario.lanes.len() {
        scenario.give(lane, &settings);
    }
    check_use(&scenario, &settings)?;
    check_measured(&scenario, scene.kind)?;
    origin.left_out = scenario.set_scene(scene);
    origin.left_out.steps.extend(scenario.set_duration(duration).steps);
    origin.overrides = assignments.into();
    scenario.check()?;
    Ok(Opened { scenario, origin })
}

/// Applies the overrides for the screen, which shows homework as `mark` would read that answer.
pub fn apply_to_show(opened: Opened, assignments: &[String]) -> Result<Opened, OverrideError> {
    let as_written = opened.scenario.clone();
    let mut opened = apply(opened, assignments)?;
    if as_written.is_homework() {
        opened.scenario = as_written.answered_by(&opened.scenario);
    }
    Ok(opened)
}

/// What the screen plays a capture through when no scenario is named. Overrides that do not suit
/// the game's own loop are about one loop of the user's.
pub fn for_capture(has_ticks: bool, assignments: &[String]) -> Result<Opened, OverrideError> {
    match has_ticks.then(|| apply(built_in::for_own_ticks(), assignments)) {
        Some(Ok(opened)) => Ok(opened),
        _ if assignments.is_empty() => Ok(built_in::for_captures()),
        _ => apply(Opened::default(), assignments),
    }
}

/// Whether they are all about these keys.
pub fn only_set(assignments: &[String], keys: &[Key]) -> bool {
    let allowed: Vec<&str> = keys.iter().map(|key| key.name()).collect();
    assignments.iter().all(|assignment| {
        split("--set", assignment).is_ok_and(|(name, _)| names::find(name, &allowed).is_some())
    })
}

/// About those of the scenario's own keys that `--set` has given, and that have no effect.
pub fn warnings(assignments: &[String], scenario: &Scenario, machine: &MachineSpec) -> Vec<String> {
    let warning = |assignment: &String| {
        let name = names::find(split("--set", assignment).ok()?.0, SCENARIO_KEYS)?;
        let why = match name {
            "duration" if machine.capture().is_some() => {
                "A capture has its own length; --from and --to choose a part."
            }
            "duration" if !machine.is_modelled() => {
                "A live run has no end; --quit-after gives it one."
            }
            "mode" if machine.capture().is_some() => "The capture's own times are replayed.",
            "mode" if machine.mode() != Some(scenario.mode) => "Only the window can run live.",
            "bodies" if !scenario.scene.kind.crowd => "This scene has a cast of its own.",
            _ => return None,
        };
        Some(no_effect(name, why))
    };
    assignments.iter().filter_map(warning).collect()
}

/// Reads `max_ticks=1..16`, `tick_hz=30,60` or `max_delta=50ms..250ms:50ms`.
pub fn axis(assignment: &str) -> Result<SweepAxis, OverrideError> {
    let (name, list) = split("--vary", assignment)?;
    let key = names::choose_from(name, Key::all(), Key::name)
        .map_err(|why| OverrideError::UnknownKey("--vary", why))?;
    SweepAxis::parse(key, list).map_err(|why| OverrideError::BadAxis(key, why))
}

fn split<'a>(flag: &'static str, assignment: &'a str) -> Result<(&'a str, &'a str), OverrideError> {
    let Some((name, text)) = assignment.split_once('=') else {
        return Err(OverrideError::NoEquals { flag, text: assignment.into() });
    };
    let name = name.trim();
    let without_table =
        ["machine.", "network.", "scene."].iter().find_map(|table| name.strip_prefix(table));
    let name = without_table.unwrap_or(name);
    Ok((name, text.trim().trim_matches('"')))
}

fn check_use(scenario: &Scenario, settings: &[Setting]) -> Result<(), OverrideError> {
    let lanes = scenario.all_starting_settings();
    match settings.iter().find(|&&(key, _)| !lanes.iter().any(|lane| lane.uses(key))) {
        Some(&(key, _)) => Err(OverrideError::NoUse(key, lanes)),
        None => Ok(()),
    }
}

fn check_measured(scenario: &Scenario, scene: &'static SceneKind) -> Result<(), OverrideError> {
    let is_measured = |bound: &&Bound| figures::available(scene).any(|own| own == bound.figure);
    match scenario.expected().find(|bound| !is_measured(bound)) {
        Some(bound) => {
            Err(OverrideError::NotMeasured { figure: bound.figure.name, scene: scene.name })
        }
        None => Ok(()),
    }
}
