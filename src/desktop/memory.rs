//! Keeps the settings file. Nothing that is wrong with it stops the app, and no frame waits for it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use super::{files, output};
use crate::app::FileError;
use crate::formats::preferences::{MOST_BYTES, Preferences, PreferencesError};

#[derive(Debug, thiserror::Error)]
pub enum MemoryError {
    #[error("{} {}, so it is left alone and nothing will be remembered", .0.display(), .1)]
    Later(PathBuf, PreferencesError),
    #[error("{} {}, so the usual settings are used; it will be kept as {DAMAGED_NAME}", .0.display(), .1)]
    Damaged(PathBuf, PreferencesError),
    #[error("settings and progress are not being remembered: {0}")]
    File(#[from] FileError),
}

const DAMAGED_NAME: &str = "settings.damaged.json";

pub struct Memory {
    /// As they were read, or last handed over.
    pub preferences: Preferences,
    changes: Sender<Preferences>,
    writer: JoinHandle<()>,
    troubles: Receiver<MemoryError>,
}

impl Memory {
    pub fn open() -> Self {
        let path = dirs::config_dir().map(|folder| folder.join("tickscope").join("settings.json"));
        let (complaints, troubles) = mpsc::channel();
        let (preferences, path) = match path.as_deref().map(read) {
            Some(Ok(preferences)) => (preferences, path),
            Some(Err(trouble)) => {
                let may_replace_it = matches!(trouble, MemoryError::Damaged(..));
                _ = complaints.send(trouble);
                (Preferences::default(), path.filter(|_| may_replace_it))
            }
            None => (Preferences::default(), None),
        };
        let (changes, to_write) = mpsc::channel();
        let writer = thread::spawn(move || {
            if let Some(Err(trouble)) = path.map(|path| keep_writing(&path, &to_write)) {
                _ = complaints.send(trouble);
            }
        });
        Self { preferences, changes, writer, troubles }
    }

    /// Has `preferences` written as they now are.
    pub fn store(&self) {
        _ = self.changes.send(self.preferences.clone());
    }

    pub fn next_trouble(&self) -> Option<MemoryError> {
        self.troubles.try_recv().ok()
    }

    /// Waits for the last write.
    pub fn finish(self) {
        drop(self.changes);
        _ = self.writer.join();
    }
}

/// With no file, the usual ones.
fn read(path: &Path) -> Result<Preferences, MemoryError> {
    let bytes = match files::read(path, MOST_BYTES) {
        Err(FileError::Read(_, error)) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(Preferences::default());
        }
        bytes => bytes?,
    };
    Preferences::read(&bytes).map_err(|why| match why {
        PreferencesError::Later => MemoryError::Later(path.into(), why),
        PreferencesError::Damaged(_) => MemoryError::Damaged(path.into(), why),
    })
}

/// It stops at the first failure, so that is said only once.
fn keep_writing(path: &Path, to_write: &Receiver<Preferences>) -> Result<(), MemoryError> {
    while let Ok(first) = to_write.recv() {
        write(path, to_write.try_iter().last().unwrap_or(first))?;
    }
    Ok(())
}

fn write(path: &Path, mut preferences: Preferences) -> Result<(), MemoryError> {
    let failure = |error: io::Error| FileError::Write(path.display().to_string(), error);
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(failure)?;
    }
    match read(path) {
        Ok(on_disk) => preferences.lessons.merge(&on_disk.lessons),
        Err(MemoryError::Damaged(..)) => {
            fs::rename(path, path.with_file_name(DAMAGED_NAME)).map_err(failure)?;
        }
        Err(trouble) => return Err(trouble),
    }
    Ok(output::replace(path, |out| preferences.write(out))?)
}
