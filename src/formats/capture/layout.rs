//! Which of a table's columns to read, and how.

use std::io::Read;

use csv::ByteRecord;

use super::header::{self, is_named};
use super::numbers::Marks;
use super::{CaptureError, Header, Parsed, generated};
use crate::units::{MILLISECOND, Nanos};

pub const BETWEEN: &str = "MsBetweenPresents";
pub const PLAIN: &str = "plain";
pub const BARE: &str = "milliseconds";
pub const HOME_MADE: &str = "home-made";
/// The formats that a game writes itself.
pub const OWN_LOGS: [&str; 2] = [PLAIN, HOME_MADE];
pub const UNREAL: &str = "unreal";
pub const PRESENTMON_2: &str = "presentmon-v2";

/// What the user has said about a file, in place of what would be found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Choice {
    pub column: Option<String>,
    pub unit: Option<Nanos>,
}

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnitFrom {
    /// The format, the column's name or the user.
    Knowledge,
    Values,
}

#[derive(Debug, Clone)]
pub struct TableLayout {
    pub format: &'static str,
    pub header: Header,
    /// Where in the file's head the rows begin.
    pub first_row: usize,
    pub column: usize,
    pub column_name: String,
    pub unit: Nanos,
    pub unit_from: UnitFrom,
    pub rule: Rule,
    /// The columns that together name a row's stream.
    pub stream: Vec<usize>,
    pub frame_type: Option<usize>,
    pub app_start: Option<usize>,
    pub generation_multiplier: Option<usize>,
    /// Lines above a bare column, which has no header to vouch for them.
    pub title_lines: u64,

    // The rest are learnt from the first rows.
    pub marks: Marks,
    pub sampled: bool,
    pub warnings: Vec<String>,
}

impl TableLayout {
    /// For milliseconds in the column of that name.
    pub fn of(header: &Header, format: &'static str, column: &str) -> Parsed<Self> {
        let index = header
            .find(column)
            .ok_or_else(|| CaptureError::NoColumn { format, column: column.into() })?;
        if header.cells[index + 1..].iter().any(|cell| is_named(cell, column)) {
            return Err(CaptureError::TwoColumns(column.into()));
        }
        Ok(Self::at(header, format, index))
    }

    pub fn at(header: &Header, format: &'static str, column: usize) -> Self {
        let is_own_log = OWN_LOGS.contains(&format);
        let of_tools = ["Application", "ProcessID", "SwapChainAddress"];
        let has_swap_chains = format == HOME_MADE && header.has(&of_tools);
        let stream_names = if is_own_log && !has_swap_chains { &["lane"][..] } else { &of_tools };
        let mut header = header.clone();
        // A header of one cell shows no delimiter, and a comma in its rows is then a decimal mark.
        if header.cells.len() == 1 {
            header.delimiter = b';';
        }
        Self {
            format,
            first_row: 0,
            column,
            column_name: header.cells[column].clone(),
            unit: MILLISECOND,
            unit_from: UnitFrom::Knowledge,
            rule: Rule::Own,
            stream: stream_names.iter().filter_map(|name| header.find(name)).collect(),
            frame_type: header.find("FrameType"),
            app_start: header.find(generated::APP_START),
            generation_multiplier: header.find("Frame Gen Multiplier"),
            title_lines: 0,
            marks: Marks::default(),
            sampled: false,
            warnings: Vec::new(),
            header,
        }
    }

    /// Whether the game itself wrote the file. A frame may then take no time, and none is generated.
    pub fn is_games_own_log(&self) -> bool {
        OWN_LOGS.contains(&self.format)
    }

    /// Whether a frame time counts from the present before, which may be a generated frame's.
    pub fn counts_from_any_present(&self) -> bool {
        self.frame_type.is_some() && is_named(&self.column_name, BETWEEN)
    }

    pub fn width(&self) -> usize {
        self.header.cells.len()
    }

    /// Whether the row has something beyond the header's last column.
    pub fn spills(&self, row: &ByteRecord) -> bool {
        (self.width()..row.len()).any(|column| !row[column].trim_ascii().is_empty())
    }

    /// Whether a decimal comma has made two cells of its frame time.
    pub fn has_a_split_number(&self, row: &ByteRecord) -> bool {
        let is_digits = |column: usize| {
            row.get(column)
                .is_some_and(|cell| !cell.is_empty() && cell.iter().all(u8::is_ascii_digit))
        };
        self.spills(row)
            && self.header.delimiter == b','
            && ![BARE, UNREAL].contains(&self.format)
            && is_digits(self.column)
            && is_digits(self.column + 1)
    }

    pub fn table<R: Read>(&self, source: R) -> csv::Reader<R> {
        header::table(self.header.delimiter, source)
    }
}
