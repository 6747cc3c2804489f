//! Tells which tool wrote a table, and which of its columns to read.

use std::io::Read;

use super::error::CaptureError;
use super::generated;
use super::numbers::Marks;
use crate::formats::text;
use crate::units::Nanos;
use crate::units::time::{MICROSECOND, MILLISECOND, SECOND};

/// A header lies within so many lines of the top.
const MOST_PREAMBLE_LINES: usize = 200;
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
const PLAIN_COLUMNS: [(&str, Nanos); 4] =
    [("delta_ns", 1), ("delta_us", MICROSECOND), ("delta_ms", MILLISECOND), ("delta_s", SECOND)];
const BETWEEN: &str = "MsBetweenPresents";
pub const PLAIN: &str = "plain";
pub const BARE: &str = "milliseconds";

/// How a row gives a frame's time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Own,
    /// Its own column plus this one.
    Plus(usize),
    /// The column counts from the start.
    Cumulative,
    /// The other columns tell the unit, and whether rows are frames.
    MangoHud {
        fps: usize,
        elapsed: Option<usize>,
    },
}

#[derive(Debug, Clone)]
pub struct Layout {
    pub format: &'static str,
    pub delimiter: u8,
    pub column: usize,
    pub column_name: String,
    pub unit: Nanos,
    pub rule: Rule,
    /// The columns that together name a row's stream.
    pub stream: Vec<usize>,
    pub frame_type: Option<usize>,
    pub app_start: Option<usize>,
    pub generation_multiplier: Option<usize>,
    pub width: usize,
    /// Lines above a bare column, which has no header to vouch for them.
    pub title_lines: u64,
}

impl Layout {
    /// Whether a frame time counts from the present before, which may be a generated frame's.
    pub fn counts_from_any_present(&self) -> bool {
        self.frame_type.is_some() && is_named(&self.column_name, BETWEEN)
    }

    pub fn table<R: Read>(&self, source: R) -> csv::Reader<R> {
        table(self.delimiter, source)
    }
}

fn table<R: Read>(delimiter: u8, source: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1 << 16)
        .from_reader(source)
}

/// Case, spaces and underscores make no difference.
fn is_named(cell: &str, name: &str) -> bool {
    let counts = |byte: &u8| !matches!(byte, b' ' | b'_');
    let letters = |text| str::bytes(text).filter(counts).map(|byte| byte.to_ascii_lowercase());
    letters(cell).eq(letters(name))
}

/// The cells of one line, trimmed.
struct Header {
    cells: Vec<String>,
    delimiter: u8,
}

impl Header {
    fn new(line: &[u8], delimiter: u8) -> Self {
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

    fn find(&self, name: &str) -> Option<usize> {
        self.cells.iter().position(|cell| is_named(cell, name))
    }

    fn has(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.find(name).is_some())
    }

    fn layout(&self, format: &'static str, column: &str) -> Result<Layout, CaptureError> {
        let index = self
            .find(column)
            .ok_or_else(|| CaptureError::NoColumn { format, column: column.into() })?;
        if self.cells[index + 1..].iter().any(|cell| is_named(cell, column)) {
            return Err(CaptureError::TwoColumns(column.into()));
        }
        Ok(Layout {
            format,
            delimiter: self.delimiter,
            column: index,
            column_name: self.cells[index].clone(),
            unit: MILLISECOND,
            rule: Rule::Own,
            stream: ["Application", "ProcessID", "SwapChainAddress"]
                .iter()
                .filter_map(|name| self.find(name))
                .collect(),
            frame_type: self.find("FrameType"),
            app_start: self.find(generated::APP_START),
            generation_multiplier: self.find("Frame Gen Multiplier"),
            width: self.cells.len(),
            title_lines: 0,
        })
    }

    /// `None` if this line is no header.
    fn recognise(&self, after_comments: bool) -> Option<Result<Layout, CaptureError>> {
        let with_rule = |layout: Result<Layout, CaptureError>, rule: Rule| {
            layout.map(|layout| Layout { rule, ..layout })
        };
        Some(
            if let Some(&(name, unit)) = PLAIN_COLUMNS.iter().find(|(name, _)| self.has(&[name])) {
                self.layout(PLAIN, name).map(|layout| Layout {
                    unit,
                    stream: self.find("lane").into_iter().collect(),
                    ..layout
                })
            } else if after_comments && self.has(&[BETWEEN]) {
                self.layout("capframex-csv", BETWEEN)
            } else if self.has(&["GPU", "CPU", "Resolution", "SwapChainAddress"]) {
                self.layout("frameview", BETWEEN)
            } else if self.has(&["Motherboard", "SwapChainAddress"]) {
                self.layout("ocat", BETWEEN)
            } else if self.has(&["PresentRuntime", BETWEEN]) {
                self.layout("presentmon-newest", BETWEEN)
            } else if self.has(&["SwapChainAddress", "CPUBusy"]) {
                match self.find("CPUWait").filter(|_| !self.has(&["FrameTime"])) {
                    Some(wait) => self.layout("presentmon-v2", "CPUBusy").map(|layout| Layout {
                        rule: Rule::Plus(wait),
                        column_name: "CPUBusy + CPUWait".into(),
                        ..layout
                    }),
                    None => self.layout("presentmon-v2", "FrameTime"),
                }
            } else if self.has(&["Runtime", "Dropped"]) || self.has(&[BETWEEN]) {
                self.layout("presentmon-v1", BETWEEN)
            } else if self.has(&["Log Name", "Avg FPS"])
                || self.has(&["Average FPS"])
                || self.has(&["Frames", "Time (ms)", "Avg"])
                || self.is_ocat_summary()
            {
                Err(CaptureError::Summary)
            } else if let Some(fps) =
                self.find("fps").filter(|_| self.has(&["frametime"]) || self.has(&["cpu_load"]))
            {
                with_rule(
                    self.layout("mangohud", "frametime"),
                    Rule::MangoHud { fps, elapsed: self.find("elapsed") },
                )
            } else if self.has(&["Frame", "Time (ms)"]) {
                with_rule(self.layout("fraps", "Time (ms)"), Rule::Cumulative)
            } else {
                return None;
            },
        )
    }

    fn is_ocat_summary(&self) -> bool {
        self.cells.iter().any(|cell| cell.starts_with("Average FPS ("))
    }

    /// Its one cell that is not empty.
    fn only_cell(&self) -> Option<(usize, &str)> {
        let mut filled = self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        filled
            .next()
            .filter(|_| filled.next().is_none())
            .map(|(index, cell)| (index, cell.as_str()))
    }
}

/// Returns the layout, and where in `head` the rows begin.
pub fn recognise(head: &[u8]) -> Result<(Layout, usize), CaptureError> {
    let ends = head.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).scan(0, |end, line| {
        *end += line.len();
        Some((line, *end))
    });
    let is_filled = |line: &[u8]| {
        line.iter().any(|byte| !b",;\"".contains(byte) && !byte.is_ascii_whitespace())
    };
    let lines: Vec<_> =
        ends.filter(|(line, _)| is_filled(line)).take(MOST_PREAMBLE_LINES).collect();
    let mut after_comments = false;
    for &(line, end) in &lines {
        let mut readings = DELIMITERS.map(|delimiter| Header::new(line, delimiter));
        readings.sort_by_key(|header| std::cmp::Reverse(header.cells.len()));
        if let Some(layout) = readings.iter().find_map(|header| header.recognise(after_comments)) {
            // A header of one cell shows no delimiter, and a comma in its rows is then a decimal mark.
            return layout.map(|layout| {
                (
                    Layout {
                        delimiter: if layout.width == 1 { b';' } else { layout.delimiter },
                        ..layout
                    },
                    end,
                )
            });
        }
        after_comments |=
            line.strip_prefix(b"\"").unwrap_or(line).starts_with(b"//") && line.contains(&b'=');
    }
    match &lines[..] {
        [] => Err(CaptureError::Empty),
        _ if head.starts_with(b"PK\x03\x04") => Err(CaptureError::Zip),
        _ if head.contains(&0) => Err(CaptureError::NotText),
        _ => bare_column(&lines).unwrap_or(Err(CaptureError::Unknown)),
    }
}

type Recognised = Result<(Layout, usize), CaptureError>;

fn bare_column(lines: &[(&[u8], usize)]) -> Option<Recognised> {
    [b';', b'\t', b','].into_iter().find_map(|delimiter| bare_column_with(delimiter, lines))
}

fn bare_column_with(delimiter: u8, lines: &[(&[u8], usize)]) -> Option<Recognised> {
    const MOST_TITLE_LINES: usize = 3;
    let column_of_number = |line: &[u8]| {
        let header = Header::new(line, delimiter);
        let (column, cell) = header.only_cell()?;
        Marks::default().parse(cell.as_bytes()).map(|_| column)
    };
    let mut top_lines = lines.iter().take(MOST_TITLE_LINES + 1).enumerate();
    let (first, column) =
        top_lines.find_map(|(index, (line, _))| Some((index, column_of_number(line)?)))?;
    let (titles, rows) = lines.split_at(first);
    let numbers = rows.iter().filter(|(line, _)| column_of_number(line) == Some(column)).count();
    if 10 * numbers < 7 * rows.len() {
        return None;
    }
    let title =
        titles.last().map(|(line, _)| text::string(line).to_lowercase()).unwrap_or_default();
    if names_another_unit(&title) {
        return Some(Err(CaptureError::NotMilliseconds(title.trim().into())));
    }
    let header = Header { cells: vec!["its only column".into()], delimiter };
    let (first_row, end_of_first_row) = rows[0];
    let start = end_of_first_row - first_row.len();
    let layout = header.layout(BARE, &header.cells[0]);
    Some(layout.map(|layout| (Layout { column, title_lines: first as u64, ..layout }, start)))
}

/// A few words are a column's heading; a longer line, or one with digits, is a title.
fn names_another_unit(line: &str) -> bool {
    const UNITS: [&str; 10] =
        ["fps", "hz", "ns", "us", "µs", "s", "sec", "seconds", "microseconds", "nanoseconds"];
    let words: Vec<_> = line
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .collect();
    words.len() <= 3
        && !line.contains(|letter: char| letter.is_ascii_digit())
        && words.iter().any(|word| UNITS.contains(word))
}
