use super::Runner;
use super::player::{Cursor, is_past};

/// For each lane. The two checkpoints that are always kept may weigh more in a huge scene.
const BYTE_BUDGET: usize = 8 << 20;
/// A small scene runs again so fast that it needs few, though each has a copy of the histogram.
const SMALL_BYTE_BUDGET: usize = 3 << 19;
/// Frames and ticks between two checkpoints at first: about a millisecond of a small scene.
const FIRST_SPACING: u64 = 1_024;

/// Clones of a runner between frames, from which any later moment can be run again.
#[derive(Debug)]
pub(super) struct Checkpoints {
    /// Never empty.
    kept: Vec<Runner>,
    spacing: u64,
}

fn steps(runner: &Runner) -> u64 {
    runner.tally().frames + runner.tally().ticks
}

impl Checkpoints {
    pub fn new(start: Runner) -> Self {
        Self { kept: vec![start], spacing: FIRST_SPACING }
    }

    /// Keeps a clone if one is due, and forgets those before `oldest_frame`.
    pub fn offer(&mut self, runner: &Runner, oldest_frame: u64) {
        let expired = self.kept.partition_point(|kept| kept.tally().frames < oldest_frame);
        if expired < self.kept.len()
            && self.kept.last().is_some_and(|last| steps(runner) < steps(last) + self.spacing)
        {
            self.kept.drain(..expired);
            return;
        }
        self.kept.drain(..expired);
        let is_small = runner.lane().world().is_none_or(|world| world.bodies().len() <= 100);
        let budget = if is_small { SMALL_BYTE_BUDGET } else { BYTE_BUDGET };
        if self.kept.len() >= 2 && (self.kept.len() + 1) * runner.bytes() > budget {
            let mut keep = false;
            self.kept.retain(|_| {
                keep = !keep;
                keep
            });
            self.spacing = self.spacing.saturating_mul(2);
        }
        self.kept.push(runner.clone());
    }

    pub fn oldest(&self) -> &Runner {
        &self.kept[0]
    }

    /// The latest from which the cursor can be reached, or else the oldest.
    pub fn before(&self, cursor: Cursor) -> &Runner {
        &self.kept[self.kept.partition_point(|kept| !is_past(kept, cursor)).saturating_sub(1)]
    }

    pub fn forget_after(&mut self, frames: u64) {
        self.kept.truncate(self.kept.partition_point(|kept| kept.tally().frames <= frames).max(1));
    }

    pub fn bytes(&self) -> usize {
        self.kept.iter().map(Runner::bytes).sum()
    }
}
