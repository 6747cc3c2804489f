//! Tables and notes.

use std::io::Write;

use unicode_width::UnicodeWidthStr;

/// A line on standard error, which may itself be closed.
pub fn note(text: &str) {
    _ = writeln!(std::io::stderr(), "{}", printable(text));
}

pub fn warn(warnings: impl IntoIterator<Item = String>) {
    for warning in warnings {
        note(&format!("Warning: {warning}"));
    }
}

/// Spells out control characters. They may be from a stranger's file, and a terminal obeys them.
pub fn printable(text: &str) -> String {
    let mut printable = String::new();
    for letter in text.chars() {
        if letter.is_control() {
            printable.extend(letter.escape_default());
        } else {
            printable.push(letter);
        }
    }
    printable
}

/// Columns are aligned to the right, apart from those that `is_text` picks.
pub fn table(rows: &[Vec<String>], is_text: impl Fn(usize) -> bool) -> String {
    let clean =
        |row: &Vec<String>| row.iter().map(|cell| cell.replace(char::is_control, " ")).collect();
    let rows: Vec<Vec<String>> = rows.iter().map(clean).collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column] - cell.width());
            if is_text(column) { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        };
        let cells: Vec<_> = row.iter().enumerate().map(cell).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
