//! Unreal's CSV profiler. Its rows widen as columns appear, and it ends with its header and metadata.

use csv::ByteRecord;

use super::display::Cell;
use super::header::Header;
use crate::machine::{Detail, Details};

#[derive(Debug, Clone)]
pub struct Places {
    threads: [Option<usize>; 2],
    gpu: Option<usize>,
}

impl Places {
    pub fn in_header(header: &Header) -> Self {
        let threads = ["GameThreadTime", "RenderThreadTime"].map(|name| header.find(name));
        Self { threads, gpu: header.find("GPUTime") }
    }

    /// The threads work side by side, so the busier one is what holds a frame up.
    pub fn details(&self, number: impl Fn(usize) -> Option<f64>) -> Details {
        let time =
            |column: Option<usize>| Cell::Number(number(column?)?).time().filter(|&time| time > 0);
        let mut details = Details::default();
        details.set(Detail::CpuBusy, self.threads.into_iter().filter_map(time).max());
        details.set(Detail::GpuBusy, time(self.gpu));
        details
    }
}

/// The header again, or the pairs of `[name],value` after it.
pub fn is_an_ending(row: &ByteRecord, time_column: usize) -> bool {
    let is_a_key = |cell: &[u8]| cell.starts_with(b"[") && cell.ends_with(b"]");
    let cell = |column: usize| row.get(column).unwrap_or_default().trim_ascii();
    let is_metadata = cell(0).eq_ignore_ascii_case(b"[HasHeaderRowAtEnd]") || is_a_key(cell(2));
    is_metadata || cell(time_column).eq_ignore_ascii_case(b"FrameTime")
}
