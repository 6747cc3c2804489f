//! Tells one run from the next, and holds finished frames until a recording collects them.

use std::cell::RefCell;
use std::rc::Rc;

use crate::sim::FrameRecord;

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly every entry is a frame")]
pub enum Logged {
    /// The frames that follow belong to a new run, or a new branch, with lanes of these names.
    Run(Vec<String>),
    Frame(usize, FrameRecord),
}

/// Its clones share one journal, so a recording goes on from each run into the next.
#[derive(Debug, Clone, Default)]
pub struct Journal(Rc<RefCell<Entries>>);

#[derive(Debug, Default)]
struct Entries {
    run_number: u64,
    /// `None` while nothing is recording.
    uncollected: Option<Vec<Logged>>,
}

impl Journal {
    /// Goes up with each new run, and with each edit that throws finished frames away.
    pub fn run_number(&self) -> u64 {
        self.0.borrow().run_number
    }

    pub fn start_keeping(&self, lane_names: Vec<String>) {
        self.0.borrow_mut().uncollected = Some(vec![Logged::Run(lane_names)]);
    }

    pub fn stop_keeping(&self) {
        self.0.borrow_mut().uncollected = None;
    }

    /// Hands over what has been kept since the last call.
    pub fn collect(&self) -> Option<Vec<Logged>> {
        self.0.borrow_mut().uncollected.as_mut().map(std::mem::take)
    }

    pub(super) fn note_run(&self, lane_names: Vec<String>) {
        let mut journal = self.0.borrow_mut();
        journal.run_number += 1;
        if let Some(entries) = &mut journal.uncollected {
            entries.push(Logged::Run(lane_names));
        }
    }

    pub(super) fn note_frame(&self, lane: usize, record: &FrameRecord) {
        if let Some(entries) = &mut self.0.borrow_mut().uncollected {
            entries.push(Logged::Frame(lane, *record));
        }
    }
}
