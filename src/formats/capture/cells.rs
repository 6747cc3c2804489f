//! Cuts a line into cells.

use super::header::{Header, Kind, Meaning};
use super::lines::Line;
use super::numbers::{NumberFormat, Unit, unit_named};
use crate::formats::text;

/// The name of a time of day on a line of named values.
const TIME_OF_DAY: &str = "time of day";
const MOST_NAMES: usize = 64;
const PROCESSORS: [&str; 2] = ["cpu", "gpu"];
/// Such a word before `frame time` makes it the name of something else.
pub const QUALIFIERS: [&str; 12] = [
    "avg", "average", "mean", "median", "min", "minimum", "max", "maximum", "worst", "longest",
    "peak", "target",
];

#[derive(Debug, Clone, Default)]
pub struct Row {
    /// These two are buffers, which may be longer than what they hold.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    len: usize,
}

impl Row {
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut row = Self::default();
        for cell in cells {
            row.push(cell);
        }
        row
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// A cell beyond the end of the row is empty.
    #[inline]
    pub fn cell(&self, column: usize) -> &[u8] {
        if column >= self.len {
            return &[];
        }
        let start = if column == 0 { 0 } else { self.ends[column - 1] };
        self.bytes[start..self.ends[column]].trim_ascii()
    }

    pub fn has_a_number(&self, column: usize) -> bool {
        NumberFormat::default().parse_with_unit(self.cell(column)).is_some()
    }

    pub fn as_header(&self) -> Header {
        let name = |column| text::string(self.cell(column)).trim().trim_matches('"').to_owned();
        Header((0..self.len).map(name).collect())
    }

    fn push(&mut self, cell: &[u8]) {
        self.bytes.extend_from_slice(cell);
        self.ends.push(self.bytes.len());
        self.len += 1;
    }
}

/// How a file parts its cells.
#[derive(Debug)]
pub enum Splitter {
    Delimited(u8, Box<csv_core::Reader>),
    /// Each number is a cell, and so is each run of words between them.
    Spaces,
    /// The cells are the numbers that follow these names, as in `frame=7 dt=0.02`. A line without
    /// the first name has none.
    Named(Vec<String>),
}

impl Splitter {
    /// A decimal comma can stand between tabs or semicolons, so those are tried before the comma.
    pub fn delimited() -> [Self; 3] {
        [b'\t', b';', b','].map(Self::by)
    }

    fn by(delimiter: u8) -> Self {
        Self::Delimited(
            delimiter,
            Box::new(csv_core::ReaderBuilder::new().delimiter(delimiter).build()),
        )
    }

    /// `None` unless the lines have values with names.
    pub fn named(lines: &[Line]) -> Option<Self> {
        let values: Vec<_> = lines.iter().map(|line| values_of(line.text)).collect();
        let mut names: Vec<&Value> = values.iter().flatten().filter(|own| own.is_named).collect();
        names.sort_by_key(|value| &value.name);
        // A name that says frame time wins over one that is printed a few times as often.
        let weight = |same: &&[&Value]| {
            same.len() * if Meaning::of(&same[0].name).kind == Kind::FrameTime { 4 } else { 1 }
        };
        let key = &names.chunk_by(|a, b| a.name == b.name).max_by_key(weight)?[0].name;
        let line = values.iter().find(|line| line.iter().any(|value| value.name == *key))?;
        let mut names: Vec<String> = line.iter().map(|value| value.name.clone()).collect();
        names.sort_by_key(|name| name != key);
        names.truncate(MOST_NAMES);
        Some(Self::Named(names))
    }

    pub fn row_of(&mut self, line: &[u8]) -> Row {
        let mut row = Row::default();
        self.split(line, &mut row);
        row.ends.truncate(row.len);
        row.ends.shrink_to_fit();
        row
    }

    /// Fills a row anew, and uses its memory again.
    #[inline]
    pub fn split(&mut self, line: &[u8], row: &mut Row) {
        if let Self::Delimited(_, reader) = self {
            row.bytes.resize(row.bytes.len().max(line.len() + 1), 0);
            row.ends.resize(row.ends.len().max(line.len() + 1), 0);
            reader.reset();
            let (_, _, written, cells) = reader.read_record(line, &mut row.bytes, &mut row.ends);
            // Empty input ends the last cell, even within a quote that was never closed.
            let rest = (&mut row.bytes[written..], &mut row.ends[cells..]);
            row.len = cells + reader.read_record(&[], rest.0, rest.1).3;
            return;
        }
        *row = Row::default();
        let mut values = values_of(line);
        let Self::Named(names) = self else {
            for value in values {
                if !value.label.is_empty() {
                    row.push(value.label.as_bytes());
                }
                row.push(value.number.as_bytes());
            }
            return;
        };
        for name in names {
            match values.iter().position(|value| value.name == *name) {
                Some(place) => row.push(values.remove(place).number.as_bytes()),
                None if row.len == 0 => return,
                None => row.push(&[]),
            }
        }
    }

    /// Reads a line as the names of the cells of rows such as `row`.
    pub fn header_of(&mut self, line: &[u8], row: &Row) -> Header {
        if !matches!(self, Self::Spaces) {
            return self.row_of(line).as_header();
        }
        let line = text::string(line).replace(['|', '\t', ';', ','], "  ");
        let parted_by = |gap: &str| -> Vec<String> {
            let names = line.split(gap).map(str::trim).filter(|name| !name.is_empty());
            names.map(String::from).collect()
        };
        let mut names = parted_by("  ");
        if names.len() < row.len {
            names = line.replace(" (", "(").split_whitespace().map(String::from).collect();
        }
        // Labels that stand side by side at the start of a row have become one cell.
        if !row.has_a_number(0) {
            names.drain(..names.len().saturating_sub(row.len));
        }
        Header(names)
    }
}

/// A clone of `csv_core`'s reader loses its tables, so a new one is built.
impl Clone for Splitter {
    fn clone(&self) -> Self {
        match self {
            Self::Delimited(delimiter, _) => Self::by(*delimiter),
            Self::Spaces => Self::Spaces,
            Self::Named(names) => Self::Named(names.clone()),
        }
    }
}

/// How many words stand before a line's first number, and that number with its unit.
pub fn first_number(line: &[u8]) -> Option<(usize, String)> {
    let first = values_of(line).into_iter().next()?;
    Some((first.label.split_whitespace().count(), first.number))
}

/// A line such as `FPS: 59` gives a value, and names no column.
pub fn gives_a_value(line: &[u8]) -> bool {
    let value = line.rsplit(|byte| b":=".contains(byte)).next().unwrap_or_default();
    value.len() < line.len() && NumberFormat::default().parse_with_unit(value).is_some()
}

/// A number on a line of words.
struct Value {
    /// The number has its unit, if it was given one.
    number: String,
    /// All the words since the number before, and the last of them, which may be its name.
    label: String,
    name: String,
    is_named: bool,
}

fn values_of(line: &[u8]) -> Vec<Value> {
    let mut values: Vec<Value> = Vec::new();
    let mut label: Vec<&str> = Vec::new();
    let mut is_tied = false;
    let line = without_colours(&String::from_utf8_lossy(line)).replace(['\u{a0}', '\0'], " ");
    let words = words_of(&line);
    let parse = |word: &str| NumberFormat::default().parse_with_unit(word.as_bytes());
    for (place, &(word, gap)) in words.iter().enumerate() {
        let number = parse(word);
        // In `dt 17.3 fps 58`, the word fps is the second number's name.
        let is_a_name_after = |value: &Value| {
            unit_named(word) == Some(Unit::Rate)
                && Meaning::of(&value.name).kind == Kind::FrameTime
                && words.get(place + 1).is_some_and(|(next, _)| parse(next).is_some())
        };
        let names_the_next = gap.contains(['=', ':']);
        if let Some((_, unit)) = number {
            let is_a_time_of_day = unit == Some(Unit::TimeOfDay);
            let name = if is_a_time_of_day { TIME_OF_DAY.into() } else { name_in(&label, is_tied) };
            let says_what = matches!(Meaning::of(&name).kind, Kind::FrameTime | Kind::Rate);
            let is_named = !is_a_time_of_day && (is_tied || says_what);
            values.push(Value { number: word.into(), label: label.join(" "), name, is_named });
            label.clear();
        } else if let Some(value) = values.last_mut()
            && label.is_empty()
            && !names_the_next
            && value.number.ends_with(|last: char| last.is_ascii_digit())
            && unit_named(word).is_some()
            && !is_a_name_after(value)
        {
            value.number += word;
        } else {
            label.push(word);
        }
        is_tied = gap.contains('=');
    }
    // `frame 16.7 ms` says frame time only together with its unit.
    for value in &mut values {
        let has_a_unit = value.number.ends_with('s');
        value.is_named |= has_a_unit && Meaning::of(&value.name).kind == Kind::FrameNumber;
    }
    values
}

/// A terminal's colour is an escape, some digits and an `m`.
fn without_colours(line: &str) -> String {
    let mut pieces = line.split('\u{1b}');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |plain, piece| plain + piece.split_once('m').map_or(piece, |(_, rest)| rest))
}

/// A number's name is its last word. Unless `=` ties that word to the number, any words before
/// it that qualify it, or speak of frames or of time, belong to it too. A processor's name always does.
fn name_in(label: &[&str], is_tied: bool) -> String {
    let is_part_of_it = |word: &&&str| {
        let word = word.to_lowercase();
        PROCESSORS.contains(&&*word)
            || (!is_tied
                && (QUALIFIERS.contains(&&*word) || Meaning::of(&word).kind > Kind::Unknown))
    };
    let more = label.iter().rev().skip(1).take_while(is_part_of_it).count();
    label[label.len().saturating_sub(1 + more)..].join(" ")
}

/// Gives each word with the gap that follows it. A comma or a colon between digits is no gap.
fn words_of(line: &str) -> Vec<(&str, &str)> {
    let bytes = line.as_bytes();
    let is_a_digit = |place: usize| bytes.get(place).is_some_and(u8::is_ascii_digit);
    let is_a_gap = |place: usize| match bytes[place] {
        b',' | b':' => !(is_a_digit(place.wrapping_sub(1)) && is_a_digit(place + 1)),
        byte => byte.is_ascii_whitespace() || b"=;|\"()[]{}*!".contains(&byte),
    };
    let next = |from: usize, wanted: bool| {
        (from..bytes.len()).find(|&place| is_a_gap(place) == wanted).unwrap_or(bytes.len())
    };
    let mut words = Vec::new();
    let mut start = next(0, false);
    while start < bytes.len() {
        let end = next(start, true);
        let next_start = next(end, false);
        words.push((
            line[start..end].trim_end_matches(['.', '+', '?', '<', '#']),
            &line[end..next_start],
        ));
        start = next_start;
    }
    words
}
