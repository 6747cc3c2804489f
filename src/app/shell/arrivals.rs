//! Works out what comes in the place of the open session when something is opened.

use super::ShellResult;
use crate::app::{Arrival, Captures, Departure, FileError, LessonPlayer, Platform, Session};
use crate::capture::Capture;
use crate::document::{Library, Opened};
use crate::formats::scenario::{self, overrides};

/// A scenario file is a way to look at a capture, so the replay goes on. A lesson, homework, a link
/// or the first screen is not.
pub(super) fn of_scenario(opened: Opened, open: &Session) -> Arrival {
    let is_plain_file = opened.origin.path.is_some() && opened.scenario.steps.is_empty();
    with_captures_of(open, opened, is_plain_file)
}

/// Opens a capture on the lanes that suit it, with those overrides. It is compared with `other`.
pub(super) fn of_capture(
    capture: Capture,
    other: Option<Capture>,
    set: &[String],
) -> ShellResult<Departure> {
    let opened = overrides::for_capture(capture.stream().has_ticks(), set)?;
    let captures = Captures { other, ..Captures::replaying(Some(capture)) };
    Ok(Departure::Open(Box::new(Arrival { captures, ..opened.into() })))
}

/// Whether a capture is played through the lanes that are open, since they are the user's own.
pub(super) fn has_lanes_for_a_capture(open: &Session) -> bool {
    let (origin, scenario) = (open.document().origin(), open.document().scenario());
    let is_changed = open.has_changes_outside_a_step();
    let has_own_lanes = origin.is_a_users()
        || (open.captures().is_replayed && (is_changed || !origin.overrides.is_empty()))
        || (is_changed && scenario.lanes.len() > 1);
    has_own_lanes && !scenario.needs_the_model()
}

/// Opens the lesson afresh at that step, with the scripts that the learner has written.
pub(super) fn of_step(step: usize, open: &Session) -> Arrival {
    let document = open.document();
    let mut opened =
        Opened { scenario: document.saved().clone(), origin: document.origin().clone() };
    opened.origin.first_step = step;
    let mut restored = opened.scenario.clone();
    restored.take_scripts_of(document.scenario());
    Arrival { restored: Some(restored), ..of_scenario(opened, open) }
}

/// Reads the open file again, and returns `None` if it has not changed.
pub(super) fn of_changed_file(
    open: &Session,
    platform: &dyn Platform,
) -> ShellResult<Option<Departure>> {
    let origin = open.document().origin();
    let Some(path) = &origin.path else { return Ok(None) };
    let bytes = platform.read(path, scenario::MOST_BYTES)?;
    let is_unchanged = bytes == origin.on_disk();
    let opened = match &origin.libraries[..] {
        [] if is_unchanged => return Ok(None),
        [] => scenario::open(bytes, path)?,
        libraries => {
            let read = |own: &Library| {
                Ok((own.path.clone(), platform.read(&own.path, scenario::MOST_BYTES)?))
            };
            let libraries = libraries.iter().map(read).collect::<Result<Vec<_>, FileError>>()?;
            scenario::open_script(&libraries, path, bytes)?
        }
    };
    if is_unchanged && opened.origin.libraries == origin.libraries {
        return Ok(None);
    }
    let mut opened = overrides::apply_to_show(opened, &origin.overrides)?;
    // A teacher who is writing a lesson stays on the same step.
    opened.origin.first_step = open.lesson().map_or(0, LessonPlayer::index);
    Ok(Some(Departure::Open(Box::new(with_captures_of(open, opened, true)))))
}

fn with_captures_of(open: &Session, opened: Opened, may_replay: bool) -> Arrival {
    let captures =
        open.captures().for_next_opening(may_replay && !opened.scenario.needs_the_model());
    Arrival { captures, ..opened.into() }
}
