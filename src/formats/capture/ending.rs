//! The last rows of a game's log may be its summary, and yet have the shape of frames. Rows that
//! stand under a new heading or a first blank line, have new words or count backwards wait here
//! until the frames go on.

use super::cells::Row;
use super::layout::Layout;
use super::shape::{Fit, LONGEST_SUMMARY, Undecided};
use super::{Answer, Choice, Parsed, ReadingQuestion, lines};

/// A line's wording is its letters. In a log with more wordings than this, a new one is no sign of a summary.
const MOST_WORDINGS: usize = 64;
/// A new wording stands out only once each known wording has had so many rows, on average.
const FEWEST_ROWS_TO_A_WORDING: usize = 8;
/// A blank line alone is a weak sign, so only so few rows under one may be a summary.
const MOST_ROWS_UNDER_A_BLANK_LINE: usize = 4;

pub struct Ending<'a> {
    layout: &'a Layout,
    wordings: Wordings,
    headings: Wordings,
    rows: usize,
    /// The frame number of the last row that was handed on.
    last_count: Option<i64>,
    is_under_a_heading: bool,
    most_blank_lines: usize,
    is_under_a_blank_line: bool,
    held: Vec<(Row, Fit)>,
    /// The line at which the doubt began.
    first_line: Vec<u8>,
}

/// The question about a file's last rows, which is asked unless they turn out to be a total.
pub struct Doubt {
    /// How many of those rows were handed on as frames without an answer from the user.
    pub rows: usize,
    pub question: ReadingQuestion,
}

impl<'a> Ending<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            wordings: Wordings::default(),
            headings: Wordings::default(),
            rows: 0,
            last_count: None,
            is_under_a_heading: false,
            most_blank_lines: 0,
            is_under_a_blank_line: false,
            held: Vec::new(),
            first_line: Vec::new(),
        }
    }

    /// Takes the number of blank lines above a line. Only a new record counts, since a line end of
    /// two bytes comes with a blank line of its own.
    #[inline]
    pub fn note_blank_lines(&mut self, count: usize) {
        if count > self.most_blank_lines && self.rows > 0 {
            self.most_blank_lines = count;
            self.is_under_a_blank_line = self.rows >= FEWEST_ROWS_TO_A_WORDING;
        }
    }

    /// Takes a line that has no frame time.
    pub fn note_other_line(&mut self, line: &[u8]) {
        if is_a_heading(line) && self.headings.learn(line) && self.rows >= FEWEST_ROWS_TO_A_WORDING
        {
            self.is_under_a_heading = true;
            if self.held.is_empty() {
                line.clone_into(&mut self.first_line);
            }
        }
    }

    /// `hand_on` gets each row in turn, once it is sure to be no part of a summary.
    #[inline]
    pub fn take(
        &mut self,
        line: &[u8],
        row: &Row,
        fit: Fit,
        hand_on: &mut impl FnMut(&Row, Fit) -> Parsed<()>,
    ) -> Parsed<()> {
        if !self.layout.may_have_other_output() {
            return hand_on(row, fit);
        }
        if fit == Fit::HasAGap && !row.has_a_number(self.layout.column) {
            self.note_other_line(line);
        }
        let count = self.layout.shape.count_of(row);
        if self.is_in_doubt(line, count) {
            if self.held.is_empty() && !self.is_under_a_heading {
                line.clone_into(&mut self.first_line);
            }
            self.held.push((row.clone(), fit));
            return Ok(());
        }
        self.is_under_a_heading = false;
        self.is_under_a_blank_line = false;
        self.last_count = count;
        self.held.drain(..).try_for_each(|(row, fit)| hand_on(&row, fit))?;
        hand_on(row, fit)
    }

    fn is_in_doubt(&mut self, line: &[u8], count: Option<i64>) -> bool {
        let known = self.wordings.known.len().saturating_sub(self.held.len());
        let has_new_words =
            self.wordings.learn(line) && self.rows >= FEWEST_ROWS_TO_A_WORDING * known.max(1);
        self.rows += 1;
        let is_set_apart =
            self.is_under_a_blank_line && self.held.len() < MOST_ROWS_UNDER_A_BLANK_LINE;
        let is_odd = self.is_under_a_heading
            || is_set_apart
            || has_new_words
            || self.counts_backwards(count);
        is_odd && !self.is_counted(count) && self.held.len() < LONGEST_SUMMARY
    }

    /// A list of the worst frames counts backwards. A count that starts again does so only in its first row.
    fn counts_backwards(&self, count: Option<i64>) -> bool {
        let Some((count, last)) = count.zip(self.last_count) else { return false };
        let before = self.held.last().and_then(|(row, _)| self.layout.shape.count_of(row));
        count < last && before != Some(count.saturating_sub(1))
    }

    fn is_counted(&self, count: Option<i64>) -> bool {
        let next = self.last_count.map(|last| last.saturating_add(self.held.len() as i64 + 1));
        // The first number under `frames,avg_ms` goes on from a count that began with zero.
        let is_first_under_a_heading = self.is_under_a_heading && self.held.is_empty();
        count.is_some() && count == next && !is_first_under_a_heading
    }

    /// Settles the rows that are still held when the file ends, as the user has answered.
    pub fn finish(
        self,
        mut undecided: Undecided,
        decide: &mut impl FnMut(&Row, bool) -> Parsed<()>,
    ) -> Parsed<Doubt> {
        let answer = self.layout.choice.last_lines;
        for (row, fit) in &self.held {
            match answer {
                Some(Answer::Skip) => decide(row, false)?,
                Some(Answer::Keep) | None => undecided.take(row, *fit, decide)?,
            }
        }
        undecided.finish(decide)?;

        let is_a_frame =
            |(row, fit): &&(Row, Fit)| *fit == Fit::Fits && self.layout.time_in(row).is_some();
        let rows = if answer.is_none() { self.held.iter().filter(is_a_frame).count() } else { 0 };
        let line = lines::quotation(&self.first_line);
        let question = ReadingQuestion::whether_frames(
            "its last lines differ from those before, and may be frames or a summary",
            "the last lines",
            &format!("what starts at {line}"),
            |answer| Choice { last_lines: Some(answer), ..self.layout.choice.clone() },
        );
        Ok(Doubt { rows, question })
    }
}

/// `Worst 5 frames:`, `=== Summary ===` and `min,avg,max` are headings, and `Saving, please wait` is not.
fn is_a_heading(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let parts_names = |pair: &[u8]| b",;\t".contains(&pair[0]) && pair[1] != b' ';
    let names_columns = line.windows(2).any(parts_names) && !line.iter().any(u8::is_ascii_digit);
    let is_set_off = matches!(line, [b'#', ..] | [b'-', b'-', ..] | [b'=', b'=', ..]);
    names_columns || line.ends_with(b":") || (is_set_off && line.iter().any(is_a_letter))
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "slices hand their bytes over by reference")]
fn is_a_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// The wordings that have been seen so far.
#[derive(Default)]
struct Wordings {
    known: Vec<Vec<u8>>,
    /// This buffer has the letters of the line at hand.
    letters: Vec<u8>,
}

impl Wordings {
    /// Returns whether the line's wording is new.
    fn learn(&mut self, line: &[u8]) -> bool {
        self.letters.clear();
        self.letters.extend(line.iter().copied().filter(is_a_letter));
        // Most rows have no letters, and `==` is slow on empty slices, for which it calls `memcmp`.
        let is_known = self.known.iter().any(|known| known.iter().eq(&self.letters));
        let is_new = !is_known && self.known.len() < MOST_WORDINGS;
        if is_new {
            self.known.push(self.letters.clone());
        }
        is_new
    }
}
