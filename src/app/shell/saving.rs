//! Saving the scenario.

use std::path::Path;

use super::state::{Departure, Prompt, Shell, ShellError};
use crate::app::{FileError, Purpose};
use crate::document::{Origin, file_name};
use crate::formats::scenario;

impl Shell {
    /// Saves to the open file, and then goes on to `then`.
    pub(super) fn save(&mut self, then: Option<Departure>) -> Result<(), ShellError> {
        let Some(path) = self.path().map(Path::to_owned) else {
            self.browse(Purpose::SaveAs);
            return Ok(());
        };
        self.bench.interrupt();
        match self.what_saving_would_destroy(&path)? {
            Some(text) => self.ask(Prompt::Overwrite(path, then), text),
            None => self.write_scenario(&path, then)?,
        }
        Ok(())
    }

    /// Writes whatever the file now holds over: the user has been asked, or there was no need.
    pub(super) fn write_scenario(
        &mut self,
        path: &Path,
        then: Option<Departure>,
    ) -> Result<(), ShellError> {
        self.bench.interrupt();
        let old = self.bench.document().origin();
        let bytes = scenario::to_save(&self.bench.to_save(), &old.bytes)?;
        self.platform.replace(path, &bytes)?;
        let origin = Origin {
            path: Some(path.into()),
            lesson: old.lesson,
            bytes: old.bytes.clone(),
            written: Some(bytes),
            ..Origin::default()
        };
        self.bench.mark_saved(origin);
        self.say_written("Saved", path, "");
        if let Some(departure) = then {
            self.go(departure);
        }
        Ok(())
    }

    fn what_saving_would_destroy(&self, path: &Path) -> Result<Option<String>, FileError> {
        let origin = self.bench.document().origin();
        let name = file_name(path);
        Ok(if !self.platform.has_file(path) {
            None
        } else if self.platform.read(path, scenario::MOST_BYTES)? != origin.on_disk() {
            Some(format!(
                "{name} has changed on disk since it was read. Saving would overwrite those changes."
            ))
        } else if !origin.left_out.is_empty() {
            Some(format!(
                "--set left out {}. Saving would remove that from {name}.",
                origin.left_out
            ))
        } else if !origin.overrides.is_empty() {
            Some(format!("Saving would write --set {} into {name}.", origin.overrides.join(", ")))
        } else if self.bench.lesson().is_some() && self.bench.has_changes() {
            Some(format!("Saving would write what you have tried in this step into {name}."))
        } else {
            None
        })
    }
}
