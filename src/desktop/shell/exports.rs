//! Exports of what the window holds. A thread writes them.

use std::path::PathBuf;

use super::Shell;
use crate::formats::image::Image;
use crate::formats::{frames_csv, json, perfetto};
use crate::screen::ui::Purpose;
use crate::sim::FrameRecord;
use crate::sim::time::counted;

impl Shell {
    pub(super) fn export(&mut self, purpose: Purpose, path: PathBuf) {
        let (tracks, names) = (self.bench.tracks(), self.bench.scenario().lane_names());
        if purpose == Purpose::Json {
            let summaries: Vec<_> =
                tracks.iter().map(|track| track.head().summary(false)).collect();
            let text = json::summary(
                names
                    .iter()
                    .zip(&summaries)
                    .enumerate()
                    .map(|(lane, (name, summary))| (name, summary, self.bench.ending(lane))),
            );
            return self
                .tasks
                .write(path, String::new(), move |out| out.write_all(text.as_bytes()));
        }
        let note = match tracks.iter().map(|track| track.trace().forgotten()).max().unwrap_or(0) {
            0 => String::new(),
            frames => format!(
                " The first {} had left the history; --csv records them all.",
                counted(frames, "frame")
            ),
        };
        let lanes: Vec<Vec<FrameRecord>> =
            tracks.iter().map(|track| track.trace().records().iter().copied().collect()).collect();
        self.tasks.write(path, note, move |out| {
            let mut frames = lanes
                .iter()
                .enumerate()
                .flat_map(|(lane, records)| records.iter().map(move |record| (lane, record)));
            if purpose == Purpose::Csv {
                let cells: Vec<_> = names.iter().map(|name| frames_csv::text_cell(name)).collect();
                out.write_all(frames_csv::HEADER.as_bytes())?;
                return frames.try_for_each(|(lane, record)| {
                    frames_csv::write_row(out, &cells[lane], record)
                });
            }
            perfetto::begin(out, &names)?;
            frames.try_for_each(|(lane, record)| perfetto::write_frame(out, lane, record))?;
            perfetto::end(out)
        });
    }

    /// Whether this pass is the one to keep. Ask once in each.
    pub fn wants_still(&mut self) -> bool {
        self.still
            .as_mut()
            .is_some_and(|(_, passes)| std::mem::replace(passes, passes.saturating_sub(1)) == 0)
    }

    pub fn save_still(&mut self, still: Result<Image, String>) {
        self.bench.interrupt();
        match (self.still.take(), still) {
            (Some((path, _)), Ok(image)) => {
                self.tasks.write(path, String::new(), move |out| image.write_png(out));
            }
            (_, failed) => failed.err().into_iter().for_each(|why| self.complain(&why)),
        }
    }
}
