//! Finds the table in the head of a log that no known tool wrote: its cells, names and shape.

use super::cells::{Row, Splitter, first_number, gives_a_value};
use super::column::{Column, Trend};
use super::header::{Header, Kind, Meaning};
use super::lines::{Line, MOST_PREAMBLE_LINES};
use super::numbers::{NumberFormat, Unit, unit_named};
use super::shape::{Fit, Shape};
use crate::statistics::median;

const NEARLY_ALL: f64 = 0.9;
/// A game may print so many lines that look like rows before its header.
const MOST_ROWS_ABOVE_A_HEADER: usize = 3;

#[derive(Debug)]
pub struct Table {
    pub splitter: Splitter,
    pub header: Header,
    /// Where in the head the rows begin.
    pub start: usize,
    /// Every row under the header that has a number, whatever its shape.
    rows: Vec<Row>,
    /// The columns that have numbers.
    pub columns: Vec<Column>,
    pub shape: Shape,
    /// Whether a row holds nothing but one number.
    pub is_bare: bool,
}

impl Table {
    /// Tries each way to part the cells, and takes the first that makes nearly the most frames.
    pub fn find(lines: &[Line]) -> Option<Self> {
        let top = &lines[..lines.len().min(2 * MOST_PREAMBLE_LINES)];
        let of_words = Splitter::named(top).into_iter().chain([Splitter::Spaces]);
        let splitters = Splitter::delimited().into_iter().chain(of_words);
        let tables: Vec<Self> = splitters.filter_map(|splitter| Self::of(splitter, top)).collect();
        let is_nearly = |own: usize, most: usize| 5 * own >= 4 * most;
        let weight = |table: &Self| table.frames().count() * table.promise();
        let most = tables.iter().map(weight).max()?;
        let mut best = tables.iter().find(|table| is_nearly(weight(table), most))?;
        // `7,16` and `7 160` are each one number, unless something shows that they are two.
        let rivals = || {
            tables.iter().filter(|table| is_nearly(table.frames().count(), best.frames().count()))
        };
        if tables[0].is_bare && is_nearly(tables[0].frames().count(), best.frames().count()) {
            best = rivals().find(|table| table.has_two_columns()).unwrap_or(&tables[0]);
        }
        // Parted by spaces, a line such as `85.0 SLOW` would lose its words, and pass for a bare row.
        if let (Splitter::Delimited(..), Splitter::Spaces) = (&tables[0].splitter, &best.splitter)
            && tables[0].shape.is_one_cell
            && best.shape.is_one_cell
        {
            best = &tables[0];
        }
        if best.has_split_numbers() && best.header.0.len() < 2 {
            let shows_its_cells = |table: &&Self| {
                let is_of_words = !matches!(table.splitter, Splitter::Delimited(..));
                is_of_words && (table.columns.len() > 1 || !table.columns[0].name.is_empty())
            };
            best = tables.iter().find(shows_its_cells).unwrap_or(best);
        }
        Self::of(best.splitter.clone(), lines)
    }

    fn of(mut splitter: Splitter, lines: &[Line]) -> Option<Self> {
        let all: Vec<Row> = lines.iter().map(|line| splitter.row_of(line.text)).collect();
        let mut usual: Vec<&Row> = all.iter().filter(|row| has_a_value(row)).collect();
        let width = median(usual.iter().map(|row| row.len()))?;
        usual.retain(|row| row.len() == width);
        let share_with_a_number = |column: usize| {
            usual.iter().filter(|row| row.has_a_number(column)).count() as f64 / usual.len() as f64
        };
        let mostly: Vec<usize> = (0..width).filter(|&own| share_with_a_number(own) > 0.5).collect();
        let is_full =
            |row: &Row| !mostly.is_empty() && mostly.iter().all(|&at| row.has_a_number(at));
        let full: Vec<usize> = (0..all.len()).filter(|&line| is_full(&all[line])).collect();
        let example = usual.iter().find(|row| is_full(row))?;

        let (header, first_line) = match &splitter {
            Splitter::Named(names) => (Header(names.clone()), 0),
            _ => find_header(&mut splitter, lines, example, &mostly, &full).unwrap_or_default(),
        };
        let rows: Vec<Row> =
            all[first_line..].iter().filter(|row| has_a_value(row)).cloned().collect();
        let ends_in_a_number = header.0.len() <= width && mostly.contains(&(width - 1));
        let mut shape = Shape {
            beyond: ends_in_a_number.then_some(width),
            is_one_cell: width == 1,
            ..Shape::default()
        };
        let full_rows: Vec<Row> = rows
            .iter()
            .filter(|row| is_full(row) && shape.fit(row) == Fit::Fits)
            .cloned()
            .collect();
        let name = |column: usize| header.0.get(column).map_or("", String::as_str);
        let mut columns: Vec<Column> =
            (0..width).map(|index| Column::of(index, name(index), &full_rows)).collect();
        // A lane may be called anything, even a number.
        columns.retain(|own| !own.values.is_empty() && header.find("lane") != Some(own.index));

        for column in columns.iter().filter(|column| mostly.contains(&column.index)) {
            let rises = column.counts_rows() || column.trend == Trend::Rises;
            if rises || share_with_a_number(column.index) >= NEARLY_ALL {
                shape.numbered.push(column.index);
                shape.rising.extend(rises.then_some(column.index));
            }
        }
        let counter = columns.iter().find(|own| own.counts_rows() && mostly.contains(&own.index));
        shape.counter = counter.map(|own| own.index);
        shape.may_counter_repeat = counter.is_some_and(|own| own.kind != Kind::FrameNumber);
        let is_bare = (0..width).filter(|&column| !example.cell(column).is_empty()).count() == 1;
        if let (true, [only]) = (is_bare, &mut columns[..])
            && only.kind <= Kind::Unknown
        {
            only.title = "its only column".into();
        }
        for column in columns.iter_mut().filter(|own| own.kind == Kind::Nameless && !is_bare) {
            let label = String::from_utf8_lossy(example.cell(column.index.wrapping_sub(1)));
            if let (Splitter::Spaces, Some(word)) = (&splitter, label.rsplit(' ').next())
                && word.starts_with(char::is_alphabetic)
            {
                column.title = format!("{} (after \"{word}\")", column.title);
            }
        }
        let start = first_line.checked_sub(1).map_or(0, |above| lines[above].end);
        let table = Self { splitter, header, start, rows, columns, shape, is_bare };
        (table.says_frame_time() || table.fills(lines.len() - first_line)).then_some(table)
    }

    /// Whether decimal commas seem to have cut its numbers in two. Then `1,16,5` has a cell beyond
    /// its header, and `menu 16,5` has no header to say that it is a label and a number.
    pub fn has_split_numbers(&self) -> bool {
        let names = self.header.0.len();
        let is_digits = |cell: &[u8]| !cell.is_empty() && cell.iter().all(u8::is_ascii_digit);
        let is_split = |row: &Row, column: &Column| {
            let [before, own, after] =
                [column.index.wrapping_sub(1), column.index, column.index + 1]
                    .map(|at| row.cell(at));
            if column.index < names {
                column.kind >= Kind::Time
                    && !row.cell(names).is_empty()
                    && is_digits(own)
                    && is_digits(after)
            } else {
                let last_word =
                    before.rsplit(|byte| b" =".contains(byte)).next().unwrap_or_default();
                last_word.len() < before.len() && is_digits(last_word) && !own.contains(&b'.')
            }
        };
        let is_often_split = |column: &Column| {
            let share = if column.index < names { 1.0 - NEARLY_ALL } else { NEARLY_ALL };
            self.rows.iter().filter(|row| is_split(row, column)).count() as f64
                > share * self.rows.len() as f64
        };
        matches!(self.splitter, Splitter::Delimited(b',', _))
            && self.columns.iter().any(is_often_split)
    }

    /// The rows that have the table's shape.
    pub fn frames(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| self.shape.fit(row) == Fit::Fits)
    }

    /// How much each of its rows counts, against those of another way to part the cells. In
    /// `17 ms, 59 fps`, the comma would leave the rate as the only number.
    fn promise(&self) -> usize {
        if self.says_frame_time() {
            8
        } else if self.columns.iter().all(|column| column.kind == Kind::Rate) {
            1
        } else {
            2
        }
    }

    fn says_frame_time(&self) -> bool {
        self.columns.iter().any(|column| column.kind == Kind::FrameTime)
    }

    /// Whether its frames are enough of so many lines to be a table, and not numbers in a text.
    fn fills(&self, lines: usize) -> bool {
        let is_delimited = matches!(self.splitter, Splitter::Delimited(..));
        let is_plainly_one = is_delimited && (self.is_bare || !self.header.0.is_empty());
        let frames = self.frames().count();
        frames >= if is_plainly_one { 1 } else { 3 }
            && 2 * frames >= lines
            && 5 * frames >= 4 * self.rows.len()
            && !self.columns.is_empty()
    }

    /// Whether rows such as `7,16` are two numbers, and not one with a decimal comma. They are if
    /// the header has two names, or if the first number rises and the second has no leading zeros.
    fn has_two_columns(&self) -> bool {
        let [first, second, ..] = &self.columns[..] else { return false };
        let is_name_and_unit = first.kind == Kind::FrameTime
            && unit_named(&second.name).is_some_and(|unit| unit != Unit::Rate);
        let is_prose = first.name.contains(' ') && second.kind == Kind::Unknown;
        let is_spaced = matches!(self.splitter, Splitter::Spaces);
        let has_two_names = !(second.name.is_empty() || is_name_and_unit || is_prose || is_spaced);
        let is_a_fraction = |row: &Row| matches!(row.cell(second.index), [b'0', b'0'..=b'9', ..]);
        has_two_names
            || (self.shape.rising.contains(&first.index) && !self.rows.iter().any(is_a_fraction))
    }
}

/// A time of day among words does not make a row, since any line of a game's output may have one.
fn has_a_value(row: &Row) -> bool {
    let is_only_a_time =
        |cell: &[u8]| cell.iter().all(|byte| byte.is_ascii_digit() || b"-:./TZ ".contains(byte));
    (0..row.len()).any(|column| match NumberFormat::default().parse_with_unit(row.cell(column)) {
        Some((_, Some(Unit::TimeOfDay))) => is_only_a_time(row.cell(column)),
        number => number.is_some(),
    })
}

/// The header is the line near the top whose names say most about the `numbered` columns. `full`
/// has the lines that look like rows. Also returns the line after the header.
fn find_header(
    splitter: &mut Splitter,
    lines: &[Line],
    example: &Row,
    numbered: &[usize],
    full: &[usize],
) -> Option<(Header, usize)> {
    let end = full[MOST_ROWS_ABOVE_A_HEADER.min(full.len() - 1)].min(MOST_PREAMBLE_LINES);
    let mut headers: Vec<(Header, usize)> = Vec::new();
    // A line such as `250.3 SLOW` is no title, since it may be the first frame of a bare column.
    let may_be_marked =
        |text: &[u8]| example.len() == 1 && first_number(text).is_some_and(|(words, _)| words <= 1);
    for line in (0..end).filter(|line| !full.contains(line)) {
        if gives_a_value(lines[line].text) || may_be_marked(lines[line].text) {
            continue;
        }
        let header = splitter.header_of(lines[line].text, example);
        // A game may print its header again, and the rows above the second one are frames too.
        if line > full[0] && headers.iter().any(|(above, _)| above.0 == header.0) {
            continue;
        }
        let is_a_unit =
            |name: &String| unit_named(name.trim_matches(['(', ')', '[', ']'])).is_some();
        let is_of_units = header.0.iter().all(|name| name.is_empty() || is_a_unit(name));
        match headers.last_mut() {
            Some((above, next)) if is_of_units && *next == line => {
                for (name, unit) in above.0.iter_mut().zip(header.0) {
                    *name = format!("{name} {unit}");
                }
                *next += 1;
            }
            _ => headers.push((header, line + 1)),
        }
    }
    let says = |header: &Header| {
        numbered.iter().filter_map(|&column| Some(Meaning::of(header.0.get(column)?).kind)).max()
    };
    // Names that we do not know must stand above every row, and have no number among them.
    let is_a_number = |name: &String| NumberFormat::default().parse(name.as_bytes()).is_some();
    // Above sentences such as `Frame 7 took 20 ms`, unknown names are only a banner.
    let are_sentences = matches!(splitter, Splitter::Spaces) && example.len() >= numbered.len() + 2;
    headers.retain(|(header, next)| {
        says(header) > Some(Kind::Unknown)
            || (*next <= full[0] && !are_sentences && !header.0.iter().any(is_a_number))
    });
    headers.into_iter().max_by_key(|(header, _)| {
        (says(header).max(Some(Kind::Unknown)), header.0.len() >= example.len())
    })
}
