//! Writing the scenario to a file, and what that would destroy.

use std::path::Path;

use super::ShellResult;
use crate::app::{Platform, Session, Workbench};
use crate::document::{Library, Origin, file_name};
use crate::formats::scenario;
use crate::units::counted;

/// A question quotes at most so many characters of a comment.
const LONGEST_QUOTE: usize = 60;

/// A sentence about what the open file has, and would no longer have after a save.
pub(super) fn what_it_would_destroy(
    session: &Session,
    path: &Path,
    platform: &dyn Platform,
) -> ShellResult<Option<String>> {
    if !platform.has_file(path) {
        return Ok(None);
    }
    let setup = session.setup();
    let origin = setup.document.origin();
    let name = file_name(path);
    if platform.read(path, scenario::MOST_BYTES)? != origin.on_disk() {
        let words = "has changed on disk since it was read. Saving would overwrite those changes.";
        return Ok(Some(format!("{name} {words}")));
    }
    if scenario::is_named_like_a_script(path) {
        return Ok(None);
    }
    let (play, saved) = (&session.run().schedule().play, &setup.document.saved().schedule.play);
    let mut sentences = Vec::new();
    if !origin.left_out.is_empty() {
        let left_out = &origin.left_out;
        sentences.push(format!("--set left out {left_out}. Saving would remove that from {name}."));
    } else if !origin.overrides.is_empty() {
        sentences
            .push(format!("Saving would write --set {} into {name}.", origin.overrides.join(", ")));
    } else if session.lesson().is_some() && session.has_changes() {
        sentences.push(format!("Saving would write what you have tried in this step into {name}."));
    } else if setup.is_play_older_than_file() {
        sentences.push(format!("{name} has changed since this play. Saving would undo that."));
    } else if !play.aims.starts_with(&saved.aims) || !play.presses.starts_with(&saved.presses) {
        sentences.push(format!("{name} holds play that this run lacks. Saving would remove it."));
    }
    let to_write = scenario::to_save(&session.to_save(), &origin.bytes)?;
    let lost = scenario::lost_comments(origin.on_disk(), &to_write);
    if let Some(first) = lost.first() {
        let first: String = first.chars().take(LONGEST_QUOTE).collect();
        let count = counted(lost.len() as u64, "comment");
        sentences
            .push(format!("Saving would remove {count} from {name}, starting with \"{first}\"."));
    }
    Ok(if sentences.is_empty() { None } else { Some(sentences.join(" ")) })
}

/// Whether a file of that name can hold the user's work. A script's file holds only the script.
pub(super) fn can_hold(session: &Session, path: &Path) -> bool {
    !scenario::is_named_like_a_script(path) || script_bytes(session, path, &[]).is_some()
}

/// `None` if the user's work is more than one script, or they have changed one of its libraries.
fn script_bytes(session: &Session, path: &Path, original: &[u8]) -> Option<Vec<u8>> {
    let document = session.document();
    let [lane] = &document.scenario().lanes[..] else { return None };
    let source = lane.script.as_ref().filter(|_| !document.is_set_up_beyond_scripts())?;
    scenario::script_to_save(source, libraries_of(document.origin(), path), original)
}

/// Only the file that was opened has libraries. Any other gets the whole script.
fn libraries_of<'a>(origin: &'a Origin, path: &Path) -> &'a [Library] {
    if origin.path.as_deref() == Some(path) { &origin.libraries } else { &[] }
}

/// Replaces whatever is at `path`. The user has been asked about that, or there was no need.
pub(super) fn write(bench: &mut Workbench, path: &Path, platform: &dyn Platform) -> ShellResult {
    let old = bench.document().origin();
    let is_a_script = scenario::is_named_like_a_script(path);
    // A file keeps the layout of the one that was opened, if the two are of the same kind.
    let was_a_script = old.path.as_deref().is_some_and(scenario::is_named_like_a_script);
    let original = if is_a_script == was_a_script { &old.bytes[..] } else { &[] };
    let bytes = if is_a_script {
        script_bytes(bench.session(), path, original).ok_or(
            "a .js file holds one script and nothing else, so give this a name that ends in .toml",
        )?
    } else {
        scenario::to_save(&bench.session().to_save(), original)?
    };
    platform.replace(path, &bytes)?;
    let origin = Origin {
        path: Some(path.into()),
        lesson: old.lesson,
        packed: old.packed.clone(),
        libraries: libraries_of(old, path).into(),
        bytes: original.into(),
        written: Some(bytes),
        ..Origin::default()
    };
    bench.mark_saved(origin);
    Ok(())
}

/// Says what a saved file does not hold, if the screen shows any such thing.
pub(super) fn note(session: &Session, path: &Path) -> String {
    if scenario::is_named_like_a_script(path) {
        return " It holds the script alone.".into();
    }
    session.captures().replayed().map_or(String::new(), |capture| {
        format!(" It holds the loops, and not the frames of {}.", capture.name)
    })
}
