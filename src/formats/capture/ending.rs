//! The last rows of a game's log may be its summary, and yet have the shape of frames. Rows that
//! stand under a new heading, have new words or count backwards wait here until the frames go on.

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
    wordings: Wordings,
    headings: Wordings,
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
            wordings: Wordings::default(),
            headings: Wordings::default(),
            rows: 0,
            last_count: None,
            is_under_a_heading: false,
            held: Vec::new(),
            first_line: Vec::new(),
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
        if !self.layout.is_of_no_known_tool() {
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
        let known = self.wordings.known.len().saturating_sub(self.held.len());
        let has_new_words =
            self.wordings.learn(line) && self.rows >= FEWEST_ROWS_TO_A_WORDING * known.max(1);
        self.rows += 1;
        let is_odd = self.is_under_a_heading || has_new_words || self.counts_backwards(count);
        is_odd && !self.is_counted(count) && self.held.len() < LONGEST_SUMMARY
    }

    /// A list of the worst frames does. A count that starts again does only until its second row.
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

/// Such as `Worst 5 frames:`, `=== Summary ===` or `min,avg,max`, but not `Saving, please wait`.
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

/// The kinds of line so far. Lines are of one kind if they have the same letters.
#[derive(Default)]
struct Wordings {
    known: Vec<Vec<u8>>,
    /// This buffer has the letters of the line at hand.
    letters: Vec<u8>,
}

impl Wordings {
    /// Returns whether the line is of a new kind.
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
