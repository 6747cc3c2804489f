//! Loading a capture in the background, and asking how to read one that doesn't say.

use std::path::PathBuf;
use std::sync::Arc;

use super::state::{Loading, Prompt, Shell, ShellError};
use crate::app::intent::as_sentence;
use crate::app::{BackgroundTask, Command, OpenError, Purpose, Question};
use crate::capture::Capture;
use crate::document::file_name;
use crate::formats::capture::{self, CaptureError, Choice, ColumnProblem, LoadProgress};
use crate::formats::scenario::overrides;

impl Shell {
    pub(super) fn load_capture(&mut self, purpose: Purpose, path: PathBuf, choice: Choice) {
        self.cancel_loading();
        let progress = Arc::new(LoadProgress::default());
        self.loading = Some(Loading {
            purpose,
            path: path.clone(),
            has_a_unit: choice.unit.is_some(),
            progress: progress.clone(),
        });
        self.notices.loading = Some((file_name(&path), 0.0));
        self.platform.start(BackgroundTask::LoadCapture { path, choice, progress });
    }

    pub(super) fn cancel_loading(&mut self) {
        if let Some(loading) = self.loading.take() {
            loading.progress.cancel();
        }
        self.notices.loading = None;
    }

    pub(super) fn take_loaded(
        &mut self,
        progress: &Arc<LoadProgress>,
        loaded: Result<Box<Capture>, OpenError>,
    ) -> Result<(), ShellError> {
        let wanted = self.loading.as_ref().filter(|wanted| Arc::ptr_eq(&wanted.progress, progress));
        let Some(Loading { purpose, path, has_a_unit, .. }) = wanted.cloned() else {
            return Ok(());
        };
        self.cancel_loading();
        let in_milliseconds = loaded.as_deref().ok().filter(|_| !has_a_unit);
        if let Some(doubt) = in_milliseconds.and_then(capture::doubt_about_unit) {
            self.ask_how_to_read(purpose, path, &doubt, Vec::new(), None);
            return Ok(());
        }
        match loaded {
            Ok(capture) if purpose == Purpose::Compare => {
                self.bench.apply(Command::CompareWith(Some(capture)))?;
            }
            Ok(capture) => {
                self.take_capture(capture)?;
                self.bench.apply(Command::CompareWith(None))?;
            }
            Err(OpenError::Capture(_, CaptureError::WhichColumn { doubt, candidates, .. })) => {
                let likeliest = match &doubt {
                    ColumnProblem::Several(column, _) | ColumnProblem::NoUnit { column, .. } => {
                        Some(column.clone())
                    }
                    ColumnProblem::NoName
                    | ColumnProblem::NoNumbers(_)
                    | ColumnProblem::NoSuchColumn(_) => None,
                };
                self.ask_how_to_read(purpose, path, &doubt.to_string(), candidates, likeliest);
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn ask_how_to_read(
        &mut self,
        purpose: Purpose,
        path: PathBuf,
        doubt: &str,
        candidates: Vec<String>,
        likeliest: Option<String>,
    ) {
        let text = as_sentence(&format!("{}: {doubt}", file_name(&path)));
        self.prompt = Some(Prompt::Column(purpose, path));
        self.notices.question = Some(Question::Column { text, candidates, likeliest });
    }

    pub(super) fn read_as(&mut self, choice: Choice) {
        self.notices.question = None;
        if let Some(Prompt::Column(purpose, path)) = self.prompt.take() {
            self.load_capture(purpose, path, choice);
        }
    }

    /// It is played through the user's own lanes, if there are any.
    fn take_capture(&mut self, capture: Box<Capture>) -> Result<(), ShellError> {
        let document = self.bench.document();
        let is_set_up = self.bench.is_unsaved() || !document.origin().overrides.is_empty();
        let has_own_lanes = (document.origin().is_a_users() && !document.scenario().is_homework())
            || (document.capture().is_some() && is_set_up)
            || (self.bench.is_unsaved() && document.scenario().lanes.len() > 1);
        if has_own_lanes {
            self.bench.apply(Command::UseCapture(Some(capture)))?;
        } else {
            self.open(
                overrides::for_capture(capture.stream().has_ticks(), &[])?,
                Some(*capture),
                "",
            );
        }
        Ok(())
    }
}
