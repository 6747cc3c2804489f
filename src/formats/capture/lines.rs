//! Cuts a file into lines, whichever line ends it has.

use std::io::BufRead;

use super::{CaptureError, Parsed};
use crate::formats::text;

/// The head of a file decides how all of it is read. It ends at whichever of these comes first.
pub const HEAD_BYTES: usize = 256 << 10;
pub const HEAD_LINES: usize = 1_200;
/// A header lies within so many lines of the top.
pub const MOST_PREAMBLE_LINES: usize = 200;
const LONGEST_LINE: usize = 1 << 20;

/// A line of the head that has something in it.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    /// Where in the head the next line starts.
    pub end: usize,
}

pub fn of_head(head: &[u8]) -> Vec<Line<'_>> {
    let head = if head.len() >= HEAD_BYTES { whole_lines(&head[..HEAD_BYTES]) } else { head };
    let lines = head.split_inclusive(is_a_line_end).scan(0, |end, text| {
        *end += text.len();
        Some(Line { text: text.split(is_a_line_end).next()?, end: *end })
    });
    lines.filter(|line| !is_blank(line.text)).take(HEAD_LINES).collect()
}

/// Leaves out a last line that has not ended.
pub fn whole_lines(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(is_a_line_end).map_or(0, |place| place + 1)]
}

/// A spreadsheet writes an empty row as its separators alone.
pub fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|byte| b",;\"".contains(byte) || byte.is_ascii_whitespace())
}

/// Puts the next line into `line`. Returns whether it had a line end, which only the last can lack.
pub fn read_next(source: &mut impl BufRead, line: &mut Vec<u8>) -> Parsed<bool> {
    line.clear();
    while line.len() <= LONGEST_LINE {
        let available = source.fill_buf()?;
        let end = memchr::memchr2(b'\n', b'\r', available);
        let length = end.unwrap_or(available.len());
        line.extend_from_slice(&available[..length]);
        source.consume(length + usize::from(end.is_some()));
        if end.is_some() || length == 0 {
            return Ok(end.is_some());
        }
    }
    Err(CaptureError::LineTooLong)
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "slices hand their bytes over by reference")]
fn is_a_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The start of a line, in quotes, for a message.
pub fn quotation(line: &[u8]) -> String {
    const LONGEST: usize = 60;
    let line = text::string(line).replace('\t', " ");
    let mut letters = line.trim().chars().filter(|letter| !letter.is_control());
    let start: String = letters.by_ref().take(LONGEST).collect();
    let more = if letters.next().is_some() { "…" } else { "" };
    format!("\"{start}{more}\"")
}
