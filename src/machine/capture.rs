//! Frame times that were measured elsewhere.

use std::ops::Range;
use std::sync::Arc;

use super::Work;
use super::replay::{FrameLog, LogEntry};
use crate::units::Nanos;
use crate::units::numbers::counted;
use crate::units::time::{millis, readable, seconds};

const OVERVIEW_COLUMNS: usize = 1_024;
const WORST_LISTED: usize = 8;

#[derive(Debug, Clone)]
pub struct Capture {
    pub name: String,
    pub format: &'static str,
    /// The column that was read, and its unit.
    pub column: String,
    /// Never empty.
    pub streams: Vec<Arc<Stream>>,
    pub chosen: usize,
    /// Whether its rows are snapshots, with the frames between them missing.
    pub sampled: bool,
    /// Why rows were passed over, and how many.
    pub skipped: Vec<(&'static str, u64)>,
    pub warnings: Vec<String>,
    /// The frames of the chosen stream that are replayed.
    part: Range<usize>,
    part_span: Range<Nanos>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PartError {
    #[error("{name} has no stream {number}; its streams are 1 to {streams}")]
    NoSuchStream { name: String, number: usize, streams: usize },
    #[error(
        "{name} lasts {}, and has no whole frame from {} to {}",
        readable(*total),
        readable(span.start),
        if span.end < Nanos::MAX { readable(span.end) } else { "its end".into() }
    )]
    NoWholeFrame { name: String, total: Nanos, span: Range<Nanos> },
}

#[derive(Debug)]
pub struct Stream {
    pub name: String,
    /// Never empty.
    pub deltas: Vec<Nanos>,
    pub total: Nanos,
    pub low_1_fps: f64,
    /// The longest frames, longest first: when each ended, and its length.
    pub worst: Vec<(Nanos, Nanos)>,
    /// The longest frame in each equal slice of its time.
    pub overview: Vec<Nanos>,
}

impl Stream {
    pub fn new(name: String, mut deltas: Vec<Nanos>) -> Self {
        deltas.shrink_to_fit();
        let total: Nanos = deltas.iter().sum();
        let mut overview = vec![0; OVERVIEW_COLUMNS.min(4 * deltas.len())];
        let columns_a_nanosecond = (overview.len() as f64 - 0.5) / total.max(1) as f64;
        let mut worst: Vec<(Nanos, Nanos)> = Vec::new();
        let mut end = 0;
        let mut first = 0;
        for &delta in &deltas {
            end += delta;
            let last = (end as f64 * columns_a_nanosecond) as usize;
            for column in &mut overview[first..=last] {
                *column = delta.max(*column);
            }
            first = last;
            if worst.get(WORST_LISTED - 1).is_none_or(|&(_, least)| delta > least) {
                worst.insert(worst.partition_point(|&(_, other)| other >= delta), (end, delta));
                worst.truncate(WORST_LISTED);
            }
        }
        let slowest = deltas.len().div_ceil(100);
        let mut sorted = deltas.clone();
        sorted.select_nth_unstable_by(slowest - 1, |a, b| b.cmp(a));
        let low_1_fps = rate(slowest, sorted[..slowest].iter().sum());
        Self { name, deltas, total, low_1_fps, worst, overview }
    }

    pub fn average_fps(&self) -> f64 {
        rate(self.deltas.len(), self.total)
    }

    pub fn longest_ms(&self) -> f64 {
        millis(self.worst[0].1)
    }
}

fn rate(frames: usize, time: Nanos) -> f64 {
    if time > 0 { frames as f64 / seconds(time) } else { 0.0 }
}

impl Capture {
    pub fn new(format: &'static str, column: String, streams: Vec<Stream>, chosen: usize) -> Self {
        let streams: Vec<_> = streams.into_iter().map(Arc::new).collect();
        Self {
            name: String::new(),
            format,
            column,
            chosen,
            sampled: false,
            skipped: Vec::new(),
            warnings: Vec::new(),
            part: 0..streams[chosen].deltas.len(),
            part_span: 0..streams[chosen].total,
            streams,
        }
    }

    pub fn stream(&self) -> &Stream {
        &self.streams[self.chosen]
    }

    pub fn deltas(&self) -> &[Nanos] {
        &self.stream().deltas[self.part.clone()]
    }

    /// The part that is replayed, in the stream's own time.
    pub fn part(&self) -> Range<Nanos> {
        self.part_span.clone()
    }

    /// How long the part that is replayed lasts.
    pub fn length(&self) -> Nanos {
        self.part_span.end - self.part_span.start
    }

    /// Takes the whole of a stream, counted from 0.
    pub fn choose_stream(&mut self, index: usize) -> Result<(), PartError> {
        let Some(stream) = self.streams.get(index) else {
            return Err(PartError::NoSuchStream {
                name: self.name.clone(),
                number: index.wrapping_add(1),
                streams: self.streams.len(),
            });
        };
        self.chosen = index;
        self.part = 0..stream.deltas.len();
        self.part_span = 0..stream.total;
        Ok(())
    }

    /// Keeps the frames that lie wholly within the span.
    pub fn choose_part(&mut self, span: Range<Nanos>) -> Result<(), PartError> {
        let mut part = 0..0;
        let mut part_span = 0..0;
        for (index, &delta) in self.stream().deltas.iter().enumerate() {
            let start = part_span.end;
            let end = start + delta;
            if end > span.end {
                break;
            }
            if start < span.start {
                part.start = index + 1;
                part_span.start = end;
            }
            part.end = index + 1;
            part_span.end = end;
        }
        if part.is_empty() {
            let total = self.stream().total;
            return Err(PartError::NoWholeFrame { name: self.name.clone(), total, span });
        }
        self.part = part;
        self.part_span = part_span;
        Ok(())
    }

    /// What was taken from the file and what was not, a line for each.
    pub fn notes(&self) -> Vec<String> {
        let stream = match self.streams.len() {
            1 => String::new(),
            count => format!(", stream {} of {count} ({})", self.chosen + 1, self.stream().name),
        };
        let taken = format!("Read as {}, from {}{stream}.", self.format, self.column);
        let skipped = self
            .skipped
            .iter()
            .map(|(why, rows)| format!("Skipped {}: {why}.", counted(*rows, "row")));
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}"));
        std::iter::once(taken).chain(skipped).chain(warnings).collect()
    }
}

/// Two are the same if they replay the same part of the same reading of a file.
impl PartialEq for Capture {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.stream(), other.stream()) && self.part == other.part
    }
}

/// Frame `n` has the `n`-th frame time as its delta, so it lasts for the one after that.
impl FrameLog for Capture {
    fn entry(&self, frame: u64, previous_start: Nanos) -> LogEntry {
        let deltas = self.deltas();
        let Some(delta) = deltas.get(frame as usize - 1) else { return LogEntry::Over };
        let start = previous_start + delta;
        // Nothing says how long the last frame was, so it repeats its delta.
        let length = deltas.get(frame as usize).unwrap_or(delta);
        LogEntry::Frame { start, end: Some(start + length), work: Work::Given }
    }
}
