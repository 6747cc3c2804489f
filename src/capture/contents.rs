//! What a file holds, gathered an entry at a time.

use std::sync::Arc;

use super::{Details, Heading, Stream};
use crate::units::Nanos;

const COMPOSITOR: &str = "dwm.exe";

/// One thing that a file's reader has found.
#[derive(Debug, Clone, PartialEq)]
pub enum CaptureEntry {
    /// Opens the next stream, or else says more about an earlier one.
    Stream(usize, Heading),
    /// The next frame of a stream.
    Frame { stream: usize, delta: Nanos, details: Details },
    /// Why a row was passed over.
    Skipped(&'static str),
    /// The start of a line that was passed over. It lets the user see whether that was right.
    SkippedLine(String),
    /// A doubt about the whole file.
    Warning(String),
}

#[derive(Debug, Clone, Default)]
pub struct Contents {
    pub format: &'static str,
    pub streams: Vec<Arc<Stream>>,
    pub skipped: Vec<(&'static str, u64)>,
    pub skipped_line: Option<String>,
    /// The warnings that are about every stream.
    pub warnings: Vec<String>,
}

impl Contents {
    #[inline]
    pub fn take(&mut self, entry: CaptureEntry) {
        match entry {
            CaptureEntry::Frame { stream, delta, details } => {
                self.stream_mut(stream).frames.push(delta, details);
            }
            CaptureEntry::Stream(index, heading) => {
                if index == self.streams.len() {
                    self.streams.push(Arc::default());
                }
                self.stream_mut(index).heading = heading;
            }
            CaptureEntry::Skipped(why) => {
                match self.skipped.iter_mut().find(|(own, _)| *own == why) {
                    Some((_, count)) => *count += 1,
                    None => self.skipped.push((why, 1)),
                }
            }
            CaptureEntry::SkippedLine(line) => self.skipped_line = Some(line),
            CaptureEntry::Warning(warning) => {
                if !self.warnings.contains(&warning) {
                    self.warnings.push(warning);
                }
            }
        }
    }

    /// It is copied first if anything else still looks at it.
    pub fn stream_mut(&mut self, index: usize) -> &mut Stream {
        Arc::make_mut(&mut self.streams[index])
    }

    /// For a file that has been read to its end.
    pub fn complete(&mut self) {
        self.streams.retain(|stream| !stream.frames.is_empty());
        for stream in self.streams.iter_mut().map(Arc::make_mut) {
            stream.frames.shrink_to_fit();
            stream.infer_from_ticks(0);
            stream.sum_up();
        }
    }

    /// The first of the busiest that are not the desktop compositor. `None` if none has a frame.
    pub fn default_stream(&self) -> Option<usize> {
        let filled =
            (0..self.streams.len()).filter(|&index| !self.streams[index].frames.is_empty());
        filled.rev().max_by_key(|&index| self.rank(index))
    }

    /// Whether it is not the compositor, and all the frames that it has had.
    pub fn rank(&self, index: usize) -> (bool, u64) {
        let Stream { heading, frames, .. } = &*self.streams[index];
        let is_compositor = heading.name.to_lowercase().starts_with(COMPOSITOR);
        (!is_compositor, frames.count())
    }
}
