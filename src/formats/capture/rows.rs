//! Reads a table's rows as frames.

use std::collections::HashMap;
use std::io::Read;

use csv::ByteRecord;

use super::busy::BusyColumns;
use super::display::{self, Cell, DisplayColumns, Field};
use super::guard::Guarded;
use super::own_loop::LoopColumns;
use super::streams::{self, Sink, Streams};
use super::totals::{self, Totals};
use super::{
    CaptureError, PRESENTMON_2, Parsed, Rule, TableLayout, UNREAL, UnitFrom, generated, unreal,
};
use crate::capture::{Detail, Details, Heading};
use crate::formats::{frames_csv, text};
use crate::units::{MILLISECOND, Nanos};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowPace {
    WholeFile,
    /// A row is handed on as soon as its line has ended.
    AsWritten,
}

/// The columns that say more about a frame than its time.
struct Extras {
    display: Option<DisplayColumns>,
    busy: BusyColumns,
    own_loop: Option<LoopColumns>,
}

impl Extras {
    fn of(layout: &TableLayout) -> Self {
        let header = &layout.header;
        let is_own_log = layout.is_games_own_log();
        let may_be_presentmons = !is_own_log
            && layout.format != UNREAL
            && layout.unit == MILLISECOND
            && matches!(layout.rule, Rule::Own | Rule::Plus(_));
        Self {
            display: if may_be_presentmons { DisplayColumns::in_header(header) } else { None },
            busy: BusyColumns::of(layout),
            own_loop: if is_own_log { LoopColumns::in_header(header) } else { None },
        }
    }
}

struct Reader<'a> {
    layout: &'a TableLayout,
    extras: &'a Extras,
    streams: Streams<'a>,
    stream_numbers: HashMap<Vec<u8>, usize>,
    stream_key: Vec<u8>,
    /// The key and the stream of the row before, which most rows share.
    last_stream: Option<(Vec<u8>, usize)>,
    counts_from_any_present: bool,
    last_total: Option<f64>,
    totals: Totals,
    rows: u64,
    has_a_full_row: bool,
    /// The fewest cells, and the shortest frame-time cell, of any row so far.
    narrowest: usize,
    shortest: usize,
}

/// Returns the streams that turned out to be timed by their CPU's starts.
pub fn read(
    layout: &TableLayout,
    source: impl Read,
    pace: RowPace,
    sink: Sink,
) -> Parsed<Vec<usize>> {
    let extras = Extras::of(layout);
    let may_have_other_output = pace == RowPace::AsWritten || extras.own_loop.is_some();
    let mut table = layout.table(Guarded::new(source, may_have_other_output));
    let mut reader = Reader::new(layout, &extras, sink)?;
    let mut row = ByteRecord::new();
    let mut next = ByteRecord::new();
    // One row is held back, since only the last can have been cut off.
    while table.read_byte_record(&mut next)? {
        table.get_mut().note_row();
        if next.iter().all(|cell| cell.trim_ascii().is_empty()) {
            continue;
        }
        if pace == RowPace::AsWritten && !table.get_ref().has_ended() {
            reader.take(&next)?;
        } else {
            reader.take(&row)?;
            std::mem::swap(&mut row, &mut next);
        }
    }
    reader.take_last(&row, table.get_ref().is_at_a_line_start())?;
    reader.finish()
}

fn cell(row: &ByteRecord, column: usize) -> &[u8] {
    row.get(column).unwrap_or_default().trim_ascii()
}

impl<'a> Reader<'a> {
    fn new(layout: &'a TableLayout, extras: &'a Extras, sink: Sink<'a>) -> Parsed<Self> {
        let mut column = streams::column_and_unit(&layout.column_name, layout.unit);
        if layout.unit_from == UnitFrom::Values {
            column += " (as its values suggest)";
        }
        let counts_forward = extras.display.as_ref().is_some_and(DisplayColumns::counts_forward);
        let usual = Heading { column, counts_forward, ..Heading::default() };
        let mut streams = Streams::new(sink, usual, layout.is_games_own_log());
        streams.skip("text above the numbers", layout.title_lines)?;
        for warning in &layout.warnings {
            streams.warn(warning.clone())?;
        }
        Ok(Self {
            layout,
            extras,
            streams,
            stream_numbers: HashMap::new(),
            stream_key: Vec::new(),
            last_stream: None,
            counts_from_any_present: layout.counts_from_any_present(),
            last_total: None,
            totals: Totals::new(layout),
            rows: 0,
            has_a_full_row: false,
            narrowest: layout.width(),
            shortest: usize::MAX,
        })
    }

    fn is_no_row(&self, row: &ByteRecord) -> bool {
        let is_unreals = self.layout.format == UNREAL;
        row.is_empty() || (is_unreals && unreal::is_an_ending(row, self.layout.column))
    }

    /// A game's own log may share its stream with whatever else the game prints.
    fn is_other_output(&self, row: &ByteRecord) -> bool {
        self.extras.own_loop.is_some()
            && self.has_a_full_row
            && (row.len() < self.narrowest || self.layout.spills(row))
    }

    fn take(&mut self, row: &ByteRecord) -> Parsed<()> {
        if self.is_no_row(row) {
            return Ok(());
        }
        if self.is_other_output(row) {
            return self.streams.skip("other output among the rows", 1);
        }
        self.rows += 1;
        self.has_a_full_row |= row.len() == self.layout.width();
        if self.layout.has_a_split_number(row) {
            return Err(CaptureError::TooManyCells(self.rows));
        }
        let layout = self.layout;
        let time = layout.marks.parse(cell(row, layout.column));
        if time.is_some_and(|time| self.totals.take(row, time)) {
            return self.streams.skip(totals::WHY_SKIPPED, 1);
        }
        let frame_type = layout.frame_type.map(|column| cell(row, column));
        match time {
            _ if frame_type.is_some_and(generated::is_named_as_generated) => {
                self.take_generated(row)
            }
            Some(time) => self.take_frame(row, time),
            None => self.streams.check(None).map(drop),
        }
    }

    /// `own` is the number in its frame-time column.
    fn take_frame(&mut self, row: &ByteRecord, own: f64) -> Parsed<()> {
        let layout = self.layout;
        let number = |column: usize| layout.marks.parse(cell(row, column));
        self.narrowest = self.narrowest.min(row.len());
        self.shortest = self.shortest.min(cell(row, layout.column).len());
        let time = match layout.rule {
            Rule::Own | Rule::MangoHud { .. } => Some(own),
            Rule::Plus(other) => number(other).map(|wait| own + wait),
            Rule::Cumulative => match self.last_total.replace(own) {
                Some(before) => Some(own - before),
                None => return Ok(()),
            },
        };
        let Some(time) = time else { return self.streams.check(None).map(drop) };
        let stream = self.stream_of(row)?;
        if let Some(multiplier) = layout.generation_multiplier.and_then(number) {
            self.streams.note_multiplier(stream, multiplier)?;
        }

        let app_start =
            if self.counts_from_any_present { layout.app_start.and_then(number) } else { None };
        let between_starts =
            app_start.and_then(|time| Cell::Number(time).time()).filter(|&time| time > 0);
        if between_starts.is_some() {
            self.streams.note_app_start(stream)?;
        }
        let is_retimed = self.streams.all[stream].is_timed_by_app_starts();
        let time = if is_retimed { app_start } else { Some(time) };
        let Some(delta) = self.streams.check(time.map(|time| time * layout.unit as f64))? else {
            return Ok(());
        };
        let mut details = self.details(row, stream, delta, is_retimed)?;
        details.set(Detail::BetweenStarts, between_starts);
        self.streams.add(stream, delta, details)
    }

    fn details(
        &mut self,
        row: &ByteRecord,
        stream: usize,
        delta: Nanos,
        is_retimed: bool,
    ) -> Parsed<Details> {
        let layout = self.layout;
        let number = |column: usize| layout.marks.parse(cell(row, column));
        if let Some(places) = &self.extras.display {
            let is_timed_from_start = is_retimed || layout.format == PRESENTMON_2;
            let cells = self.display_cells(places, row);
            return Ok(display::details(&cells, delta, is_timed_from_start));
        }
        let mut details = self.extras.busy.details(number);
        if let Some(places) = &self.extras.own_loop {
            let dropped = &mut self.streams.all[stream].dropped_ticks;
            if let Some(oddity) = places.add_to(&mut details, number, delta, dropped) {
                self.streams.warn(oddity.into())?;
            }
        }
        Ok(details)
    }

    fn display_cells<'row>(
        &self,
        places: &'row DisplayColumns,
        row: &'row ByteRecord,
    ) -> impl Fn(Field) -> Cell + use<'row> {
        let marks = self.layout.marks;
        move |column: Field| match places.of(column).and_then(|place| row.get(place)) {
            Some(text) => marks.parse(text).map_or(Cell::NoNumber, Cell::Number),
            None => Cell::Absent,
        }
    }

    fn take_generated(&mut self, row: &ByteRecord) -> Parsed<()> {
        self.streams.skip("generated frames, which ran no game loop", 1)?;
        let stream = self.stream_of(row)?;
        if let Some(places) = &self.extras.display {
            let between = display::between_pictures(&self.display_cells(places, row));
            self.streams.note_generated_picture(stream, between);
        }
        if self.counts_from_any_present {
            self.streams.note_generated(stream)?;
        }
        Ok(())
    }

    fn take_last(&mut self, row: &ByteRecord, has_line_end: bool) -> Parsed<()> {
        let layout = self.layout;
        if self.totals.is_called_a_total(row) || self.is_no_row(row) {
            return self.take(row);
        }
        let last_needed = if let Rule::Plus(other) = layout.rule {
            other.max(layout.column)
        } else {
            layout.column
        };
        let ends_in_time = row.len() <= last_needed + 1;
        // Some tools write only their first row as wide as the header.
        if !row.is_empty()
            && row.len() < self.narrowest
            && (ends_in_time || (!has_line_end && self.rows > 1))
        {
            return self.streams.skip("the last line is cut off", 1);
        }
        let length = cell(row, layout.column).len();
        if !has_line_end && ends_in_time && self.rows > 1 && length < self.shortest {
            self.streams.warn("the last line has no line end and a shorter frame time than any other, so it may be cut off.".into())?;
        }
        self.take(row)
    }

    fn stream_of(&mut self, row: &ByteRecord) -> Parsed<usize> {
        if self.layout.stream.is_empty() && !self.streams.all.is_empty() {
            return Ok(0);
        }
        self.stream_key.clear();
        for &column in &self.layout.stream {
            self.stream_key.extend_from_slice(cell(row, column));
            self.stream_key.push(b' ');
        }
        match &self.last_stream {
            Some((key, stream)) if *key == self.stream_key => Ok(*stream),
            _ => {
                let stream = self.find_or_open_stream()?;
                let (key, last) = self.last_stream.get_or_insert_default();
                key.clone_from(&self.stream_key);
                *last = stream;
                Ok(stream)
            }
        }
    }

    fn find_or_open_stream(&mut self) -> Parsed<usize> {
        if let Some(&stream) = self.stream_numbers.get(&self.stream_key) {
            return Ok(stream);
        }
        let name = text::string(&self.stream_key).replace(char::is_control, " ");
        let stream = self.streams.open(frames_csv::unguarded(name.trim()).into())?;
        self.stream_numbers.insert(self.stream_key.clone(), stream);
        Ok(stream)
    }

    fn finish(mut self) -> Parsed<Vec<usize>> {
        if let Some(warning) = self.totals.warning()
            && self.layout.rule != Rule::Cumulative
        {
            self.streams.warn(warning)?;
        }
        let all = &self.streams.all;
        Ok((0..all.len()).filter(|&stream| all[stream].is_timed_by_app_starts()).collect())
    }
}
