//! A log that someone made up for their own game. Its names and its values tell what it holds.

use super::header::is_named;
use super::numbers::SHORTEST_LIKELY_FRAME;
use super::{CaptureError, ColumnProblem, HOME_MADE, Header, Line, Parsed, TableLayout, UnitFrom};
use crate::units::{MICROSECOND, MILLISECOND, Nanos, SECOND};

/// From 2,000 frames a second down to 2.5. The units are further apart, so at most one fits.
const LIKELY_MEDIANS: std::ops::RangeInclusive<f64> = SHORTEST_LIKELY_FRAME..=400e6;
/// The lines under a header that must bear it out.
const WITNESSES: usize = 20;

/// A name's other words, run together.
const NAMES: [&str; 19] = [
    "frametime",
    "frametimes",
    "frameduration",
    "framelength",
    "frameinterval",
    "frameperiod",
    "framedelta",
    "framedeltatime",
    "framedt",
    "deltaframe",
    "dt",
    "delta",
    "deltat",
    "deltatime",
    "timedelta",
    "timedeltatime",
    "timeunscaleddeltatime",
    "timeperframe",
    "ft",
];
/// These say frame time only together with a unit, as in `frame_ms`.
const NAMES_WITH_A_UNIT: [&str; 2] = ["frame", "perframe"];
/// Words that leave it the whole frame's time, as `cpu`, `fixed` or `average` would not.
const IDLE_WORDS: [&str; 9] =
    ["in", "total", "real", "raw", "unscaled", "actual", "measured", "last", "wall"];
const UNITS: [(Nanos, &[&str]); 4] = [
    (MILLISECOND, &["ms", "msec", "msecs", "millis", "millisec", "millisecond", "milliseconds"]),
    (
        MICROSECOND,
        &["us", "µs", "μs", "usec", "usecs", "micros", "microsec", "microsecond", "microseconds"],
    ),
    (1, &["ns", "nsec", "nsecs", "nanos", "nanosec", "nanosecond", "nanoseconds"]),
    (SECOND, &["s", "sec", "secs", "second", "seconds"]),
];

/// The unit that a word such as `ms` or `seconds` names.
pub fn unit_named(word: &str) -> Option<Nanos> {
    let word = word.to_lowercase();
    UNITS.iter().find(|(_, names)| names.contains(&word.as_str())).map(|&(unit, _)| unit)
}

/// The one unit in which that is a likely median frame time, if there is one.
pub fn unit_of_median(median: f64) -> Option<Nanos> {
    UNITS.iter().map(|&(unit, _)| unit).find(|&unit| is_a_likely_median(median * unit as f64))
}

pub fn is_a_likely_median(nanos: f64) -> bool {
    LIKELY_MEDIANS.contains(&nanos)
}

pub fn says_frame_time(name: &str) -> bool {
    Meaning::of(name).is_frame_time
}

/// For a name such as `cpu_ms` or `GPU time (us)`. With no unit, it could as well be a load.
pub fn unit_of_busy_time(name: &str, processor: &str) -> Option<Nanos> {
    let mut words = words(name);
    words.retain(|word| !["time", "frame", "frametime", "busy", "in"].contains(&word.as_str()));
    let [first, unit] = &words[..] else { return None };
    if first == processor { unit_named(unit) } else { None }
}

/// What a column's name says.
struct Meaning {
    is_frame_time: bool,
    unit: Option<Nanos>,
}

impl Meaning {
    fn of(name: &str) -> Self {
        let mut unit = None;
        let mut rest = String::new();
        for word in words(name) {
            match unit_named(&word) {
                Some(named) => unit = Some(named),
                None if IDLE_WORDS.contains(&word.as_str()) => {}
                None => rest += &word,
            }
        }
        let is_a_name = |rest: &str| NAMES.contains(&rest);
        // A unit may be joined on, as in `frametimems`. A lone `s` would be a plural.
        let joined = || {
            let mut names =
                UNITS.iter().flat_map(|(_, names)| names.iter()).filter(|name| name.len() > 1);
            names
                .find(|&name| rest.strip_suffix(name).is_some_and(is_a_name))
                .and_then(|name| unit_named(name))
        };
        if let (None, Some(unit)) = (unit, joined()) {
            return Self { is_frame_time: true, unit: Some(unit) };
        }
        let has_its_unit = unit.is_some() && NAMES_WITH_A_UNIT.contains(&rest.as_str());
        Self { is_frame_time: is_a_name(&rest) || has_its_unit, unit }
    }
}

/// In lower case. A word ends at anything but a letter or a digit, and where `camelCase` says.
fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if !letter.is_alphanumeric() || (follows_lower_case && letter.is_uppercase()) {
            words.push(String::new());
        }
        if let (true, Some(word)) = (letter.is_alphanumeric(), words.last_mut()) {
            word.extend(letter.to_lowercase());
        }
        follows_lower_case = letter.is_lowercase();
    }
    words.retain(|word| !word.is_empty());
    words
}

/// A line of names, with numbers under some of them.
struct Table {
    header: Header,
    first_row: usize,
    numbered: Vec<usize>,
}

impl Table {
    /// The tables that the lines could be read as, from the top down.
    fn all_in<'a>(lines: &'a [Line]) -> impl Iterator<Item = Self> + 'a {
        let at = move |index: usize| {
            let [mut header, ..] = lines[index].as_headers();
            if header.cells.len() == 1 {
                header.delimiter = b';';
            }
            let is_a_name =
                |column: &usize| !header.cells[*column].is_empty() && !header.is_a_number(*column);
            let names: Vec<usize> = (0..header.cells.len()).filter(is_a_name).collect();
            if names.is_empty() || lines[index].is_a_comment() {
                return None;
            }
            let below = lines[index + 1..].iter().take(WITNESSES);
            let rows: Vec<Header> =
                below.map(|line| Header::new(line.text, header.delimiter)).collect();
            let has_numbers = |&column: &usize| {
                let numbers = rows.iter().filter(|row| row.is_a_number(column)).count();
                numbers > 0 && 2 * numbers >= rows.len()
            };
            let numbered: Vec<usize> = names.into_iter().filter(has_numbers).collect();
            // A title is followed by the header, and not by a row.
            let is_the_last_of_its_kind = rows
                .first()
                .is_some_and(|row| (0..row.cells.len()).any(|column| row.is_a_number(column)));
            let has_a_units_row = header.cells.len() > 1
                && rows.first().is_some_and(|row| row.cells.iter().all(|cell| cell.len() <= 8));
            let is_a_header = !numbered.is_empty() && (is_the_last_of_its_kind || has_a_units_row);
            is_a_header.then(|| Self { header, first_row: lines[index].end, numbered })
        };
        (0..lines.len()).filter_map(at)
    }

    fn layout(&self, column: usize) -> TableLayout {
        let unit = Meaning::of(&self.header.cells[column]).unit;
        TableLayout {
            first_row: self.first_row,
            unit: unit.unwrap_or(MILLISECOND),
            unit_from: if unit.is_some() { UnitFrom::Knowledge } else { UnitFrom::Values },
            ..TableLayout::at(&self.header, HOME_MADE, column)
        }
    }

    fn columns_that(&self, fits: impl Fn(&str) -> bool) -> Vec<usize> {
        self.numbered.iter().copied().filter(|&column| fits(&self.header.cells[column])).collect()
    }

    fn doubt(&self, doubt: ColumnProblem) -> CaptureError {
        CaptureError::which_column(doubt, &self.header.cells, &self.numbered)
    }
}

/// Finds the column whose name says frame time. `None` if the lines are no table of numbers.
pub fn recognise(lines: &[Line]) -> Option<Parsed<TableLayout>> {
    search(lines, says_frame_time, ColumnProblem::NoName).or_else(|| {
        let [last, ..] = lines.last()?.as_headers();
        last.cells
            .iter()
            .any(|name| says_frame_time(name))
            .then_some(Err(CaptureError::OnlyAHeader))
    })
}

/// Finds the column that the user has named.
pub fn with_column(lines: &[Line], name: &str) -> Option<Parsed<TableLayout>> {
    search(lines, |cell| is_named(cell, name.trim()), ColumnProblem::NoSuchColumn(name.into()))
}

fn search(
    lines: &[Line],
    fits: impl Fn(&str) -> bool,
    if_none: ColumnProblem,
) -> Option<Parsed<TableLayout>> {
    let mut widest: Option<Table> = None;
    for table in Table::all_in(lines) {
        match table.columns_that(&fits)[..] {
            [] if widest
                .as_ref()
                .is_some_and(|other| other.numbered.len() >= table.numbered.len()) => {}
            [] => widest = Some(table),
            [column] => return Some(Ok(table.layout(column))),
            [first, second, ..] => {
                let [first, second] =
                    [first, second].map(|column| table.header.cells[column].clone());
                return Some(Err(table.doubt(ColumnProblem::Several(first, second))));
            }
        }
    }
    let widest = widest?;
    let without_numbers = widest.header.cells.iter().find(|name| fits(name));
    Some(Err(widest.doubt(without_numbers.cloned().map_or(if_none, ColumnProblem::NoNumbers))))
}
