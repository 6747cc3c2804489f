//! What comes in: intents from the panels, answers from the user, and results from the background.

use std::path::Path;

use super::state::{Departure, Prompt, Shell, ShellError, WantedStill};
use crate::app::{
    BackgroundTask, Command, CommandError, FileError, Intent, Purpose, Question, Request,
    TaskResult,
};
use crate::document::{EditError, EditOptions};
use crate::formats::capture::Choice;
use crate::formats::{built_in, link};

impl Shell {
    pub fn carry_out(&mut self, intent: Intent) {
        let done = match intent {
            Intent::Command(command) => self.command(command, EditOptions::default()),
            Intent::During(gesture, command) => self
                .command(command, EditOptions { gesture: Some(gesture), ..EditOptions::default() }),
            Intent::Request(request) => self.grant(request),
        };
        self.report(done);
    }

    /// A scenario or a capture, such as one that is dropped on the window.
    pub fn open_path(&mut self, path: &Path) {
        let opened = self.use_path(Purpose::Open, path);
        self.report(opened);
    }

    /// Takes in what the background has finished, and gives the recording its rows.
    pub fn poll(&mut self) {
        while let Some(result) = self.platform.next_result() {
            let taken = self.take_result(result);
            self.report(taken);
        }
        if self.watched.as_deref() != self.path() {
            self.watched = self.path().map(Path::to_owned);
            self.platform.watch(self.watched.as_deref());
        }
        if let (Some((_, share)), Some(loading)) = (&mut self.notices.loading, &self.loading) {
            *share = loading.progress.share();
        }
        self.take_followed_rows();
        self.note_progress();
        self.feed_recording();
    }

    /// Ends the run and its recording, and waits for any export.
    pub fn finish(&mut self) -> Result<(), FileError> {
        self.bench.run_mut().conclude();
        self.conclude_following();
        self.cancel_sweep();
        self.feed_recording();
        self.platform.finish()?;
        self.recording_failure.take().map_or(Ok(()), Err)
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        if !self.is_browsing {
            self.is_browsing = true;
            let folder = self.path().and_then(Path::parent).map(Path::to_owned);
            self.platform.start(BackgroundTask::ChoosePath { purpose, folder });
        }
    }

    fn command(&mut self, command: Command, options: EditOptions) -> Result<(), ShellError> {
        let confirmation = match command {
            Command::Undo => self.bench.undo_label().map(|label| format!("Undid: {label}.")),
            Command::Redo => self.bench.redo_label().map(|label| format!("Redid: {label}.")),
            _ => None,
        };
        match self.bench.apply_with(command.clone(), options) {
            Err(CommandError::Edit(EditError::WouldRemove(removed))) => {
                let text =
                    format!("This would also remove {removed}, which could not work after it.");
                self.ask(Prompt::Remove(command), text);
            }
            Err(error) => return Err(error.into()),
            Ok(()) => {
                // The user has moved on from whatever went wrong.
                self.notices.message.take_if(|message| message.is_error);
                if let Some(text) = confirmation {
                    self.say(text);
                }
            }
        }
        Ok(())
    }

    fn grant(&mut self, request: Request) -> Result<(), ShellError> {
        match request {
            Request::Reset => self.depart(Departure::Open(built_in::first_screen().into(), 0)),
            Request::OpenLesson(lesson) => {
                let step = self.notices.progress.step_to_resume(lesson.name);
                self.depart(Departure::Open(lesson.open().into(), step));
            }
            Request::BackToLesson => {
                if let Some(step) = self.bench.left_step()
                    && !self.bench.return_to_step()
                {
                    self.depart(Departure::BackToStep(step));
                }
            }
            Request::Browse(purpose) => self.browse(purpose),
            Request::TypePath(purpose) => {
                self.notices.question = Some(Question::Path(purpose, None));
            }
            Request::UsePath(purpose, path) => self.use_typed_path(purpose, &path),
            Request::OpenLink(link) => self.open_link(&link)?,
            Request::Share => self.share()?,
            Request::Save => self.save(None)?,
            Request::Answer(answer) => self.answer(answer)?,
            Request::ReadAs(choice) => self.read_as(choice),
            Request::CancelLoading if self.loading.is_none() => self.stop_following(),
            Request::CancelLoading => self.cancel_loading(),
            Request::Sweep(sweep) => {
                self.cancel_sweep();
                self.sweep = Some(sweep.clone());
                self.platform.start(BackgroundTask::Sweep(sweep));
            }
            Request::Say(message) => self.show(message),
            Request::Dismiss => self.notices.message = None,
            Request::Quit => self.depart(Departure::Quit),
        }
        Ok(())
    }

    /// `None` is Cancel.
    fn answer(&mut self, answer: Option<bool>) -> Result<(), ShellError> {
        self.notices.question = None;
        let (Some(prompt), Some(is_yes)) = (self.prompt.take(), answer) else { return Ok(()) };
        match prompt {
            Prompt::Unsaved(departure) if is_yes => self.save(Some(departure))?,
            Prompt::Unsaved(departure) => self.go(departure),
            _ if !is_yes => {}
            Prompt::Reload(opened) => self.reload(*opened),
            Prompt::Replace(purpose, path) => self.use_path(purpose, &path)?,
            Prompt::Overwrite(path, then) => self.write_scenario(&path, then)?,
            Prompt::Column(..) => {}
            Prompt::Remove(command) => {
                self.command(command, EditOptions { may_remove: true, ..EditOptions::default() })?;
            }
        }
        Ok(())
    }

    /// The system's dialog asks before it replaces a file, and lets the user try again; so does this.
    fn use_typed_path(&mut self, purpose: Purpose, typed: &Path) {
        let mut path = self.platform.locate(typed);
        let text = typed.to_string_lossy();
        let is_a_link = link::looks_like_one(&text) && !self.platform.has_file(&path);
        if purpose == Purpose::Open && (is_a_link || !self.notices.platform.has_paths()) {
            self.notices.question = None;
            if let Err(why) = self.open_link(&text) {
                self.notices.question = Some(Question::Path(purpose, Some(why.to_string())));
            }
            return;
        }
        // A scenario that was not named like one would be passed over by `*.toml`.
        if purpose == Purpose::SaveAs
            && path.extension().is_none()
            && !self.platform.has_file(&path)
        {
            path.set_extension("toml");
        }
        self.notices.question = None;
        if !purpose.reads() && self.platform.has_file(&path) {
            let text = format!("{} already exists.", path.display());
            self.ask(Prompt::Replace(purpose, path), text);
        } else if let Err(why) = self.use_path(purpose, &path) {
            self.notices.question = Some(Question::Path(purpose, Some(why.to_string())));
        }
    }

    fn use_path(&mut self, purpose: Purpose, path: &Path) -> Result<(), ShellError> {
        // The disk may be slow, and that is no hitch of the loop under study.
        self.bench.interrupt();
        let path = self.platform.locate(path);
        match purpose {
            Purpose::Open if self.open_scenario(&path)? => {}
            Purpose::Open | Purpose::Compare => self.load_capture(purpose, path, Choice::default()),
            Purpose::SaveAs => self.write_scenario(&path, None)?,
            Purpose::Still => self.still = Some(WantedStill { path, passes_to_wait: 2 }),
            Purpose::Csv => self.export_csv(path),
            Purpose::CaptureJson => self.export_capture(path),
            Purpose::Json => self.export_json(path),
            Purpose::Perfetto => self.export_perfetto(path),
        }
        Ok(())
    }

    fn take_result(&mut self, result: TaskResult) -> Result<(), ShellError> {
        match result {
            TaskResult::PathChosen(purpose, path) => {
                self.is_browsing = false;
                if let Some(path) = path {
                    self.use_path(purpose, &path)?;
                }
            }
            TaskResult::NoFileDialog(purpose) => {
                self.is_browsing = false;
                self.notices.question = Some(Question::Path(purpose, None));
            }
            TaskResult::CaptureLoaded(progress, loaded) => self.take_loaded(&progress, loaded)?,
            TaskResult::Wrote { path, note } => self.say_written("Wrote", &path, &note),
            TaskResult::WriteFailed(error) => return Err(error.into()),
            TaskResult::WatchedFileChanged => self.read_again()?,
        }
        Ok(())
    }

    fn note_progress(&mut self) {
        let document = self.bench.document();
        let built_in = document.origin().lesson.filter(|_| self.path().is_none());
        if let (Some(name), Some(player)) = (built_in, self.bench.lesson()) {
            let is_last = player.index() + 1 == document.scenario().steps.len();
            self.notices.progress.note(name, player.index(), is_last && player.is_complete());
        }
    }

    fn feed_recording(&mut self) {
        let journal = self.bench.run().journal();
        let Some(entries) = journal.collect() else { return };
        let Err(error) = self.platform.record(entries) else { return };
        journal.stop_keeping();
        if matches!(error, FileError::ClosedPipe) {
            self.is_done = true;
        } else {
            self.report(Err(format!("the recording has stopped: {error}")));
        }
        self.recording_failure = Some(error);
    }

    fn cancel_sweep(&mut self) {
        if let Some(sweep) = self.sweep.take() {
            sweep.cancel();
        }
    }
}
