//! The shell takes the panels' intents, the user's answers and the background's results, and hands
//! each to the part that deals with it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::capture_loader::CaptureLoader;
use super::exports::{self, Exports};
use super::first_screen::KeptFirstScreen;
use super::follower::{FollowRequest, Follower};
use super::prompt::{Leaving, Prompt};
use super::{Outcome, saving, sharing};
use crate::analysis::Sweep;
use crate::app::{
    Arrival, BackgroundTask, Captures, Command, CommandError, Departure, EditOptions, FileError,
    Intent, LessonPlayer, Notices, Platform, Purpose, Question, Request, StoreError, TaskResult,
    UndoStack, Workbench,
};
use crate::capture::Capture;
use crate::document::{EditError, Opened, OpeningId, file_name};
use crate::formats::capture::Choice;
use crate::formats::image::Image;
use crate::formats::preferences::Preferences;
use crate::formats::scenario::{self, overrides};
use crate::formats::{built_in, link};
use crate::machine::Host;
use crate::units::Nanos;

const READ_AGAIN: &str = "The file changed, and was read again.";
const PUT_ASIDE: &str = "Your changes were put aside. Undo, in the Edit menu, brings them back.";

pub struct Shell {
    pub bench: Workbench,
    pub notices: Notices,
    pub platform: Box<dyn Platform>,
    /// What the question on the screen is about.
    prompt: Option<Prompt>,
    /// The departure that goes on once the scenario has been saved.
    after_saving: Option<Leaving>,
    /// The quitting that goes on once every export has been written.
    quitting: Option<Leaving>,
    loader: CaptureLoader,
    follower: Option<Follower>,
    exports: Exports,
    first_screen: KeptFirstScreen,
    watched: Option<PathBuf>,
    sweep: Option<Arc<Sweep>>,
    /// The opening that was on the screen when the file dialog came up, while it is up.
    browsing_from: Option<OpeningId>,
    recording_failure: Option<FileError>,
    is_done: bool,
}

impl Shell {
    pub fn new(bench: Workbench, platform: Box<dyn Platform>) -> Self {
        LazyLock::force(&built_in::CATALOGUE);
        start_recording(&bench, &*platform);
        Self {
            bench,
            notices: Notices { platform: platform.kind(), ..Notices::default() },
            platform,
            prompt: None,
            after_saving: None,
            quitting: None,
            loader: CaptureLoader::default(),
            follower: None,
            exports: Exports::default(),
            first_screen: KeptFirstScreen::default(),
            watched: None,
            sweep: None,
            browsing_from: None,
            recording_failure: None,
            is_done: false,
        }
    }

    /// Takes up what an earlier launch has stored.
    pub fn recall(&mut self, preferences: &Preferences) {
        self.notices.progress = preferences.lessons.clone();
        let recalled = self.first_screen.recall(preferences.first_screen.as_deref());
        self.notices.report(recalled);
        if let Some(arrival) = self.first_screen.arrival_at_launch(&self.bench) {
            self.bench = Workbench::with_budget(arrival, UndoStack::USUAL_BUDGET);
            start_recording(&self.bench, &*self.platform);
            self.first_screen.follow(&self.bench);
            self.notices.say("These are the lanes that you set up last time. Reset starts afresh.");
        }
    }

    /// The first screen as the preferences are to hold it, if the user has set it up.
    pub fn kept_first_screen(&self) -> Option<&str> {
        self.first_screen.text()
    }

    /// Tells the user that the preferences have a problem. Quitting may then have more to ask about,
    /// even if it had been let through.
    pub fn report_store_error(&mut self, error: &StoreError) {
        let has_a_first_screen = self.first_screen.stored_opening().is_some();
        if has_a_first_screen || !matches!(error, StoreError::FirstScreenTaken) {
            self.notices.report(Err(error));
        }
        if !error.is_harmless() {
            self.first_screen.note_storing_has_failed();
            let tried = self.go_on_quitting();
            self.notices.report(tried);
        }
    }

    /// Whether quitting would ask a question.
    pub fn has_unsaved_work(&self) -> bool {
        self.bench.has_unsaved_work(self.first_screen.stored_opening())
    }

    /// The time by the platform's clock.
    pub fn now(&self) -> Nanos {
        self.platform.clock().now()
    }

    pub fn title(&self) -> String {
        let session = self.bench.session();
        let mark = if session.has_changes() { "*" } else { "" };
        match (self.path(), session.captures().replayed()) {
            (Some(path), _) => format!("{}{mark} - tickscope", file_name(&path)),
            (None, Some(capture)) => format!("{} - tickscope", capture.name),
            (None, None) => "tickscope".into(),
        }
    }

    /// Whether something on the screen is moving without the workbench.
    pub fn is_working(&self) -> bool {
        self.loader.status().is_some() || self.exports.is_busy() || self.is_following()
    }

    pub fn is_following(&self) -> bool {
        self.follower.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Whether this pass is the one to keep as a still. Ask once in each pass.
    pub fn wants_still(&mut self) -> bool {
        self.exports.wants_still()
    }

    pub fn save_still(&mut self, image: Result<Image, impl std::fmt::Display>) {
        if let Err(why) = &image {
            self.quitting = None;
            self.notices.report(Err(why));
        }
        self.exports.finish_still(image.ok(), &mut *self.platform);
    }

    /// The run waits until the file's first frame has come.
    pub fn follow(&mut self, request: FollowRequest) {
        self.bench.run_mut().pause();
        self.notices.waiting_for = Some(request.name.clone());
        let (follower, task) = Follower::start(request);
        self.follower = Some(follower);
        self.platform.start(task);
    }

    pub fn carry_out(&mut self, intent: Intent) {
        let done = match intent {
            Intent::Command(Command::Undo) => self.leave(Departure::Undo.into()),
            Intent::Command(Command::Redo) => self.leave(Departure::Redo.into()),
            Intent::Command(command) => self.command(command, EditOptions::default()),
            Intent::During(gesture, command) => {
                self.command(command, EditOptions { gesture: Some(gesture), may_remove: false })
            }
            Intent::Request(request) => self.grant(request),
        };
        self.notices.report(done);
        self.first_screen.follow(&self.bench);
    }

    /// Takes in what the background has finished, and gives the recording its rows.
    pub fn poll(&mut self) {
        // A result waits while a question is open, or it might put another in its place.
        while self.prompt.is_none()
            && let Some(result) = self.platform.next_result()
        {
            let taken = self.take_result(result);
            self.notices.report(taken);
        }
        if self.watched != self.path() {
            self.watched = self.path();
            self.platform.watch(self.watched.as_deref());
        }
        let now = self.now();
        self.follower.take_if(|own| own.supply(&mut self.bench, &mut self.notices, now).is_break());
        if self.follower.is_none() {
            (self.notices.waiting_for, self.notices.silent_for) = (None, None);
        }
        self.notices.loading = self.loader.status();
        self.note_progress();
        self.feed_recording();
    }

    /// Ends the run and its recording, and waits for any export.
    pub fn finish(&mut self) -> Result<(), FileError> {
        self.bench.run_mut().conclude();
        // The end of the feed gives the newest frame an end, so that a recording has it.
        self.follower = None;
        if self.bench.run().machine().feed().is_some() && self.platform.is_recording() {
            _ = self.bench.update(&mut Host::frozen(), 0);
        }
        self.cancel_sweep();
        self.feed_recording();
        self.platform.finish()?;
        while let Some(result) = self.platform.next_result() {
            if let TaskResult::WriteFailed(error) = result {
                return Err(error);
            }
        }
        self.recording_failure.take().map_or(Ok(()), Err)
    }

    /// The open file, unless the scenario is built in or came in a link.
    fn path(&self) -> Option<PathBuf> {
        self.bench.document().origin().path.clone()
    }

    fn ask(&mut self, prompt: Prompt) {
        self.notices.question = Some(prompt.question());
        self.prompt = Some(prompt);
    }

    fn ask_for_path(&mut self, purpose: Purpose, last_failure: Option<String>) {
        self.notices.question = Some(Question::Path(purpose, last_failure));
    }

    fn command(&mut self, command: Command, options: EditOptions) -> Outcome {
        match self.bench.apply_with(command.clone(), options) {
            Err(CommandError::Edit(EditError::WouldRemove(removed))) => {
                self.ask(Prompt::Remove(command, removed.to_string()));
            }
            Err(error) => return Err(error.into()),
            Ok(Some(words)) => self.notices.say(words),
            // The user has moved on from whatever went wrong.
            Ok(None) => _ = self.notices.message.take_if(|message| message.is_error),
        }
        Ok(())
    }

    fn grant(&mut self, request: Request) -> Outcome {
        if matches!(request, Request::Save | Request::Browse(_) | Request::TypePath(_)) {
            self.after_saving = None;
        }
        match request {
            Request::FirstScreen => self.leave(self.first_screen.way_there(&self.bench, false))?,
            Request::Reset => self.leave(self.first_screen.way_there(&self.bench, true))?,
            Request::Open(opened) => self.open(*opened, false)?,
            Request::OpenLesson(lesson) => {
                let mut opened = lesson.open();
                opened.origin.first_step = self.notices.progress.step_to_resume(lesson.name);
                self.open(opened, false)?;
            }
            Request::BackToLesson => self.go_back_to_lesson()?,
            Request::Return(opening) => self.leave(Departure::Return(opening).into())?,
            Request::Quit => self.leave(Departure::Quit.into())?,
            Request::Browse(purpose) => self.browse(purpose),
            Request::TypePath(purpose) => self.ask_for_path(purpose, None),
            Request::UsePath(purpose, path) => self.use_typed_path(purpose, &path),
            Request::OpenPath(path) => self.use_path(Purpose::Open, &path)?,
            Request::OpenLink(text) => self.open_link(&text)?,
            Request::Share => {
                let site = self.platform.site();
                let (link, words) = sharing::share(self.bench.session(), site.as_deref())?;
                self.notices.copied = Some(link);
                self.notices.say(words);
            }
            Request::Save => self.save()?,
            Request::Answer(answer) => self.answer(answer)?,
            Request::ReadAs(choice) => {
                self.notices.question = None;
                if let Some(task) = self.loader.start_again(choice) {
                    self.platform.start(task);
                }
            }
            Request::CancelLoading if self.loader.status().is_none() => self.follower = None,
            Request::CancelLoading => self.loader.cancel(),
            Request::Sweep(sweep) => {
                self.cancel_sweep();
                self.sweep = Some(sweep.clone());
                self.platform.start(BackgroundTask::Sweep(sweep));
            }
            Request::Say(message) => self.notices.show(message),
            Request::Dismiss => self.notices.message = None,
        }
        Ok(())
    }

    /// `None` is Cancel.
    fn answer(&mut self, answer: Option<bool>) -> Outcome {
        self.notices.question = None;
        let (Some(prompt), Some(is_yes)) = (self.prompt.take(), answer) else {
            self.after_saving = None;
            return Ok(());
        };
        match prompt {
            Prompt::Unsaved(leaving, work) if leaving.is_a_reload => {
                self.leave(Leaving { put_aside: Some(work.opening), ..leaving })
            }
            Prompt::Unsaved(mut leaving, work) if !is_yes => {
                leaving.discarded.push(work.opening);
                self.leave(leaving)
            }
            Prompt::Unsaved(leaving, work) => {
                // Work that was put aside comes back, so that the user sees what is saved.
                let session = self.bench.session();
                if work.opening != session.document().opening() || !session.needs_saving() {
                    self.bench.leave(
                        &Departure::Recover(work.opening),
                        &leaving.discarded,
                        None,
                    )?;
                    self.notices.message = None;
                }
                self.after_saving = Some(leaving);
                self.save()
            }
            Prompt::Replace(purpose, path) => self.use_path(purpose, &path),
            Prompt::Overwrite(path, _) => self.write_scenario(&path),
            Prompt::Remove(command, _) => {
                self.command(command, EditOptions { gesture: None, may_remove: true })
            }
        }
    }

    /// Takes a departure to the workbench's door, and asks the user if the door refuses it.
    fn leave(&mut self, leaving: Leaving) -> Outcome {
        let opening_before = self.bench.document().opening();
        let scenario_before = self.bench.document().shared_scenario();
        let was_unsaved = self.bench.session().has_changes_outside_a_step();
        let stored = leaving.put_aside.or(self.first_screen.stored_opening());
        let words = match self.bench.leave(&leaving.departure, &leaving.discarded, stored) {
            Err(CommandError::Unsaved(work)) => {
                self.ask(Prompt::Unsaved(leaving, work));
                return Ok(());
            }
            left => left?,
        };
        if matches!(leaving.departure, Departure::Quit) {
            self.is_done = !self.exports.is_busy();
            self.quitting = Some(leaving);
            return Ok(());
        }
        self.first_screen.follow(&self.bench);
        // Whatever was being asked or said was about the old session.
        self.prompt = None;
        self.after_saving = None;
        self.notices.question = None;
        self.notices.message = None;
        let are_changes_gone = was_unsaved && *self.bench.document().scenario() != *scenario_before;
        match (words, leaving.is_a_reload, are_changes_gone) {
            (Some(words), ..) => self.notices.say(words),
            (None, true, true) => self.notices.say(format!("{READ_AGAIN} {PUT_ASIDE}")),
            (None, true, false) => self.notices.say(READ_AGAIN),
            (None, false, true) => self.notices.say(PUT_ASIDE),
            (None, false, false) => {}
        }
        // The user has gone elsewhere, and a capture that is still to come must not follow them.
        if !leaving.is_a_reload && self.bench.document().opening() != opening_before {
            self.loader.cancel();
            self.follower.take_if(|follower| follower.is_waiting());
        }
        Ok(())
    }

    /// Takes the quitting that was let through to the door again, since more may now be at risk.
    fn go_on_quitting(&mut self) -> Outcome {
        self.is_done = false;
        self.quitting.take().map_or(Ok(()), |leaving| self.leave(leaving))
    }

    fn open(&mut self, opened: Opened, is_a_reload: bool) -> Outcome {
        // A scenario file is a way to look at a capture. A lesson, homework, a link or the first
        // screen is not.
        let is_plain_file = opened.origin.path.is_some() && opened.scenario.steps.is_empty();
        let may_replay = (is_plain_file || is_a_reload) && !opened.scenario.is_homework();
        let captures = self.bench.session().captures().for_next_opening(may_replay);
        let departure = Departure::Open(Box::new(Arrival { captures, ..opened.into() }));
        self.leave(Leaving { is_a_reload, ..departure.into() })
    }

    fn open_link(&mut self, text: &str) -> Outcome {
        self.open(link::open(text)?, false)
    }

    fn go_back_to_lesson(&mut self) -> Outcome {
        let Some(step) = self.bench.session().left_step() else { return Ok(()) };
        if self.bench.return_to_step() {
            return Ok(());
        }
        let document = self.bench.document();
        let mut opened =
            Opened { scenario: document.saved().clone(), origin: document.origin().clone() };
        opened.origin.first_step = step;
        self.open(opened, false)
    }

    /// Looks at the open file, which something has touched.
    fn read_again(&mut self) -> Outcome {
        let Some(path) = self.path() else { return Ok(()) };
        let origin = self.bench.document().origin();
        let bytes = self.platform.read(&path, scenario::MOST_BYTES)?;
        if bytes == origin.on_disk() {
            return Ok(());
        }
        let mut opened =
            overrides::apply_to_show(scenario::open(bytes, &path)?, &origin.overrides)?;
        // A teacher who is writing a lesson stays on the same step.
        opened.origin.first_step = self.bench.lesson().map_or(0, LessonPlayer::index);
        self.open(opened, true)
    }

    /// A capture is played through the user's own lanes, if there are any.
    fn open_capture(&mut self, capture: Box<Capture>) -> Outcome {
        let session = self.bench.session();
        let (origin, scenario) = (session.document().origin(), session.document().scenario());
        let is_set_up = session.has_changes_outside_a_step() || !origin.overrides.is_empty();
        let has_own_lanes = origin.is_a_users()
            || (session.captures().is_replayed && is_set_up)
            || (session.has_changes_outside_a_step() && scenario.lanes.len() > 1);
        if has_own_lanes && !scenario.is_homework() {
            self.bench.apply(Command::UseCapture(Some(capture)))?;
            return Ok(self.bench.apply(Command::CompareWith(None))?);
        }
        let opened = overrides::for_capture(capture.stream().has_ticks(), &[])?;
        let arrival = Arrival { captures: Captures::replaying(Some(*capture)), ..opened.into() };
        self.leave(Departure::Open(Box::new(arrival)).into())
    }

    fn browse(&mut self, purpose: Purpose) {
        if self.browsing_from.is_none() {
            self.browsing_from = Some(self.bench.document().opening());
            let folder = self.path().and_then(|path| path.parent().map(Path::to_owned));
            self.platform.start(BackgroundTask::ChoosePath { purpose, folder });
        }
    }

    /// The system's dialog asks before it replaces a file, and lets the user try again. So does this.
    fn use_typed_path(&mut self, purpose: Purpose, typed: &Path) {
        self.notices.question = None;
        let mut path = self.platform.locate(typed);
        // A scenario that was not named like one would be passed over by `*.toml`.
        if purpose == Purpose::SaveAs
            && path.extension().is_none()
            && !self.platform.has_file(&path)
        {
            path.set_extension("toml");
        }
        let text = typed.to_string_lossy();
        let exists = self.platform.has_file(&path);
        let is_a_link =
            !self.notices.platform.is_desktop() || (link::looks_like_one(&text) && !exists);
        let used = if purpose == Purpose::Open && is_a_link {
            self.open_link(&text)
        } else if exists && !purpose.reads() {
            exports::guard(purpose, &path, &*self.platform)
                .map(|()| self.ask(Prompt::Replace(purpose, path)))
        } else {
            self.use_path(purpose, &path)
        };
        if let Err(why) = used {
            self.ask_for_path(purpose, Some(why.to_string()));
        }
    }

    fn use_path(&mut self, purpose: Purpose, path: &Path) -> Outcome {
        let path = self.platform.locate(path);
        if purpose == Purpose::Open {
            match scenario::open(self.platform.read(&path, scenario::MOST_BYTES)?, &path) {
                Ok(opened) => return self.open(opened, false),
                Err(error) if scenario::is_named_like_one(&path) => return Err(error.into()),
                // Any other file is tried as a capture.
                Err(_) => {}
            }
        }
        exports::guard(purpose, &path, &*self.platform)?;
        if purpose.reads() {
            self.platform.start(self.loader.start(purpose, path, Choice::default()));
        } else if purpose == Purpose::SaveAs {
            self.write_scenario(&path)?;
        } else {
            self.exports.start(purpose, path, self.bench.session(), &mut *self.platform);
        }
        Ok(())
    }

    fn save(&mut self) -> Outcome {
        let Some(path) = self.path() else {
            self.browse(Purpose::SaveAs);
            return Ok(());
        };
        let Some(words) =
            saving::what_it_would_destroy(self.bench.session(), &path, &*self.platform)?
        else {
            return self.write_scenario(&path);
        };
        self.ask(Prompt::Overwrite(path, words));
        Ok(())
    }

    fn write_scenario(&mut self, path: &Path) -> Outcome {
        saving::write(&mut self.bench, path, &*self.platform)?;
        self.notices.say_written("Saved", path, "");
        self.after_saving.take().map_or(Ok(()), |leaving| self.leave(leaving))
    }

    fn take_result(&mut self, result: TaskResult) -> Outcome {
        let is_an_answer =
            matches!(result, TaskResult::PathChosen(..) | TaskResult::NoFileDialog(_));
        let browsed_from = if is_an_answer { self.browsing_from.take() } else { None };
        match result {
            TaskResult::PathChosen(purpose, Some(path)) => {
                // A capture may have arrived behind the dialog.
                if let (Purpose::SaveAs, Some(opening)) = (purpose, browsed_from)
                    && opening != self.bench.document().opening()
                {
                    self.bench.leave(&Departure::Return(opening), &[], None)?;
                }
                self.use_path(purpose, &path)?;
            }
            TaskResult::PathChosen(_, None) => self.after_saving = None,
            TaskResult::NoFileDialog(purpose) => self.ask_for_path(purpose, None),
            TaskResult::CaptureLoaded(progress, loaded) => {
                match self.loader.finish(&progress, loaded, &mut self.notices)? {
                    Some((Purpose::Compare, other)) => {
                        self.bench.apply(Command::CompareWith(Some(other)))?;
                    }
                    Some((_, capture)) => self.open_capture(capture)?,
                    None => {}
                }
            }
            TaskResult::Wrote { path, note } => {
                self.exports.note_one_has_ended();
                self.notices.say_written("Wrote", &path, &note);
                self.go_on_quitting()?;
            }
            TaskResult::WriteFailed(error) => {
                self.exports.note_one_has_ended();
                // The window stays, so that the user can read this and try again.
                self.quitting = None;
                return Err(error.into());
            }
            TaskResult::WatchedFileChanged => self.read_again()?,
        }
        Ok(())
    }

    fn note_progress(&mut self) {
        let document = self.bench.document();
        if let (Some(name), None, Some(player)) =
            (document.origin().lesson, self.path(), self.bench.lesson())
        {
            let is_last = player.index() + 1 == document.scenario().steps.len();
            self.notices.progress.note(name, player.index(), is_last && player.is_complete());
        }
    }

    fn feed_recording(&mut self) {
        let journal = self.bench.run().journal();
        let Some(Err(error)) = journal.collect().map(|entries| self.platform.record(entries))
        else {
            return;
        };
        journal.stop_keeping();
        let outcome = match error {
            FileError::ClosedPipe => self.leave(Departure::Quit.into()),
            _ => Err(format!("the recording has stopped: {error}").into()),
        };
        self.notices.report(outcome);
        self.recording_failure = Some(error);
    }

    fn cancel_sweep(&mut self) {
        if let Some(sweep) = self.sweep.take() {
            sweep.cancel();
        }
    }
}

fn start_recording(bench: &Workbench, platform: &dyn Platform) {
    if platform.is_recording() {
        bench.run().journal().start_keeping(bench.run().scenario().lane_names());
    }
}
