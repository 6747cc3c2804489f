//! The table of the figures that every lane has. A scene adds its own.

use crate::run::Tally;
use crate::sim::Presses;
use crate::units::Better::{self, Higher, Lower, Neither};
use crate::units::Figure;
use crate::units::Unit::{self, Count, FramesASecond, Milliseconds, Share};
use crate::units::time::{MILLISECOND, millis, seconds};
use crate::world::SceneKind;

/// It is a hash of the world rather than a number, so it can only be compared.
pub static CHECKSUM: Figure = Figure::new("checksum", "checksum", Unit::None, Neither);

pub struct FigureRow {
    pub figure: Figure,
    pub(super) value: fn(&Tally, Presses) -> f64,
    /// Whether `run` and the Table tab always show it.
    is_headline: bool,
    /// Its place among the columns that `sweep` prints, if it has one.
    sweep_column: Option<u8>,
}

/// JSON and a sweep's CSV keep this order, so a new row goes at the end.
#[rustfmt::skip]
pub static TABLE: &[FigureRow] = &[
    row("frames", "frames", Count, Neither, |tally, _| tally.frames as f64).headline(),
    row("ticks", "ticks", Count, Neither, |tally, _| tally.ticks as f64).headline(),
    row("dropped_ticks", "dropped ticks", Count, Lower, |tally, _| tally.dropped_ticks as f64)
        .headline().sweep_column(2),
    row("clamped_ms", "clamped", Milliseconds, Lower, |tally, _| millis(tally.total.clamped))
        .headline().sweep_column(3),
    row("lost_ms", "lost", Milliseconds, Lower, |tally, _| millis(tally.total.lost()))
        .headline().sweep_column(4),
    row("speed", "speed", Share, Higher,
        |tally, _| quotient(tally.total.simulated as f64, tally.total.elapsed as f64))
        .headline().sweep_column(6),
    row("average_fps", "average", FramesASecond, Higher,
        |tally, _| quotient(tally.frames as f64, seconds(tally.total.elapsed)))
        .headline(),
    row("low_1_fps", "1% low", FramesASecond, Higher,
        |tally, _| quotient(1e9, tally.deltas.mean_of_longest(tally.frames.div_ceil(100))))
        .headline(),
    row("longest_frame_ms", "longest frame", Milliseconds, Lower, |tally, _| millis(tally.longest))
        .headline().sweep_column(8),
    row("max_pending", "max pending", Count, Lower, |tally, _| tally.max_pending as f64)
        .headline().sweep_column(7),
    row("max_deferred", "max deferred", Count, Lower, |tally, _| tally.max_deferred.into())
        .headline(),
    row("jobs", "jobs", Count, Neither, |tally, _| tally.jobs as f64).headline(),
    row("judder_ms", "judder", Milliseconds, Lower,
        |tally, _| mean_millis(tally.sum_of_errors, tally.pictures.saturating_sub(1)))
        .headline().sweep_column(9),
    row("lag_ms", "lag", Milliseconds, Lower, |tally, _| mean_millis(tally.sum_of_lags, tally.frames)),
    row("max_backlog", "max backlog", Count, Lower, |tally, _| tally.max_backlog as f64),
    row("frames_with_loss", "frames that lost time", Count, Lower,
        |tally, _| tally.frames_with_loss as f64)
        .sweep_column(5),
    row("frames_without_tick", "frames of no tick", Count, Neither,
        |tally, _| tally.ticks_per_frame[0] as f64),
    row("frames_with_extra_ticks", "frames of 2+ ticks", Count, Neither,
        |tally, _| tally.ticks_per_frame[2..].iter().sum::<u64>() as f64),
    row("clock_error_ms", "clock error", Milliseconds, Neither,
        |tally, _| millis(tally.total.elapsed - tally.last_start)),
    row("presses", "presses", Count, Neither, |_, presses| presses.total as f64),
    row("presses_lost", "presses lost", Count, Lower, |_, presses| presses.lost as f64),
    row("presses_doubled", "presses doubled", Count, Lower, |_, presses| presses.doubled as f64),
    row("max_age_ms", "oldest picture", Milliseconds, Lower, |tally, _| millis(tally.max_age)),
];

const fn row(
    name: &'static str,
    label: &'static str,
    unit: Unit,
    better: Better,
    value: fn(&Tally, Presses) -> f64,
) -> FigureRow {
    let figure = Figure::new(name, label, unit, better);
    FigureRow { figure, value, is_headline: false, sweep_column: None }
}

impl FigureRow {
    const fn headline(self) -> Self {
        Self { is_headline: true, ..self }
    }

    const fn sweep_column(self, place: u8) -> Self {
        Self { sweep_column: Some(place), ..self }
    }
}

/// Those that every lane has.
pub fn common() -> impl Iterator<Item = &'static Figure> + Clone {
    TABLE.iter().map(|row| &row.figure)
}

/// Every figure that a scenario with this scene can ask for.
pub fn available(scene: &'static SceneKind) -> impl Iterator<Item = &'static Figure> + Clone {
    common().chain(scene.figures).chain([&CHECKSUM])
}

pub fn headlines() -> impl Iterator<Item = &'static Figure> + Clone {
    TABLE.iter().filter(|row| row.is_headline).map(|row| &row.figure)
}

pub fn sweep_columns() -> Vec<&'static Figure> {
    let mut rows: Vec<_> = TABLE.iter().filter(|row| row.sweep_column.is_some()).collect();
    rows.sort_by_key(|row| row.sweep_column);
    rows.into_iter().map(|row| &row.figure).collect()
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
