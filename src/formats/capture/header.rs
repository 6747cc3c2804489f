//! The first lines of a file, each as the header that it might be.

use std::io::Read;

use super::numbers::Marks;
use crate::formats::text;

/// A header lies within so many lines of the top.
pub const MOST_PREAMBLE_LINES: usize = 200;
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

pub fn table<R: Read>(delimiter: u8, source: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1 << 16)
        .from_reader(source)
}

pub fn is_a_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Case, spaces and underscores make no difference.
pub fn is_named(cell: &str, name: &str) -> bool {
    let counts = |byte: &u8| !matches!(byte, b' ' | b'_');
    let letters = |text| str::bytes(text).filter(counts).map(|byte| byte.to_ascii_lowercase());
    letters(cell).eq(letters(name))
}

/// A line that has something in it.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    /// Where in the head the next one starts.
    pub end: usize,
}

impl<'a> Line<'a> {
    pub fn first_of(head: &'a [u8]) -> Vec<Self> {
        let lines = head.split_inclusive(|&byte| is_a_line_end(byte)).scan(0, |end, text| {
            *end += text.len();
            Some(Self { text, end: *end })
        });
        let is_filled = |line: &Self| {
            line.text.iter().any(|byte| !b",;\"".contains(byte) && !byte.is_ascii_whitespace())
        };
        lines.filter(is_filled).take(MOST_PREAMBLE_LINES).collect()
    }

    /// With each delimiter, the one that gives the most cells first.
    pub fn as_headers(self) -> [Header; 3] {
        let mut readings = DELIMITERS.map(|delimiter| Header::new(self.text, delimiter));
        readings.sort_by_key(|header| std::cmp::Reverse(header.cells.len()));
        readings
    }

    /// CapFrameX's `//Key=Value`.
    pub fn is_a_comment(self) -> bool {
        self.text.strip_prefix(b"\"").unwrap_or(self.text).starts_with(b"//")
            && self.text.contains(&b'=')
    }
}

/// The cells of one line, trimmed.
#[derive(Debug, Clone)]
pub struct Header {
    pub cells: Vec<String>,
    pub delimiter: u8,
}

impl Header {
    pub fn new(line: &[u8], delimiter: u8) -> Self {
        let record =
            table(delimiter, line).byte_records().next().and_then(Result::ok).unwrap_or_default();
        Self {
            cells: record
                .iter()
                .map(|cell| text::string(cell).trim().trim_matches('"').to_owned())
                .collect(),
            delimiter,
        }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.cells.iter().position(|cell| is_named(cell, name))
    }

    pub fn has(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.find(name).is_some())
    }

    /// The column of its one cell that is not empty.
    pub fn only_column(&self) -> Option<usize> {
        let mut filled = (0..self.cells.len()).filter(|&column| !self.cells[column].is_empty());
        if let (Some(only), None) = (filled.next(), filled.next()) { Some(only) } else { None }
    }

    pub fn is_a_number(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|cell| Marks::default().parse(cell.as_bytes()).is_some())
    }
}
