//! Exports of what the window holds. They are written in the background.

use std::path::PathBuf;

use super::state::Shell;
use crate::analysis::Summary;
use crate::app::{BackgroundTask, Fill, PlatformKind};
use crate::capture::Capture;
use crate::formats::image::Image;
use crate::formats::json::{self, LaneResult};
use crate::formats::{frames_csv, perfetto};
use crate::run::{Run, Trace, Track};
use crate::sim::FrameRecord;
use crate::units::numbers::counted;

impl Shell {
    /// Whether this pass is the one to keep as a still. Ask once in each.
    pub fn wants_still(&mut self) -> bool {
        let Some(still) = &mut self.still else { return false };
        let is_due = still.passes_to_wait == 0;
        still.passes_to_wait = still.passes_to_wait.saturating_sub(1);
        is_due
    }

    pub fn save_still(&mut self, image: Result<Image, impl std::fmt::Display>) {
        // Reading the picture back was no hitch of the loop under study.
        self.bench.interrupt();
        let Some(still) = self.still.take() else { return };
        let started = image.map(|image| {
            self.write(still.path, String::new(), Box::new(move |out| image.write_png(out)));
        });
        self.report(started);
    }

    pub(super) fn export_json(&mut self, path: PathBuf) {
        let run = self.bench.run();
        let result = |(name, track): (String, &Track)| LaneResult {
            name,
            summary: Summary::of(track.head()),
            fault: track.head().fault(),
        };
        let lanes: Vec<_> =
            run.scenario().lane_names().into_iter().zip(run.tracks()).map(result).collect();
        let text = json::summary(&lanes);
        self.write(path, String::new(), Box::new(move |out| out.write_all(text.as_bytes())));
    }

    pub(super) fn export_capture(&mut self, path: PathBuf) {
        let Some(capture) = self.bench.capture().map(Capture::snapshot) else { return };
        let fill: Fill = Box::new(move |out| out.write_all(json::capture(&capture).as_bytes()));
        self.write(path, String::new(), fill);
    }

    pub(super) fn export_csv(&mut self, path: PathBuf) {
        let HeldFrames { names, lanes, note } =
            HeldFrames::of(self.bench.run(), self.notices.platform);
        let fill: Fill = Box::new(move |out| {
            out.write_all(frames_csv::HEADER.as_bytes())?;
            for (name, records) in names.iter().zip(&lanes) {
                let mut rows = frames_csv::LaneRows::new(name);
                for record in records {
                    rows.add(out, record)?;
                }
                rows.finish(out)?;
            }
            Ok(())
        });
        self.write(path, note, fill);
    }

    pub(super) fn export_perfetto(&mut self, path: PathBuf) {
        let HeldFrames { names, lanes, note } =
            HeldFrames::of(self.bench.run(), self.notices.platform);
        let fill: Fill = Box::new(move |out| {
            perfetto::begin(out, &names)?;
            let mut trace = perfetto::TraceWriter::new(names.len());
            for (lane, records) in lanes.iter().enumerate() {
                for record in records {
                    trace.add(out, lane, record)?;
                }
            }
            trace.end(out)
        });
        self.write(path, note, fill);
    }

    fn write(&mut self, path: PathBuf, note: String, fill: Fill) {
        self.platform.start(BackgroundTask::Write { path, fill, note });
    }
}

/// A copy of the frames that a run still holds.
struct HeldFrames {
    names: Vec<String>,
    lanes: Vec<Vec<FrameRecord>>,
    /// Says what is missing, if anything is.
    note: String,
}

impl HeldFrames {
    fn of(run: &Run, platform: PlatformKind) -> Self {
        let traces = || run.tracks().iter().map(Track::trace);
        let whose = if platform.has_paths() { "" } else { "the desktop app's " };
        let note = match traces().map(Trace::forgotten).max().unwrap_or(0) {
            0 => String::new(),
            frames => format!(
                " The first {} had left the history; {whose}--csv records them all.",
                counted(frames, "frame")
            ),
        };
        let lanes = traces().map(|trace| trace.records().iter().copied().collect()).collect();
        Self { names: run.scenario().lane_names(), lanes, note }
    }
}
