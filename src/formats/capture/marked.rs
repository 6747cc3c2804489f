//! Lines that would be rows but for some words beside a number. `85.0 SLOW` is a frame, and
//! `512.5 MB loaded` is not, and only the user can tell the two apart.

use super::cells::{QUALIFIERS, Row, Splitter, first_number};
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
    /// The lines since the last frame that start with their mark, and the last of them.
    led_by_a_mark: usize,
    last_of_them: Vec<u8>,
}

impl<'a> MarkedLines<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, has_seen_a_frame: false, led_by_a_mark: 0, last_of_them: Vec::new() }
    }

    /// Says how a line's row fits. If the line is marked and is kept, the row loses its marks.
    #[inline]
    pub fn fit(&mut self, line: &[u8], row: &mut Row) -> Parsed<Fit> {
        let layout = self.layout;
        let fit = layout.shape.fit(row);
        let Some(likely) = layout.likely_numbers else { return Ok(fit) };
        let unmarked = if !layout.shape.is_one_cell {
            without_marks(layout, likely, row)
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
            *row = unmarked;
            return Ok(Fit::Fits);
        }
        if layout.choice.marked_lines.is_none() {
            self.note_a_marked_line(line)?;
        }
        Ok(Fit::Misfits)
    }

    fn note_a_frame(&mut self) -> Parsed<()> {
        if self.has_seen_a_frame && self.led_by_a_mark > 0 {
            return Err(question(&self.layout.choice, &self.last_of_them));
        }
        self.has_seen_a_frame = true;
        self.led_by_a_mark = 0;
        Ok(())
    }

    /// A title or a total starts with a word, so such a line is in doubt only between two frames.
    fn note_a_marked_line(&mut self, line: &[u8]) -> Parsed<()> {
        let is_led_by_a_mark =
            self.layout.shape.is_one_cell && first_number(line).is_some_and(|(words, _)| words > 0);
        if !is_led_by_a_mark || self.led_by_a_mark == MOST_IN_A_SUMMARY {
            return Err(question(&self.layout.choice, line));
        }
        self.led_by_a_mark += 1;
        line.clone_into(&mut self.last_of_them);
        Ok(())
    }
}

/// `None` unless a row of several cells has marks, and fits without them.
fn without_marks(layout: &Layout, likely: LikelyNumbers, row: &Row) -> Option<Row> {
    let may_be_marked = |&column: &usize| {
        matches!(row.cell(column), [b'0'..=b'9', .., last] if !last.is_ascii_digit())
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
    let is_large = number >= likely.least;
    let is_like_a_length = match unit {
        Some(Unit::Time(_)) if layout.needs_a_unit => true,
        Some(Unit::Time(unit)) => words_before == 0 && unit == layout.unit,
        None if layout.needs_a_unit => false,
        None if digits.contains(['.', ',']) => words_before == 0 || is_large,
        None => likely.may_be_whole && is_large,
        Some(Unit::Rate | Unit::TimeOfDay) => false,
    };
    (is_like_a_length && words_before <= 1 && !is_a_statistic(text)).then_some(digits)
}

/// Such as `16.9 ms avg`, `3600 frames` or `FPS: 59`. Any other word only leads to a question.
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
        "some lines have words beside a number, and may be frames or other output",
        &lines::quotation(line),
        |answer| Choice { marked_lines: Some(answer), ..so_far.clone() },
    ))
}
