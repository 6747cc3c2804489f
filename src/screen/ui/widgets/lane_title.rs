//! What a lane is called on the screen.

use crate::screen::ui::Cx;
use crate::sim::{Key, Settings, Value};

/// A lane's name, as files and exports have it. Unless the user chose that name, what sets the lane
/// apart from the others follows it.
pub fn lane_title(cx: &Cx, lane: usize) -> String {
    let name = &cx.names[lane];
    let is_named = cx.run.scenario().lanes[lane].name.is_some();
    let phrases = if is_named { Vec::new() } else { distinctions(cx, lane) };
    if phrases.is_empty() { name.clone() } else { format!("{name} ({})", phrases.join(", ")) }
}

fn distinctions(cx: &Cx, lane: usize) -> Vec<String> {
    let all: Vec<_> = (0..cx.names.len()).map(|lane| cx.run.settings(lane)).collect();
    let own = all[lane];
    let defaults = Settings::defaults(all[lane].policy);
    // Only a plain pair has room to say what is usual too.
    let is_pair = all.len() == 2 && all[0].policy == all[1].policy;
    // Counts of ticks mislead unless their rates are known, and only a lesson tells those itself.
    let is_own_default = |key: Key, value: Value| {
        !is_pair && defaults.get(key) == value && (key != Key::TickHz || cx.step.is_some())
    };
    // What most lanes share sets none of them apart.
    let is_common = |key: Key, value: Value| {
        2 * all.iter().filter(|other| other.get(key) == value).count() > all.len()
    };
    let differs = |&(key, value): &(Key, Value)| {
        own.uses(key)
            && key != Key::Policy
            && !(key == Key::TickHz && all.iter().any(|lane| lane.infers_rate) && all.len() == 2)
            && key != Key::Vsync
            && !is_own_default(key, value)
            && !is_common(key, value)
            && all.iter().any(|other| other.uses(key) && other.get(key) != value)
    };
    let mut phrases: Vec<_> =
        own.all().filter(differs).map(|(key, value)| key.phrase(value)).collect();
    // The name is that of the policy that the lane started with.
    if own.policy != cx.run.scenario().lanes[lane].policy() {
        phrases.insert(0, format!("now {}", own.policy.name()));
    } else if let Some(variant) = own.policy.spec().variant {
        phrases.insert(0, variant.into());
    }
    phrases
}
