//! Exports of what the window holds. They are written in the background, and quitting waits for them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ShellResult;
use super::whole_replay::WholeReplay;
use crate::analysis::captures::findings::Findings;
use crate::analysis::{Summary, Sweep};
use crate::app::{BackgroundTask, Fill, Platform, Purpose, Session};
use crate::capture::Capture;
use crate::formats::export_guard::{self, Written};
use crate::formats::frames_csv::CsvWriter;
use crate::formats::image::Image;
use crate::formats::perfetto::TraceWriter;
use crate::formats::{FrameWriter, json, sweep_csv};
use crate::run::{LaneScript, Run};
use crate::units::counted;

/// The menu or the dialog that asked for a still takes so many passes to leave the screen.
const PASSES_BEFORE_A_STILL: u32 = 2;

#[derive(Default)]
pub(super) struct Exports {
    /// Where the next still goes, and how many passes it has yet to wait.
    still: Option<(PathBuf, u32)>,
    being_written: usize,
}

impl Exports {
    pub fn is_busy(&self) -> bool {
        self.still.is_some() || self.being_written > 0
    }

    pub fn start(
        &mut self,
        purpose: Purpose,
        path: PathBuf,
        session: &Session,
        sweep: Option<Arc<Sweep>>,
        platform: &mut dyn Platform,
    ) {
        let run = session.run();
        let is_earlier = |lane| run.script(lane).is_some_and(LaneScript::shows_an_earlier_script);
        let mut note = String::new();
        if (0..run.tracks().len()).any(is_earlier) {
            note = " It is of the last script that had no mistake.".into();
        }
        let fill: Fill = match purpose {
            Purpose::Csv | Purpose::Perfetto => {
                if WholeReplay::of(run).is_none() {
                    note += &about_forgotten_frames(run, platform.kind().is_desktop());
                }
                if purpose == Purpose::Csv {
                    frames(run, CsvWriter::of(run.scenario()))
                } else {
                    frames(run, TraceWriter::new(&run.scenario().lane_names()))
                }
            }
            Purpose::Json => summary(run),
            Purpose::CaptureJson => {
                let Some(capture) = session.captures().loaded.as_ref().map(Capture::snapshot)
                else {
                    return;
                };
                Box::new(move |out| {
                    out.write_all(json::capture(&capture, &Findings::of(&capture)).as_bytes())
                })
            }
            Purpose::Probe(probe) => {
                note.clear();
                Box::new(|out| out.write_all(probe.source.as_bytes()))
            }
            Purpose::SweepCsv => {
                let Some(sweep) = sweep else { return };
                Box::new(move |out| sweep_csv::write(out, &sweep))
            }
            _ => return self.still = Some((path, PASSES_BEFORE_A_STILL)),
        };
        self.being_written += 1;
        platform.start(BackgroundTask::Write { path, fill, note });
    }

    /// Whether this pass is the one to keep as a still. Ask once in each pass.
    pub fn wants_still(&mut self) -> bool {
        let Some((_, passes_to_wait)) = &mut self.still else { return false };
        let is_due = *passes_to_wait == 0;
        *passes_to_wait = passes_to_wait.saturating_sub(1);
        is_due
    }

    /// With `None`, the picture could not be taken.
    pub fn finish_still(&mut self, image: Option<Image>, platform: &mut dyn Platform) {
        if let (Some((path, _)), Some(image)) = (self.still.take(), image) {
            self.being_written += 1;
            let fill: Fill = Box::new(move |out| image.write_png(out));
            platform.start(BackgroundTask::Write { path, fill, note: String::new() });
        }
    }

    pub fn note_one_has_ended(&mut self) {
        self.being_written -= 1;
    }
}

/// Refuses to write an export over a scenario, or any file over another tool's capture.
pub(super) fn guard(purpose: Purpose, path: &Path, platform: &dyn Platform) -> ShellResult {
    // An earlier copy of a probe would pass for a script or a log.
    let is_an_earlier_probe =
        matches!(purpose, Purpose::Probe(probe) if path.ends_with(probe.file_name));
    if !purpose.reads() && !is_an_earlier_probe && platform.has_file(path) {
        let output = if purpose == Purpose::SaveAs { Written::Scenario } else { Written::Export };
        export_guard::check(output, path, &platform.read(path, export_guard::HEAD_BYTES)?)?;
    }
    Ok(())
}

fn summary(run: &Run) -> Fill {
    let names = run.scenario().lane_names();
    if let Some(replay) = WholeReplay::of(run) {
        return Box::new(move |out| {
            let lanes: Vec<_> = (0..names.len()).map(|lane| replay.summary(lane)).collect();
            out.write_all(json::summary(&names, &lanes).as_bytes())
        });
    }
    let lanes: Vec<_> = run.tracks().iter().map(|track| Summary::of(track.head())).collect();
    Box::new(move |out| out.write_all(json::summary(&names, &lanes).as_bytes()))
}

fn frames(run: &Run, mut writer: impl FrameWriter + 'static) -> Fill {
    if let Some(replay) = WholeReplay::of(run) {
        return Box::new(move |out| replay.write(&mut writer, out));
    }
    let lanes: Vec<_> = run.tracks().iter().map(|track| track.trace().records().clone()).collect();
    Box::new(move |out| {
        writer.begin(out)?;
        for (lane, records) in lanes.iter().enumerate() {
            for record in records {
                writer.add(out, lane, record)?;
            }
            writer.flush(out)?;
        }
        writer.end(out)
    })
}

/// Says how many frames the export lacks, if it lacks any.
fn about_forgotten_frames(run: &Run, is_on_a_desktop: bool) -> String {
    let whose = if is_on_a_desktop { "" } else { "the desktop app's " };
    match run.tracks().iter().map(|track| track.trace().forgotten()).max().unwrap_or(0) {
        0 => String::new(),
        frames => format!(
            " The first {} had left the history; {whose}--csv records them all.",
            counted(frames, "frame")
        ),
    }
}
