//! Writing the scenario to a file, and what that would destroy.

use std::path::Path;

use super::error::ShellError;
use crate::app::{Platform, Session, Workbench};
use crate::document::{Origin, file_name};
use crate::formats::scenario;

/// A sentence about what the open file has, and would no longer have after a save.
pub(super) fn what_would_be_destroyed(
    session: &Session,
    path: &Path,
    platform: &dyn Platform,
) -> Result<Option<String>, ShellError> {
    if !platform.has_file(path) {
        return Ok(None);
    }
    let origin = session.document().origin();
    let name = file_name(path);
    let words = if platform.read(path, scenario::MOST_BYTES)? != origin.on_disk() {
        format!(
            "{name} has changed on disk since it was read. Saving would overwrite those changes."
        )
    } else if !origin.left_out.is_empty() {
        format!("--set left out {}. Saving would remove that from {name}.", origin.left_out)
    } else if !origin.overrides.is_empty() {
        format!("Saving would write --set {} into {name}.", origin.overrides.join(", "))
    } else if session.lesson().is_some() && session.has_changes() {
        format!("Saving would write what you have tried in this step into {name}.")
    } else {
        return Ok(None);
    };
    Ok(Some(words))
}

/// Replaces whatever is at `path`. The user has been asked about that, or there was no need.
pub(super) fn write(
    bench: &mut Workbench,
    path: &Path,
    platform: &dyn Platform,
) -> Result<(), ShellError> {
    let old = bench.document().origin();
    let bytes = scenario::to_save(&bench.session().to_save(), &old.bytes)?;
    platform.replace(path, &bytes)?;
    let origin = Origin {
        path: Some(path.into()),
        lesson: old.lesson,
        packed: old.packed.clone(),
        bytes: old.bytes.clone(),
        written: Some(bytes),
        ..Origin::default()
    };
    bench.mark_saved(origin);
    Ok(())
}
