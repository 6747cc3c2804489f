//! `KEY=VALUE` and `KEY=VALUES` from the command line.

use super::read::{TOO_CHEAP, key_names, no_use};
use crate::sim::keys::Kind;
use crate::sim::{Key, Mode, Scenario, limits, names};
use crate::study::summary;
use crate::study::sweep::Axis;
use crate::world::scenes;

const OTHER_KEYS: &[&str] = &["duration", "seed", "mode", "kind", "bodies"];

/// Overrides keys of every lane that has a use for them, or of the scenario itself.
pub fn set(scenario: &mut Scenario, assignments: &[String]) -> Result<(), String> {
    let mut settings = Vec::new();
    for assignment in assignments {
        let (name, text) = split(assignment, &key_names(OTHER_KEYS, |_| true))
            .map_err(|why| format!("--set {why}"))?;
        let read = match Key::named(name) {
            Some(key) => key.parse(text).map(|value| settings.push((key, value))),
            None => set_other(scenario, name, text),
        };
        read.map_err(|why| format!("--set {name} {why}"))?;
    }
    scenario.lanes.iter_mut().for_each(|lane| lane.give_all(&settings));
    let lanes: Vec<_> =
        (0..scenario.lanes.len()).map(|lane| scenario.starting_settings(lane)).collect();
    if let Some((key, _)) =
        settings.iter().find(|&&(key, _)| !lanes.iter().any(|lane| lane.uses(key)))
    {
        return Err(format!("--set {} {}", key.name(), no_use(&lanes)));
    }
    let figures = summary::figure_names(scenario.scene.kind);
    if let Some(bound) = scenario
        .expects
        .iter()
        .flat_map(|expect| &expect.bounds)
        .find(|bound| !figures.contains(&bound.figure))
    {
        return Err(format!(
            "the scenario expects {}, which scene {} does not measure",
            bound.figure, scenario.scene.kind.name
        ));
    }
    if let Some(obstacle) = scenario.obstacle_to_live().filter(|_| scenario.mode == Mode::Live) {
        return Err(obstacle);
    }
    scenario.too_cheap_a_render().map_or(Ok(()), |_| Err(TOO_CHEAP.into()))
}

fn set_other(scenario: &mut Scenario, name: &str, text: &str) -> Result<(), String> {
    match name {
        "duration" => {
            scenario
                .set_duration(Kind::Time(1, limits::SPAN).parse(text)?.time().unwrap_or_default());
        }
        "seed" => {
            scenario.seed = text
                .parse()
                .map_err(|_| format!("must be a whole number from 0 up, not \"{text}\""))?;
        }
        "mode" => {
            scenario.mode = Mode::named(names::choose(text, Mode::NAMES)?).unwrap_or_default();
        }
        "kind" => scenario.scene.kind = scenes::named(text)?,
        _ => {
            scenario.scene.bodies =
                Kind::Count(0, limits::BODIES).parse(text)?.number().unwrap_or_default() as u32;
        }
    }
    Ok(())
}

/// Reads `max_ticks=1..16`, `tick_hz=30,60` or `max_delta=50ms..250ms:50ms`.
pub fn axis(assignment: &str) -> Result<Axis, String> {
    let (name, list) =
        split(assignment, &key_names(&[], |_| true)).map_err(|why| format!("--vary {why}"))?;
    let key = Key::named(name).ok_or("--vary needs a key")?;
    Axis::parse(key, list).map_err(|why| format!("--vary {name} {why}"))
}

fn split<'a>(
    assignment: &'a str,
    allowed: &[&'static str],
) -> Result<(&'static str, &'a str), String> {
    let (name, text) = assignment
        .split_once('=')
        .ok_or_else(|| format!("takes KEY=VALUE, not \"{assignment}\""))?;
    let name = name.trim().trim_start_matches("machine.").trim_start_matches("scene.");
    Ok((
        names::choose(name, allowed).map_err(|why| format!("key {why}"))?,
        text.trim().trim_matches('"'),
    ))
}
