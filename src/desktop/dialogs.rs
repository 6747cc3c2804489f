//! The system's file dialogs.

use std::cell::RefCell;
use std::path::PathBuf;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use winit::window::Window;

use crate::app::{Purpose, TaskResult};

/// With no desktop portal a dialog returns nothing, as if cancelled, but sooner than anyone could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

/// The window that dialogs stay in front of. It opens later than the platform is made.
#[derive(Debug, Clone, Default)]
pub struct DialogParent(Rc<RefCell<Weak<Window>>>);

impl DialogParent {
    pub fn set(&self, window: &Arc<Window>) {
        self.0.replace(Arc::downgrade(window));
    }
}

/// Makes the dialog, which macOS wants done on the main thread. What it returns waits for the user.
pub fn choose_path(
    purpose: Purpose,
    folder: Option<PathBuf>,
    name: String,
    parent: &DialogParent,
) -> impl FnOnce() -> TaskResult + Send + use<> {
    let (kind, extensions) = purpose.file_type();
    let mut dialog = rfd::AsyncFileDialog::new().set_title(purpose.title());
    // A capture is told by its content, and may be called anything. macOS offers no choice of
    // filter, so there one would bar the rest.
    if !purpose.reads() {
        dialog = dialog.add_filter(kind, extensions);
    } else if !cfg!(target_os = "macos") {
        dialog = dialog.add_filter(kind, extensions).add_filter("All files", &["*"]);
    }
    if let Some(window) = parent.0.borrow().upgrade() {
        dialog = dialog.set_parent(&*window);
    }
    if let Some(folder) = folder {
        dialog = dialog.set_directory(folder);
    }
    let chosen: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = if purpose.reads() {
        Box::pin(dialog.pick_file())
    } else {
        Box::pin(dialog.set_file_name(name).save_file())
    };
    let start = Instant::now();
    move || match pollster::block_on(chosen) {
        None if start.elapsed() <= QUICKEST_CANCEL => TaskResult::NoFileDialog(purpose),
        file => TaskResult::PathChosen(purpose, file.map(|file| file.path().into())),
    }
}
