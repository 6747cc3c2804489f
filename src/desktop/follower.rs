//! Reads a file or a pipe as it is written, on a thread of its own.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::Duration;

use super::files;
use crate::formats::capture::{self, CaptureError, Choice, Found};
use crate::units::Progress;

const LOOK_EVERY: Duration = Duration::from_millis(10);
/// So much of a file's start, and of what was last read, shows that it is still the same file.
const REMEMBERED_BYTES: usize = 1_024;

/// Returns once the source has ended, or nobody is listening.
pub fn follow(path: &Path, choice: &Choice, found: &SyncSender<Found>, progress: &Progress) {
    let tell = |news: Found| {
        found.send(news).map_err(|_| CaptureError::Read(io::ErrorKind::BrokenPipe.into()))
    };
    let follow_pipe = |pipe: &mut dyn Read| {
        _ = tell(Found::End(capture::follow(&mut *pipe, choice, tell)));
        // Whatever went wrong here, the game must not be left blocked on a full pipe.
        _ = io::copy(pipe, &mut io::sink());
    };
    if files::is_standard_input(path) {
        follow_pipe(&mut io::stdin().lock());
    } else if path.is_file() {
        let mut file = Growing::new(path, progress);
        let mut ending = capture::follow(&mut file, choice, tell);
        while file.was_started_afresh {
            file = Growing::new(path, progress);
            ending = capture::follow(&mut file, choice, tell);
        }
        _ = tell(Found::End(ending));
    } else {
        match File::open(path) {
            Ok(mut pipe) => follow_pipe(&mut pipe),
            Err(error) => _ = tell(Found::End(Err(error.into()))),
        }
    }
}

/// A file that has no end: a read waits for more. It fails once the file is another one.
struct Growing<'a> {
    path: &'a Path,
    progress: &'a Progress,
    position: u64,
    first_bytes: Vec<u8>,
    last_bytes: Vec<u8>,
    was_started_afresh: bool,
}

impl<'a> Growing<'a> {
    fn new(path: &'a Path, progress: &'a Progress) -> Self {
        Self {
            path,
            progress,
            position: 0,
            first_bytes: Vec::new(),
            last_bytes: Vec::new(),
            was_started_afresh: false,
        }
    }

    /// It is opened by name each time, so that a new file in its place is found.
    fn read_what_is_new(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = match File::open(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(0),
            opened => opened?,
        };
        file.seek(SeekFrom::Start(self.position))?;
        let count = file.read(buffer)?;
        let last_start = self.position - self.last_bytes.len() as u64;
        if !has_at(&mut file, 0, &self.first_bytes)?
            || !has_at(&mut file, last_start, &self.last_bytes)?
        {
            self.was_started_afresh = true;
            return Err(io::Error::other("it was started afresh"));
        }
        let new = &buffer[..count];
        self.position += count as u64;
        self.first_bytes.extend(new.iter().take(REMEMBERED_BYTES - self.first_bytes.len()));
        self.last_bytes.extend(&new[count.saturating_sub(REMEMBERED_BYTES)..]);
        self.last_bytes.drain(..self.last_bytes.len().saturating_sub(REMEMBERED_BYTES));
        Ok(count)
    }
}

impl Read for Growing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.progress.is_cancelled() {
            match self.read_what_is_new(buffer)? {
                0 => thread::sleep(LOOK_EVERY),
                count => return Ok(count),
            }
        }
        Err(io::Error::other("following was cancelled"))
    }
}

fn has_at(file: &mut File, position: u64, wanted: &[u8]) -> io::Result<bool> {
    let mut found = Vec::with_capacity(wanted.len());
    file.seek(SeekFrom::Start(position))?;
    file.take(wanted.len() as u64).read_to_end(&mut found)?;
    Ok(found == wanted)
}
