//! The second rule: a row is a frame if it has the table's shape.

use super::cells::Row;
use super::numbers::NumberFormat;

/// A spreadsheet's summary has at most so many rows. A longer run of rows with a gap is frames, in
/// which a column has stopped holding numbers.
pub const LONGEST_SUMMARY: usize = 32;
/// Among the frames, a summary is no more than a subtotal or two.
const LONGEST_SUMMARY_AMONG_FRAMES: usize = 4;
/// A cell such as `n/a` or `null` only says that a value is missing.
const LONGEST_PLACEHOLDER: usize = 4;

#[derive(Debug, Clone, Default)]
pub struct Shape {
    /// The columns in which a frame's row has a number.
    pub numbered: Vec<usize>,
    /// Those of them that rise. A row that has these is a frame, even with a gap elsewhere.
    pub rising: Vec<usize>,
    /// The one of those that counts the rows.
    pub counter: Option<usize>,
    /// Whether the counter may count ticks, and so stand still in a frame that runs none.
    pub may_counter_repeat: bool,
    /// The first column past a table that ends in a number.
    pub beyond: Option<usize>,
    /// Whether a row is a single cell.
    pub is_one_cell: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Fits,
    /// The row has a blank or a label in the place of a number.
    HasAGap,
    /// The row has a number past the table's last column.
    IsTooLong,
    Misfits,
}

impl Shape {
    #[inline]
    pub fn fit(&self, row: &Row) -> Fit {
        // In `Window resized to 1920,1080`, the comma is in the middle of a sentence.
        let is_a_gap = |column: usize| {
            let ends_in_a_digit = row.cell(column).last().is_some_and(u8::is_ascii_digit);
            column < row.len()
                && !self.is_one_cell
                && !self.rising.contains(&column)
                && (!ends_in_a_digit || !self.rising.is_empty())
        };
        let mut beyond = self.beyond.map_or(0..0, |first| first..row.len());
        if !self.gaps_in(row).all(is_a_gap) {
            Fit::Misfits
        } else if beyond.any(|column| row.has_a_number(column)) {
            Fit::IsTooLong
        } else if self.rising.is_empty() && self.gaps_in(row).next().is_some() {
            Fit::HasAGap
        } else {
            Fit::Fits
        }
    }

    fn gaps_in(&self, row: &Row) -> impl Iterator<Item = usize> {
        self.numbered.iter().copied().filter(|&column| !row.has_a_number(column))
    }

    pub fn count_of(&self, row: &Row) -> Option<i64> {
        NumberFormat::parse_count(row.cell(self.counter?))
    }
}

/// Holds the rows that only the next row can show to be frames or not.
pub struct Undecided<'a> {
    shape: &'a Shape,
    rows: Vec<Row>,
    next_count: Option<i64>,
    are_gaps_frames: bool,
}

impl<'a> Undecided<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        Self { shape, rows: Vec::new(), next_count: None, are_gaps_frames: false }
    }

    /// Takes a row that is no misfit. `decide` gets each row in turn, and whether it is a frame.
    #[inline]
    pub fn take<E>(
        &mut self,
        row: &Row,
        fit: Fit,
        decide: &mut impl FnMut(&Row, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some(count) = self.shape.count_of(row) {
            // A row out of order was other output if the count goes on as if it were not there.
            if let Some(held) = self.rows.pop() {
                let after_it = self.shape.count_of(&held).map(|own| own.saturating_add(1));
                let is_passed_over = self.next_count == Some(count)
                    || (self.is_in_order(count) && after_it != Some(count));
                let is_a_frame = !is_passed_over && self.shape.fit(&held) == Fit::Fits;
                if is_a_frame {
                    self.next_count = after_it;
                }
                decide(&held, is_a_frame)?;
            }
            if self.is_in_order(count) || (self.next_count.is_none() && fit == Fit::Fits) {
                self.next_count = Some(count.saturating_add(1));
                return decide(row, true);
            }
            self.rows.push(row.clone());
            return Ok(());
        }
        match fit {
            Fit::HasAGap if !self.are_gaps_frames && self.rows.len() < LONGEST_SUMMARY => {
                self.rows.push(row.clone());
                Ok(())
            }
            Fit::Fits | Fit::HasAGap => {
                self.are_gaps_frames |= self.rows.len() > LONGEST_SUMMARY_AMONG_FRAMES;
                for held in self.rows.drain(..) {
                    // A summary has its label at the start of its row.
                    let is_only_missing =
                        |column| column > 0 && held.cell(column).len() <= LONGEST_PLACEHOLDER;
                    decide(
                        &held,
                        self.are_gaps_frames || self.shape.gaps_in(&held).all(is_only_missing),
                    )?;
                }
                decide(row, true)
            }
            Fit::IsTooLong | Fit::Misfits => decide(row, false),
        }
    }

    fn is_in_order(&self, count: i64) -> bool {
        let repeats = self.next_count == Some(count.saturating_add(1));
        self.next_count == Some(count) || (repeats && self.shape.may_counter_repeat)
    }

    pub fn finish<E>(self, decide: &mut impl FnMut(&Row, bool) -> Result<(), E>) -> Result<(), E> {
        self.rows.iter().try_for_each(|row| decide(row, self.shape.fit(row) == Fit::Fits))
    }
}
