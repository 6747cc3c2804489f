//! The file that holds the preferences, and the thread that writes it so that no frame waits.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{fs, io, iter, thread};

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

enum Job {
    Store(Preferences),
    /// Checks that the first screen is still stored. Dropping the sender says that it is done.
    Check(Sender<()>),
}

pub struct SettingsWriter {
    /// The preferences as they were read, or last handed over.
    latest: Preferences,
    jobs: Sender<Job>,
    errors: Receiver<StoreError>,
}

impl SettingsWriter {
    pub fn open() -> Self {
        let path = dirs::config_dir().map(|folder| folder.join("tickscope").join("settings.json"));
        let mut store = PreferenceStore::new(SettingsFile(path));
        let (complaints, errors) = mpsc::channel();
        let latest = store.load().map_err(|error| complaints.send(error)).unwrap_or_default();
        let (jobs, to_do) = mpsc::channel();
        thread::spawn(move || {
            while let Ok(first) = to_do.recv() {
                let mut waiting = iter::once(first).chain(to_do.try_iter()).peekable();
                while let Some(job) = waiting.next() {
                    let done = match &job {
                        // A drag makes many, and only the newest need be written.
                        Job::Store(_) if matches!(waiting.peek(), Some(Job::Store(_))) => Ok(()),
                        Job::Store(preferences) => store.store(preferences.clone()),
                        Job::Check(_done) => store.check(),
                    };
                    _ = done.map_err(|error| complaints.send(error));
                }
            }
        });
        Self { latest, jobs, errors }
    }

    pub fn latest(&self) -> &Preferences {
        &self.latest
    }

    /// Has the preferences written, if they are new.
    pub fn store(&mut self, preferences: Preferences) {
        if preferences != self.latest {
            self.latest = preferences.clone();
            _ = self.jobs.send(Job::Store(preferences));
        }
    }

    /// Waits for the last write, and for a check that another window has not undone it.
    pub fn settle(&self) {
        let (done, waiting) = mpsc::channel();
        _ = self.jobs.send(Job::Check(done));
        _ = waiting.recv();
    }

    pub fn next_error(&self) -> Option<StoreError> {
        self.errors.try_recv().ok()
    }
}
