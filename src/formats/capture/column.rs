//! What the first rows show of one column.

use super::Holds;
use super::cells::Row;
use super::header::{Kind, Meaning};
use super::numbers::{NumberFormat, Unit, step};
use crate::statistics::median;
use crate::units::{MILLISECOND, Nanos};

/// Fewer lengths than this can rise by chance.
const FEWEST_TO_BE_SURE: usize = 8;
const FEWEST_RISES: usize = 3;
/// Lengths are held against a clock over so many rows at a time, so that neither a pause nor a
/// length on the row before or after its time makes a difference.
const ROWS_AT_A_TIME: usize = 8;
/// A game marks frames that are at least so many times as long as usual.
const NOTABLY_LONG: f64 = 1.25;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    Wanders,
    /// It seldom falls, as with a coarse clock or one that starts again, or it has few rows.
    MostlyRises,
    Rises,
}

#[derive(Debug, Clone)]
pub struct Column {
    pub index: usize,
    pub name: String,
    /// What it is called in a message.
    pub title: String,
    pub kind: Kind,
    /// The unit of its values, if its name or its cells give one.
    pub unit: Option<Nanos>,
    /// The unit that most of its cells carry.
    pub carried: Option<Unit>,
    pub marks: NumberFormat,
    /// Whether any of its numbers is written with no point or comma.
    has_whole_numbers: bool,
    pub values: Vec<f64>,
    pub steps: Vec<f64>,
    pub trend: Trend,
}

/// The numbers that a frame is likely to have, if the game has marked it as slow.
#[derive(Debug, Clone, Copy)]
pub struct LikelyNumbers {
    pub least: f64,
    pub may_be_whole: bool,
}

impl Column {
    pub fn of(index: usize, name: &str, rows: &[Row]) -> Self {
        let Meaning { mut kind, mut unit } = Meaning::of(name);
        let marks = number_format_of(index, rows, unit.unwrap_or(MILLISECOND));
        let numbers: Vec<_> =
            rows.iter().filter_map(|row| marks.parse_with_unit(row.cell(index))).collect();
        let units: Vec<Unit> = numbers.iter().filter_map(|&(_, unit)| unit).collect();
        let carried = if 2 * units.len() > numbers.len() { units.first().copied() } else { None };
        match carried {
            Some(Unit::Rate) => kind = Kind::Rate,
            // Each cell may have another unit, as in `950µs` and `1.2ms`.
            Some(_) => unit = Some(1),
            None => {}
        }
        if kind == Kind::FrameNumber && matches!(carried, Some(Unit::Time(_))) {
            kind = Kind::FrameTime;
        }
        let in_its_unit = |&(value, own): &(f64, Option<Unit>)| {
            let is_like_the_rest = own.is_some() == carried.is_some();
            is_like_the_rest.then(|| value * own.and_then(Unit::time).unwrap_or(1) as f64)
        };
        let values: Vec<f64> = numbers.iter().filter_map(in_its_unit).collect();
        let steps: Vec<f64> =
            values.windows(2).map(|pair| step(pair[0], pair[1], carried)).collect();
        let trend = trend_of(&steps);
        let title = if kind == Kind::Nameless || name.trim().is_empty() {
            format!("column {}", index + 1)
        } else {
            name.trim().into()
        };
        let is_whole = |row: &Row| row.cell(index).iter().all(u8::is_ascii_digit);
        let has_whole_numbers = rows.iter().any(is_whole);
        Self {
            index,
            name: name.into(),
            title,
            kind,
            unit,
            carried,
            marks,
            has_whole_numbers,
            values,
            steps,
            trend,
        }
    }

    pub fn frame_times(&self, holds: Holds) -> &[f64] {
        if holds == Holds::Lengths { &self.values } else { &self.steps }
    }

    /// The median of its values, or of its steps.
    pub fn typical(&self, holds: Holds) -> f64 {
        median(self.frame_times(holds).iter().copied()).unwrap_or(0.0)
    }

    pub fn likely_numbers(&self, holds: Holds) -> LikelyNumbers {
        let least = match holds {
            Holds::Lengths => NOTABLY_LONG * self.typical(holds),
            Holds::Timestamps => self.values.first().copied().unwrap_or(0.0),
        };
        LikelyNumbers { least, may_be_whole: self.has_whole_numbers }
    }

    /// Whether it goes up by one from row to row.
    #[expect(clippy::float_cmp, reason = "whole numbers are exact")]
    pub fn counts_rows(&self) -> bool {
        let ones = self.steps.iter().filter(|&&step| step == 1.0).count();
        ones >= 2 && 4 * ones >= 3 * self.steps.len()
    }

    /// How far this column moves on for each one of `lengths`, in their own two units.
    pub fn pace_against(&self, lengths: &Self) -> Option<f64> {
        if self.trend == Trend::Wanders || self.values.len() != lengths.values.len() {
            return None;
        }
        let stretches = self.steps.chunks(ROWS_AT_A_TIME);
        let paces = stretches.zip(lengths.values[1..].chunks(ROWS_AT_A_TIME));
        let paces = paces.map(|(steps, own)| steps.iter().sum::<f64>() / own.iter().sum::<f64>());
        median(paces.filter(|pace| pace.is_finite()))
    }
}

/// Learns how a column writes its numbers. The last row is left out, since it may be cut off.
pub fn number_format_of<'a>(
    column: usize,
    rows: impl IntoIterator<Item = &'a Row>,
    unit: Nanos,
) -> NumberFormat {
    let mut cells: Vec<&[u8]> = rows.into_iter().map(|row| row.cell(column)).collect();
    if cells.len() > 1 {
        cells.pop();
    }
    NumberFormat::of(cells.into_iter(), unit)
}

fn trend_of(steps: &[f64]) -> Trend {
    let rises = steps.iter().filter(|&&step| step > 0.0).count();
    let falls = steps.iter().filter(|&&step| step < 0.0).count();
    if rises == steps.len() && rises + 1 >= FEWEST_TO_BE_SURE {
        Trend::Rises
    } else if rises >= FEWEST_RISES && 10 * falls <= rises {
        Trend::MostlyRises
    } else {
        Trend::Wanders
    }
}
