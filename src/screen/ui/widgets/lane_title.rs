//! What a lane is called on the screen.

use crate::screen::ui::Cx;
use crate::sim::{Key, Setting, Settings, Value};

/// A lane's own name, or else what sets it apart from the others.
pub fn lane_title(cx: &Cx, lane: usize) -> String {
    let own = distinction(cx, lane);
    let has_twin = (0..cx.names.len()).any(|other| {
        other != lane
            && cx.run.settings(other) == cx.run.settings(lane)
            && distinction(cx, other) == own
    });
    if has_twin { format!("{}. {own}", lane + 1) } else { own }
}

fn distinction(cx: &Cx, lane: usize) -> String {
    if cx.run.scenario().lanes[lane].name.is_some() {
        return cx.names[lane].clone();
    }
    let all: Vec<_> = (0..cx.names.len()).map(|lane| cx.run.settings(lane)).collect();
    let own = all[lane];
    let defaults = Settings::defaults(all[lane].policy);
    // Only a plain pair has room to say what is usual too.
    let is_pair = all.len() == 2 && all[0].policy == all[1].policy;
    let is_own_default =
        |key: Key, value: Value| !is_pair && key != Key::Policy && defaults.get(key) == value;
    // What most lanes share sets none of them apart.
    let is_common = |key: Key, value: Value| {
        key != Key::Policy
            && 2 * all.iter().filter(|other| other.get(key) == value).count() > all.len()
    };
    let differs = |&(key, value): &(Key, Value)| {
        own.uses(key)
            && !(key == Key::TickHz && all.iter().any(|lane| lane.infers_rate) && all.len() == 2)
            && key != Key::Vsync
            && !is_own_default(key, value)
            && !is_common(key, value)
            && all.iter().any(|other| other.uses(key) && other.get(key) != value)
    };
    let phrase = |(key, value): Setting| {
        if key == Key::Policy { own.policy.title() } else { key.phrase(value) }
    };
    let phrases: Vec<_> = own.all().filter(differs).map(phrase).collect();
    if phrases.is_empty() { cx.names[lane].clone() } else { phrases.join(", ") }
}
