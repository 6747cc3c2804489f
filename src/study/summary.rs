//! The figures that sum up a lane's run.

use super::Tally;
use crate::sim::time::{MILLISECOND, millis, rounded, seconds, with_decimals};
use crate::sim::{Lane, Presses, Scenario};
use crate::world::{World, scenes};

/// The one figure that is a hash rather than a number.
pub const CHECKSUM: &str = "checksum";

pub struct Figure {
    pub name: &'static str,
    pub label: &'static str,
    pub is_count: bool,
    value: fn(&Tally, Presses) -> f64,
}

const fn count(
    name: &'static str,
    label: &'static str,
    value: fn(&Tally, Presses) -> f64,
) -> Figure {
    Figure { name, label, is_count: true, value }
}

const fn measure(
    name: &'static str,
    label: &'static str,
    value: fn(&Tally, Presses) -> f64,
) -> Figure {
    Figure { name, label, is_count: false, value }
}

/// Every lane has these. A scene adds [its own](crate::world::SceneKind::figures).
pub static FIGURES: &[Figure] = &[
    count("frames", "frames", |t, _| t.frames as f64),
    count("ticks", "ticks", |t, _| t.ticks as f64),
    count("dropped_ticks", "dropped", |t, _| t.dropped_ticks as f64),
    measure("clamped_ms", "clamped ms", |t, _| millis(t.total.clamped)),
    measure("lost_ms", "lost ms", |t, _| millis(t.total.lost())),
    measure("speed", "speed", |t, _| quotient(t.total.simulated as f64, t.total.elapsed as f64)),
    measure("average_fps", "fps", |t, _| quotient(t.frames as f64, seconds(t.total.elapsed))),
    measure("low_1_fps", "1% low fps", |t, _| {
        quotient(1e9, t.deltas.mean_of_longest(t.frames.div_ceil(100)))
    }),
    measure("longest_frame_ms", "longest ms", |t, _| millis(t.longest)),
    count("max_pending", "max pending", |t, _| t.max_pending as f64),
    count("max_deferred", "max deferred", |t, _| t.max_deferred.into()),
    count("jobs", "jobs", |t, _| t.jobs as f64),
    measure("judder_ms", "judder ms", |t, _| {
        mean_millis(t.sum_of_errors, t.frames.saturating_sub(1))
    }),
    measure("lag_ms", "lag ms", |t, _| mean_millis(t.sum_of_lags, t.frames)),
    count("max_backlog", "max backlog", |t, _| t.max_backlog as f64),
    count("frames_with_loss", "frames that lost time", |t, _| t.frames_with_loss as f64),
    count("frames_without_tick", "frames of no tick", |t, _| t.ticks_per_frame[0] as f64),
    count("frames_with_extra_ticks", "frames of 2+ ticks", |t, _| {
        t.ticks_per_frame[2..].iter().sum::<u64>() as f64
    }),
    measure("clock_error_ms", "clock error ms", |t, _| millis(t.total.elapsed - t.last_start)),
    count("presses", "presses", |_, p| p.total as f64),
    count("presses_lost", "presses lost", |_, p| p.lost as f64),
    count("presses_doubled", "presses doubled", |_, p| p.doubled as f64),
];

/// The ones that tables show.
pub fn headline_figures() -> &'static [Figure] {
    &FIGURES[..13]
}

/// Every name that a scenario with this scene can ask for.
pub fn figure_names(scene: &scenes::SceneKind) -> Vec<&'static str> {
    FIGURES
        .iter()
        .map(|figure| figure.name)
        .chain(scene.figures.iter().copied())
        .chain([CHECKSUM])
        .collect()
}

pub fn needs_world(figure: &str) -> bool {
    FIGURES.iter().all(|timing| timing.name != figure)
}

/// Whether a run of the scenario is of any use without its physics.
pub fn scenario_needs_world(scenario: &Scenario) -> bool {
    let mut bounds = scenario.expects.iter().flat_map(|expect| &expect.bounds);
    !scenario.scene.kind.crowd || bounds.any(|bound| needs_world(bound.figure))
}

/// A figure's name as words, and its unit with a space before it.
pub fn in_words(name: &str) -> (String, String) {
    match name.rsplit_once('_') {
        Some((what, unit @ ("m" | "mm" | "ms"))) => (what.replace('_', " "), format!(" {unit}")),
        _ => (name.replace('_', " "), String::new()),
    }
}

/// Such as "jump height 3.33 m".
pub fn phrase(name: &str, value: f64) -> String {
    let (words, unit) = in_words(name);
    format!("{words} {}{unit}", rounded(value))
}

/// A rate over no time is reported as zero, since JSON has no NaN.
fn quotient(amount: f64, over: f64) -> f64 {
    if over > 0.0 { amount / over } else { 0.0 }
}

fn mean_millis(sum: i128, count: u64) -> f64 {
    quotient(sum as f64, count as f64) / MILLISECOND as f64
}

#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    pub figures: Vec<(&'static str, f64)>,
    pub checksum: Option<u64>,
}

impl Summary {
    /// The checksum visits every body, so it is only taken on request.
    pub fn new(tally: &Tally, lane: &Lane, with_checksum: bool) -> Self {
        let mut figures: Vec<_> = FIGURES
            .iter()
            .map(|figure| (figure.name, (figure.value)(tally, lane.presses())))
            .collect();
        if let Some(world) = lane.world() {
            figures.extend(
                world.kind().figures.iter().filter_map(|&name| Some((name, world.figure(name)?))),
            );
        }
        Self { figures, checksum: lane.world().filter(|_| with_checksum).map(World::checksum) }
    }

    pub fn get(&self, name: &str) -> Option<f64> {
        self.figures.iter().find(|(own, _)| *own == name).map(|&(_, value)| value)
    }

    /// A figure as people read it, without its unit.
    pub fn show(&self, name: &str) -> String {
        match (name, self.get(name), self.checksum) {
            (CHECKSUM, _, Some(checksum)) => format!("{checksum:016x}"),
            ("speed", Some(speed), _) => format!("{}%", with_decimals(speed * 100.0, 1)),
            (_, Some(value), _) => rounded(value),
            _ => "?".into(),
        }
    }
}
