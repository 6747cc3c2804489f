//! Rows that someone has added in a spreadsheet to sum up the others. They are no frames.

use csv::ByteRecord;

use super::layout::{Layout, PLAIN};
use crate::units::Nanos;

pub const WHY_SKIPPED: &str = "a total or other summary of the frames";

const LABELS: [&str; 9] =
    ["total", "totals", "subtotal", "grand total", "sum", "average", "avg", "mean", "median"];
/// These could also be a frame's own note, such as a quality setting.
const LABELS_AT_THE_END: [&str; 5] = ["min", "max", "minimum", "maximum", "count"];
/// More odd rows than this in a row are what the table is like.
pub const MOST_AT_THE_END: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    Usual,
    Summary,
    /// It is a summary if no usual row follows it.
    Odd,
}

#[derive(Debug)]
pub struct Totals {
    /// Where a label would be typed: at the start of the row, or beside the number.
    label_columns: Vec<usize>,
    time_column: usize,
    expectation: Expectation,
}

/// What the frames so far lead one to expect of the next.
#[derive(Debug, Clone, Copy)]
enum Expectation {
    NoFrameYet,
    /// No label; and a number in this column, which a label in any language, or none, would break.
    Unlabelled {
        numbered_column: Option<usize>,
    },
    Nothing,
}

impl Totals {
    pub fn new(layout: &Layout) -> Self {
        let beside = layout.column.checked_sub(1).unwrap_or(1);
        let mut label_columns = vec![0, beside];
        label_columns.dedup();
        // A lane may be called anything.
        let is_a_lane = |column: &usize| layout.format == PLAIN && layout.stream.contains(column);
        label_columns.retain(|column| *column != layout.column && !is_a_lane(column));
        Self { label_columns, time_column: layout.column, expectation: Expectation::NoFrameYet }
    }

    /// Takes a row that has a number for its frame time.
    pub fn kind_of(&mut self, row: &ByteRecord) -> RowKind {
        if self.is_summary(row) {
            return RowKind::Summary;
        }
        let is_numbered = |column: usize| {
            let cell = row.get(column).unwrap_or_default().trim_ascii();
            cell.first().is_some_and(|first| first.is_ascii_digit() || b"+-.".contains(first))
        };
        let is_labelled = || self.is_labelled(row, &LABELS_AT_THE_END);
        match self.expectation {
            Expectation::NoFrameYet if is_labelled() => self.accept_odd_rows(),
            Expectation::NoFrameYet => {
                let mut others = (0..row.len()).filter(|&column| column != self.time_column);
                let numbered_column = others.find(|&column| is_numbered(column));
                self.expectation = Expectation::Unlabelled { numbered_column };
            }
            Expectation::Unlabelled { numbered_column } => {
                if numbered_column.is_some_and(|column| !is_numbered(column)) || is_labelled() {
                    return RowKind::Odd;
                }
            }
            Expectation::Nothing => {}
        }
        RowKind::Usual
    }

    /// Odd rows have turned out to be frames, so no row is odd in this table.
    pub fn accept_odd_rows(&mut self) {
        self.expectation = Expectation::Nothing;
    }

    pub fn is_summary(&self, row: &ByteRecord) -> bool {
        self.is_labelled(row, &LABELS)
    }

    fn is_labelled(&self, row: &ByteRecord, labels: &[&str]) -> bool {
        self.label_columns.iter().filter_map(|&column| row.get(column)).any(|cell| {
            let cell = cell.trim_ascii();
            let word = cell.strip_suffix(b":").unwrap_or(cell);
            labels.iter().any(|label| label.as_bytes().eq_ignore_ascii_case(word))
        })
    }
}

/// A column on its own has no label to tell a total from a hitch by.
pub fn warn_of_unlabelled(deltas: &[Nanos]) -> Option<String> {
    const FEWEST_SUMMED: usize = 5;
    let (&last, others) = deltas.split_last()?;
    let sum: i128 = others.iter().copied().map(i128::from).sum();
    // A spreadsheet may show a total with fewer decimals.
    let is_their_sum = (sum - i128::from(last)).abs() <= sum / 1_000;
    (others.len() >= FEWEST_SUMMED && last > 0 && is_their_sum).then(|| {
        "the last number is the sum of all the others. If it is a total and not a frame, delete it.".into()
    })
}
