//! Frame times that were measured elsewhere.

use std::ops::Range;
use std::sync::Arc;

use super::replay::{FrameLog, LogEntry};
use super::{FrameFigures, Stream, Work};
use crate::units::Nanos;
use crate::units::numbers::counted;
use crate::units::time::readable;

#[derive(Debug, Clone)]
pub struct Capture {
    pub name: String,
    pub format: &'static str,
    /// Never empty.
    pub streams: Vec<Arc<Stream>>,
    pub chosen: usize,
    /// Whether its rows are snapshots, with the frames between them missing.
    pub sampled: bool,
    /// Why rows were passed over, and how many.
    pub skipped: Vec<(&'static str, u64)>,
    /// Those that are about every stream.
    pub file_warnings: Vec<String>,
    /// The frames of the chosen stream that are replayed.
    part: Range<usize>,
    part_span: Range<Nanos>,
    part_figures: Arc<FrameFigures>,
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

impl Capture {
    pub fn new(format: &'static str, streams: Vec<Stream>, chosen: usize) -> Self {
        let streams: Vec<_> = streams.into_iter().map(Arc::new).collect();
        Self {
            name: String::new(),
            format,
            chosen,
            sampled: false,
            skipped: Vec::new(),
            file_warnings: Vec::new(),
            part: 0..streams[chosen].deltas.len(),
            part_span: 0..streams[chosen].figures.total,
            part_figures: streams[chosen].figures.clone(),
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

    /// Of the part that is replayed.
    pub fn figures(&self) -> &FrameFigures {
        &self.part_figures
    }

    pub fn is_whole(&self) -> bool {
        self.part.len() == self.stream().deltas.len()
    }

    /// About the file, and about the chosen stream.
    pub fn warnings(&self) -> Vec<&str> {
        self.file_warnings.iter().chain(&self.stream().warnings).map(String::as_str).collect()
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
        self.part_span = 0..stream.figures.total;
        self.part_figures = stream.figures.clone();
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
            let total = self.stream().figures.total;
            return Err(PartError::NoWholeFrame { name: self.name.clone(), total, span });
        }
        self.part = part;
        self.part_figures = Arc::new(FrameFigures::of(self.deltas(), part_span.start));
        self.part_span = part_span;
        Ok(())
    }

    /// What was taken from the file and what was not, a line for each.
    pub fn notes(&self) -> Vec<String> {
        let stream = match self.streams.len() {
            1 => String::new(),
            count => format!(", stream {} of {count} ({})", self.chosen + 1, self.stream().name),
        };
        let taken = format!("Read as {}, from {}{stream}.", self.format, self.stream().column);
        let skipped = self
            .skipped
            .iter()
            .map(|(why, rows)| format!("Skipped {}: {why}.", counted(*rows, "row")));
        let warnings = self.warnings().into_iter().map(|warning| format!("Warning: {warning}"));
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

    fn assumes_end_of(&self, frame: u64) -> bool {
        frame as usize == self.part.len()
    }
}
