//! The one place where an error becomes a message on the terminal and an exit status.

use std::path::Path;
use std::process::ExitCode;

use super::terminal;
use crate::analysis::SweepError;
use crate::analysis::captures::gate::GateError;
use crate::app::{CommandError, FileError, OpenError};
use crate::capture::PartError;
use crate::desktop::WindowError;
use crate::document::{Origin, Scenario};
use crate::formats::capture::{CaptureError, Offer, ReadingQuestion};
use crate::formats::export_guard::WouldReplace;
use crate::formats::scenario::overrides::OverrideError;
use crate::formats::{built_in, scenario};
use crate::names;
use crate::screen::render::GpuError;
use crate::script::{Mistake, MistakeKind};
use crate::units::{Nanos, counted, readable};

const EXPECTATION_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const COMPUTER_LACKS_SOMETHING: u8 = 3;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Expectations or gates have failed. Each has a line, which starts with these words.
    #[error("{}", .1.join("; "))]
    Unmet(&'static str, Vec<String>),
    /// A script has gone wrong. The first words say where.
    #[error("{}: {}", .0, .1.in_words())]
    Script(String, Mistake),
    #[error(transparent)]
    Usage(#[from] UsageError),
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Override(#[from] OverrideError),
    #[error(transparent)]
    Part(#[from] PartError),
    #[error(transparent)]
    Gate(#[from] GateError),
    #[error(transparent)]
    Sweep(#[from] SweepError),
    #[error(transparent)]
    Command(#[from] CommandError),
    /// An output has failed. An input's failure comes as `Open`.
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error("the GIF cannot be encoded: {0}")]
    Gif(std::io::Error),
}

#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    #[error(
        "name a scenario file or a lesson, or give --set or --capture; `tickscope lessons` lists the lessons"
    )]
    NoScenario,
    #[error(
        "name the .js file of your loop, or a scenario, or give a policy with --set policy=unity"
    )]
    NoLoop,
    #[error("only .js files can be joined, and {0} is not one; name one scenario at a time")]
    OnlyScriptsJoin(String),
    #[error("a script runs only on the model machine, so it takes no --capture")]
    ScriptOnACapture,
    #[error("[network] runs only on the model machine, so it cannot go with a capture")]
    NetworkOnACapture,
    #[error("\"{0}\" is neither a file nor a lesson{hint}", hint = lesson_hint(.0))]
    NeitherFileNorLesson(String),
    #[error("there is no lesson \"{0}\"{hint}", hint = lesson_hint(.0))]
    NoSuchLesson(String),
    #[error("{0} is already an input or an output of this command; choose another file")]
    SameFile(String),
    #[error(transparent)]
    WouldReplace(#[from] WouldReplace),
    #[error(
        "{0} is not homework: it needs a line such as editable = [\"tick_hz\"] at its top, to say what an answer may change"
    )]
    NotHomework(String),
    #[error(
        "homework is shown as it will be marked, so it takes no --capture, and --set only for its editable keys; `tickscope run` takes both"
    )]
    HomeworkChanged,
    #[error("{} could not be read; the table says why", counted(*.0, "answer"))]
    UnreadAnswers(u64),
    #[error("--{0} is about a capture; name one with --capture")]
    NoCapture(&'static str),
    #[error(
        "--csv would be the newest log in the folder that is followed; choose another folder for it"
    )]
    RecordingIsFollowed,
    #[error("standard input can be only one of the two captures")]
    InputTwice,
    #[error("policy recorded needs --capture with a file that has a column ticks")]
    NoOwnTicks,
    #[error("--out must be a .png file, or a .gif file with --to")]
    WrongExtension,
    #[error("there is no step {step}; the scenario has {steps}")]
    NoSuchStep { step: usize, steps: usize },
    #[error("the run ends at {}; choose an earlier moment, or --set duration", readable(*.0))]
    PastTheEnd(Nanos),
    #[error("--to must come after --at, by 1 to 3,000 frames of the GIF")]
    GifLength,
}

impl Failure {
    /// Names the file and its line, or else the lane and the line of its script.
    pub fn of_script(scenario: &Scenario, origin: &Origin, lane: usize, mistake: &Mistake) -> Self {
        let in_script = mistake.place.map_or(usize::MAX, |place| place.line);
        let (source, number) = match scenario::file_and_line(origin, in_script) {
            Some((path, number)) => (path.display().to_string(), number),
            None => (format!("the script of lane \"{}\"", scenario.lane_names()[lane]), in_script),
        };
        let place = mistake.place.map(|own| format!(", line {number}, column {}", own.column));
        Self::Script(source + &place.unwrap_or_default(), mistake.clone())
    }

    pub fn offers_readings(&self) -> bool {
        matches!(self, Self::Open(OpenError::Capture(_, CaptureError::Question(question))) if !question.offers.is_empty())
    }

    pub fn report(self) -> ExitCode {
        let status = match &self {
            Self::File(FileError::ClosedPipe)
            | Self::Window(WindowError::File(FileError::ClosedPipe)) => return ExitCode::SUCCESS,
            Self::Unmet(heading, failures) => {
                for failure in failures {
                    terminal::note(&format!("{heading}: {failure}."));
                }
                return ExitCode::from(EXPECTATION_FAILED);
            }
            Self::Open(OpenError::Capture(path, CaptureError::Question(question))) => {
                ask(path, question);
                return ExitCode::from(BAD_INPUT);
            }
            Self::Script(_, mistake) if mistake.kind == MistakeKind::NoInterpreter => {
                COMPUTER_LACKS_SOMETHING
            }
            Self::Script(..)
            | Self::Usage(_)
            | Self::Open(_)
            | Self::Override(_)
            | Self::Part(_)
            | Self::Gate(_)
            | Self::Sweep(_)
            | Self::Command(_) => BAD_INPUT,
            Self::File(_) | Self::Gpu(_) | Self::Window(_) | Self::Gif(_) => {
                COMPUTER_LACKS_SOMETHING
            }
        };
        terminal::note(&format!("tickscope: {self}"));
        ExitCode::from(status)
    }
}

fn lesson_hint(name: &str) -> String {
    names::suggestion(name, &built_in::lesson_names())
}

/// Lists the ways to read a file, each with its flags.
fn ask(path: &Path, ReadingQuestion { problem, offers }: &ReadingQuestion) {
    terminal::note(&format!("tickscope: {}: {problem}.", path.display()));
    if offers.is_empty() {
        return;
    }
    terminal::note("Give the flags of the reading that is right:");
    let row = |Offer { choice, reading, samples }: &Offer| {
        vec![format!("  {choice}"), format!("{reading}: {samples}")]
    };
    let rows: Vec<_> = offers.iter().map(row).collect();
    terminal::table(&rows, |_| true).lines().for_each(terminal::note);
}
