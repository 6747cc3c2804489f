//! The table of the figures that any lane can have. A scene adds its own.

use crate::document::Scenario;
use crate::machine::MachineSpec;
use crate::run::{PictureTally, Tally};
use crate::sim::{Key, Lane, Present, Settings};
use crate::units::Better::{self, Higher, Lower, Neither};
use crate::units::Unit::{self, Count, FramesASecond, Milliseconds, Share};
use crate::units::time::{MILLISECOND, millis, seconds};
use crate::units::{Figure, Nanos};
use crate::world::SceneKind;

/// It is a hash of the world rather than a number, so it can only be compared.
pub static CHECKSUM: Figure = Figure::new("checksum", "checksum", Unit::None, Neither);

pub struct FigureRow {
    pub figure: Figure,
    source: Source,
    /// Whether `run` and the Table tab always show it.
    is_headline: bool,
}

#[derive(Clone, Copy)]
enum Source {
    Always(fn(&Tally, &Lane) -> f64),
    Sometimes(fn(&Tally, &Lane) -> Option<f64>),
    /// A server has none of these.
    Pictures(fn(&PictureTally) -> f64),
    /// Nor these, and only some machines know them.
    Showings(fn(&PictureTally) -> f64),
}

/// JSON and a sweep's CSV keep this order, so a new row goes at the end.
#[rustfmt::skip]
pub static TABLE: &[FigureRow] = &[
    row("frames", "frames", Count, Neither, |tally, _| tally.frames as f64).headline(),
    row("ticks", "ticks", Count, Neither, |tally, _| tally.ticks as f64).headline(),
    row("dropped_ticks", "dropped ticks", Count, Lower, |tally, _| tally.dropped_ticks as f64)
        .headline(),
    row("clamped_ms", "clamped", Milliseconds, Lower, |tally, _| millis(tally.total.clamped))
        .headline(),
    row("lost_ms", "lost", Milliseconds, Lower, |tally, _| millis(tally.total.lost()))
        .headline(),
    row("speed", "speed", Share, Higher,
        |tally, _| quotient(tally.total.simulated as f64, tally.total.elapsed as f64))
        .headline(),
    row("average_fps", "average", FramesASecond, Higher,
        |tally, _| quotient(tally.frames as f64, seconds(tally.total.elapsed)))
        .headline(),
    row("low_1_fps", "1% low", FramesASecond, Higher,
        |tally, _| quotient(1e9, tally.deltas.mean_of_longest(tally.frames.div_ceil(100))))
        .headline(),
    row("longest_frame_ms", "longest frame", Milliseconds, Lower, |tally, _| millis(tally.longest))
        .headline(),
    row("max_pending", "max pending", Count, Lower, |tally, _| tally.max_pending as f64)
        .headline(),
    row("max_deferred", "max deferred", Count, Lower, |tally, _| tally.max_deferred.into())
        .headline(),
    row("jobs", "jobs", Count, Neither, |tally, _| tally.jobs as f64).headline(),
    of_pictures("judder_ms", "judder", Milliseconds, Lower,
        |pictures| mean_millis(pictures.sum_of_errors, pictures.shown.saturating_sub(1)))
        .headline(),
    of_pictures("lag_ms", "lag", Milliseconds, Lower,
        |pictures| mean_millis(pictures.sum_of_lags, pictures.drawn)),
    row("max_backlog", "max backlog", Count, Lower, |tally, _| tally.max_backlog as f64),
    row("frames_with_loss", "frames that lost time", Count, Lower,
        |tally, _| tally.frames_with_loss as f64),
    row("frames_without_tick", "frames of no tick", Count, Neither,
        |tally, _| tally.ticks_per_frame[0] as f64),
    row("frames_with_extra_ticks", "frames of 2+ ticks", Count, Neither,
        |tally, _| tally.ticks_per_frame[2..].iter().sum::<u64>() as f64),
    row("clock_error_ms", "clock error", Milliseconds, Neither,
        |tally, _| millis(tally.total.elapsed - tally.last_start)),
    row("presses", "presses", Count, Neither, |_, lane| lane.presses().total as f64),
    row("presses_lost", "presses lost", Count, Lower, |_, lane| lane.presses().lost as f64),
    row("presses_doubled", "presses doubled", Count, Lower, |_, lane| lane.presses().doubled as f64),
    of_pictures("max_age_ms", "oldest picture", Milliseconds, Lower,
        |pictures| millis(pictures.max_age)),
    of_showings("latency_ms", "latency", Milliseconds, Lower,
        |pictures| mean_millis(pictures.sum_of_latencies, pictures.shown)),
    sometimes("press_latency_ms", "press latency", Milliseconds, Lower, |tally, _| {
        let PictureTally { presses_shown, sum_of_press_latencies, .. } = tally.pictures;
        (presses_shown > 0).then(|| mean_millis(sum_of_press_latencies, presses_shown))
    }),
    of_showings("shown_fps", "shown", FramesASecond, Higher,
        |pictures| quotient(pictures.changes as f64, seconds(pictures.time_on_screen))),
    of_showings("never_shown", "frames never shown", Count, Lower,
        |pictures| (pictures.frames - pictures.shown) as f64),
    sometimes("missed_refreshes", "missed refreshes", Count, Lower,
        |tally, _| tally.pictures.missed_refreshes.map(|missed| missed as f64)),
    row("p99_frame_ms", "99th percentile frame", Milliseconds, Lower, |tally, _| {
        let rank = (99 * tally.frames).div_ceil(100).saturating_sub(1);
        tally.deltas.at_rank(rank).unwrap_or(0.0) / MILLISECOND as f64
    }),
    sometimes("max_tick_lateness_ms", "worst tick lateness", Milliseconds, Lower,
        |_, lane| lane.longest_tick_lateness().map(millis)),
    row("max_job_wait_ms", "longest job wait", Milliseconds, Lower,
        |_, lane| millis(lane.longest_job_wait())),
];

/// Makes a function for each way in which a figure is found.
macro_rules! row_makers {
    ($($maker:ident => $source:ident($value:ty)),+ $(,)?) => {$(
        const fn $maker(
            name: &'static str,
            label: &'static str,
            unit: Unit,
            better: Better,
            value: $value,
        ) -> FigureRow {
            let figure = Figure::new(name, label, unit, better);
            FigureRow { figure, source: Source::$source(value), is_headline: false }
        }
    )+};
}

row_makers! {
    row => Always(fn(&Tally, &Lane) -> f64),
    sometimes => Sometimes(fn(&Tally, &Lane) -> Option<f64>),
    of_pictures => Pictures(fn(&PictureTally) -> f64),
    of_showings => Showings(fn(&PictureTally) -> f64),
}

impl FigureRow {
    const fn headline(self) -> Self {
        Self { is_headline: true, ..self }
    }

    /// `None` if the run has no such thing, or its machine cannot know it.
    pub(super) fn value(&self, tally: &Tally, lane: &Lane) -> Option<f64> {
        let pictures = &tally.pictures;
        match self.source {
            Source::Always(value) => Some(value(tally, lane)),
            Source::Sometimes(value) => value(tally, lane),
            Source::Pictures(value) => {
                (pictures.frames > 0 || tally.frames == 0).then(|| value(pictures))
            }
            Source::Showings(value) => pictures.are_showings_known.then(|| value(pictures)),
        }
    }
}

/// Those that belong to no one scene.
pub fn common() -> impl Iterator<Item = &'static Figure> + Clone {
    TABLE.iter().map(|row| &row.figure)
}

/// Every figure that a scenario with this scene can ask for.
pub fn available(scene: &'static SceneKind) -> impl Iterator<Item = &'static Figure> + Clone {
    common().chain(scene.figures).chain([&CHECKSUM])
}

/// Takes the name of one in the table.
pub fn named(name: &str) -> &'static Figure {
    common().find(|figure| figure.name == name).expect("a figure keeps its name")
}

/// What `run` and the Table tab show: some always, and some where the scenario makes them matter.
pub fn headlines(scenario: &Scenario, machine: &MachineSpec) -> Vec<&'static Figure> {
    let any_lane = |has: fn(&Settings) -> bool| {
        let over_time = |lane: usize| scenario.settings_over_time(lane, Nanos::MAX);
        (0..scenario.lanes.len()).flat_map(over_time).any(|settings| has(&settings))
    };
    let mut names = Vec::new();
    let compares_ways_to_present = [Key::Present, Key::Vsync, Key::GpuCost, Key::Queue]
        .into_iter()
        .any(|key| scenario.gives(key));
    if machine.has_logged_showings() {
        names.extend(["shown_fps", "never_shown", "latency_ms"]);
    } else if compares_ways_to_present || any_lane(Settings::has_a_pipeline) {
        names.extend(["shown_fps", "never_shown", "missed_refreshes", "latency_ms"]);
        if scenario.has_presses() {
            names.push("press_latency_ms");
        }
    }
    if any_lane(|settings| settings.present == Present::None) {
        names.push("max_tick_lateness_ms");
    }
    if scenario.schedule.has_jobs() {
        names.push("max_job_wait_ms");
    }
    let always = TABLE.iter().filter(|row| row.is_headline).map(|row| &row.figure);
    always.chain(names.into_iter().map(named)).collect()
}

pub fn needs_world(figure: &Figure) -> bool {
    common().all(|other| other != figure)
}

/// A rate over no time is reported as zero, since JSON has no NaN.
fn quotient(amount: f64, over: f64) -> f64 {
    if over > 0.0 { amount / over } else { 0.0 }
}

fn mean_millis(sum: i128, count: u64) -> f64 {
    quotient(sum as f64, count as f64) / MILLISECOND as f64
}
