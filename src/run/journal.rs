//! Tells one run from the next, and holds finished frames until a recording collects them.

use crate::sim::FrameRecord;

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly every entry is a frame")]
pub enum Logged {
    /// The frames that follow belong to a new run, or a new branch, with lanes of these names.
    Run(Vec<String>),
    Frame(usize, FrameRecord),
}

#[derive(Debug, Default)]
pub struct Journal {
    run_number: u64,
    /// `None` while nothing is recording.
    uncollected: Option<Vec<Logged>>,
}

impl Journal {
    /// Counts restarts, and edits that threw finished frames away.
    pub fn run_number(&self) -> u64 {
        self.run_number
    }

    pub fn start_keeping(&mut self, lane_names: Vec<String>) {
        self.uncollected = Some(vec![Logged::Run(lane_names)]);
    }

    pub fn stop_keeping(&mut self) {
        self.uncollected = None;
    }

    /// Hands over what has been kept since the last call.
    pub fn collect(&mut self) -> Option<Vec<Logged>> {
        self.uncollected.as_mut().map(std::mem::take)
    }

    pub(super) fn note_run(&mut self, lane_names: Vec<String>) {
        self.run_number += 1;
        if let Some(entries) = &mut self.uncollected {
            entries.push(Logged::Run(lane_names));
        }
    }

    pub(super) fn note_frame(&mut self, lane: usize, record: &FrameRecord) {
        if let Some(entries) = &mut self.uncollected {
            entries.push(Logged::Frame(lane, *record));
        }
    }
}
