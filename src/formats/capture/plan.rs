//! Works out from the head of a file how all of it is to be read.

use super::header::is_named;
use super::numbers::Marks;
use super::{
    CaptureError, Choice, ColumnProblem, Frameless, Line, Parsed, Rule, TableLayout, UnitFrom,
    bare, home_made, mangohud, tools,
};
use crate::statistics::median;

/// The header, and enough rows to tell how numbers are written, lie within this much.
pub const HEAD_BYTES: u64 = 256 << 10;

pub fn plan(head: &[u8], choice: &Choice) -> Parsed<TableLayout> {
    let mut layout = recognise(head, choice)?;
    if let Some(unit) = choice.unit {
        layout.unit = unit;
        layout.unit_from = UnitFrom::Knowledge;
    }
    let sample = &head[layout.first_row..];
    layout.marks = Marks::of_sample(layout.table(sample), sample, layout.column, layout.unit);
    if layout.marks.guessed {
        let warning = "the points or commas in the frame times were taken to separate thousands.";
        layout.warnings.push(warning.into());
    }
    if let Rule::MangoHud { fps, elapsed } = layout.rule {
        mangohud::examine(&mut layout, sample, (fps, elapsed), choice.unit);
    } else if layout.unit_from == UnitFrom::Values {
        let first_row = layout.table(sample).into_byte_records().find_map(Result::ok);
        if first_row.is_some_and(|row| layout.has_a_split_number(&row)) {
            return Err(CaptureError::TooManyCells(1));
        }
        let times = layout.table(sample).into_byte_records().map_while(Result::ok);
        let median = median(times.filter_map(|row| layout.marks.parse(row.get(layout.column)?)));
        let unit = median.and_then(home_made::unit_of_median);
        layout.unit = unit.ok_or_else(|| unknown_unit(&layout, median.unwrap_or(0.0)))?;
    }
    Ok(layout)
}

pub fn unknown_unit(layout: &TableLayout, median: f64) -> CaptureError {
    let doubt = ColumnProblem::NoUnit { column: layout.column_name.clone(), median };
    let every_column: Vec<usize> = (0..layout.width()).collect();
    CaptureError::which_column(doubt, &layout.header.cells, &every_column)
}

fn recognise(head: &[u8], choice: &Choice) -> Parsed<TableLayout> {
    let lines = Line::first_of(head);
    if is_one_json_document(&lines) {
        return Err(CaptureError::NotATable);
    }
    let known = match tools::recognise(&lines) {
        Some(known) => known,
        None if lines.is_empty() => return Err(CaptureError::Empty),
        None if head.starts_with(b"PK\x03\x04") => return Err(CaptureError::Zip),
        None if head.contains(&0) => return Err(CaptureError::NotText),
        None => bare::recognise(&lines, choice).unwrap_or(Err(CaptureError::Unknown)),
    };
    let is_as_chosen = |layout: &TableLayout| {
        choice.column.as_ref().is_none_or(|name| is_named(&layout.column_name, name.trim()))
    };
    if known.as_ref().is_ok_and(is_as_chosen) {
        return known;
    }
    if let (Err(_), Some(kind)) = (&known, tools::frameless(&lines)) {
        return Err(CaptureError::Frameless(kind));
    }
    if let Some(name) = &choice.column {
        let no_names = || CaptureError::NoHeader(name.clone());
        return home_made::with_column(&lines, name).unwrap_or_else(|| Err(no_names()));
    }
    match (known, home_made::recognise(&lines)) {
        // A summary may well have a column of mean frame times, and then has few rows.
        (Err(summary @ CaptureError::Frameless(Frameless::Summary)), _) if lines.len() < 10 => {
            Err(summary)
        }
        (_, Some(Ok(layout))) => Ok(layout),
        (Err(CaptureError::Unknown), Some(doubt)) => doubt,
        (known, _) => known,
    }
}

/// As against a line of JSON that a game printed before its header.
fn is_one_json_document(lines: &[Line]) -> bool {
    let first = lines.first().map(|line| line.text.trim_ascii()).unwrap_or_default();
    first.starts_with(b"{") && (lines.len() == 1 || !first.ends_with(b"}"))
}
