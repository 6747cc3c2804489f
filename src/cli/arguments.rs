//! Commands and flags. Scripts depend on these names.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::analysis::captures::comparison::FigureChange;
use crate::analysis::figures::{self, CaptureFigure};
use crate::document::Part;
use crate::formats::capture;
use crate::names::{self, UnknownName};
use crate::sim::{Key, Kind, PolicyName, ValueError, limits};
use crate::units::Nanos;

/// An oscilloscope for game loops. With no command, it opens the window.
#[derive(Debug, Parser)]
#[command(name = "tickscope", version, args_conflicts_with_subcommands = true, after_help = after_help())]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub window: WindowArguments,
}

fn after_help() -> String {
    format!(
        "Policies: {}.\n\nKeys for --set and --vary: {}.\n\nAn output file of - is standard output. Exit status: 0 done, 1 an [[expect]] or a --fail-on failed, 2 bad input, 3 the computer lacks something.",
        PolicyName::NAMES.join(", "),
        Key::all().map(Key::name).collect::<Vec<_>>().join(", ")
    )
}

#[derive(Debug, Subcommand)]
pub enum CliCommand {
    /// Run on the model machine, with no window or GPU, and print a table of the lanes
    #[command(after_help = after_help())]
    Run(RunArguments),
    /// Draw the whole screen offscreen, as a PNG or an animated GIF
    Shot(ShotArguments),
    /// List the lessons, or print one's file
    Lessons {
        /// The lesson to print
        name: Option<String>,
    },
    /// Mark a class's answers to homework, and print a table
    Mark(MarkArguments),
    /// Say what a capture holds
    Inspect(InspectArguments),
    /// Compare two captures, and fail if the second is worse
    Compare(CompareArguments),
    /// Run the first lane with every combination of some settings
    #[command(after_help = after_help())]
    Sweep(SweepArguments),
    /// Measure the app itself on this computer
    Bench {
        /// Print the figures as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
}

/// What is to be run.
#[derive(Debug, Args)]
pub struct Subject {
    /// A scenario file, the name of a lesson, or a link
    pub scenario: Option<PathBuf>,
    /// Override a key of every lane, or duration, seed, mode, kind or bodies
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Replay the frame times in this file, or with - in standard input
    #[arg(long, value_name = "FILE")]
    pub capture: Option<PathBuf>,
    /// The capture's stream, numbered from 1 as `inspect` lists them
    #[arg(long, value_name = "N")]
    pub stream: Option<usize>,
    #[command(flatten)]
    pub columns: ColumnArguments,
}

#[derive(Debug, Args)]
pub struct ColumnArguments {
    /// The capture's column of frame times, where that cannot be told
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,
    /// That column's unit: s, ms, us or ns
    #[arg(long, value_parser = unit)]
    pub unit: Option<Nanos>,
}

#[derive(Debug, Default, Args)]
pub struct CapturePart {
    /// Leave out the capture before this time
    #[arg(long, value_name = "TIME", value_parser = moment)]
    pub from: Option<Nanos>,
    /// Leave out the capture after this time
    #[arg(long, value_name = "TIME", value_parser = moment)]
    pub to: Option<Nanos>,
}

#[derive(Debug, Args)]
pub struct WindowArguments {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub part: CapturePart,
    /// Show the capture while it is being written
    #[arg(long, conflicts_with_all = ["from", "to"])]
    pub follow: bool,
    /// Show this later capture too, on the same scale
    #[arg(long, value_name = "FILE")]
    pub compare: Option<PathBuf>,
    /// Leave after this long, such as 3s
    #[arg(long, value_name = "TIME", value_parser = moment)]
    pub quit_after: Option<Nanos>,
    /// Record every frame
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Destroy the GPU device after this long, to test the recovery
    #[arg(long, value_name = "TIME", value_parser = moment, hide = true)]
    pub lose_device_after: Option<Nanos>,
}

#[derive(Debug, Args)]
pub struct RunArguments {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub part: CapturePart,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
    /// Write every frame as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a Chrome trace, which Perfetto opens
    #[arg(long, value_name = "FILE")]
    pub perfetto: Option<PathBuf>,
    /// Also step the world, and add its checksum
    #[arg(long)]
    pub checksum: bool,
}

#[derive(Debug, Args)]
pub struct ShotArguments {
    #[command(flatten)]
    pub subject: Subject,
    /// Show this later capture too, on the same scale
    #[arg(long, value_name = "FILE")]
    pub compare: Option<PathBuf>,
    /// The moment to draw [default: the end of a lesson's step, or 4s]
    #[arg(long, value_name = "TIME", value_parser = moment)]
    pub at: Option<Nanos>,
    /// Animate from --at to this moment, as a GIF
    #[arg(long, value_name = "TIME", value_parser = moment)]
    pub to: Option<Nanos>,
    /// A .png file, or a .gif with --to
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
    /// The display's scale factor
    #[arg(long, default_value = "1", value_parser = |text: &str| number(Kind::Number(0.5, 4.0), text))]
    pub scale: f64,
    /// A GIF's frames a second
    #[arg(long, default_value = "50", value_parser = |text: &str| number(Kind::Count(1, 50), text))]
    pub fps: f64,
    /// A lesson's step, from 1; 0 shows all its lanes and controls
    #[arg(long, value_name = "N")]
    pub step: Option<usize>,
    /// How much time the graphs span; 500ms or less shows the timeline
    #[arg(long, value_name = "TIME", value_parser = |text: &str| number(Kind::Time(1_000_000, limits::SPAN), text))]
    pub span: Option<f64>,
    #[arg(long, value_name = "PART", value_delimiter = ',', value_parser = part, help = format!("Also show: {}", extras().map(Part::name).collect::<Vec<_>>().join(", ")))]
    pub show: Vec<Part>,
    /// Use the light theme
    #[arg(long)]
    pub light: bool,
    /// Use presenter mode's large type
    #[arg(long)]
    pub presenter: bool,
}

#[derive(Debug, Args)]
pub struct MarkArguments {
    /// Your own copy of the homework: a scenario with `editable` and [[expect]]
    pub homework: PathBuf,
    /// The students' files. Only the editable keys are taken from each
    #[arg(required = true)]
    pub answers: Vec<PathBuf>,
    /// Write the table as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct InspectArguments {
    /// A file of frame times, or - for standard input
    pub capture: PathBuf,
    /// The stream, numbered from 1
    #[arg(long, value_name = "N")]
    pub stream: Option<usize>,
    #[command(flatten)]
    pub columns: ColumnArguments,
    #[command(flatten)]
    pub part: CapturePart,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct CompareArguments {
    /// The capture from before a change
    pub before: PathBuf,
    /// The one from after it
    pub after: PathBuf,
    /// The stream of both, numbered from 1; or of each, as in 2,3
    #[arg(long, value_name = "N[,N]", value_parser = streams)]
    pub stream: Option<[usize; 2]>,
    #[command(flatten)]
    pub columns: ColumnArguments,
    #[command(flatten)]
    pub part: CapturePart,
    #[arg(long, value_name = "FIGURE[=PERCENT]", value_parser = gate, help = format!("Exit with 1 if this got worse by more than 5%, or than PERCENT: {}", figures::of_captures().map(|row| row.figure.name).collect::<Vec<_>>().join(", ")))]
    pub fail_on: Vec<Gate>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// A figure that must not get worse by more than so many percent.
#[derive(Debug, Clone, Copy)]
pub struct Gate {
    pub row: &'static CaptureFigure,
    pub percent: f64,
}

#[derive(Debug, Args)]
pub struct SweepArguments {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub part: CapturePart,
    #[arg(
        long,
        value_name = "KEY=VALUES",
        required = true,
        help = "A key and its values: tick_hz=30,60 or max_ticks=1..16 or max_delta=50ms..250ms:50ms"
    )]
    pub vary: Vec<String>,
    /// Write the varied keys and every summary figure as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
}

fn extras() -> impl Iterator<Item = Part> + Clone {
    Part::all().filter(|part| part.is_extra())
}

#[derive(Debug, thiserror::Error)]
enum FlagError {
    #[error("must be s, ms, us or ns")]
    Unit,
    #[error("must be a stream's number, or two with a comma between them")]
    Streams,
    #[error("the figure {0}")]
    Figure(UnknownName),
    #[error("the percentage {0}")]
    Percent(ValueError),
    #[error("must be a width and a height, such as 1280x720")]
    NotAPair,
    #[error("the width {0}")]
    Width(ValueError),
    #[error("the height {0}")]
    Height(ValueError),
}

fn unit(text: &str) -> Result<Nanos, FlagError> {
    capture::unit_named(text.trim()).ok_or(FlagError::Unit)
}

fn streams(text: &str) -> Result<[usize; 2], FlagError> {
    let (before, after) = text.split_once(',').unwrap_or((text, text));
    let number = |text: &str| text.trim().parse().map_err(|_| FlagError::Streams);
    Ok([number(before)?, number(after)?])
}

fn gate(text: &str) -> Result<Gate, FlagError> {
    let (name, percent) =
        text.split_once('=').map_or((text, None), |(name, own)| (name, Some(own)));
    let row = names::choose_from(name, figures::of_captures(), |row| row.figure.name);
    let percent =
        percent.map(|text| number(Kind::Number(0.0, 1e9), text.trim().trim_end_matches('%')));
    Ok(Gate {
        row: row.map_err(FlagError::Figure)?,
        percent: percent
            .unwrap_or(Ok(FigureChange::USUAL_TOLERANCE))
            .map_err(FlagError::Percent)?,
    })
}

fn part(text: &str) -> Result<Part, UnknownName> {
    names::choose_from(text, extras(), Part::name)
}

fn number(kind: Kind, text: &str) -> Result<f64, ValueError> {
    Ok(kind.parse(text)?.number().unwrap_or_default())
}

fn moment(text: &str) -> Result<Nanos, ValueError> {
    Ok(Kind::Time(0, limits::LATEST).parse(text)?.time().unwrap_or_default())
}

fn size(text: &str) -> Result<[u32; 2], FlagError> {
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or(FlagError::NotAPair)?;
    let width = number(Kind::Count(320, 8_192), width).map_err(FlagError::Width)?;
    let height = number(Kind::Count(200, 8_192), height).map_err(FlagError::Height)?;
    Ok([width as u32, height as u32])
}
