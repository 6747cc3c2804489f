//! The runs that undo and redo can go back to. A live one could not be worked out again.

use std::collections::VecDeque;

use crate::document::RunId;
use crate::run::Run;

const BYTE_BUDGET: usize = 128 * 1_024 * 1_024;
const MOST_RUNS: usize = 32;

/// Oldest first.
#[derive(Debug, Default)]
pub(super) struct LeftRuns(VecDeque<(RunId, Run)>);

impl LeftRuns {
    /// The oldest ones make room for it.
    pub fn keep(&mut self, id: RunId, run: Run) {
        if run.bytes() > BYTE_BUDGET || run.machine().feed().is_some() {
            return;
        }
        self.0.push_back((id, run));
        while self.0.len() > MOST_RUNS || self.bytes() > BYTE_BUDGET {
            self.0.pop_front();
        }
    }

    pub fn take(&mut self, wanted: RunId) -> Option<Run> {
        let index = self.0.iter().position(|(id, _)| *id == wanted)?;
        self.0.remove(index).map(|(_, run)| run)
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|(_, run)| run.bytes()).sum()
    }
}
