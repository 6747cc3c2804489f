//! A column of numbers with no header.

use super::{BARE, CaptureError, Choice, Frameless, Header, Line, Parsed, TableLayout, home_made};
use crate::formats::text;

const MOST_TITLE_LINES: usize = 3;

/// `None` if the lines are no such column.
pub fn recognise(lines: &[Line], choice: &Choice) -> Option<Parsed<TableLayout>> {
    [b';', b'\t', b','].into_iter().find_map(|delimiter| recognise_with(delimiter, lines, choice))
}

fn recognise_with(delimiter: u8, lines: &[Line], choice: &Choice) -> Option<Parsed<TableLayout>> {
    let column_of_number = |line: &Line| {
        let header = Header::new(line.text, delimiter);
        header.only_column().filter(|&column| header.is_a_number(column))
    };
    let mut top_lines = lines.iter().take(MOST_TITLE_LINES + 1).enumerate();
    let (first, column) =
        top_lines.find_map(|(index, line)| Some((index, column_of_number(line)?)))?;
    let (titles, rows) = lines.split_at(first);
    let numbers = rows.iter().filter(|line| column_of_number(line) == Some(column)).count();
    if 10 * numbers < 7 * rows.len() {
        return None;
    }
    if titles.last().is_some_and(|&title| heads_two_columns(title, rows[0])) {
        return None;
    }
    let title =
        titles.last().map(|line| text::string(line.text).to_lowercase()).unwrap_or_default();
    if title.trim_matches(|letter: char| !letter.is_alphabetic()) == "fps" {
        return Some(Err(CaptureError::Frameless(Frameless::Rates)));
    }
    if names_another_unit(&title) && choice.unit.is_none() {
        return Some(Err(CaptureError::NotMilliseconds(title.trim().into())));
    }
    let header = Header { cells: vec!["its only column".into()], delimiter };
    let mut layout = TableLayout::at(&header, BARE, 0);
    layout.header = header;
    layout.column = column;
    layout.title_lines = first as u64;
    layout.first_row = rows[0].end - rows[0].text.len();
    Some(Ok(layout))
}

/// `7,12500` under `frame,dt` is two whole numbers, but `16,5` under `Frame times, ms` is one number.
fn heads_two_columns(title: Line, row: Line) -> bool {
    let [first, second] = &Header::new(title.text, b',').cells[..] else { return false };
    let has_a_comma = Header::new(row.text, b',').cells.len() == 2;
    let is_prose = text::string(title.text).contains(", ") && !home_made::says_frame_time(second);
    let is_name_and_unit =
        home_made::says_frame_time(first) && home_made::unit_named(second).is_some();
    has_a_comma && !first.is_empty() && !second.is_empty() && !is_prose && !is_name_and_unit
}

/// A few words are a column's heading; a longer line, or one with digits, is a title.
fn names_another_unit(line: &str) -> bool {
    const UNITS: [&str; 10] =
        ["fps", "hz", "ns", "us", "µs", "s", "sec", "seconds", "microseconds", "nanoseconds"];
    let words = line.split(|letter: char| !letter.is_alphabetic());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.len() <= 3
        && !line.contains(|letter: char| letter.is_ascii_digit())
        && words.iter().any(|word| UNITS.contains(word))
}
