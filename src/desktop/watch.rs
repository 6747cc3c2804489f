//! Notices when a file changes on disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(250);

/// The file is watched until this is dropped.
pub struct Watch {
    _keeps_thread_alive: Sender<()>,
}

impl Watch {
    pub fn new(path: PathBuf, changed: impl Fn() + Send + 'static) -> Self {
        let (sender, dropped) = mpsc::channel();
        let mut reported = stamp(&path);
        thread::spawn(move || {
            let mut last_seen = reported;
            while dropped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                let seen = stamp(&path);
                // An editor may save in several steps, so the file must first hold still.
                let holds_still = seen.is_some() && seen == last_seen;
                if holds_still && seen != reported {
                    reported = seen;
                    changed();
                }
                last_seen = seen;
            }
        });
        Self { _keeps_thread_alive: sender }
    }
}

fn stamp(path: &Path) -> Option<(Option<SystemTime>, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok(), metadata.len()))
}
