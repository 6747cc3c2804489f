//! Opening a link, sharing one, and the one that leads to where the user is.

use super::state::{Departure, Shell, ShellError};
use crate::app::{LessonPlayer, OpenError};
use crate::formats::link;
use crate::units::numbers::counted;

/// Stands for the site where none is known. A shell would take a bare `#` for a comment.
const NO_SITE: &str = "tickscope";
/// Some chats and forums cut a longer one.
const SAFE_LENGTH: usize = 2_000;

impl Shell {
    /// What follows the `#` in a link to the lesson's step, or to the link that is open. It leaves
    /// out what the user has changed.
    pub fn address(&self) -> Option<String> {
        let step = self.bench.lesson().map(LessonPlayer::index).or(self.bench.left_step());
        link::fragment_of(self.bench.document().origin(), step)
    }

    /// What is to be put on the clipboard, once.
    pub fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    pub(super) fn open_link(&mut self, text: &str) -> Result<(), ShellError> {
        self.bench.interrupt();
        let opened = link::open(text).map_err(OpenError::Link)?;
        let step = opened.origin.first_step;
        self.depart(Departure::Open(opened.into(), step));
        Ok(())
    }

    pub(super) fn share(&mut self) -> Result<(), ShellError> {
        // Packing it is no hitch of the loop under study.
        self.bench.interrupt();
        let site = self.platform.site();
        let link = format!("{}#{}", site.as_deref().unwrap_or(NO_SITE), self.fragment_to_share()?);
        let mut words = vec!["Copied a link to this scenario.".to_owned()];
        if site.is_none() {
            words.push(
                "Ctrl+L opens it, and so does pasting it into tickscope in a browser.".into(),
            );
        }
        if self.bench.document().capture().is_some() {
            words.push("It holds the loops, and not the capture.".into());
        }
        let document = self.bench.document();
        if document.is_edited() && document.scenario().schedule.first_later_change().is_some() {
            words.push(
                "Your changes replay at their times; Restart first to have them from the start."
                    .into(),
            );
        }
        if link.len() > SAFE_LENGTH {
            let length = counted(link.len() as u64, "character");
            words.push(format!("It has {length}, and some chats will cut it short."));
        }
        self.copied = Some(link);
        self.say(words.join(" "));
        Ok(())
    }

    fn fragment_to_share(&self) -> Result<String, ShellError> {
        let step = self.bench.lesson().map(LessonPlayer::index);
        let is_as_opened =
            !self.bench.has_changes() && self.bench.document().origin().overrides.is_empty();
        if let Some(address) = self.address().filter(|_| step.is_some() && is_as_opened) {
            return Ok(address);
        }
        let mut scenario = self.bench.to_save();
        // Whoever opens it is to have all the controls too.
        if step.is_none() {
            scenario.steps.clear();
        }
        Ok(link::fragment_holding(&scenario, step)?)
    }
}
