//! What to set a lane's cap or clamp to, and what that costs. It never lowers one, and never names
//! a value that the engine would refuse.

use super::limit_search::{LimitSearch, Losses};
use super::sentence;
use crate::document::Scenario;
use crate::machine::MachineSpec;
use crate::sim::{Key, Settings, Value};
use crate::units::Nanos;
use crate::units::numbers::{counted, with_decimals};
use crate::units::time::{millis, readable};

/// What a limit comes to hangs on these.
const DECIDING_KEYS: [Key; 5] =
    [Key::Policy, Key::TickHz, Key::TimeScale, Key::MaxTicks, Key::MaxDelta];

/// For a sweep of the keys `varied`. `None` if no limit of the lane is among them.
pub fn advise(
    scenario: &Scenario,
    lane: usize,
    machine: &MachineSpec,
    varied: &[Key],
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<String> {
    let present = scenario.starting_settings(lane);
    let is_a_limit = |key: &Key| matches!(key, Key::MaxTicks | Key::MaxDelta);
    if !varied.iter().any(|key| is_a_limit(key) && present.uses(*key)) {
        return None;
    }
    let mut sentences = Vec::new();
    let others: Vec<String> = varied
        .iter()
        .filter(|key| !is_a_limit(key) && present.uses(**key))
        .map(|&key| format!("{} = {}", key.name(), key.show(present.get(key))))
        .collect();
    if !others.is_empty() {
        sentences.push(format!("This is for the lane's own {}.", others.join(" and ")));
    }
    if let Some(why) = obstacle(scenario, lane) {
        sentences.push(why);
    } else {
        sentences.extend(recommend(LimitSearch {
            scenario: scenario.clone(),
            lane,
            machine,
            cancelled,
        }));
    }
    if machine.capture().is_some_and(|capture| !capture.warnings().is_empty()) {
        sentences.push("This is only as good as the capture, which has a warning.".into());
    }
    Some(sentences.join(" "))
}

/// Why no limit can be advised, if none can.
fn obstacle(scenario: &Scenario, lane: usize) -> Option<String> {
    let present = scenario.starting_settings(lane);
    if present.limits().is_empty() {
        let policy = present.policy.name();
        return Some(format!("Policy {policy} never gives up time, so there is no loss to weigh."));
    }
    let heaviest =
        scenario.settings_over_time(lane).max_by(|a, b| a.load().total_cmp(&b.load()))?;
    if heaviest.load() >= 1.0 {
        let cost = readable(heaviest.tick_cost);
        let period = readable((heaviest.tick_cost as f64 / heaviest.load()).round() as Nanos);
        return Some(format!(
            "At its most expensive, a tick costs {cost} and comes every {period}, so the game cannot keep up with any limit. Make ticks cheaper or rarer."
        ));
    }
    let changes = |&key: &Key| {
        scenario.settings_over_time(lane).any(|later| later.get(key) != present.get(key))
    };
    let key = DECIDING_KEYS.into_iter().find(changes)?;
    Some(format!("The scenario changes {} as it runs, so no one limit can be advised.", key.name()))
}

fn recommend(mut search: LimitSearch) -> Vec<String> {
    let mut sentences = Vec::new();
    let given = search.settings();
    for limit in given.limits() {
        if let Some(why) = given.refusal(limit) {
            sentences.push(format!("In the engine, {} {why}.", given.name_of(limit)));
            search.set(limit, given.usual_limit(limit));
        }
    }
    let verb = if sentences.is_empty() { "Keep" } else { "Use" };

    let losses = search.run();
    if losses.is_acceptable() {
        sentences.push(format!("{verb} {}: it {}", limits(&search.settings()), outcome(&losses)));
    } else {
        let which = if sentences.is_empty() { "The present setting" } else { "The usual setting" };
        sentences.push(format!("{which} loses {}.", loss(&losses)));
        if losses.are_pauses_routine() {
            sentences
                .push("So many frames take a second or more that no limit is the cure.".into());
            return sentences;
        }
        let is_enough = search.raise();
        let limits = limits(&search.settings());
        let losses = search.run();
        sentences.push(if is_enough {
            format!("Use {limits}, the smallest that {}", outcome(&losses))
        } else {
            format!("No limit is the cure: even {limits}, the largest, loses {}.", loss(&losses))
        });
    }
    sentences.extend(sentence::slowdown(&search.settings()));
    sentences.extend(longest_catch_up(&search));
    sentences
}

/// Such as "Time.maximumDeltaTime = 250 ms". A time is not rounded to one that would not do.
fn limits(settings: &Settings) -> String {
    let named = |limit: Key| {
        let value = match settings.get(limit) {
            Value::Time(time) => format!("{} ms", with_decimals(millis(time), 3)),
            value => value.to_string(),
        };
        format!("{} = {value}", settings.name_of(limit))
    };
    settings.limits().into_iter().map(named).collect::<Vec<_>>().join(" with ")
}

/// Of limits that are acceptable. It ends a sentence.
fn outcome(losses: &Losses) -> String {
    let aside = match losses.lossy_pauses {
        _ if losses.lossy_frames() == 0 => return "loses no time in this run.".into(),
        0 => String::new(),
        pauses => format!(", leaving aside {} of a second or more", counted(pauses, "pause")),
    };
    format!("loses no time in 99.9% of the frames{aside}. In all, it loses {}.", loss(losses))
}

fn loss(losses: &Losses) -> String {
    format!("{} in {}", readable(losses.lost), counted(losses.lossy_frames(), "frame"))
}

fn longest_catch_up(search: &LimitSearch) -> Option<String> {
    let Some(ticks) = search.settings().most_ticks() else {
        return Some(
            "But nothing limits a catch-up frame, so expensive ticks would spiral.".into(),
        );
    };
    let over_time = search.scenario.settings_over_time(search.lane);
    let tick_cost = over_time.map(|settings| settings.tick_cost).max()?;
    let cost = match tick_cost {
        0 => String::new(),
        each => format!(
            ": {} at {} a tick",
            readable((ticks as Nanos).saturating_mul(each)),
            readable(each)
        ),
    };
    (ticks > 1).then(|| format!("It allows a catch-up frame of {}{cost}.", counted(ticks, "tick")))
}
