//! Opening and reloading. A failure leaves what was open as it was.

use std::path::Path;

use super::state::{Departure, Prompt, Shell, ShellError};
use crate::app::{Command, LessonPlayer};
use crate::capture::Capture;
use crate::document::{Opened, file_name};
use crate::formats::scenario::{self, overrides};

impl Shell {
    /// Returns false, having done nothing, for a file that is not a scenario and is not named like one.
    pub(super) fn open_scenario(&mut self, path: &Path) -> Result<bool, ShellError> {
        let bytes = self.platform.read(path, scenario::MOST_BYTES)?;
        match scenario::open(bytes, path) {
            Ok(opened) => self.depart(Departure::Open(opened.into(), 0)),
            Err(error) if scenario::is_named_like_one(path) => return Err(error.into()),
            Err(_) => return Ok(false),
        }
        Ok(true)
    }

    /// Leaves the open document, after asking if work would then be lost. Undo brings back what was
    /// done to a link, unless the app has quit.
    pub(super) fn depart(&mut self, departure: Departure) {
        let is_quitting = matches!(departure, Departure::Quit);
        if !self.has_unsaved_work() || (self.path().is_none() && !is_quitting) {
            return self.go(departure);
        }
        let next = match departure {
            Departure::Quit => "quitting",
            Departure::Open(..) => "leaving it",
            Departure::BackToStep(_) => "going back to the lesson",
        };
        let name = self.path().map_or("This scenario".into(), file_name);
        let text = format!("{name} has changes that are not saved. Save them before {next}?");
        self.ask(Prompt::Unsaved(departure), text);
    }

    pub(super) fn go(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => self.is_done = true,
            Departure::Open(opened, step) => {
                // A scenario file is a way to look at a capture;
                // a lesson, homework, a link or the first screen is not.
                let is_plain_file = opened.origin.path.is_some()
                    && opened.scenario.steps.is_empty()
                    && !opened.scenario.is_homework();
                let capture = self.bench.document().capture().filter(|_| is_plain_file).cloned();
                self.open(*opened, capture, "");
                self.turn_to(step);
            }
            Departure::BackToStep(step) => {
                let document = self.bench.document();
                let opened = Opened {
                    scenario: document.saved().clone(),
                    origin: document.origin().clone(),
                };
                self.open(opened, None, "");
                self.turn_to(step);
            }
        }
    }

    fn turn_to(&mut self, step: usize) {
        if self.bench.lesson().is_some_and(|lesson| lesson.index() != step) {
            let turned = self.bench.apply(Command::GoToStep(step));
            self.report(turned);
        }
    }

    /// Looks at the open file, which something has touched.
    pub(super) fn read_again(&mut self) -> Result<(), ShellError> {
        let Some(path) = self.path().map(Path::to_owned) else { return Ok(()) };
        self.bench.interrupt();
        let origin = self.bench.document().origin();
        let bytes = self.platform.read(&path, scenario::MOST_BYTES)?;
        if bytes == origin.on_disk() {
            return Ok(());
        }
        let opened = overrides::apply(scenario::open(bytes, &path)?, &origin.overrides)?;
        if !self.bench.is_unsaved() {
            self.reload(opened);
            return Ok(());
        }
        let text = format!(
            "{} has changed on disk. Reload it, and put aside the changes that you have not saved?",
            file_name(&path)
        );
        self.ask(Prompt::Reload(opened.into()), text);
        Ok(())
    }

    /// A teacher who is writing a lesson stays on the same step.
    pub(super) fn reload(&mut self, opened: Opened) {
        let step = self.bench.lesson().map_or(0, LessonPlayer::index);
        let capture =
            self.bench.document().capture().filter(|_| !opened.scenario.is_homework()).cloned();
        self.open(opened, capture, "The file changed, and was read again.");
        self.turn_to(step);
    }

    pub(super) fn open(&mut self, opened: Opened, capture: Option<Capture>, message: &str) {
        const PUT_ASIDE: &str =
            "Your changes were put aside. Undo, in the Edit menu, brings them back.";
        let put_aside = if self.bench.is_unsaved() { PUT_ASIDE } else { "" };
        self.bench.open(opened, capture);
        // Whatever was being asked or said was about the old document.
        self.prompt = None;
        self.notices.question = None;
        self.notices.message = None;
        let message = format!("{message} {put_aside}");
        if !message.trim().is_empty() {
            self.say(message.trim().into());
        }
    }
}
