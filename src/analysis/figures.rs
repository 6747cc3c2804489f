//! The table of the figures that a lane or a capture can have. A scene adds its own.

use crate::capture::{Detail, FrameFigures, Interval};
use crate::document::Scenario;
use crate::machine::MachineSpec;
use crate::run::{ClientTally, PictureTally, Tally};
use crate::sim::{Key, Lane, Present, Settings};
use crate::statistics::{FrameTimes, quotient};
use crate::units::Better::{self, Higher, Lower, Neither};
use crate::units::Unit::{self, Count, FramesASecond, Milliseconds, Share};
use crate::units::{Figure, MILLISECOND, Nanos, millis, seconds};
use crate::world::SceneKind;

/// It is a hash of the world rather than a number, so it can only be compared.
pub static CHECKSUM: Figure = Figure::new("checksum", "checksum", Unit::None, Neither);

pub struct FigureRow {
    pub figure: Figure,
    source: Source,
    /// Whether `run` and the Table tab always show it.
    is_headline: bool,
    of_capture: Option<CaptureFigure>,
}

/// A figure as a capture has it. Programs depend on its name, which is not always the lane's.
#[derive(Debug)]
pub struct CaptureFigure {
    pub figure: Figure,
    pub about: &'static str,
    pub spread: Spread,
    /// `None` if the file does not have it.
    pub value: CaptureValue,
}

type CaptureValue = fn(&FrameFigures) -> Option<f64>;

/// What a capture's figure is made of, which decides how much it varies by chance.
#[derive(Debug, Clone, Copy)]
pub enum Spread {
    /// The figure is one value, such as the longest frame, and has no spread.
    None,
    OfCount(fn(&FrameFigures) -> u64),
    OfFrameTimes,
    OfSlowest,
    OfPercentile,
    OfDetail(Detail),
    OfLosses,
}

#[derive(Clone, Copy)]
enum Source {
    Always(fn(&Tally, &Lane) -> f64),
    Sometimes(fn(&Tally, &Lane) -> Option<f64>),
    /// A game's own ticks have none of these unless their rate is known.
    AtKnownRate(fn(&Tally) -> f64),
    Times(fn(&FrameTimes) -> f64),
    /// A server has none of these.
    Pictures(fn(&PictureTally) -> f64),
    /// Nor these, and only some machines know them.
    Showings(fn(&PictureTally) -> f64),
    /// Only a lane with a server has these.
    Client(fn(&ClientTally) -> f64),
    /// Only a capture has it.
    NoLane,
}

/// JSON and a sweep's CSV keep this order, so a new row goes at the end.
#[rustfmt::skip]
pub static TABLE: &[FigureRow] = &[
    row("frames", "frames", Count, Neither, |tally, _| tally.frames as f64).headline(),
    row("ticks", "ticks", Count, Neither, |tally, _| tally.ticks as f64).headline(),
    at_known_rate("dropped_ticks", "dropped ticks", Count, Lower, |tally| tally.dropped_ticks as f64)
        .headline(),
    at_known_rate("clamped_ms", "clamped", Milliseconds, Lower, |tally| millis(tally.total.clamped))
        .headline(),
    at_known_rate("lost_ms", "lost", Milliseconds, Lower, |tally| millis(tally.total.lost()))
        .headline()
        .in_captures("The time by which the game's own ticks fell behind the clock for good.",
            Spread::OfLosses, |all| all.lost.map(millis)),
    at_known_rate("speed", "speed", Share, Higher,
        |tally| quotient(tally.total.simulated as f64, tally.total.elapsed as f64))
        .headline(),
    of_times("average_fps", "average", FramesASecond, Higher, FrameTimes::average_fps).headline()
        .in_captures("Frames made, over the time that they took.",
            Spread::OfFrameTimes, |all| Some(all.times.average_fps())),
    of_times("low_1_fps", "1% low", FramesASecond, Higher, FrameTimes::low_1_fps).headline()
        .in_captures("The rate of the slowest 1% of the frames.",
            Spread::OfSlowest, |all| Some(all.times.low_1_fps())),
    of_times("longest_frame_ms", "longest frame", Milliseconds, Lower, FrameTimes::longest_ms)
        .headline()
        .in_captures("The longest frame time.",
            Spread::None, |all| Some(all.times.longest_ms()))
        .called("longest_ms", "longest frame"),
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
    at_known_rate("frames_with_loss", "frames that lost time", Count, Lower,
        |tally| tally.frames_with_loss as f64),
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
        |pictures| mean_millis(pictures.sum_of_latencies, pictures.shown))
        .in_captures("The mean time from a frame's start to the screen.",
            Spread::OfDetail(Detail::Latency), |all| all.display.as_ref()?.latency_ms),
    sometimes("press_latency_ms", "press latency", Milliseconds, Lower, |tally, _| {
        let PictureTally { presses_shown, sum_of_press_latencies, .. } = tally.pictures;
        (presses_shown > 0).then(|| mean_millis(sum_of_press_latencies, presses_shown))
    }),
    of_showings("shown_fps", "shown", FramesASecond, Higher,
        |pictures| quotient(pictures.changes as f64, seconds(pictures.time_on_screen))),
    of_showings("never_shown", "frames never shown", Count, Lower,
        |pictures| (pictures.frames - pictures.shown) as f64)
        .in_captures("Frames that the game made and that never reached the screen.",
            Spread::OfCount(|all| all.display.as_ref().map_or(0, |own| own.never_shown)),
            |all| Some(all.display.as_ref()?.never_shown as f64))
        .called("never_shown", "never shown"),
    sometimes("missed_refreshes", "missed refreshes", Count, Lower,
        |tally, _| tally.pictures.missed_refreshes.map(|missed| missed as f64)),
    of_times("p99_frame_ms", "99th percentile frame", Milliseconds, Lower, FrameTimes::p99_ms)
        .in_captures("The 99th percentile of the frame times.",
            Spread::OfPercentile, |all| Some(all.times.p99_ms()))
        .called("p99_ms", "99% of frames within"),
    sometimes("max_tick_lateness_ms", "worst tick lateness", Milliseconds, Lower,
        |_, lane| lane.longest_tick_lateness().map(millis)),
    row("max_job_wait_ms", "longest job wait", Milliseconds, Lower,
        |_, lane| millis(lane.longest_job_wait())),
    of_clients("missed_inputs", "missed inputs", Count, Lower, |client| client.missed_inputs as f64),
    of_clients("starved_frames", "starved frames", Count, Lower,
        |client| client.starved_frames as f64),
    of_clients("lead_ticks", "lead in ticks", Unit::None, Neither, |client| client.lead_ticks),
    of_clients("corrections", "corrections", Count, Lower, |client| client.corrections as f64),
    of_clients("replayed_ticks", "replayed ticks", Count, Lower,
        |client| client.replayed_ticks as f64),

    of_no_lane("stutters", "stutters a minute", Unit::None, Lower).in_captures(
        "Times that a picture stayed clearly longer than the 30 before it, at a length that was not among theirs.",
        Spread::OfCount(|all| all.stutters.len() as u64), FrameFigures::stutters_a_minute),
    of_no_lane("longest_shown_ms", "longest picture", Milliseconds, Lower).in_captures(
        "The longest time between two pictures.",
            Spread::None,
            |all| Some(millis(all.histogram_of(Interval::BetweenPictures)?.longest()))),
    of_no_lane("animation_error_ms", "animation error", Milliseconds, Lower).in_captures(
        "How far, on average, a picture moved too much or too little for the time since the one before.",
            Spread::OfDetail(Detail::AnimationError),
            |all| all.display.as_ref()?.animation_error_ms),
    of_no_lane("p999_ms", "99.9% within", Milliseconds, Lower)
        .in_captures("The 99.9th percentile of the frame times.",
            Spread::OfPercentile, |all| Some(all.times.p999_ms())),
    of_no_lane("cpu_busy_ms", "CPU busy", Milliseconds, Lower)
        .in_captures("The mean time that the CPU spent on a frame. In PresentMon's, sleeps and waits count too.",
            Spread::OfDetail(Detail::CpuBusy), |all| all.cpu_busy_ms),
    of_no_lane("gpu_busy_ms", "GPU busy", Milliseconds, Lower)
        .in_captures("The mean time that the GPU worked on a frame.",
            Spread::OfDetail(Detail::GpuBusy), |all| all.gpu_busy_ms),
];

/// A capture's figures are listed in this order, with what the player saw first.
#[rustfmt::skip]
const ORDER_IN_CAPTURES: [&str; 13] = [
    "stutters", "lost_ms", "longest_shown_ms", "animation_error_ms", "never_shown", "latency_ms",
    "average_fps", "low_1_fps", "p99_ms", "p999_ms", "longest_ms", "cpu_busy_ms", "gpu_busy_ms",
];

const fn of_no_lane(
    name: &'static str,
    label: &'static str,
    unit: Unit,
    better: Better,
) -> FigureRow {
    let figure = Figure::new(name, label, unit, better);
    FigureRow { figure, source: Source::NoLane, is_headline: false, of_capture: None }
}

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
            FigureRow { source: Source::$source(value), ..of_no_lane(name, label, unit, better) }
        }
    )+};
}

row_makers! {
    row => Always(fn(&Tally, &Lane) -> f64),
    sometimes => Sometimes(fn(&Tally, &Lane) -> Option<f64>),
    at_known_rate => AtKnownRate(fn(&Tally) -> f64),
    of_times => Times(fn(&FrameTimes) -> f64),
    of_pictures => Pictures(fn(&PictureTally) -> f64),
    of_showings => Showings(fn(&PictureTally) -> f64),
    of_clients => Client(fn(&ClientTally) -> f64),
}

impl FigureRow {
    const fn headline(self) -> Self {
        Self { is_headline: true, ..self }
    }

    const fn in_captures(self, about: &'static str, spread: Spread, value: CaptureValue) -> Self {
        let figure = Figure { ..self.figure };
        Self { of_capture: Some(CaptureFigure { figure, about, spread, value }), ..self }
    }

    /// Gives it another name and label in captures.
    const fn called(mut self, name: &'static str, label: &'static str) -> Self {
        if let Some(own) = &mut self.of_capture {
            own.figure = Figure { name, label, ..self.figure };
        }
        self
    }

    /// `None` if the run has no such thing, or its machine cannot know it.
    pub(super) fn value(&self, tally: &Tally, lane: &Lane, times: &FrameTimes) -> Option<f64> {
        let pictures = &tally.pictures;
        match self.source {
            Source::Always(value) => Some(value(tally, lane)),
            Source::Sometimes(value) => value(tally, lane),
            Source::AtKnownRate(value) => lane.record().knows_its_rate().then(|| value(tally)),
            Source::Times(value) => Some(value(times)),
            Source::Client(value) => lane.settings().is_a_client.then(|| value(&tally.client)),
            Source::NoLane => None,
            Source::Pictures(value) => {
                (pictures.frames > 0 || tally.frames == 0).then(|| value(pictures))
            }
            Source::Showings(value) => pictures.are_showings_known.then(|| value(pictures)),
        }
    }
}

impl CaptureFigure {
    /// The value as people read it, without its unit.
    pub fn show(&self, figures: &FrameFigures) -> String {
        (self.value)(figures).map_or("n/a".into(), |value| self.figure.show(value))
    }
}

/// The figures of a lane that belong to no one scene.
pub fn common() -> impl Iterator<Item = &'static Figure> + Clone {
    TABLE.iter().filter(|row| !matches!(row.source, Source::NoLane)).map(|row| &row.figure)
}

/// The common figures that a lane with these settings can have.
pub fn of_a_lane(settings: &Settings) -> impl Iterator<Item = &'static Figure> + use<> {
    let is_a_client = settings.is_a_client;
    common().filter(move |&figure| is_a_client || of_networks().all(|other| other != figure))
}

/// The figures that only a client has. They are among the common ones.
fn of_networks() -> impl Iterator<Item = &'static Figure> + Clone {
    TABLE.iter().filter(|row| matches!(row.source, Source::Client(_))).map(|row| &row.figure)
}

pub fn of_captures() -> impl Iterator<Item = &'static CaptureFigure> + Clone {
    let all = || TABLE.iter().filter_map(|row| row.of_capture.as_ref());
    ORDER_IN_CAPTURES.iter().filter_map(move |&name| all().find(|own| own.figure.name == name))
}

/// Every figure that a scenario with this scene can ask for.
pub fn available(scene: &'static SceneKind) -> impl Iterator<Item = &'static Figure> + Clone {
    common().chain(scene.figures).chain([&CHECKSUM])
}

/// Takes the name of one in the table.
pub fn named(name: &str) -> &'static Figure {
    common().find(|figure| figure.name == name).expect("a figure keeps its name")
}

/// Some figures are always worth showing, and some where the scenario makes them matter.
pub(super) fn headlines(scenario: &Scenario, machine: &MachineSpec) -> Vec<&'static Figure> {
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
    if scenario.has_a_network() {
        names.extend(of_networks().map(|figure| figure.name));
    }
    let always = TABLE.iter().filter(|row| row.is_headline).map(|row| &row.figure);
    always.chain(names.into_iter().map(named)).collect()
}

pub fn needs_world(figure: &Figure) -> bool {
    common().all(|other| other != figure)
}

fn mean_millis(sum: i128, count: u64) -> f64 {
    quotient(sum as f64, count as f64) / MILLISECOND as f64
}
