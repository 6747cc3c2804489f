//! What the app needs of whatever it runs on.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::SyncSender;

use super::Purpose;
use crate::analysis::Sweep;
use crate::capture::Capture;
use crate::formats::capture::{CaptureError, Choice, Found};
use crate::formats::link::LinkError;
use crate::formats::scenario::ScenarioError;
use crate::machine::Clock;
use crate::run::Logged;
use crate::units::Progress;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PlatformKind {
    #[default]
    Desktop,
    /// Files are picked and downloaded, vsync is always on, and some keys are the browser's own.
    Browser,
}

impl PlatformKind {
    pub fn is_desktop(self) -> bool {
        self == Self::Desktop
    }
}

pub trait Platform {
    fn clock(&self) -> &dyn Clock;

    fn kind(&self) -> PlatformKind;

    /// The address at which the app can be opened in a browser, if one is known.
    fn site(&self) -> Option<String>;

    /// The one name of the file that the user means, however it was typed.
    fn locate(&self, path: &Path) -> PathBuf;

    fn has_file(&self, path: &Path) -> bool;

    /// Stops after one byte more than `limit`, which is enough to tell that a file is too large.
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, FileError>;

    /// Replaces the file whole, or not at all.
    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError>;

    /// From now on, reports changes to these files and to no other, if the platform can.
    fn watch(&mut self, _paths: &[PathBuf]) {}

    fn start(&mut self, task: BackgroundTask);

    /// Never waits.
    fn next_result(&mut self) -> Option<TaskResult>;

    /// Whether it wants every frame handed to [`Self::record`].
    fn is_recording(&self) -> bool {
        false
    }

    /// Never waits. After an error, the recording is over.
    fn record(&mut self, _entries: Vec<Logged>) -> Result<(), FileError> {
        Ok(())
    }

    /// Waits until everything that is being written has been, if any writing takes time.
    fn finish(&mut self) -> Result<(), FileError> {
        Ok(())
    }
}

/// Writes a file's contents.
pub type Fill = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send>;

/// Work that must not hold up a frame.
pub enum BackgroundTask {
    /// Shows the system's file dialog, which offers that name for a file that is to be written.
    ChoosePath { purpose: Purpose, folder: Option<PathBuf>, name: String },
    /// Reads a whole capture. The progress comes back with the result, to say which load it was.
    LoadCapture { path: PathBuf, choice: Choice, progress: Arc<Progress> },
    /// It has no result: all that it finds goes down the channel, until the progress is cancelled.
    Follow { path: PathBuf, choice: Choice, found: SyncSender<Found>, progress: Arc<Progress> },
    /// The note comes back with the result.
    Write { path: PathBuf, fill: Fill, note: String },
    /// It has no result: whoever holds the sweep sees it fill in.
    Sweep(Arc<Sweep>),
}

#[derive(Debug)]
pub enum TaskResult {
    /// `None` if the user cancelled.
    PathChosen(Purpose, Option<PathBuf>),
    /// The system has no file dialog, so the path has to be typed.
    NoFileDialog(Purpose),
    /// A capture has been read, or has turned out to be unreadable.
    CaptureLoaded(Arc<Progress>, Result<Box<Capture>, OpenError>),
    /// An export is complete.
    Wrote { path: PathBuf, note: String },
    /// An export has failed, and has left any older file as it was.
    WriteFailed(FileError),
    /// Something has touched the open file.
    WatchedFileChanged,
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{} is a folder, not a file", .0.display())]
    IsFolder(PathBuf),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    #[error("cannot write {0}: its folder does not exist")]
    NoFolder(String),
    #[error("cannot write {0}: {1}")]
    Write(String, io::Error),
    #[error("this browser will not store settings for this page")]
    StorageRefused,
    /// Whoever read our output has had enough.
    #[error("the pipe was closed")]
    ClosedPipe,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("{}: {}", .0.display(), .1)]
    Capture(PathBuf, CaptureError),
}
