//! CapFrameX's JSON, in which each run is a stream.

use std::io::{BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::display::{self, Field};
use super::gather::Gathered;
use super::streams::{self, Streams};
use super::{BETWEEN, CaptureError, Parsed};
use crate::capture::{Capture, Heading};
use crate::units::MILLISECOND;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Export {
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
    ms_between_presents: Vec<Datum>,
    dropped: Option<Vec<Datum>>,
    ms_until_displayed: Option<Vec<Datum>>,
    ms_until_render_complete: Option<Vec<Datum>>,
    ms_between_display_change: Option<Vec<Datum>>,
    cpu_active: Option<Vec<Datum>>,
    gpu_active: Option<Vec<Datum>>,
    #[serde(alias = "MsAnimationError")]
    animation_error: Option<Vec<Datum>>,
}

impl Data {
    /// It fills an array with zeros where it measured nothing.
    fn columns(&self) -> Vec<(Field, &[Datum])> {
        let times = [
            (Field::UntilDisplayed, &self.ms_until_displayed),
            (Field::UntilRenderComplete, &self.ms_until_render_complete),
            (Field::BetweenDisplayChange, &self.ms_between_display_change),
            (Field::CpuBusy, &self.cpu_active),
            (Field::GpuBusy, &self.gpu_active),
            (Field::AnimationError, &self.animation_error),
        ];
        let is_measured =
            |cells: &[Datum]| cells.iter().any(|cell| cell.number().is_some_and(|own| own != 0.0));
        let mut columns: Vec<_> = times
            .into_iter()
            .filter_map(|(column, cells)| Some((column, cells.as_deref()?)))
            .collect();
        columns.retain(|(_, cells)| is_measured(cells));
        let has_display = columns.iter().any(|(column, _)| {
            matches!(column, Field::UntilDisplayed | Field::BetweenDisplayChange)
        });
        let dropped = self.dropped.as_deref().filter(|cells| has_display || is_measured(cells));
        columns.extend(dropped.map(|cells| (Field::Dropped, cells)));
        columns
    }
}

/// A missing value is `null` or the string `"NaN"`.
#[derive(Deserialize)]
#[serde(untagged)]
enum Datum {
    Number(f64),
    Flag(bool),
    Other(IgnoredAny),
}

impl Datum {
    fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Flag(flag) => Some(flag.into()),
            Self::Other(_) => None,
        }
    }
}

pub fn read(source: impl Read) -> Parsed<Capture> {
    let export: Export = serde_json::from_reader(BufReader::new(source)).map_err(|error| {
        match error.classify() {
            serde_json::error::Category::Io => CaptureError::Read(error.into()),
            _ => CaptureError::NotCapFrameX(error),
        }
    })?;
    let process = export.info.and_then(|info| info.process_name).unwrap_or_default();
    let process = process.replace(char::is_control, " ");
    let mut gathered = Gathered::new("capframex-json", false);
    let mut sink = |entry| gathered.take(entry);
    let usual =
        Heading { column: streams::column_and_unit(BETWEEN, MILLISECOND), ..Heading::default() };
    let mut streams = Streams::new(&mut sink, usual, false);
    for (number, run) in (1..).zip(export.runs) {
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
        let cell = |wanted: Field| {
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
