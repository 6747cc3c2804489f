//! The desktop, but with a working folder of its own and no system dialogs, so that no test of the
//! interface writes into the checkout or waits for a person.

use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tickscope::app::{BackgroundTask, FileError, Platform, PlatformKind, Purpose, TaskResult};
use tickscope::desktop::Desktop;
use tickscope::machine::Clock;
use tickscope::run::Logged;

pub struct Sandbox<C> {
    desktop: Desktop<C>,
    working_folder: TempDir,
    wanted_dialog: Option<Purpose>,
}

impl<C> Sandbox<C> {
    pub fn new(clock: C) -> Self {
        Self {
            desktop: Desktop::new(clock, || ()),
            working_folder: tempfile::tempdir().unwrap(),
            wanted_dialog: None,
        }
    }
}

impl<C: Clock> Platform for Sandbox<C> {
    fn clock(&self) -> &dyn Clock {
        self.desktop.clock()
    }

    fn kind(&self) -> PlatformKind {
        self.desktop.kind()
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

    fn watch(&mut self, path: Option<&Path>) {
        self.desktop.watch(path);
    }

    fn start(&mut self, task: BackgroundTask) {
        match task {
            BackgroundTask::ChoosePath { purpose, .. } => self.wanted_dialog = Some(purpose),
            task => self.desktop.start(task),
        }
    }

    fn next_result(&mut self) -> Option<TaskResult> {
        let no_dialog = self.wanted_dialog.take().map(TaskResult::NoFileDialog);
        no_dialog.or_else(|| self.desktop.next_result())
    }

    fn is_recording(&self) -> bool {
        self.desktop.is_recording()
    }

    fn record(&mut self, entries: Vec<Logged>) -> Result<(), FileError> {
        self.desktop.record(entries)
    }

    fn finish(&mut self) -> Result<(), FileError> {
        self.desktop.finish()
    }
}
