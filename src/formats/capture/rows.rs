//! Reads a table's rows as frames.

use std::collections::HashMap;
use std::io::{self, Read};

use csv::ByteRecord;

use super::error::CaptureError;
use super::layout::{BARE, Layout, PLAIN, Rule};
use super::numbers::Marks;
use super::streams::{Gathered, Streams};
use super::totals::{self, Totals};
use super::{frame_types, generated, mangohud};
use crate::formats::{frames_csv, text};
use crate::machine::Capture;

/// No row is this long, unless a stray quote has run many together.
const LONGEST_ROW: u64 = 1 << 20;

/// Remembers the last byte, and refuses a row without end.
struct Guarded<R> {
    source: R,
    last: u8,
    since_row: u64,
}

impl<R: Read> Read for Guarded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.last = buffer[..count].last().copied().unwrap_or(self.last);
        self.since_row += count as u64;
        if self.since_row > LONGEST_ROW {
            Err(io::Error::other(
                "a row is longer than 1 MiB; look for a quote that is never closed",
            ))
        } else {
            Ok(count)
        }
    }
}

struct Reader<'a> {
    layout: &'a Layout,
    marks: Marks,
    streams: Streams,
    stream_numbers: HashMap<Vec<u8>, usize>,
    stream_key: Vec<u8>,
    /// The key and the stream of the row before, which most rows share.
    last_stream: Option<(Vec<u8>, usize)>,
    last_total: Option<f64>,
    mangohud: mangohud::Log,
    /// `None` unless the right column hangs on whether there are generated frames.
    typed_frames: Option<frame_types::Log>,
    /// The most frames that were shown for one of the game's own, where a column says.
    multiplier: f64,
    totals: Totals,
    rows: u64,
    /// The fewest cells, and the shortest frame-time cell, of any row so far.
    narrowest: usize,
    shortest: usize,
}

pub fn read(layout: &Layout, marks: Marks, source: impl Read) -> Result<Capture, CaptureError> {
    let mut table = layout.table(Guarded { source, last: b'\n', since_row: 0 });
    let mut reader = Reader::new(layout, marks);
    let mut row = ByteRecord::new();
    let mut next = ByteRecord::new();
    // One row is held back, since only the last can have been cut off.
    while table.read_byte_record(&mut next)? {
        table.get_mut().since_row = 0;
        if !next.iter().all(|cell| cell.trim_ascii().is_empty()) {
            reader.take(&row)?;
            std::mem::swap(&mut row, &mut next);
        }
    }
    reader.take_last(&row, matches!(table.get_ref().last, b'\n' | b'\r'))?;
    reader.finish()
}

fn cell(row: &ByteRecord, column: usize) -> &[u8] {
    row.get(column).unwrap_or_default().trim_ascii()
}

impl<'a> Reader<'a> {
    fn new(layout: &'a Layout, marks: Marks) -> Self {
        let mut streams = Streams::default();
        streams.is_games_own_log = layout.format == PLAIN;
        streams.skip("text above the numbers", layout.title_lines);
        Self {
            layout,
            marks,
            streams,
            stream_numbers: HashMap::new(),
            stream_key: Vec::new(),
            last_stream: None,
            last_total: None,
            mangohud: mangohud::Log::default(),
            typed_frames: layout.counts_from_any_present().then(frame_types::Log::default),
            multiplier: 1.0,
            totals: Totals::new(layout),
            rows: 0,
            narrowest: layout.width,
            shortest: usize::MAX,
        }
    }

    fn take(&mut self, row: &ByteRecord) -> Result<(), CaptureError> {
        if row.is_empty() {
            return Ok(());
        }
        self.rows += 1;
        if self.rows <= 8 || row.len() != self.layout.width {
            self.check_shape(row)?;
        }
        let layout = self.layout;
        let time = self.marks.parse(cell(row, layout.column));
        if time.is_some_and(|time| self.totals.take(row, time)) {
            self.streams.skip(totals::WHY_SKIPPED, 1);
            return Ok(());
        }
        let frame_type = layout.frame_type.map(|column| cell(row, column));
        match time {
            _ if frame_type.is_some_and(generated::is_named_as_generated) => {
                self.take_generated(row)
            }
            Some(time) => self.take_frame(row, time),
            None => self.streams.add(0, None),
        }
    }

    /// `own` is the number in its frame-time column.
    fn take_frame(&mut self, row: &ByteRecord, own: f64) -> Result<(), CaptureError> {
        let layout = self.layout;
        let marks = self.marks;
        let number = |column: usize| marks.parse(cell(row, column));
        if let Some(multiplier) = layout.generation_multiplier.and_then(number) {
            self.multiplier = self.multiplier.max(multiplier);
        }
        self.narrowest = self.narrowest.min(row.len());
        self.shortest = self.shortest.min(cell(row, layout.column).len());
        let time = match layout.rule {
            Rule::Own => Some(own),
            Rule::Plus(other) => number(other).map(|wait| own + wait),
            Rule::Cumulative => match self.last_total.replace(own) {
                Some(before) => Some(own - before),
                None => return Ok(()),
            },
            Rule::MangoHud { fps, elapsed } => {
                return self.mangohud.add(own, number(fps), elapsed.and_then(number));
            }
        };
        let stream = if time.is_some() { self.stream_of(row)? } else { 0 };
        match &mut self.typed_frames {
            Some(log) => log.add(stream, own, layout.app_start.and_then(number)),
            None => self.streams.add(stream, time.map(|time| time * layout.unit as f64)),
        }
    }

    fn take_generated(&mut self, row: &ByteRecord) -> Result<(), CaptureError> {
        self.streams.skip("generated frames, which ran no game loop", 1);
        let stream = self.stream_of(row)?;
        if let Some(log) = &mut self.typed_frames {
            log.note_generated(stream);
        }
        Ok(())
    }

    /// Refuses a table whose cells are not where its header says.
    fn check_shape(&self, row: &ByteRecord) -> Result<(), CaptureError> {
        let layout = self.layout;
        let is_digits = |column: usize| {
            row.get(column)
                .is_some_and(|cell| !cell.is_empty() && cell.iter().all(u8::is_ascii_digit))
        };
        let spills = row.iter().skip(layout.width).any(|cell| !cell.trim_ascii().is_empty());
        if spills
            && layout.delimiter == b','
            && layout.format != BARE
            && is_digits(layout.column)
            && is_digits(layout.column + 1)
        {
            return Err(CaptureError::TooManyCells(self.rows));
        }
        Ok(())
    }

    fn take_last(&mut self, row: &ByteRecord, has_line_end: bool) -> Result<(), CaptureError> {
        let layout = self.layout;
        if self.totals.is_called_a_total(row) {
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
            self.streams.skip("the last line is cut off", 1);
            return Ok(());
        }
        let length = cell(row, layout.column).len();
        if !has_line_end && ends_in_time && self.rows > 1 && length < self.shortest {
            self.streams.warnings.push("the last line has no line end and a shorter frame time than any other, so it may be cut off.".into());
        }
        self.take(row)
    }

    fn stream_of(&mut self, row: &ByteRecord) -> Result<usize, CaptureError> {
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

    fn find_or_open_stream(&mut self) -> Result<usize, CaptureError> {
        if let Some(&stream) = self.stream_numbers.get(&self.stream_key) {
            return Ok(stream);
        }
        let name = text::string(&self.stream_key).replace(char::is_control, " ");
        let stream = self.streams.open(frames_csv::unguarded(name.trim()).into())?;
        self.stream_numbers.insert(self.stream_key.clone(), stream);
        Ok(stream)
    }

    fn finish(mut self) -> Result<Capture, CaptureError> {
        let layout = self.layout;
        let warnings = &mut self.streams.warnings;
        if self.marks.guessed {
            warnings.push(
                "the points or commas in the frame times were taken to separate thousands.".into(),
            );
        }
        if self.multiplier > 1.0 {
            warnings.push(generated::warning_of_multiplier(self.multiplier));
        }
        if layout.rule != Rule::Cumulative {
            warnings.extend(self.totals.warning());
        }
        if let Some(log) = self.typed_frames {
            log.hand_to(&mut self.streams)?;
        }
        let is_rising =
            |stream: &Gathered| stream.deltas.len() > 3 && stream.deltas.is_sorted_by(|a, b| a < b);
        if layout.format == BARE && self.streams.all.iter().any(is_rising) {
            self.streams.warnings.push("every number is larger than the one before; they may be timestamps, not frame times.".into());
        }
        match layout.rule {
            Rule::MangoHud { .. } => self.mangohud.finish(self.streams, layout),
            _ => self.streams.finish(layout.format, &layout.column_name, layout.unit),
        }
    }
}
