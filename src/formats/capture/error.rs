//! Why a file could not be read as a capture. Each message goes after the file's name.

use crate::formats::text;

#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    #[error(transparent)]
    Read(#[from] std::io::Error),
    #[error(transparent)]
    Table(#[from] csv::Error),

    #[error("it is empty")]
    Empty,
    #[error("it is a zip archive or a workbook; unpack it, or save it as CSV")]
    Zip,
    #[error("{}", text::NOT_TEXT)]
    NotText,
    #[error(
        "it is a summary, which holds no frames; open the log of single frames that was written beside it"
    )]
    Summary,
    #[error(
        "it is not a capture that tickscope knows. It reads PresentMon, OCAT, FrameView, CapFrameX, \
         MangoHud and Fraps logs, a CSV with a column delta_ns, delta_us, delta_ms or delta_s, and \
         a bare column of milliseconds"
    )]
    Unknown,
    #[error("it is JSON, but not a whole CapFrameX capture: {0}")]
    NotCapFrameX(serde_json::Error),

    #[error("it looks like a {format} file, but has no column {column}")]
    NoColumn { format: &'static str, column: String },
    #[error("it has two columns named {0}")]
    TwoColumns(String),
    #[error(
        "its column is headed \"{0}\", which is not milliseconds; head it delta_ns, delta_us, delta_ms or delta_s"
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
