//! Work that must not hold up the event loop.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::formats::capture::{self, Progress};
use crate::formats::output;
use crate::formats::scenario::Opened;
use crate::screen::ui::Purpose;
use crate::study::capture::Capture;
use crate::study::sweep::Sweep;

const LOOK_EVERY: Duration = Duration::from_millis(250);
/// With no desktop portal a dialog returns nothing, as if cancelled, but sooner than anyone could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

pub enum News {
    /// The path, and whether a dialog was really shown.
    Chosen(Purpose, Option<PathBuf>, bool),
    Loaded(Arc<Progress>, Result<Box<Capture>, String>),
    Changed(PathBuf, Result<Box<Opened>, String>),
    /// What to tell the user.
    Wrote(Result<String, String>),
}

/// A file is watched until this is dropped.
pub struct Watch(#[expect(dead_code, reason = "dropping it is the signal")] Sender<()>);

#[derive(Clone)]
struct Post {
    sender: Sender<News>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Post {
    fn send(&self, news: News) {
        if self.sender.send(news).is_ok() {
            (self.wake)();
        }
    }
}

pub struct Tasks {
    post: Post,
    news: Receiver<News>,
    writers: Vec<JoinHandle<()>>,
}

impl Tasks {
    pub fn new(wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        let (sender, news) = mpsc::channel();
        Self { post: Post { sender, wake }, news, writers: Vec::new() }
    }

    pub fn next(&self) -> Option<News> {
        self.news.try_recv().ok()
    }

    pub fn load(&self, path: PathBuf, progress: Arc<Progress>) {
        self.spawn(move || {
            let capture = capture::load(&path, &progress).map(Box::new);
            News::Loaded(progress, capture)
        });
    }

    pub fn write(
        &mut self,
        path: PathBuf,
        note: String,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) {
        let written = move || {
            output::replace(&path, fill)
                .map(|()| format!("Wrote {}.{note}", path.display()))
                .map_err(|failure| failure.to_string())
        };
        self.writers.retain(|writer| !writer.is_finished());
        self.writers.push(self.spawn(move || News::Wrote(written())));
    }

    pub fn wait_for_writers(&mut self) {
        self.writers.drain(..).for_each(|writer| _ = writer.join());
    }

    /// The dialog is made here, since macOS wants that done on the main thread.
    pub fn browse(&self, purpose: Purpose, folder: Option<&Path>) {
        let dialog = folder.into_iter().fold(
            rfd::AsyncFileDialog::new().set_title(purpose.title()),
            rfd::AsyncFileDialog::set_directory,
        );
        let chosen: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> =
            if purpose == Purpose::Open {
                Box::pin(dialog.pick_file())
            } else {
                Box::pin(dialog.set_file_name(purpose.usual_name()).save_file())
            };
        let start = Instant::now();
        self.spawn(move || {
            News::Chosen(
                purpose,
                pollster::block_on(chosen).map(|file| file.path().into()),
                start.elapsed() > QUICKEST_CANCEL,
            )
        });
    }

    /// On a pool of its own, which leaves one core to the window.
    pub fn sweep(sweep: Arc<Sweep>) {
        let threads = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        thread::spawn(move || match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => pool.install(|| sweep.run(false, || ())),
            Err(_) => sweep.run(false, || ()),
        });
    }

    pub fn watch(&self, path: PathBuf) -> Watch {
        let (post, (alive, dropped)) = (self.post.clone(), mpsc::channel());
        let stamp = |path: &Path| {
            path.metadata().ok().map(|metadata| (metadata.modified().ok(), metadata.len()))
        };
        let mut read = stamp(&path);
        thread::spawn(move || {
            let mut seen = read;
            while dropped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                // An editor may save in several steps, so the file must first hold still.
                let is_still = std::mem::replace(&mut seen, stamp(&path)) == seen;
                if is_still && seen.is_some() && std::mem::replace(&mut read, seen) != seen {
                    post.send(News::Changed(path.clone(), Opened::file(&path).map(Box::new)));
                }
            }
        });
        Watch(alive)
    }

    fn spawn(&self, task: impl FnOnce() -> News + Send + 'static) -> JoinHandle<()> {
        let post = self.post.clone();
        thread::spawn(move || post.send(task()))
    }
}
