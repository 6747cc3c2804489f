//! A browser as a [`Platform`]: files are picked and downloaded, and nothing has a thread.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;

use super::{Background, Downloads, Files, PageClock, address};
use crate::app::{BackgroundTask, FileError, Fill, Platform, PlatformKind, TaskResult};
use crate::document::file_name;
use crate::machine::Clock;

pub struct Browser {
    pub clock: PageClock,
    pub background: Rc<Background>,
    pub files: Rc<Files>,
    pub downloads: Downloads,
}

impl Browser {
    fn download(&self, path: &Path, fill: Fill) -> Result<(), FileError> {
        let mut bytes = Vec::new();
        fill(&mut bytes).map_err(|error| FileError::Write(file_name(path), error))?;
        self.downloads.offer(path, &bytes)
    }
}

impl Platform for Browser {
    fn clock(&self) -> &dyn Clock {
        &self.clock
    }

    fn kind(&self) -> PlatformKind {
        PlatformKind::Browser
    }

    fn site(&self) -> Option<String> {
        address::site()
    }

    fn locate(&self, path: &Path) -> PathBuf {
        path.into()
    }

    /// A download replaces nothing.
    fn has_file(&self, _: &Path) -> bool {
        false
    }

    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
        let mut bytes = self.files.head(path)?;
        bytes.truncate(limit + 1);
        Ok(bytes)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.downloads.offer(path, bytes)
    }

    fn start(&mut self, task: BackgroundTask) {
        match task {
            BackgroundTask::ChoosePath { purpose, .. } if purpose.reads() => {
                // A picker that the browser refuses to open gives no sign, so none is waited for.
                self.background.send(TaskResult::PathChosen(purpose, None));
                self.files.pick(purpose);
            }
            BackgroundTask::ChoosePath { purpose, name, .. } => {
                self.background.send(TaskResult::PathChosen(purpose, Some(name.into())));
            }
            BackgroundTask::LoadCapture { path, choice, progress } => {
                let files = self.files.clone();
                let background = self.background.clone();
                spawn_local(async move {
                    let capture = files.load_capture(&path, &choice, &progress).await;
                    background.send(TaskResult::CaptureLoaded(progress, capture.map(Box::new)));
                });
            }
            BackgroundTask::Follow { .. } => unreachable!("only a command line asks for it"),
            BackgroundTask::Write { path, fill, note } => {
                self.background.send(match self.download(&path, fill) {
                    Ok(()) => TaskResult::Wrote { path, note },
                    Err(error) => TaskResult::WriteFailed(error),
                });
            }
            BackgroundTask::Sweep(sweep) => self.background.start_sweep(sweep),
        }
    }

    fn next_result(&mut self) -> Option<TaskResult> {
        self.background.next_result()
    }
}
