//! Opens what the arguments name.

use std::path::{Path, PathBuf};

use super::{CapturePart, ColumnArguments, Failure, Subject, UsageError, progress, terminal};
use crate::analysis::captures::notes;
use crate::analysis::warnings;
use crate::app::{Arrival, Captures, OpenError};
use crate::capture::Capture;
use crate::desktop::{files, output};
use crate::document::{Opened, Origin, Scenario};
use crate::formats::capture::Choice;
use crate::formats::scenario::{self, overrides};
use crate::formats::{built_in, export_guard, link};
use crate::machine::MachineSpec;
use crate::script::Mistake;
use crate::sim::PolicyName;
use crate::units::{Nanos, Progress};

impl ColumnArguments {
    pub fn choice(&self) -> Choice {
        Choice {
            column: self.column.clone(),
            unit: self.unit,
            holds: self.holds,
            marked_lines: self.marked_lines,
            last_lines: self.last_lines,
        }
    }
}

/// What a command with no window is to run.
pub struct Loaded {
    pub scenario: Scenario,
    pub origin: Origin,
    pub machine: MachineSpec,
}

impl Loaded {
    pub fn failure_of(&self, lane: usize, mistake: &Mistake) -> Failure {
        Failure::of_script(&self.scenario, &self.origin, lane, mistake)
    }
}

impl Subject {
    /// For a run that nobody is watching. With no scenario named, it is a file of defaults.
    pub fn load(&self, part: &CapturePart) -> Result<Loaded, Failure> {
        self.check_capture_flags(Some(part), None)?;
        let opened = overrides::apply(self.named_scenario()?.unwrap_or_default(), &self.set)?;
        let machine = MachineSpec::offline(self.named_capture(part)?);
        let Opened { scenario, origin } = opened;
        self.check_machine_of(&scenario)?;
        let needs_ticks =
            scenario.all_starting_settings().iter().any(|lane| lane.policy == PolicyName::Recorded);
        if needs_ticks && !machine.has_own_ticks() {
            return Err(UsageError::NoOwnTicks.into());
        }
        Ok(Loaded { scenario, origin, machine })
    }

    /// For a screen. Homework is shown with its verdict, which must be that of `mark`.
    /// `part` is `None` if the capture is to be followed, and so is not read yet.
    pub fn load_to_show(
        &self,
        part: Option<&CapturePart>,
        other: Option<&Path>,
    ) -> Result<Arrival, Failure> {
        self.check_capture_flags(part, other)?;
        let named = self.named_scenario()?;
        let capture = part.map(|part| self.named_capture(part)).transpose()?.flatten();
        let has_ticks = capture.as_ref().is_some_and(|capture| capture.stream().has_ticks());
        let opened = match named {
            Some(opened) => overrides::apply_to_show(opened, &self.set)?,
            None if self.capture.is_some() => overrides::for_capture(has_ticks, &self.set)?,
            None => overrides::apply(built_in::first_screen(), &self.set)?,
        };
        self.check_machine_of(&opened.scenario)?;
        let editable = &opened.scenario.editable;
        let is_changed = self.capture.is_some() || !overrides::only_set(&self.set, editable);
        if opened.scenario.is_homework() && is_changed {
            return Err(UsageError::HomeworkChanged.into());
        }
        let whole = CapturePart::default();
        let other = other
            .map(|path| load_capture(path, &self.columns.choice(), None, part.unwrap_or(&whole)));
        let captures = Captures { other: other.transpose()?, ..Captures::replaying(capture) };
        Ok(Arrival { captures, ..opened.into() })
    }

    /// As with a file that is dropped on the window, one that is no scenario is tried as a capture.
    pub fn take_file_as_capture(&mut self, is_followed: bool) {
        let is_no_scenario = |path: &mut PathBuf| {
            let is_unreadable = || path.is_file() && files::open_scenario(path).is_err();
            !scenario::is_named_like_one(path) && (is_followed || is_unreadable())
        };
        if self.capture.is_none() && self.scenario.len() == 1 {
            self.capture = self.scenario.pop_if(is_no_scenario);
        }
    }

    fn check_machine_of(&self, scenario: &Scenario) -> Result<(), UsageError> {
        if scenario.has_scripts() && self.capture.is_some() {
            return Err(UsageError::ScriptOnACapture);
        }
        if scenario.has_a_network() && self.capture.is_some() {
            return Err(UsageError::NetworkOnACapture);
        }
        Ok(())
    }

    /// clap cannot, since the window's capture may stand in the scenario's place.
    fn check_capture_flags(
        &self,
        part: Option<&CapturePart>,
        other: Option<&Path>,
    ) -> Result<(), UsageError> {
        let flags = [
            ("stream", self.stream.is_some()),
            ("column", self.columns.column.is_some()),
            ("unit", self.columns.unit.is_some()),
            ("holds", self.columns.holds.is_some()),
            ("marked-lines", self.columns.marked_lines.is_some()),
            ("last-lines", self.columns.last_lines.is_some()),
            ("from", part.is_some_and(|part| part.from.is_some())),
            ("to", part.is_some_and(|part| part.to.is_some())),
            ("follow", part.is_none()),
            ("compare", other.is_some()),
        ];
        match flags.into_iter().find(|&(_, is_given)| is_given) {
            Some((flag, _)) if self.capture.is_none() => Err(UsageError::NoCapture(flag)),
            _ => Ok(()),
        }
    }

    fn named_scenario(&self) -> Result<Option<Opened>, Failure> {
        let is_no_script = |path: &&PathBuf| !scenario::is_named_like_a_script(path);
        match (&self.scenario[..], self.scenario.iter().find(is_no_script)) {
            ([], _) => Ok(None),
            ([name], _) => open_named(name).map(Some),
            ([libraries @ .., path], None) => Ok(Some(files::open_script(libraries, path)?)),
            (_, Some(other)) => {
                Err(UsageError::OnlyScriptsJoin(other.display().to_string()).into())
            }
        }
    }

    fn named_capture(&self, part: &CapturePart) -> Result<Option<Capture>, Failure> {
        let Some(path) = &self.capture else { return Ok(None) };
        let capture = load_capture(path, &self.columns.choice(), self.stream, part)?;
        for note in notes::about(&capture) {
            terminal::note(&note);
        }
        Ok(Some(capture))
    }

    /// Whether it says anything at all about what to run.
    pub fn is_empty(&self) -> bool {
        self.scenario.is_empty() && self.capture.is_none() && self.set.is_empty()
    }

    /// Whether it names a file of frames, and says nothing else.
    pub fn is_only_a_capture(&self) -> bool {
        self.capture.as_ref().is_some_and(|path| path.is_file())
            && self.scenario.is_empty()
            && self.set.is_empty()
            && self.stream.is_none()
            && self.columns.choice() == Choice::default()
    }

    /// Says which settings will not do what they seem to.
    pub fn warn(&self, scenario: &Scenario, machine: &MachineSpec) {
        terminal::warn(overrides::warnings(&self.set, scenario, machine));
        terminal::warn(warnings::about(scenario, machine));
    }

    /// The files that it reads.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.scenario.iter().chain(&self.capture)
    }
}

/// Refuses outputs that would overwrite an input, or each other, however they are spelled,
/// and those that would replace a scenario or a capture.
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
        // A file that cannot be read can still be replaced, and its writer reports any fault.
        if destination.is_file()
            && !output::is_standard_output(path)
            && let Ok(head) = files::read(path, export_guard::HEAD_BYTES)
        {
            export_guard::check(export_guard::Written::Export, path, &head)?;
        }
        taken.push(destination);
    }
    Ok(())
}

pub fn load_capture(
    path: &Path,
    choice: &Choice,
    stream: Option<usize>,
    part: &CapturePart,
) -> Result<Capture, Failure> {
    let loading = Progress::default();
    let load = || files::load_capture(path, choice, &loading);
    let mut capture = progress::shown("Reading", || loading.share(), load)?;
    if let Some(number) = stream {
        capture.choose_stream(number.wrapping_sub(1))?;
    }
    if part.from.or(part.to).is_some() {
        capture.choose_part(part.from.unwrap_or(0)..part.to.unwrap_or(Nanos::MAX))?;
    }
    Ok(capture)
}

/// A file goes before a built-in lesson or a link of the same name.
fn open_named(name: &Path) -> Result<Opened, Failure> {
    let word = name.to_string_lossy();
    match built_in::lesson(&word) {
        Some(lesson) if !name.is_file() => Ok(lesson.open()),
        None if !name.exists() && link::looks_like_one(&word) => {
            Ok(link::open(&word).map_err(OpenError::Link)?)
        }
        None if !name.exists() && name.extension().is_none() => {
            Err(UsageError::NeitherFileNorLesson(word.into()).into())
        }
        _ => Ok(files::open_scenario(name)?),
    }
}
