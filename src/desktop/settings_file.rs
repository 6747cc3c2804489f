//! The file that holds the preferences, and the thread that writes it so that no frame waits.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use super::{files, output};
use crate::app::{FileError, PreferenceStore, Storage, StoreError};
use crate::formats::preferences::{MOST_BYTES, Preferences};

/// It has no path on a system that has no folder for settings.
struct SettingsFile(Option<PathBuf>);

impl SettingsFile {
    fn path(&self) -> Result<&PathBuf, FileError> {
        self.0.as_ref().ok_or(FileError::NoFolder(self.name()))
    }
}

impl Storage for SettingsFile {
    fn name(&self) -> String {
        self.0.as_ref().map_or("settings.json".into(), |path| path.display().to_string())
    }

    fn read(&self) -> Result<Option<Vec<u8>>, FileError> {
        match files::read(self.path()?, MOST_BYTES) {
            Err(FileError::Read(_, error)) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some),
        }
    }

    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.path()?;
        fs::create_dir_all(path.with_file_name(""))
            .map_err(|why| FileError::Write(self.name(), why))?;
        output::replace(path, |out| out.write_all(bytes))
    }

    fn set_aside(&self) -> Result<(), FileError> {
        let path = self.path()?;
        let renamed = fs::rename(path, path.with_file_name("settings.damaged.json"));
        renamed.map_err(|why| FileError::Write(self.name(), why))
    }
}

pub struct SettingsWriter {
    /// The preferences as they were read, or last handed over.
    latest: Preferences,
    changes: Sender<Preferences>,
    thread: JoinHandle<()>,
    errors: Receiver<StoreError>,
}

impl SettingsWriter {
    pub fn open() -> Self {
        let path = dirs::config_dir().map(|folder| folder.join("tickscope").join("settings.json"));
        let mut store = PreferenceStore::new(SettingsFile(path));
        let (complaints, errors) = mpsc::channel();
        let latest = store.load().map_err(|error| complaints.send(error)).unwrap_or_default();
        let (changes, to_write) = mpsc::channel();
        let thread = thread::spawn(move || {
            while let Ok(first) = to_write.recv() {
                if let Err(error) = store.store(to_write.try_iter().last().unwrap_or(first)) {
                    _ = complaints.send(error);
                }
            }
        });
        Self { latest, changes, thread, errors }
    }

    pub fn latest(&self) -> &Preferences {
        &self.latest
    }

    /// Has the preferences written, if they are new.
    pub fn store(&mut self, preferences: Preferences) {
        if preferences != self.latest {
            self.latest = preferences.clone();
            _ = self.changes.send(preferences);
        }
    }

    pub fn next_error(&self) -> Option<StoreError> {
        self.errors.try_recv().ok()
    }

    /// Waits for the last write.
    pub fn finish(self) {
        drop(self.changes);
        _ = self.thread.join();
    }
}
