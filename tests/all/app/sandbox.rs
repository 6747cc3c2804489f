//! The desktop, but with a working folder of its own and no system dialogs, so that no test of the
//! interface writes into the checkout or waits for a person.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use tempfile::TempDir;
use tickscope::app::{BackgroundTask, FileError, Platform, PlatformKind, Purpose, TaskResult};
use tickscope::desktop::Desktop;
use tickscope::machine::Clock;
use tickscope::run::Logged;

pub struct Sandbox<C> {
    desktop: Desktop<C>,
    working_folder: TempDir,
    wanted_dialog: Option<Purpose>,
    /// With this it has a dialog, which stays up until the test sends a path.
    pub chosen_paths: Option<Receiver<PathBuf>>,
    /// Whether it records into a pipe that nobody reads any more.
    pub has_closed_pipe: bool,
    pub kind: PlatformKind,
}

impl<C> Sandbox<C> {
    pub fn new(clock: C) -> Self {
        Self {
            desktop: Desktop::new(clock, || ()),
            working_folder: tempfile::tempdir().unwrap(),
            wanted_dialog: None,
            chosen_paths: None,
            has_closed_pipe: false,
            kind: PlatformKind::Desktop,
        }
    }
}

impl<C: Clock> Platform for Sandbox<C> {
    fn clock(&self) -> &dyn Clock {
        self.desktop.clock()
    }

    fn kind(&self) -> PlatformKind {
        self.kind
    }

    fn site(&self) -> Option<String> {
        Some("https://example.org/scope/".into())
    }

    fn locate(&self, path: &Path) -> PathBuf {
        self.desktop.locate(&self.working_folder.path().join(path))
    }

    fn has_file(&self, path: &Path) -> bool {
        self.desktop.has_file(path)
    }

    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
        self.desktop.read(path, limit)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.desktop.replace(&self.locate(path), bytes)
    }

    fn watch(&mut self, paths: &[PathBuf]) {
        self.desktop.watch(paths);
    }

    fn start(&mut self, task: BackgroundTask) {
        match task {
            BackgroundTask::ChoosePath { purpose, .. } => self.wanted_dialog = Some(purpose),
            task => self.desktop.start(task),
        }
    }

    fn next_result(&mut self) -> Option<TaskResult> {
        if let Some(paths) = &self.chosen_paths {
            let Ok(path) = paths.try_recv() else { return self.desktop.next_result() };
            return Some(TaskResult::PathChosen(self.wanted_dialog.take()?, Some(path)));
        }
        let no_dialog = self.wanted_dialog.take().map(TaskResult::NoFileDialog);
        no_dialog.or_else(|| self.desktop.next_result())
    }

    fn is_recording(&self) -> bool {
        self.has_closed_pipe || self.desktop.is_recording()
    }

    fn record(&mut self, entries: Vec<Logged>) -> Result<(), FileError> {
        if self.has_closed_pipe { Err(FileError::ClosedPipe) } else { self.desktop.record(entries) }
    }

    fn finish(&mut self) -> Result<(), FileError> {
        self.desktop.finish()
    }
}
