//! Why a file could not be read as a capture. Each message goes after the file's name.

use crate::formats::text;

const MOST_LISTED: usize = 24;

pub type Parsed<T> = Result<T, CaptureError>;

#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    #[error(transparent)]
    Read(#[from] std::io::Error),
    #[error(transparent)]
    Table(#[from] csv::Error),

    #[error("it is empty")]
    Empty,
    #[error("it has a header, but no frames under it")]
    OnlyAHeader,
    #[error("it is a zip archive or a workbook; unpack it, or save it as CSV")]
    Zip,
    #[error("{}", text::NOT_TEXT)]
    NotText,
    #[error(transparent)]
    Frameless(Frameless),
    #[error(
        "it is not a capture that tickscope knows. It reads PresentMon, OCAT, FrameView, CapFrameX, \
         MangoHud, Fraps and Unreal logs, any CSV with a header and a column of frame times, and \
         a bare column of milliseconds"
    )]
    Unknown,
    #[error("it is JSON, but not a whole CapFrameX capture: {0}")]
    NotCapFrameX(serde_json::Error),

    #[error("it looks like a {format} file, but has no column {column}")]
    NoColumn { format: &'static str, column: String },
    #[error(
        "{doubt}. Its columns are {listed}. Choose with --column NAME and --unit s, ms, us or ns"
    )]
    WhichColumn {
        doubt: ColumnProblem,
        listed: String,
        /// The columns that could be chosen.
        candidates: Vec<String>,
    },
    #[error("it has no header of names, and so no column {0}")]
    NoHeader(String),
    #[error("it is JSON, which has no columns to choose and is not written row by row")]
    NotATable,
    #[error("it has two columns named {0}")]
    TwoColumns(String),
    #[error(
        "its column is headed \"{0}\", which is not milliseconds; give its unit with --unit s, us or ns"
    )]
    NotMilliseconds(String),
    #[error(
        "data row {0} has more cells than the header; decimal commas need semicolons or quotes between cells"
    )]
    TooManyCells(u64),
    #[error("it reads as {format}, but holds no frames{skipped}")]
    NoFrames { format: &'static str, skipped: String },

    #[error("it is larger than 1 GiB, the limit for a capture")]
    TooLarge,
    #[error("it has more than 10 million frames, the limit for a capture")]
    TooManyFrames,
    #[error("it has more than 10,000 streams, the limit for a capture")]
    TooManyStreams,
    #[error("its frames add up to more than a year, the limit for a capture")]
    TooLong,
}

/// Why the user has to say which column to read, or in what unit.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ColumnProblem {
    #[error("it is not a capture that tickscope knows, and no column's name says frame time")]
    NoName,
    #[error("both {0} and {1} could be the frame time")]
    Several(String, String),
    #[error("its column {0} does not hold plain numbers")]
    NoNumbers(String),
    #[error("it has no column {0}")]
    NoSuchColumn(String),
    #[error(
        "the unit of {column} cannot be told: its median, {median}, is no likely frame time in any"
    )]
    NoUnit { column: String, median: f64 },
}

/// A file that a known tool wrote, and that holds no frames.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Frameless {
    #[error(
        "it is a summary, which holds no frames; open the log of single frames that was written beside it"
    )]
    Summary,
    #[error(
        "it is a Fraps benchmark summary, which holds no frames; tick Frametimes on Fraps' FPS tab, record again, and open the file that ends in frametimes.csv"
    )]
    FrapsSummary,
    #[error(
        "it is a list of frame rates, such as the one a second that Fraps writes, and holds no frames; record frame times, which in Fraps is Frametimes on the FPS tab"
    )]
    Rates,
    #[error(
        "it is an RTSS (RivaTuner) benchmark summary, which holds no frames; record them with PresentMon or CapFrameX"
    )]
    RtssSummary,
    #[error(
        "it is an MSI Afterburner hardware log, which takes about one sample a second and holds no frames; record them with PresentMon or CapFrameX"
    )]
    Afterburner,
}

impl CaptureError {
    pub fn which_column(doubt: ColumnProblem, names: &[String], candidates: &[usize]) -> Self {
        let filled: Vec<&str> =
            names.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
        let mut listed = filled[..filled.len().min(MOST_LISTED)].join(", ");
        if filled.len() > MOST_LISTED {
            listed = format!("{listed} and {} more", filled.len() - MOST_LISTED);
        }
        let candidates = candidates.iter().map(|&column| names[column].clone());
        Self::WhichColumn {
            doubt,
            listed,
            candidates: candidates.filter(|name| !name.is_empty()).collect(),
        }
    }
}
