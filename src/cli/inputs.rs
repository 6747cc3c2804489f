//! Opens what the arguments name.

use std::path::{Path, PathBuf};

use super::arguments::{CapturePart, Subject};
use super::failure::{Failure, UsageError};
use super::{progress, terminal};
use crate::analysis::warnings;
use crate::desktop::{files, output};
use crate::document::{Opened, Scenario};
use crate::formats::built_in;
use crate::formats::capture::LoadProgress;
use crate::formats::scenario::overrides;
use crate::machine::{Capture, MachineSpec};
use crate::units::Nanos;

impl Subject {
    /// `usual` is what is opened when neither a scenario nor a capture is named.
    pub fn load(
        &self,
        part: &CapturePart,
        usual: fn() -> Opened,
    ) -> Result<(Opened, Option<Capture>), Failure> {
        let opened = match (&self.scenario, &self.capture) {
            (Some(name), _) => open_file_or_lesson(name)?,
            (None, Some(_)) => Opened::default(),
            (None, None) => usual(),
        };
        let opened = overrides::apply(opened, &self.set)?;
        let Some(path) = &self.capture else { return Ok((opened, None)) };
        let capture = load_capture(path, self.stream, part)?;
        for note in capture.notes() {
            terminal::note(&note);
        }
        Ok((opened, Some(capture)))
    }

    /// The same, for a screen. Homework is shown with its verdict, which must be that of `mark`.
    pub fn load_to_show(&self, part: &CapturePart) -> Result<(Opened, Option<Capture>), Failure> {
        let (opened, capture) = self.load(part, built_in::first_screen)?;
        let editable = &opened.scenario.editable;
        let is_changed = capture.is_some() || !overrides::only_set(&self.set, editable);
        if opened.scenario.is_homework() && is_changed {
            return Err(UsageError::HomeworkChanged.into());
        }
        Ok((opened, capture))
    }

    /// Whether it says anything at all about what to run.
    pub fn is_empty(&self) -> bool {
        self.scenario.is_none() && self.capture.is_none() && self.set.is_empty()
    }

    /// Says which settings will not do what they seem to.
    pub fn warn(&self, scenario: &Scenario, machine: &MachineSpec) {
        terminal::warn(overrides::warnings(&self.set, scenario, machine));
        terminal::warn(warnings::about(scenario, machine));
    }

    pub fn guard(&self, outputs: &[Option<&Path>]) -> Result<(), UsageError> {
        guard(self.scenario.iter().chain(&self.capture), outputs)
    }
}

/// Refuses outputs that would overwrite an input, or each other, however they are spelled.
pub fn guard<'a>(
    inputs: impl Iterator<Item = &'a PathBuf>,
    outputs: &[Option<&Path>],
) -> Result<(), UsageError> {
    let inputs = inputs.filter(|input| input.is_file());
    let mut taken: Vec<PathBuf> =
        inputs.filter_map(|input| output::destination(input).ok()).collect();
    for &path in outputs.iter().flatten() {
        let is_a_device = path.exists() && !path.is_file();
        let destination = match output::destination(path) {
            _ if output::is_standard_output(path) => path.into(),
            Ok(destination) if !is_a_device => destination,
            // A device can take several, and a path that leads nowhere gets its own error.
            _ => continue,
        };
        if taken.contains(&destination) {
            return Err(UsageError::SameFile(output::name_of(path)));
        }
        taken.push(destination);
    }
    Ok(())
}

pub fn load_capture(
    path: &Path,
    stream: Option<usize>,
    part: &CapturePart,
) -> Result<Capture, Failure> {
    let loading = LoadProgress::default();
    let mut capture =
        progress::shown("Reading", || loading.share(), || files::load_capture(path, &loading))?;
    if let Some(number) = stream {
        capture.choose_stream(number.wrapping_sub(1))?;
    }
    if part.from.or(part.to).is_some() {
        capture.choose_part(part.from.unwrap_or(0)..part.to.unwrap_or(Nanos::MAX))?;
    }
    Ok(capture)
}

/// A file goes before a built-in lesson of the same name.
fn open_file_or_lesson(name: &Path) -> Result<Opened, Failure> {
    let word = name.to_string_lossy();
    match built_in::lesson(&word) {
        Some(lesson) if !name.is_file() => Ok(lesson.open()),
        None if !name.exists() && name.extension().is_none() => {
            Err(UsageError::NeitherFileNorLesson(word.into()).into())
        }
        _ => Ok(files::open_scenario(name)?),
    }
}
