//! CapFrameX's JSON, in which each run is a stream.

use std::io::{BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::error::CaptureError;
use super::streams::Streams;
use crate::machine::Capture;
use crate::units::time::MILLISECOND;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Session {
    info: Option<Info>,
    runs: Vec<RecordedRun>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Info {
    process_name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct RecordedRun {
    capture_data: Option<Data>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Data {
    ms_between_presents: Vec<Cell>,
}

/// A missing value is `null` or the string `"NaN"`.
#[derive(Deserialize)]
#[serde(untagged)]
enum Cell {
    Number(f64),
    Other(IgnoredAny),
}

pub fn read(source: impl Read) -> Result<Capture, CaptureError> {
    let session: Session = serde_json::from_reader(BufReader::new(source)).map_err(|error| {
        match error.classify() {
            serde_json::error::Category::Io => CaptureError::Read(error.into()),
            _ => CaptureError::NotCapFrameX(error),
        }
    })?;
    let process = session
        .info
        .and_then(|info| info.process_name)
        .unwrap_or_default()
        .replace(char::is_control, " ");
    let mut streams = Streams::default();
    for (number, run) in (1..).zip(session.runs) {
        let stream = streams.open(format!("{process} run {number}").trim().into())?;
        for cell in run.capture_data.into_iter().flat_map(|data| data.ms_between_presents) {
            streams.add(
                stream,
                if let Cell::Number(time) = cell { Some(time * MILLISECOND as f64) } else { None },
            )?;
        }
    }
    streams.finish("capframex-json", "MsBetweenPresents", MILLISECOND)
}
