//! Frame times from other tools' files. The format is told from the content.

mod bare;
mod busy;
mod capframex_json;
mod display;
mod doubts;
mod error;
mod follow;
mod gather;
mod generated;
mod guard;
mod header;
mod home_made;
mod layout;
mod mangohud;
mod numbers;
mod own_loop;
mod plan;
mod rows;
mod streams;
mod tools;
mod totals;
mod unreal;

use std::io::{self, Cursor, Read};

pub use doubts::{doubt_about_unit, doubts};
pub use error::{CaptureError, ColumnProblem};
pub use follow::{Found, follow};
pub use home_made::unit_named;
pub use layout::Choice;

use super::text;
use crate::capture::Capture;
use crate::units::Progress;
use error::{Frameless, Parsed};
use gather::Gathered;
use header::{Header, Line, MOST_PREAMBLE_LINES};
use layout::UnitFrom;
use layout::{BARE, BETWEEN, HOME_MADE, OWN_LOGS, PLAIN, PRESENTMON_2, Rule, TableLayout, UNREAL};
use rows::RowPace;

pub const MOST_BYTES: u64 = 1 << 30;

struct Watched<'a, R> {
    source: R,
    bytes_read: u64,
    size: u64,
    progress: &'a Progress,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.bytes_read += count as u64;
        // A pipe has no size.
        if self.size > 0 {
            self.progress.set(self.bytes_read as i64, self.size as i64);
        }
        if self.progress.is_cancelled() {
            Err(io::Error::other("loading was cancelled"))
        } else if self.bytes_read > MOST_BYTES {
            Err(io::Error::other(CaptureError::TooLarge))
        } else {
            Ok(count)
        }
    }
}

/// Reads a source of about `size` bytes, while `progress` is watched.
pub fn load(source: impl Read, size: u64, choice: &Choice, progress: &Progress) -> Parsed<Capture> {
    if size > MOST_BYTES {
        return Err(CaptureError::TooLarge);
    }
    read_as(Watched { source, bytes_read: 0, size, progress }, choice)
}

/// The memory that it needs follows the number of frames, not the size of the source.
pub fn read(source: impl Read) -> Parsed<Capture> {
    read_as(source, &Choice::default())
}

pub fn read_as(source: impl Read, choice: &Choice) -> Parsed<Capture> {
    let mut source = text::decoded(source);
    let mut head = Vec::new();
    source.by_ref().take(plan::HEAD_BYTES).read_to_end(&mut head)?;
    let layout = match plan::plan(&head, choice) {
        Err(CaptureError::NotATable) if *choice == Choice::default() => {
            return capframex_json::read(Cursor::new(head).chain(source));
        }
        planned => planned?,
    };
    let mut gathered = Gathered::new(layout.format, layout.sampled);
    let table = head[layout.first_row..].chain(source);
    for stream in rows::read(&layout, table, RowPace::WholeFile, &mut |entry| gathered.take(entry))?
    {
        gathered.time_by_app_starts(stream);
    }
    let capture = gathered.finish()?;
    // The unit was told from the first rows, and the rest must bear it out.
    let median = capture.figures().times.median;
    if layout.unit_from == UnitFrom::Values && !home_made::is_a_likely_median(median) {
        return Err(plan::unknown_unit(&layout, median / layout.unit as f64));
    }
    Ok(capture)
}
