//! The hidden file that is written in a real one's place. None is left behind, even by Ctrl+C.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Dropping it removes the file.
#[derive(Debug)]
pub struct Draft {
    file: File,
    path: PathBuf,
    destination: PathBuf,
}

impl Draft {
    /// It lies beside its destination, since only there is renaming it atomic.
    pub fn create(destination: PathBuf) -> io::Result<(File, Self)> {
        static WATCH_SIGNALS: Once = Once::new();
        WATCH_SIGNALS.call_once(remove_drafts_on_signal);

        let mut unfinished = unfinished();
        let folder = destination.parent().unwrap_or(Path::new("."));
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let (file, path) =
            tempfile::Builder::new().prefix(".tickscope-").make_in(folder, create)?.keep()?;
        unfinished.push(path.clone());
        let draft = Self { file, path, destination };
        drop(unfinished);
        Ok((draft.file.try_clone()?, draft))
    }

    pub fn publish(self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, &self.destination)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut unfinished = unfinished();
        _ = fs::remove_file(&self.path);
        unfinished.retain(|path| *path != self.path);
    }
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The list stays locked while the program ends, so that no other draft is begun.
fn remove_drafts_and(end_program: impl FnOnce()) {
    let unfinished = unfinished();
    for path in &*unfinished {
        _ = fs::remove_file(path);
    }
    end_program();
}

/// The program still dies of the signal, so a shell sees what it would have.
#[cfg(unix)]
fn remove_drafts_on_signal() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let heeded =
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            remove_drafts_and(|| _ = signal_hook::low_level::emulate_default_handler(signal));
        }
    });
}

/// As under `nohup`, which a handler would undo.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's action without setting it")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn remove_drafts_on_signal() {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    _ = ctrlc::set_handler(|| {
        remove_drafts_and(|| std::process::exit(STATUS_CONTROL_C_EXIT as i32));
    });
}
