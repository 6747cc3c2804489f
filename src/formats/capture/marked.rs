//! Lines that would be rows but for some words beside a number. `85.0 SLOW` is a frame, and
//! `512.5 MB loaded` is not, and only the user can tell the two apart.

use super::cells::{QUALIFIERS, Row, Splitter, first_number, gives_a_value};
use super::column::LikelyNumbers;
use super::layout::Layout;
use super::numbers::{Unit, unit_named};
use super::shape::Fit;
use super::{Answer, CaptureError, Choice, Parsed, ReadingQuestion, lines};

/// So many lines such as `Summe 512,5` may stand above the frames or below them.
const MOST_IN_A_SUMMARY: usize = 4;

pub struct MarkedLines<'a> {
    layout: &'a Layout,
    has_seen_a_frame: bool,
    /// The lines since the last frame that may be a title or a summary, and the last of them.
    waiting: usize,
    last_of_them: Vec<u8>,
}

impl<'a> MarkedLines<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, has_seen_a_frame: false, waiting: 0, last_of_them: Vec::new() }
    }

    /// Says how a line's row fits. If the line is marked and is kept, the row loses its marks.
    #[inline]
    pub fn fit(&mut self, line: &[u8], row: &mut Row) -> Parsed<Fit> {
        let layout = self.layout;
        let fit = layout.shape.fit(row);
        let Some(likely) = layout.likely_numbers else { return Ok(fit) };
        let unmarked = if !layout.shape.is_one_cell {
            without_marks(layout, likely, row)
        } else if !self.has_seen_a_frame && gives_a_value(line) {
            None
        } else if fit == Fit::Misfits || !row.cell(1).is_empty() {
            length_in(layout, likely, line).map(|length| Row::of([length.as_bytes()]))
        } else {
            None
        };
        let Some(unmarked) = unmarked else {
            if fit != Fit::Misfits {
                self.note_a_frame()?;
            }
            return Ok(fit);
        };
        let is_a_frame_anyway =
            !layout.shape.is_one_cell && fit == Fit::Fits && row.has_a_number(layout.column);
        if is_a_frame_anyway || layout.choice.marked_lines == Some(Answer::Keep) {
            self.has_seen_a_frame = true;
            *row = unmarked;
            return Ok(Fit::Fits);
        }
        if layout.choice.marked_lines.is_none() {
            self.note_a_marked_line(line)?;
        }
        Ok(Fit::Misfits)
    }

    fn note_a_frame(&mut self) -> Parsed<()> {
        if self.has_seen_a_frame && self.waiting > 0 {
            return Err(question(&self.layout.choice, &self.last_of_them));
        }
        self.has_seen_a_frame = true;
        self.waiting = 0;
        Ok(())
    }

    /// A line that reads like a title or a summary is in doubt only between two frames.
    fn note_a_marked_line(&mut self, line: &[u8]) -> Parsed<()> {
        let starts_with_a_word = first_number(line).is_some_and(|(words, _)| words > 0);
        let may_wait =
            self.layout.shape.is_one_cell && (starts_with_a_word || is_a_statistic(line));
        if !may_wait || self.waiting == MOST_IN_A_SUMMARY {
            return Err(question(&self.layout.choice, line));
        }
        self.waiting += 1;
        line.clone_into(&mut self.last_of_them);
        Ok(())
    }
}

/// Gives a row of several cells without its marks, if it has any and then fits the table.
fn without_marks(layout: &Layout, likely: LikelyNumbers, row: &Row) -> Option<Row> {
    let may_be_marked = |&column: &usize| {
        let cell = row.cell(column);
        matches!(cell, [b'0'..=b'9' | b'*' | b'!', ..])
            && !cell.iter().all(|byte| byte.is_ascii_digit() || *byte == b'.')
            && !row.has_a_number(column)
            && !layout.stream.contains(&column)
    };
    // The other ways to part cells have left the marks out already.
    if !matches!(layout.splitter, Splitter::Delimited(..)) {
        return None;
    }
    (0..row.len()).find(may_be_marked)?;
    let number_in = |column: usize| match row.cell(column) {
        _ if !may_be_marked(&column) => None,
        cell if column == layout.column => length_in(layout, likely, cell),
        cell => first_number(cell).filter(|&(words, _)| words == 0).map(|(_, number)| number),
    };
    let numbers: Vec<Option<String>> = (0..row.len()).map(number_in).collect();
    let cell = |column: usize| numbers[column].as_ref().map_or(row.cell(column), String::as_bytes);
    let unmarked = Row::of((0..row.len()).map(cell));
    let fits = layout.shape.fit(&unmarked) == Fit::Fits && unmarked.has_a_number(layout.column);
    fits.then_some(unmarked)
}

/// The first number in a text, if it is written like the frames' own. Sentences such as
/// `3 players joined` are common, so a whole number, or one after a word, must also be large.
fn length_in(layout: &Layout, likely: LikelyNumbers, text: &[u8]) -> Option<String> {
    let (words_before, digits) = first_number(text)?;
    let (number, unit) = layout.marks.parse_with_unit(digits.as_bytes())?;
    let in_nanos = unit.and_then(Unit::time).filter(|_| layout.needs_a_unit);
    let is_large = number * in_nanos.unwrap_or(1) as f64 >= likely.least;
    let is_like_a_length = match unit {
        Some(Unit::Time(_)) if layout.needs_a_unit => true,
        Some(Unit::Time(unit)) => words_before == 0 && unit == layout.unit,
        None if layout.needs_a_unit => false,
        None if digits.contains(['.', ',']) => words_before == 0 || is_large,
        None => likely.may_be_whole && is_large,
        Some(Unit::Rate | Unit::TimeOfDay) => false,
    };
    // `85.0 PEAK` may be a frame, but neither `Peak 85.0` nor `16.9 avg` is.
    let is_other_output =
        words_before > 1 || ((words_before == 1 || !is_large) && is_a_statistic(text));
    (is_like_a_length && !is_other_output).then_some(digits)
}

/// `16.9 ms avg`, `3600 frames` and `FPS: 59` are statistics.
fn is_a_statistic(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_lowercase();
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    let first =
        words.find(|word| !word.is_empty() && unit_named(word).and_then(Unit::time).is_none());
    first.is_some_and(|word| {
        QUALIFIERS.contains(&word) || ["total", "frames", "fps"].contains(&word)
    })
}

fn question(so_far: &Choice, line: &[u8]) -> CaptureError {
    CaptureError::Question(ReadingQuestion::whether_frames(
        "some lines have words or signs beside a number, and may be frames or other output",
        "all such lines",
        &lines::quotation(line),
        |answer| Choice { marked_lines: Some(answer), ..so_far.clone() },
    ))
}
