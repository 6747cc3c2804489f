//! Reading the user's files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::app::{FileError, OpenError};
use crate::document::{Opened, file_name};
use crate::formats::capture::{self, LoadProgress};
use crate::formats::scenario;
use crate::machine::Capture;

/// Stops after one byte more than `limit`.
pub(super) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    match open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(error) => Err(FileError::Read(path.into(), error)),
    }
}

pub fn open_scenario(path: &Path) -> Result<Opened, OpenError> {
    Ok(scenario::open(read(path, scenario::MOST_BYTES)?, path)?)
}

pub fn load_capture(path: &Path, progress: &LoadProgress) -> Result<Capture, OpenError> {
    let file = open(path)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    let mut capture =
        capture::load(file, size, progress).map_err(|why| OpenError::Capture(path.into(), why))?;
    capture.name = file_name(path);
    Ok(capture)
}

fn open(path: &Path) -> Result<File, FileError> {
    if path.is_dir() {
        return Err(FileError::IsFolder(path.into()));
    }
    File::open(path).map_err(|error| FileError::Read(path.into(), error))
}
