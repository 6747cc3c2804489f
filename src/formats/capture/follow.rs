//! Reads a capture while it is being written.

use std::io::Read;

use super::header::is_a_line_end;
use super::plan::{HEAD_BYTES, plan};
use super::rows::{self, RowPace};
use super::{
    BARE, CaptureError, Choice, Frameless, Line, MOST_PREAMBLE_LINES, Parsed, Rule, TableLayout,
    UnitFrom,
};
use crate::capture::{CaptureEntry, Contents};
use crate::formats::text;

/// Where the rows tell how they are to be read, so many must have come. A game's first are odd.
const ROWS_TO_JUDGE_BY: usize = 9;

/// What a follower has to tell.
#[derive(Debug)]
pub enum Found {
    /// A file begins, or begins afresh. Its contents are empty so far.
    Start(Contents),
    Entry(CaptureEntry),
    /// Nothing comes after this.
    End(Parsed<()>),
}

/// Reads until the source ends or fails, or until `tell` fails. A source with nothing new must wait.
pub fn follow(
    source: impl Read,
    choice: &Choice,
    mut tell: impl FnMut(Found) -> Parsed<()>,
) -> Parsed<()> {
    let mut source = text::decoded(source);
    let mut head = Vec::new();
    let mut piece = vec![0; HEAD_BYTES as usize];
    let layout = loop {
        let count = source.read(&mut piece)?;
        head.extend_from_slice(&piece[..count]);
        if count == 0 || head.len() as u64 >= HEAD_BYTES {
            break plan(&head, choice)?;
        }
        if let Some(layout) = try_to_plan(&head, choice)? {
            break layout;
        }
    };
    let TableLayout { format, sampled, .. } = layout;
    tell(Found::Start(Contents { format, sampled, ..Contents::default() }))?;
    let rows = head[layout.first_row..].chain(source);
    rows::read(&layout, rows, RowPace::AsWritten, &mut |entry| tell(Found::Entry(entry))).map(drop)
}

/// `None` if more lines could still make a difference.
fn try_to_plan(head: &[u8], choice: &Choice) -> Parsed<Option<TableLayout>> {
    let last_line_end = head.iter().rposition(|&byte| is_a_line_end(byte));
    let whole_lines = &head[..last_line_end.map_or(0, |place| place + 1)];
    let lines = Line::first_of(whole_lines).len();
    match plan(whole_lines, choice) {
        Ok(layout) => {
            let goes_by_rows = layout.unit_from == UnitFrom::Values
                || layout.format == BARE
                || matches!(layout.rule, Rule::MangoHud { .. });
            let rows = Line::first_of(&whole_lines[layout.first_row..]).len();
            Ok((rows >= if goes_by_rows { ROWS_TO_JUDGE_BY } else { 1 }).then_some(layout))
        }
        Err(error) => {
            let lines_to_be_sure = match error {
                // A game may print other things before its header.
                CaptureError::Unknown
                | CaptureError::Empty
                | CaptureError::OnlyAHeader
                | CaptureError::NoHeader(_) => MOST_PREAMBLE_LINES,
                CaptureError::Frameless(kind) if kind != Frameless::Summary => 0,
                CaptureError::Zip | CaptureError::NotText => 0,
                CaptureError::NotATable => 2,
                _ => 2 * ROWS_TO_JUDGE_BY,
            };
            if lines >= lines_to_be_sure { Err(error) } else { Ok(None) }
        }
    }
}
