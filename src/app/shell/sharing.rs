//! The link that leads to where the user is, and the link that Share copies.

use super::ShellResult;
use crate::app::{LessonPlayer, Session};
use crate::formats::link;
use crate::units::counted;

/// Stands for the site where none is known. A shell would take a bare `#` for a comment.
const NO_SITE: &str = "tickscope";
/// Some chats and forums cut a longer link.
const SAFE_LENGTH: usize = 2_000;

/// The lesson's step that is being played, or that was left for all the controls.
pub fn step_of(session: &Session) -> Option<usize> {
    session.lesson().map(LessonPlayer::index).or(session.left_step())
}

/// What follows the `#` in a link to that step, or to the link that was opened. It leaves out what
/// the user has changed or saved.
pub fn address(session: &Session) -> Option<String> {
    link::fragment_of(session.document().origin(), step_of(session))
}

/// A link to the scenario as it is now, and what to tell the user about it.
pub(super) fn share(session: &Session, site: Option<&str>) -> ShellResult<(String, String)> {
    let link = format!("{}#{}", site.unwrap_or(NO_SITE), fragment_to_share(session)?);
    let mut words = vec!["Copied a link to this scenario.".to_owned()];
    if site.is_none() {
        words.push("Ctrl+L opens it, and so does pasting it into tickscope in a browser.".into());
    }
    if session.captures().is_replayed {
        words.push("It holds the loops, and not the capture.".into());
    }
    let document = session.document();
    if document.is_edited() && document.scenario().schedule.first_later_change().is_some() {
        words.push(
            "Your changes replay at their times; Restart first to have them from the start.".into(),
        );
    }
    if link.len() > SAFE_LENGTH {
        let length = counted(link.len() as u64, "character");
        words.push(format!("It has {length}, and some chats will cut it short."));
    }
    Ok((link, words.join(" ")))
}

fn fragment_to_share(session: &Session) -> ShellResult<String> {
    let step = session.lesson().map(LessonPlayer::index);
    let origin = session.document().origin();
    let is_as_opened =
        !session.has_changes() && origin.overrides.is_empty() && origin.written.is_none();
    if step.is_some()
        && is_as_opened
        && let Some(address) = address(session)
    {
        return Ok(address);
    }
    let mut scenario = session.to_save();
    // Whoever opens it is to have all the controls too.
    if step.is_none() {
        scenario.steps.clear();
    }
    Ok(link::fragment_holding(&scenario, step)?)
}
