//! What the shell has to tell the panels: messages, questions and progress.

use std::fmt::Display;
use std::path::Path;

use super::{PlatformKind, Purpose, Session};
use crate::formats::capture::{Offer, ReadingQuestion};
use crate::formats::preferences::CourseProgress;
use crate::units::Nanos;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    pub text: String,
    /// An error stays until the user does something else.
    pub is_error: bool,
}

impl Message {
    /// The one place where an error becomes a message in the window.
    pub fn error(why: impl Display) -> Self {
        Self { text: as_sentence(&why.to_string()), is_error: true }
    }
}

/// A message that starts with a file's or a key's name keeps its case.
fn as_sentence(message: &str) -> String {
    let first_word = message.split(' ').next().unwrap_or_default();
    let mut letters = message.chars();
    let mut sentence = String::new();
    if first_word.chars().all(char::is_alphabetic) {
        sentence.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    }
    sentence.extend(letters);
    if !sentence.ends_with(['.', '?']) {
        sentence.push('.');
    }
    sentence
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Question {
    /// A path for this purpose, with the name to offer, and why the last path would not do.
    Path { purpose: Purpose, usual: String, last_failure: Option<String> },
    /// Which of these ways to read a log is right. The log is being followed, or else opened.
    Reading { text: String, offers: Vec<Offer>, is_followed: bool },
    /// What the buttons for yes and for no say. Cancel is always there.
    Choice { text: String, yes: &'static str, no: Option<&'static str> },
}

#[derive(Debug, Clone, Default)]
pub struct Notices {
    pub message: Option<Message>,
    /// Goes up with every message, even one that repeats the last.
    pub messages_said: u64,
    pub question: Option<Question>,
    /// The file that is loading, and how much of it is done.
    pub loading: Option<(String, f32)>,
    /// The file that is being followed, until its first frame comes.
    pub waiting_for: Option<String>,
    /// How long the file that is being followed has had no new row, if that is long.
    pub silent_for: Option<Nanos>,
    /// What is to be put on the clipboard.
    pub copied: Option<String>,
    pub progress: CourseProgress,
    /// The version, adapter and present mode.
    pub about: String,
    pub platform: PlatformKind,
}

impl Notices {
    pub fn show(&mut self, message: Message) {
        self.message = Some(message);
        self.messages_said += 1;
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.show(Message { text: text.into(), is_error: false });
    }

    /// Shows the error, if there is one.
    pub fn report(&mut self, result: Result<(), impl Display>) {
        if let Err(error) = result {
            self.show(Message::error(error));
        }
    }

    /// Asks how the file of that name is to be read.
    pub(super) fn ask_how_to_read(
        &mut self,
        name: &str,
        question: ReadingQuestion,
        is_followed: bool,
    ) {
        let text = as_sentence(&format!("{name}: {}", question.problem));
        self.question = Some(Question::Reading { text, offers: question.offers, is_followed });
    }

    /// Notes how far the learner has come, if a built-in lesson is being played.
    pub(super) fn note_progress(&mut self, session: &Session) {
        let origin = session.document().origin();
        if let (Some(name), None, Some(player)) = (origin.lesson, &origin.path, session.lesson()) {
            let steps = &session.document().scenario().steps;
            let is_last = |index: usize| index + 1 == steps.len();
            // The last step counts too, so that a lesson is not done before its end.
            let owed =
                (0..steps.len()).filter(|&index| steps[index].is_an_exercise() || is_last(index));
            let progress = self.progress.open(name, owed);
            progress.step = player.index();
            let is_settled =
                player.is_answered() || (player.is_complete() && !player.step().is_an_exercise());
            let was_owed = is_settled && progress.unanswered.remove(&player.index());
            if player.is_answered() {
                let is_implied = |index: usize| steps[index].is_solved_with(player.step());
                progress.unanswered.retain(|&index| !(index < player.index() && is_implied(index)));
            }
            let is_at_the_end = is_settled && is_last(player.index());
            progress.done |= progress.unanswered.is_empty() && (was_owed || is_at_the_end);
        }
    }

    /// Says that a file was written. `verb` is the word for that on a disk.
    pub(super) fn say_written(&mut self, verb: &str, path: &Path, note: &str) {
        let verb = if self.platform.is_desktop() { verb } else { "Downloaded" };
        self.say(format!("{verb} {}.{note}", path.display()));
    }
}
