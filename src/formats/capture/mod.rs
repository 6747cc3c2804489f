//! Frame times from other tools' files. The format is told from the content.

mod capframex_json;
mod error;
mod frame_types;
mod generated;
mod layout;
mod mangohud;
mod numbers;
mod rows;
mod streams;
mod totals;

use std::io::{self, Cursor, Read};

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

pub use error::CaptureError;

use super::text;
use crate::machine::Capture;

const MOST_BYTES: u64 = 1 << 30;
/// The header, and enough rows to tell how numbers are written, lie within this much.
const HEAD_BYTES: u64 = 256 << 10;

/// Shared with whoever waits for the file.
#[derive(Debug, Default)]
pub struct LoadProgress {
    read: AtomicU64,
    size: AtomicU64,
    cancelled: AtomicBool,
}

impl LoadProgress {
    pub fn share(&self) -> f32 {
        self.read.load(Ordering::Relaxed) as f32 / self.size.load(Ordering::Relaxed).max(1) as f32
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

struct Watched<'a, R> {
    source: R,
    progress: &'a LoadProgress,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if self.progress.cancelled.load(Ordering::Relaxed) {
            Err(io::Error::other("loading was cancelled"))
        } else if self.progress.read.fetch_add(count as u64, Ordering::Relaxed) > MOST_BYTES {
            Err(io::Error::other(CaptureError::TooLarge))
        } else {
            Ok(count)
        }
    }
}

/// Reads a source of about `size` bytes, while `progress` is watched.
pub fn load(
    source: impl Read,
    size: u64,
    progress: &LoadProgress,
) -> Result<Capture, CaptureError> {
    if size > MOST_BYTES {
        return Err(CaptureError::TooLarge);
    }
    progress.size.store(size, Ordering::Relaxed);
    read(Watched { source, progress })
}

/// The memory that it needs follows the number of frames, not the size of the source.
pub fn read(source: impl Read) -> Result<Capture, CaptureError> {
    let mut source = text::decoded(source);
    let mut head = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    if head.trim_ascii_start().starts_with(b"{") {
        return capframex_json::read(Cursor::new(head).chain(source));
    }
    let (layout, first_row) = layout::recognise(&head)?;
    let sample = &head[first_row..];
    let marks = numbers::Marks::of_sample(layout.table(sample), sample, layout.column, layout.unit);
    rows::read(&layout, marks, sample.chain(source))
}
