//! Which figures to show for a sweep: those that its keys are about, and any others that they change.

use super::{Summary, figures};
use crate::sim::{Key, Section};
use crate::units::{Better, Figure};

/// With the keys' own columns, so many fill a wide terminal.
const MOST_COLUMNS: usize = 8;

const OF_LIMITS: &[&str] = &[
    "dropped_ticks",
    "clamped_ms",
    "lost_ms",
    "frames_with_loss",
    "speed",
    "max_pending",
    "longest_frame_ms",
    "judder_ms",
];
const OF_BUDGETS: &[&str] = &["missed_refreshes", "max_job_wait_ms", "max_deferred"];
const OF_MACHINES: &[&str] = &["average_fps", "shown_fps", "latency_ms", "missed_refreshes"];
const OF_NETWORKS: &[&str] =
    &["missed_inputs", "starved_frames", "lead_ticks", "corrections", "replayed_ticks"];
/// Of the others that change, these come first.
const MOST_TELLING: &[&str] = &[
    "missed_inputs",
    "lost_ms",
    "judder_ms",
    "never_shown",
    "p99_frame_ms",
    "longest_frame_ms",
    "press_latency_ms",
    "max_tick_lateness_ms",
    "lag_ms",
    "speed",
    "average_fps",
];

#[derive(Debug)]
pub struct SweepColumns {
    pub shown: Vec<&'static Figure>,
    /// All that change, the most telling first. There may be more than there is room to show.
    pub changed: Vec<&'static Figure>,
}

/// The figures that one varies that key to see, even where they turn out not to change.
fn about(key: Key) -> &'static [&'static str] {
    match (key, key.spec().section) {
        (Key::Policy | Key::TickHz | Key::MaxTicks | Key::MaxDelta, _) => OF_LIMITS,
        (_, Section::Budget | Section::Jobs) => OF_BUDGETS,
        (_, Section::Display | Section::Work | Section::Pacing) => OF_MACHINES,
        (_, Section::Link | Section::Client) => OF_NETWORKS,
        _ => &[],
    }
}

impl SweepColumns {
    /// From the summary of each cell. A scene's own figures are not among them.
    pub(super) fn of(keys: &[Key], summaries: &[&Summary]) -> Self {
        let values = |figure: &'static Figure| {
            summaries.iter().filter_map(move |summary| summary.get(figure))
        };
        let is_known = |figure: &&'static Figure| values(figure).next().is_some();
        let differs = |figure: &&'static Figure| {
            let ends = [values(figure).reduce(f64::min), values(figure).reduce(f64::max)];
            let [least, most] = ends.map(|end| end.map(|value| figure.show(value)));
            least != most
        };
        let named = |name: &&str| figures::named(name);

        let mut shown = Vec::new();
        add_new(&mut shown, keys.iter().flat_map(|&key| about(key)).map(named).filter(is_known));
        let mut others: Vec<&Figure> = figures::common().collect();
        others.sort_by_key(|figure| figure.better == Better::Neither);
        let candidates = shown.iter().copied().chain(MOST_TELLING.iter().map(named)).chain(others);
        let mut changed = Vec::new();
        add_new(&mut changed, candidates.filter(differs));

        // A client's cap or tick rate is varied to see what becomes of its inputs.
        add_new(&mut shown, OF_NETWORKS[..1].iter().map(named).filter(is_known));
        let room = shown.len().max(MOST_COLUMNS);
        add_new(&mut shown, changed.iter().copied());
        shown.truncate(room);
        if shown.is_empty() {
            shown.extend(OF_LIMITS.iter().map(named).filter(is_known));
        }
        Self { shown, changed }
    }
}

fn add_new(columns: &mut Vec<&'static Figure>, figures: impl Iterator<Item = &'static Figure>) {
    for figure in figures {
        if !columns.contains(&figure) {
            columns.push(figure);
        }
    }
}
