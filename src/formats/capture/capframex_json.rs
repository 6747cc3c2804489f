//! CapFrameX's JSON, in which each run is a stream.

use std::io::{BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::display::{self, Column};
use super::gather::Gathered;
use super::streams::{self, Streams};
use super::{BETWEEN, CaptureError, Parsed};
use crate::capture::{Capture, Heading};
use crate::units::MILLISECOND;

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
    dropped: Option<Vec<Cell>>,
    ms_until_displayed: Option<Vec<Cell>>,
    ms_until_render_complete: Option<Vec<Cell>>,
    ms_between_display_change: Option<Vec<Cell>>,
    cpu_active: Option<Vec<Cell>>,
    gpu_active: Option<Vec<Cell>>,
    #[serde(alias = "MsAnimationError")]
    animation_error: Option<Vec<Cell>>,
}

impl Data {
    /// It fills an array with zeros where it measured nothing.
    fn columns(&self) -> Vec<(Column, &[Cell])> {
        let times = [
            (Column::UntilDisplayed, &self.ms_until_displayed),
            (Column::UntilRenderComplete, &self.ms_until_render_complete),
            (Column::BetweenDisplayChange, &self.ms_between_display_change),
            (Column::CpuBusy, &self.cpu_active),
            (Column::GpuBusy, &self.gpu_active),
            (Column::AnimationError, &self.animation_error),
        ];
        let is_measured =
            |cells: &[Cell]| cells.iter().any(|cell| cell.number().is_some_and(|own| own != 0.0));
        let mut columns: Vec<_> = times
            .into_iter()
            .filter_map(|(column, cells)| Some((column, cells.as_deref()?)))
            .collect();
        columns.retain(|(_, cells)| is_measured(cells));
        let has_display = columns.iter().any(|(column, _)| {
            matches!(column, Column::UntilDisplayed | Column::BetweenDisplayChange)
        });
        let dropped = self.dropped.as_deref().filter(|cells| has_display || is_measured(cells));
        columns.extend(dropped.map(|cells| (Column::Dropped, cells)));
        columns
    }
}

/// A missing value is `null` or the string `"NaN"`.
#[derive(Deserialize)]
#[serde(untagged)]
enum Cell {
    Number(f64),
    Flag(bool),
    Other(IgnoredAny),
}

impl Cell {
    fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Flag(flag) => Some(flag.into()),
            Self::Other(_) => None,
        }
    }
}

pub fn read(source: impl Read) -> Parsed<Capture> {
    let session: Session = serde_json::from_reader(BufReader::new(source)).map_err(|error| {
        match error.classify() {
            serde_json::error::Category::Io => CaptureError::Read(error.into()),
            _ => CaptureError::NotCapFrameX(error),
        }
    })?;
    let process = session.info.and_then(|info| info.process_name).unwrap_or_default();
    let process = process.replace(char::is_control, " ");
    let mut gathered = Gathered::new("capframex-json", false);
    let mut sink = |entry| gathered.take(entry);
    let usual =
        Heading { column: streams::column_and_unit(BETWEEN, MILLISECOND), ..Heading::default() };
    let mut streams = Streams::new(&mut sink, usual, false);
    for (number, run) in (1..).zip(session.runs) {
        let stream = streams.open(format!("{process} run {number}").trim().into())?;
        if let Some(data) = run.capture_data {
            add_frames(&mut streams, stream, &data)?;
        }
    }
    gathered.finish()
}

fn add_frames(streams: &mut Streams, stream: usize, data: &Data) -> Parsed<()> {
    let columns = data.columns();
    for (row, time) in data.ms_between_presents.iter().enumerate() {
        let Some(delta) = streams.check(time.number().map(|time| time * MILLISECOND as f64))?
        else {
            continue;
        };
        let cell = |wanted: Column| {
            let cells = columns.iter().find(|(column, _)| *column == wanted);
            match cells.and_then(|(_, cells)| cells.get(row)) {
                Some(cell) => cell.number().map_or(display::Cell::NoNumber, display::Cell::Number),
                None => display::Cell::Absent,
            }
        };
        streams.add(stream, delta, display::details(&cell, delta, false))?;
    }
    Ok(())
}
