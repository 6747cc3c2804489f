//! The last rows of a game's log may be its summary, and yet have the shape of frames. Rows that
//! stand under a new heading, or whose words are new, wait here until the frames go on.

use super::cells::Row;
use super::layout::Layout;
use super::shape::{Fit, LONGEST_SUMMARY};
use super::{Choice, Parsed, ReadingQuestion, lines};

/// In a log with more wordings than this, a new one says nothing.
const MOST_WORDINGS: usize = 64;
/// Neither does it before each known one has had so many rows, on average.
const FEWEST_ROWS_TO_A_WORDING: usize = 8;

pub struct Ending<'a> {
    layout: &'a Layout,
    /// The letters of each kind of row or heading so far, and those of the line at hand.
    wordings: Vec<Vec<u8>>,
    wording: Vec<u8>,
    rows: usize,
    /// The frame number of the last row that was handed on.
    last_count: Option<i64>,
    is_under_a_heading: bool,
    held: Vec<(Row, Fit)>,
    /// The line at which the doubt began.
    first_line: Vec<u8>,
}

/// The rows that were still in doubt when the file ended.
pub struct LastRows {
    pub rows: Vec<(Row, Fit)>,
    pub question: ReadingQuestion,
}

impl<'a> Ending<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            wordings: Vec::new(),
            wording: Vec::new(),
            rows: 0,
            last_count: None,
            is_under_a_heading: false,
            held: Vec::new(),
            first_line: Vec::new(),
        }
    }

    /// Takes a line that has no frame time. `Worst 5 frames:` and `min,avg,max` are headings.
    pub fn note_other_line(&mut self, line: &[u8]) {
        let names_columns =
            line.iter().any(|byte| b",;\t".contains(byte)) && !line.iter().any(u8::is_ascii_digit);
        let is_a_heading = names_columns || line.trim_ascii_end().ends_with(b":");
        if is_a_heading && self.learn_wording(line) {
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
        if !self.layout.may_end_in_a_summary() {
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
        self.last_count = count;
        self.held.drain(..).try_for_each(|(row, fit)| hand_on(&row, fit))?;
        hand_on(row, fit)
    }

    fn is_in_doubt(&mut self, line: &[u8], count: Option<i64>) -> bool {
        let next = self.last_count.map(|last| last.saturating_add(self.held.len() as i64 + 1));
        // The first number under `frames,avg_ms` goes on from a count that began with zero.
        let is_first_under_a_heading = self.is_under_a_heading && self.held.is_empty();
        let is_counted = count.is_some() && count == next && !is_first_under_a_heading;
        let has_new_words = self.learn_wording(line);
        self.rows += 1;
        (self.is_under_a_heading || has_new_words)
            && !is_counted
            && self.held.len() < LONGEST_SUMMARY
    }

    /// Returns whether the wording is new, in a log whose wordings repeat.
    fn learn_wording(&mut self, line: &[u8]) -> bool {
        self.wording.clear();
        self.wording
            .extend(line.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()));
        if self.wordings.len() == MOST_WORDINGS || self.wordings.contains(&self.wording) {
            return false;
        }
        let known = self.wordings.len().saturating_sub(self.held.len());
        self.wordings.push(self.wording.clone());
        self.rows >= FEWEST_ROWS_TO_A_WORDING * known.max(1)
    }

    pub fn finish(self) -> LastRows {
        let line = lines::quotation(&self.first_line);
        let question = ReadingQuestion::whether_frames(
            "its last lines differ from those before, and may be frames or a summary",
            &format!("what starts at {line}"),
            |answer| Choice { last_lines: Some(answer), ..self.layout.choice.clone() },
        );
        LastRows { rows: self.held, question }
    }
}
