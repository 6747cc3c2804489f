//! Gets a path from the user: by the system's dialog, or as it was typed.

use std::path::{Path, PathBuf};

use crate::app::{BackgroundTask, Platform, Purpose};
use crate::document::{Document, OpeningId};
use crate::formats::link;

#[derive(Default)]
pub(super) struct FileChooser {
    /// The opening that was on the screen when the dialog came up, while it is up.
    shown_over: Option<OpeningId>,
}

impl FileChooser {
    /// Shows the dialog in the open file's folder, unless it is up already.
    pub fn show(&mut self, purpose: Purpose, open: &Document, platform: &mut dyn Platform) {
        if self.shown_over.is_none() {
            self.shown_over = Some(open.opening());
            let folder = open.origin().path.as_deref().and_then(Path::parent).map(Path::to_owned);
            platform.start(BackgroundTask::ChoosePath { purpose, folder });
        }
    }

    /// Notes that the dialog has gone, and returns the opening that it came up over.
    pub fn note_closed(&mut self) -> Option<OpeningId> {
        self.shown_over.take()
    }
}

/// The file that typed words stand for, or `None` if they are a link.
pub(super) fn typed_path(
    purpose: Purpose,
    typed: &Path,
    platform: &dyn Platform,
) -> Option<PathBuf> {
    let mut path = platform.locate(typed);
    let exists = platform.has_file(&path);
    let is_a_link = !platform.kind().is_desktop()
        || (!exists && link::looks_like_one(&typed.to_string_lossy()));
    if purpose == Purpose::Open && is_a_link {
        return None;
    }
    // A scenario that was not named like one would be passed over by `*.toml`.
    if purpose == Purpose::SaveAs && path.extension().is_none() && !exists {
        path.set_extension("toml");
    }
    Some(path)
}
