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
    pub fn show(
        &mut self,
        purpose: Purpose,
        name: String,
        open: &Document,
        platform: &mut dyn Platform,
    ) {
        if self.shown_over.is_none() {
            self.shown_over = Some(open.opening());
            let folder = open.origin().path.as_deref().and_then(Path::parent).map(Path::to_owned);
            platform.start(BackgroundTask::ChoosePath { purpose, folder, name });
        }
    }

    /// Notes that the dialog has gone, and returns the opening that it came up over.
    pub fn note_closed(&mut self) -> Option<OpeningId> {
        self.shown_over.take()
    }
}

/// A teacher gets many answers to many pieces of homework, so each is named for both.
pub(super) fn name_to_offer(purpose: Purpose, open: &Document, student: &str) -> String {
    const MOST_WORDS: usize = 6;
    let scenario = open.scenario();
    if purpose != Purpose::SaveAs || !scenario.is_homework() {
        return purpose.usual_name().into();
    }
    let words_of = |text: &str| {
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty()).take(MOST_WORDS);
        words.map(str::to_lowercase).collect::<Vec<_>>()
    };
    let stem = open.origin().path.as_deref().and_then(Path::file_stem);
    let homework = match stem {
        _ if !scenario.title.is_empty() => scenario.title.clone(),
        Some(stem) => stem.to_string_lossy().into(),
        None => "homework".into(),
    };
    let whose = if words_of(student).is_empty() { "answer" } else { student };
    format!("{}.toml", [words_of(&homework), words_of(whose)].concat().join("-"))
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
