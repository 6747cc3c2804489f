//! Sorts a file's lines into the rows of frames and everything else.

use std::io::{BufReader, Read};

use super::cells::Row;
use super::ending::{Doubt, Ending};
use super::layout::{Layout, UNREAL};
use super::marked::MarkedLines;
use super::second_header::SecondHeader;
use super::shape::{Fit, Undecided};
use super::streams::MISFIT;
use super::{Parsed, lines, tools};

pub enum Sifted<'a> {
    Row(&'a Row),
    Skipped(&'static str),
    /// The first line among the frames that has a digit and is no row.
    Example(&'a [u8]),
}

impl<'a> Sifted<'a> {
    fn of(row: &'a Row, is_a_frame: bool) -> Self {
        if is_a_frame { Self::Row(row) } else { Self::Skipped(MISFIT) }
    }
}

/// Hands on what it makes of each line, until the source ends.
pub fn sift(
    layout: &Layout,
    source: impl Read,
    mut take: impl FnMut(Sifted) -> Parsed<()>,
) -> Parsed<Doubt> {
    let mut source = BufReader::with_capacity(1 << 16, source);
    let mut splitter = layout.splitter.clone();
    let mut line = Vec::new();
    let mut row = Row::default();
    // This holds a line that opened a quote, since a label in quotes may go on in the next line.
    let mut unclosed: Vec<u8> = Vec::new();
    let mut undecided = Undecided::new(&layout.shape);
    let mut narrowest: Option<Width> = None;
    let mut has_an_example = false;
    let mut second_header = SecondHeader::new(&layout.splitter, &layout.header);
    let mut marked = MarkedLines::new(layout);
    let mut ending = Ending::new(layout);
    let mut blank_lines = 0;
    let mut has_line_end = true;
    while has_line_end {
        has_line_end = lines::read_next(&mut source, &mut line)?;
        if lines::is_blank(&line) {
            blank_lines += 1;
            continue;
        }
        ending.note_blank_lines(std::mem::take(&mut blank_lines));
        if !unclosed.is_empty() && has_an_odd_quote(&line) {
            line.splice(..0, unclosed.drain(..));
        }
        splitter.split(&line, &mut row);
        if layout.format == UNREAL && tools::is_unreals_ending(&row, layout.column) {
            continue;
        }
        let width = Width::of(&row, layout.column);
        if !has_line_end && narrowest.is_some_and(|narrowest| width.is_below(narrowest)) {
            take(Sifted::Skipped("the last line is cut off"))?;
            break;
        }
        if layout.may_have_other_output() {
            second_header.check(&line, &row)?;
        }
        let fit = marked.fit(&line, &mut row)?;
        let goes_on =
            (fit == Fit::Misfits || !row.has_a_number(layout.column)) && has_an_odd_quote(&line);
        if goes_on {
            unclosed.clone_from(&line);
        }
        if goes_on || fit == Fit::Misfits {
            take(Sifted::Skipped(MISFIT))?;
            ending.note_other_line(&line);
            if narrowest.is_some() && !has_an_example && line.iter().any(u8::is_ascii_digit) {
                has_an_example = true;
                take(Sifted::Example(&line))?;
            }
        } else {
            unclosed.clear();
            narrowest = Some(narrowest.map_or(width, |narrowest| narrowest.least(width)));
            let mut decide = |row: &Row, is_a_frame| take(Sifted::of(row, is_a_frame));
            ending.take(&line, &row, fit, &mut |row, fit| undecided.take(row, fit, &mut decide))?;
        }
    }
    ending.finish(undecided, &mut |row, is_a_frame| take(Sifted::of(row, is_a_frame)))
}

fn has_an_odd_quote(line: &[u8]) -> bool {
    memchr::memchr_iter(b'"', line).count() % 2 == 1
}

/// A last line with no line end was cut off if it is narrower than every row before it.
#[derive(Clone, Copy)]
struct Width {
    cells: usize,
    /// The digits that its frame time starts with, and whether the line ends with them.
    digits: usize,
    ends_in_them: bool,
}

impl Width {
    #[inline]
    fn of(row: &Row, column: usize) -> Self {
        let time = row.cell(column);
        let digits = time.iter().take_while(|byte| byte.is_ascii_digit()).count();
        Self {
            cells: row.len(),
            digits,
            ends_in_them: row.len() == column + 1 && digits == time.len(),
        }
    }

    fn least(self, other: Self) -> Self {
        Self { cells: self.cells.min(other.cells), digits: self.digits.min(other.digits), ..self }
    }

    fn is_below(self, narrowest: Self) -> bool {
        self.cells < narrowest.cells || (self.ends_in_them && self.digits < narrowest.digits)
    }
}
