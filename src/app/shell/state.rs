//! The shell, and how it speaks to the user.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::follower::Follower;
use crate::analysis::Sweep;
use crate::app::{
    Command, CommandError, FileError, Message, Notices, OpenError, Platform, Purpose, Question,
    Workbench,
};
use crate::document::{Opened, file_name};
use crate::formats::capture::LoadProgress;
use crate::formats::scenario::ScenarioError;
use crate::formats::scenario::overrides::OverrideError;
use crate::units::Nanos;

pub struct Shell {
    pub bench: Workbench,
    pub notices: Notices,
    pub(in crate::app) platform: Box<dyn Platform>,
    /// What the question on the screen is about.
    pub(super) prompt: Option<Prompt>,
    pub(super) watched: Option<PathBuf>,
    pub(super) loading: Option<Loading>,
    pub(super) follower: Option<Follower>,
    pub(super) sweep: Option<Arc<Sweep>>,
    pub(super) is_browsing: bool,
    pub(super) still: Option<WantedStill>,
    pub(super) copied: Option<String>,
    pub(super) recording_failure: Option<FileError>,
    pub(super) is_done: bool,
}

#[derive(Debug)]
pub(super) enum Prompt {
    /// The open file has edits that are not saved.
    Unsaved(Departure),
    /// It has changed on disk, and has such edits too.
    Reload(Box<Opened>),
    /// A typed path names a file that exists.
    Replace(Purpose, PathBuf),
    /// Saving would destroy something that only the file on disk has.
    Overwrite(PathBuf, Option<Departure>),
    /// The command would take steps or expectations with it.
    Remove(Command),
    /// The capture cannot be read without being told its column or its unit.
    Column(Purpose, PathBuf),
}

#[derive(Clone)]
pub(super) struct Loading {
    pub purpose: Purpose,
    pub path: PathBuf,
    /// Whether the user has said what it is.
    pub has_a_unit: bool,
    pub progress: Arc<LoadProgress>,
}

/// What comes next, once the open file has been dealt with.
#[derive(Debug)]
pub(super) enum Departure {
    /// With the step to start at, if it is a lesson.
    Open(Box<Opened>, usize),
    /// The open lesson as it was written, at this step.
    BackToStep(usize),
    Quit,
}

pub(super) struct WantedStill {
    pub path: PathBuf,
    /// The menu or dialog that asked for it takes these to be gone.
    pub passes_to_wait: u32,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ShellError {
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    Override(#[from] OverrideError),
}

impl Shell {
    pub fn new(mut bench: Workbench, platform: Box<dyn Platform>) -> Self {
        if platform.is_recording() {
            let names = bench.run().scenario().lane_names();
            bench.run_mut().journal().start_keeping(names);
        }
        Self {
            bench,
            notices: Notices { platform: platform.kind(), ..Notices::default() },
            platform,
            prompt: None,
            watched: None,
            loading: None,
            follower: None,
            sweep: None,
            is_browsing: false,
            still: None,
            copied: None,
            recording_failure: None,
            is_done: false,
        }
    }

    /// By the platform's clock.
    pub fn now(&self) -> Nanos {
        self.platform.now()
    }

    pub fn wait_until(&self, deadline: Nanos) {
        self.platform.wait_until(deadline);
    }

    /// Whether leaving would lose changes to a file, or to what came in a link.
    pub fn has_unsaved_work(&self) -> bool {
        self.bench.document().origin().is_a_users() && self.bench.is_unsaved()
    }

    pub fn title(&self) -> String {
        self.subject().map_or("tickscope".into(), |subject| format!("{subject} - tickscope"))
    }

    /// What the title names.
    pub fn subject(&self) -> Option<String> {
        let Some(path) = self.path() else {
            return self.bench.document().capture().map(|capture| capture.name.clone());
        };
        let mark = if self.bench.has_changes() { "*" } else { "" };
        Some(format!("{}{mark}", file_name(path)))
    }

    /// Whether something on the screen is moving without the workbench.
    pub fn is_working(&self) -> bool {
        self.loading.is_some() || self.still.is_some() || self.is_following()
    }

    pub fn is_following(&self) -> bool {
        self.follower.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn say(&mut self, text: String) {
        self.show(Message { text, is_error: false });
    }

    /// Shows the error, if there is one.
    pub fn report(&mut self, result: Result<(), impl std::fmt::Display>) {
        if let Err(error) = result {
            self.show(Message::error(error));
        }
    }

    /// The open file, unless the scenario is built in.
    pub(super) fn path(&self) -> Option<&Path> {
        self.bench.document().origin().path.as_deref()
    }

    /// Says that a file was written, by the word `on_disk` where that is what became of it.
    pub(super) fn say_written(&mut self, on_disk: &str, path: &Path, note: &str) {
        let verb = if self.notices.platform.has_paths() { on_disk } else { "Downloaded" };
        self.say(format!("{verb} {}.{note}", path.display()));
    }

    pub(super) fn show(&mut self, message: Message) {
        self.notices.message = Some(message);
        self.notices.messages_said += 1;
    }

    pub(super) fn ask(&mut self, prompt: Prompt, text: String) {
        let (yes, no) = match prompt {
            Prompt::Unsaved(_) => ("Save", Some("Discard")),
            Prompt::Reload(_) => ("Reload", None),
            Prompt::Replace(..) => ("Replace", None),
            Prompt::Overwrite(..) => ("Overwrite", None),
            Prompt::Remove(_) | Prompt::Column(..) => ("Go ahead", None),
        };
        self.prompt = Some(prompt);
        self.notices.question = Some(Question::Choice { text, yes, no });
    }
}
