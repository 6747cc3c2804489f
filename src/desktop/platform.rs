//! The desktop as a [`Platform`]: real files, and a thread for each background task.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::dialogs::{self, DialogParent};
use super::recording::Recording;
use super::watch::Watch;
use super::{files, follower, output};
use crate::analysis::Sweep;
use crate::app::{BackgroundTask, FileError, Platform, PlatformKind, TaskResult};
use crate::machine::Clock;
use crate::run::Logged;

pub struct Desktop<C> {
    clock: C,
    mailbox: Mailbox,
    results: Receiver<TaskResult>,
    writers: Vec<JoinHandle<()>>,
    watches: Vec<Watch>,
    recording: Option<Recording>,
    dialog_parent: DialogParent,
}

/// Where other threads leave their results.
#[derive(Clone)]
struct Mailbox {
    sender: Sender<TaskResult>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Mailbox {
    fn send(&self, result: TaskResult) {
        if self.sender.send(result).is_ok() {
            (self.wake)();
        }
    }
}

impl<C> Desktop<C> {
    /// `wake` is called from other threads, when there is a result to collect.
    pub fn new(clock: C, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let mailbox = Mailbox { sender, wake: Arc::new(wake) };
        Self {
            clock,
            mailbox,
            results,
            writers: Vec::new(),
            watches: Vec::new(),
            recording: None,
            dialog_parent: DialogParent::default(),
        }
    }

    /// Has every frame written to that file as CSV.
    pub fn record_to(&mut self, path: &Path) -> Result<(), FileError> {
        self.recording = Some(Recording::start(path)?);
        Ok(())
    }

    pub(super) fn dialog_parent(&self) -> DialogParent {
        self.dialog_parent.clone()
    }

    fn spawn(&self, task: impl FnOnce() -> TaskResult + Send + 'static) -> JoinHandle<()> {
        let mailbox = self.mailbox.clone();
        thread::spawn(move || mailbox.send(task()))
    }
}

impl<C: Clock> Platform for Desktop<C> {
    fn clock(&self) -> &dyn Clock {
        &self.clock
    }

    fn kind(&self) -> PlatformKind {
        PlatformKind::Desktop
    }

    fn site(&self) -> Option<String> {
        let address = std::env::var("TICKSCOPE_SITE").ok()?;
        address.split('#').next().filter(|site| !site.is_empty()).map(String::from)
    }

    /// It is absolute, so in the window a dash is a file like any other.
    fn locate(&self, path: &Path) -> PathBuf {
        let path = match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path.into(),
        };
        std::path::absolute(&path).unwrap_or(path)
    }

    fn has_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
        files::read(path, limit)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        output::replace(&self.locate(path), |out| out.write_all(bytes))
    }

    fn watch(&mut self, paths: &[PathBuf]) {
        let watch = |path: &PathBuf| {
            let mailbox = self.mailbox.clone();
            Watch::new(path.clone(), move || mailbox.send(TaskResult::WatchedFileChanged))
        };
        self.watches = paths.iter().map(watch).collect();
    }

    fn start(&mut self, task: BackgroundTask) {
        match task {
            BackgroundTask::ChoosePath { purpose, folder, name } => {
                self.spawn(dialogs::choose_path(purpose, folder, name, &self.dialog_parent));
            }
            BackgroundTask::LoadCapture { path, choice, progress } => {
                self.spawn(move || {
                    let capture = files::load_capture(&path, &choice, &progress).map(Box::new);
                    TaskResult::CaptureLoaded(progress, capture)
                });
            }
            BackgroundTask::Follow { path, choice, found, progress } => {
                thread::spawn(move || follower::follow(&path, &choice, &found, &progress));
            }
            BackgroundTask::Write { path, fill, note } => {
                let writer = self.spawn(move || match output::replace(&path, fill) {
                    Ok(()) => TaskResult::Wrote { path, note },
                    Err(error) => TaskResult::WriteFailed(error),
                });
                self.writers.retain(|writer| !writer.is_finished());
                self.writers.push(writer);
            }
            BackgroundTask::Sweep(sweep) => _ = thread::spawn(move || run_beside_window(&sweep)),
        }
    }

    fn next_result(&mut self) -> Option<TaskResult> {
        self.results.try_recv().ok()
    }

    fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    fn record(&mut self, entries: Vec<Logged>) -> Result<(), FileError> {
        let stopped = self.recording.take_if(|recording| !recording.add(entries));
        stopped.map_or(Ok(()), Recording::finish)
    }

    fn finish(&mut self) -> Result<(), FileError> {
        for writer in self.writers.drain(..) {
            _ = writer.join();
        }
        self.recording.take().map_or(Ok(()), Recording::finish)
    }
}

/// On a pool of its own, which leaves one core to the window.
fn run_beside_window(sweep: &Sweep) {
    let threads = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(|| sweep.fill_cells(false)),
        Err(_) => sweep.fill_cells(false),
    }
    sweep.advise();
}
