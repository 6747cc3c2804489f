//! Opening, saving and reloading. A failure leaves what was open as it was.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Departure, Dilemma, Shell};
use crate::formats::scenario::{self, Opened, overrides};
use crate::formats::{built_in, output};
use crate::screen::ui::{Purpose, Question};
use crate::study::Command;
use crate::study::capture::Capture;

impl Shell {
    /// What the title bar names.
    pub fn subject(&self) -> Option<String> {
        let file =
            self.opened.path.as_deref().map(|path| {
                format!("{}{}", file_name(path), if self.is_unsaved() { "*" } else { "" })
            });
        file.or_else(|| self.bench.replayed().map(|capture| capture.name.clone()))
    }

    pub fn ask_to_quit(&mut self) {
        self.depart(Departure::Quit);
    }

    /// A scenario or a capture.
    pub fn open_path(&mut self, path: &Path) {
        self.use_path(Purpose::Open, path).unwrap_or_else(|why| self.complain(&why));
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        if !std::mem::replace(&mut self.is_browsing, true) {
            self.tasks.browse(purpose, self.opened.path.as_deref().and_then(Path::parent));
        }
    }

    pub(super) fn use_typed_path(&mut self, purpose: Purpose, typed: &Path) {
        let path = typed
            .strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map_or(typed.into(), |(rest, home)| home.join(rest));
        self.notices.question = None;
        if purpose != Purpose::Open && path.is_file() {
            let text = format!("{} already exists.", path.display());
            self.ask(Dilemma::Replace(purpose, path), text, "Replace", None);
        } else if let Err(why) = self.use_path(purpose, &path) {
            self.notices.question = Some(Question::Path(purpose, Some(why)));
        }
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, path: &Path) -> Result<(), String> {
        // The disk may be slow, and that is no hitch of the loop under study.
        self.bench.interrupt();
        // Here, a dash is a file like any other.
        let path = &std::path::absolute(path).map_err(|error| error.to_string())?;
        match purpose {
            Purpose::Open => match Opened::file(path) {
                Ok(opened) => self.depart(Departure::Open(opened.into())),
                Err(why)
                    if !path.is_file()
                        || path
                            .extension()
                            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) =>
                {
                    return Err(why);
                }
                Err(_) => self.load_capture(path.clone()),
            },
            Purpose::SaveAs => self.save_as(path)?,
            Purpose::Still => self.still = Some((path.clone(), 2)),
            Purpose::Csv | Purpose::Json | Purpose::Perfetto => self.export(purpose, path.clone()),
        }
        Ok(())
    }

    pub(super) fn save(&mut self) -> Result<(), String> {
        match self.opened.path.clone() {
            Some(path) => self.use_path(Purpose::SaveAs, &path)?,
            None => self.browse(Purpose::SaveAs),
        }
        Ok(())
    }

    pub(super) fn depart(&mut self, departure: Departure) {
        match self.opened.path.as_deref().filter(|_| self.is_unsaved()) {
            Some(path) => self.ask(
                Dilemma::Unsaved(departure),
                format!("{} has changes that are not saved.", file_name(path)),
                "Save",
                Some("Discard"),
            ),
            None => self.go(departure),
        }
    }

    pub(super) fn go(&mut self, departure: Departure) {
        let Departure::Open(opened) = departure else { return self.is_done = true };
        // A scenario file is a way to look at a capture; a lesson or the first screen is not.
        let keeps_capture = opened.path.is_some() && opened.scenario.steps.is_empty();
        self.overrides.clear();
        self.watch = opened.path.clone().map(|path| self.tasks.watch(path));
        self.bench.open(opened.scenario.clone(), keeps_capture);
        (self.notices.lesson, self.notices.message) = (opened.lesson, None);
        self.notices.openings += 1;
        self.opened = *opened;
    }

    pub(super) fn file_changed(&mut self, mut opened: Opened) -> Result<(), String> {
        if opened.text == self.opened.text {
            return Ok(());
        }
        overrides::set(&mut opened.scenario, &self.overrides)?;
        if self.is_unsaved() {
            let text =
                "The file has changed on disk, and you have changes here that are not saved."
                    .into();
            self.ask(Dilemma::Reload(opened.into()), text, "Reload, and lose mine", None);
        } else {
            self.reload(opened);
        }
        Ok(())
    }

    /// A teacher who is writing a lesson stays on the same step.
    pub(super) fn reload(&mut self, opened: Opened) {
        let step = self.bench.lesson().map(|lesson| lesson.index);
        self.bench.open(opened.scenario.clone(), true);
        _ = self.bench.apply(Command::GoToStep(step.unwrap_or_default()));
        self.notices.openings += 1;
        self.opened = opened;
        self.say("The file changed, and was read again.".into());
    }

    pub(super) fn cancel_loading(&mut self) {
        self.loading.take().inspect(|progress| progress.cancel());
        self.notices.loading = None;
    }

    pub(super) fn take_capture(
        &mut self,
        capture: Result<Box<Capture>, String>,
    ) -> Result<(), String> {
        self.cancel_loading();
        let capture = capture?;
        let is_users_own =
            self.opened.path.is_some() || (self.is_unsaved() && self.bench.tracks().len() > 1);
        if !is_users_own && self.bench.replayed().is_none() {
            self.go(Departure::Open(Opened::built_in(built_in::FOR_CAPTURES)?.into()));
        }
        self.bench.apply(Command::UseCapture(Some(capture)))
    }

    fn load_capture(&mut self, path: PathBuf) {
        self.cancel_loading();
        self.notices.loading = Some((file_name(&path), 0.0));
        let progress = self.loading.insert(Arc::default());
        self.tasks.load(path, progress.clone());
    }

    fn save_as(&mut self, path: &Path) -> Result<(), String> {
        let scenario = self.bench.to_save();
        let text = scenario::to_save(
            &scenario,
            if self.opened.path.is_some() || self.opened.lesson.is_some() {
                &self.opened.text
            } else {
                ""
            },
        )?;
        output::replace(path, |out| out.write_all(text.as_bytes()))
            .map_err(|failure| failure.to_string())?;
        self.opened = Opened { scenario, text, path: Some(path.into()), lesson: None };
        self.watch = Some(self.tasks.watch(path.into()));
        self.overrides.clear();
        self.bench.mark_saved();
        self.say(format!("Saved {}.", path.display()));
        Ok(())
    }

    /// What a learner does inside a lesson is no edit of its file.
    fn is_unsaved(&self) -> bool {
        self.bench.is_edited() && self.bench.lesson().is_none()
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
