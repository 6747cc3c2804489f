//! Frame times from other tools' files. The format is told from the content.

mod capframex_json;
mod layout;
mod mangohud;
mod numbers;
mod rows;
mod streams;

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::text;
use crate::study::capture::Capture;

const MOST_BYTES: u64 = 1 << 30;
const TOO_LARGE: &str = "it is larger than 1 GiB, the limit for a capture";
/// The header, and enough rows to tell how numbers are written, lie within this much.
const HEAD_BYTES: u64 = 256 << 10;

/// Shared with whoever waits for the file.
#[derive(Debug, Default)]
pub struct Progress {
    read: AtomicU64,
    size: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn share(&self) -> f32 {
        self.read.load(Ordering::Relaxed) as f32 / self.size.load(Ordering::Relaxed).max(1) as f32
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

struct Watched<'a, R> {
    source: R,
    progress: &'a Progress,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if self.progress.cancelled.load(Ordering::Relaxed) {
            Err(io::Error::other("loading was cancelled"))
        } else if self.progress.read.fetch_add(count as u64, Ordering::Relaxed) > MOST_BYTES {
            Err(io::Error::other(TOO_LARGE))
        } else {
            Ok(count)
        }
    }
}

pub fn load(path: &Path, progress: &Progress) -> Result<Capture, String> {
    let file = text::open(path)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    progress.size.store(size, Ordering::Relaxed);
    let read = if size > MOST_BYTES {
        Err(TOO_LARGE.into())
    } else {
        read(Watched { source: file, progress })
    };
    let mut capture = read.map_err(|why| format!("{}: {why}", path.display()))?;
    capture.name = path.file_name().unwrap_or_default().to_string_lossy().into();
    Ok(capture)
}

/// The memory that it needs follows the number of frames, not the size of the source.
pub fn read(source: impl Read) -> Result<Capture, String> {
    let mut source = text::decoded(source).map_err(|error| error.to_string())?;
    let mut head = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(|error| error.to_string())?;
    if head.trim_ascii_start().starts_with(b"{") {
        return capframex_json::read(Cursor::new(head).chain(source));
    }
    let (layout, first_row) = layout::recognise(&head)?;
    let marks = numbers::Marks::of_sample(&layout, &head[first_row..]);
    rows::read(&layout, marks, head[first_row..].chain(source))
}
