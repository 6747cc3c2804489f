//! Carries out what the panels ask for. It knows files and threads, but no window.

mod documents;
mod exports;
mod tasks;

use std::path::PathBuf;
use std::sync::Arc;

use crate::formats::capture::Progress;
use crate::formats::recording::Recording;
use crate::formats::scenario::Opened;
use crate::formats::{Failure, built_in};
use crate::screen::ui::{Intent, LessonEntry, Message, Notices, Purpose, Question, Request};
use crate::study::Workbench;
use crate::study::capture::Capture;
use crate::study::sweep::Sweep;
use tasks::{News, Tasks, Watch};

/// What comes next, once the open file has been dealt with.
#[derive(Debug, Clone)]
enum Departure {
    Open(Box<Opened>),
    Quit,
}

/// What a [`Question::Choice`] is about.
#[derive(Debug, Clone)]
enum Dilemma {
    Unsaved(Departure),
    Reload(Box<Opened>),
    Replace(Purpose, PathBuf),
}

pub struct Shell {
    pub bench: Workbench,
    pub notices: Notices,
    opened: Opened,
    overrides: Vec<String>,
    dilemma: Option<Dilemma>,
    tasks: Tasks,
    watch: Option<Watch>,
    loading: Option<Arc<Progress>>,
    sweep: Option<Arc<Sweep>>,
    is_browsing: bool,
    /// Where a still is to go, and how many passes to wait for the menu or dialog to be gone.
    still: Option<(PathBuf, u32)>,
    recording: Option<Recording>,
    recording_failure: Option<Failure>,
    is_done: bool,
}

pub fn lesson_entries() -> Vec<LessonEntry> {
    let entry = |(index, lesson): (usize, &built_in::Lesson)| LessonEntry {
        name: lesson.name,
        title: lesson.title(),
        is_core: index < built_in::CORE_COURSE,
    };
    built_in::LESSONS.iter().enumerate().map(entry).collect()
}

impl Shell {
    /// `wake` is called from other threads, when [`Self::poll`] has news.
    pub fn new(
        opened: Opened,
        capture: Option<Capture>,
        overrides: Vec<String>,
        wake: Arc<dyn Fn() + Send + Sync>,
    ) -> Self {
        let notices =
            Notices { lessons: lesson_entries(), lesson: opened.lesson, ..Notices::default() };
        let tasks = Tasks::new(wake);
        Self {
            bench: Workbench::new(opened.scenario.clone(), capture),
            watch: opened.path.clone().map(|path| tasks.watch(path)),
            notices,
            opened,
            overrides,
            dilemma: None,
            tasks,
            loading: None,
            sweep: None,
            is_browsing: false,
            still: None,
            recording: None,
            recording_failure: None,
            is_done: false,
        }
    }

    pub fn carry_out(&mut self, intent: Intent) {
        let done = match intent {
            Intent::Command(command) => self.bench.apply(command).map(|()| {
                // The user has moved on from whatever went wrong.
                self.notices.message.take_if(|message| message.is_error);
            }),
            Intent::Request(request) => self.grant(request),
        };
        done.unwrap_or_else(|why| self.complain(&why));
    }

    /// Takes in what the background has finished, and gives the recording its rows.
    pub fn poll(&mut self) {
        while let Some(news) = self.tasks.next() {
            self.hear(news).unwrap_or_else(|why| self.complain(&why));
        }
        if let (Some((_, share)), Some(progress)) = (&mut self.notices.loading, &self.loading) {
            *share = progress.share();
        }
        if self.recording.as_ref().is_some_and(|recording| !recording.add(self.bench.collect_log()))
        {
            self.bench.stop_log();
            self.recording_failure =
                self.recording.take().and_then(|recording| recording.finish().err());
            match self.recording_failure.clone() {
                Some(Failure::ClosedPipe) => self.is_done = true,
                failure => failure.into_iter().for_each(|failure| {
                    self.complain(&format!("the recording has stopped: {failure}"));
                }),
            }
        }
    }

    pub fn record(&mut self, recording: Option<Recording>) {
        self.recording = recording;
        self.poll();
    }

    /// Ends the run and its recording, and waits for any export.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.bench.conclude();
        self.sweep.iter().for_each(|sweep| sweep.cancel());
        self.tasks.wait_for_writers();
        self.poll();
        self.recording.take().map_or(Ok(()), Recording::finish)?;
        self.recording_failure.take().map_or(Ok(()), Err)
    }

    /// Whether something on the screen is moving without the workbench.
    pub fn is_working(&self) -> bool {
        self.loading.is_some() || self.still.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn say(&mut self, text: String) {
        self.show(Message { text, is_error: false });
    }

    fn complain(&mut self, why: &str) {
        // A message that starts with a file's or a key's name keeps its case.
        let is_plain_word =
            why.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
        let first = why.chars().next().filter(|_| is_plain_word).map_or(0, char::len_utf8);
        let stop = if why.ends_with(['.', '?']) { "" } else { "." };
        self.show(Message {
            text: format!("{}{}{stop}", why[..first].to_uppercase(), &why[first..]),
            is_error: true,
        });
    }

    fn show(&mut self, message: Message) {
        self.notices.message = Some(message);
        self.notices.messages_said += 1;
    }

    fn ask(&mut self, dilemma: Dilemma, text: String, yes: &'static str, no: Option<&'static str>) {
        (self.dilemma, self.notices.question) =
            (Some(dilemma), Some(Question::Choice { text, yes, no }));
    }

    fn grant(&mut self, request: Request) -> Result<(), String> {
        match request {
            Request::Reset => self.depart(Departure::Open(Opened::first_screen()?.into())),
            Request::OpenLesson(name) => self.depart(Departure::Open(
                Opened::lesson(built_in::lesson(name).ok_or("there is no such lesson")?)?.into(),
            )),
            Request::Browse(purpose) => self.browse(purpose),
            Request::TypePath(purpose) => {
                self.notices.question = Some(Question::Path(purpose, None));
            }
            Request::UsePath(purpose, path) => self.use_typed_path(purpose, &path),
            Request::Save => self.save()?,
            Request::Answer(answer) => self.answer(answer)?,
            Request::CancelLoading => self.cancel_loading(),
            Request::Sweep(sweep) => {
                self.sweep.replace(sweep.clone()).inspect(|old| old.cancel());
                Tasks::sweep(sweep);
            }
            Request::Say(message) => self.show(message),
            Request::Dismiss => self.notices.message = None,
            Request::Quit => self.ask_to_quit(),
        }
        Ok(())
    }

    fn answer(&mut self, answer: Option<bool>) -> Result<(), String> {
        self.notices.question = None;
        match (self.dilemma.take(), answer) {
            (Some(Dilemma::Unsaved(departure)), Some(saves)) => {
                if saves {
                    self.save()?;
                }
                self.go(departure);
            }
            (Some(Dilemma::Reload(opened)), Some(true)) => self.reload(*opened),
            (Some(Dilemma::Replace(purpose, path)), Some(true)) => self.use_path(purpose, &path)?,
            _ => {}
        }
        Ok(())
    }

    fn hear(&mut self, news: News) -> Result<(), String> {
        match news {
            News::Chosen(purpose, path, was_shown) => {
                self.is_browsing = false;
                match path {
                    Some(path) => self.use_path(purpose, &path)?,
                    None if !was_shown => {
                        self.notices.question = Some(Question::Path(purpose, None));
                    }
                    None => {}
                }
            }
            News::Loaded(progress, capture)
                if self.loading.as_ref().is_some_and(|wanted| Arc::ptr_eq(wanted, &progress)) =>
            {
                self.take_capture(capture)?;
            }
            News::Changed(path, opened) if self.opened.path.as_ref() == Some(&path) => {
                self.file_changed(*opened?)?;
            }
            News::Wrote(written) => self.say(written?),
            News::Loaded(..) | News::Changed(..) => {}
        }
        Ok(())
    }
}
