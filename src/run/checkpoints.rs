//! Clones of a runner between frames, from which any later moment can be run again.

use super::{Position, Runner};
use crate::units::Nanos;

const KIB: usize = 1_024;
/// The room for one lane's checkpoints. The two that are always kept may need more in a huge scene.
const BYTE_BUDGET: usize = 8 * 1_024 * KIB;
/// A small scene runs again so fast that it needs few, though each has a copy of the histogram.
const SMALL_BYTE_BUDGET: usize = 1_536 * KIB;
const MOST_BODIES_IN_A_SMALL_SCENE: usize = 100;
/// Frames and ticks between two checkpoints at first: about a millisecond of a small scene.
const FIRST_SPACING: u64 = 1_024;

#[derive(derive_more::Debug)]
#[debug("{} checkpoints", kept.len())]
pub(super) struct Checkpoints {
    /// Never empty. The first lies at or before the start of the history, so however few there is
    /// room for, all of the history can be reached.
    kept: Vec<Runner>,
    spacing: u64,
}

impl Checkpoints {
    pub fn new(start: Runner) -> Self {
        Self { kept: vec![start], spacing: FIRST_SPACING }
    }

    /// Keeps a clone if one is due, and forgets those that only lead to the `expired` first frames.
    pub fn offer(&mut self, runner: &Runner, expired: u64) {
        let before_history = self.kept.partition_point(|kept| kept.tally().frames <= expired);
        self.kept.drain(..before_history.saturating_sub(1));
        if steps(runner) < steps(self.newest()).saturating_add(self.spacing) {
            return;
        }
        if self.kept.len() >= 2 && (self.kept.len() + 1) * runner.bytes() > budget(runner) {
            self.kept = self.kept.drain(..).step_by(2).collect();
            self.spacing = self.spacing.saturating_mul(2);
        }
        self.kept.push(runner.clone());
    }

    pub fn oldest(&self) -> &Runner {
        &self.kept[0]
    }

    pub fn newest(&self) -> &Runner {
        &self.kept[self.kept.len() - 1]
    }

    /// The latest from which the position can be reached with every picture that is on the screen
    /// there, or else the oldest.
    pub fn before(&self, position: Position) -> &Runner {
        let is_usable = |kept: &Runner| {
            !position.is_behind(kept.lane()) && kept.settles_at() <= position.time()
        };
        let usable = self.kept.partition_point(is_usable);
        &self.kept[usable.saturating_sub(1)]
    }

    /// Forgets those that have applied the events of that time or later.
    pub fn forget_from(&mut self, time: Nanos) {
        let untouched = self.kept.partition_point(|kept| !kept.has_applied(time));
        self.kept.truncate(untouched.max(1));
    }

    pub fn bytes(&self) -> usize {
        self.kept.iter().map(Runner::bytes).sum()
    }
}

fn steps(runner: &Runner) -> u64 {
    runner.tally().frames + runner.tally().ticks
}

fn budget(runner: &Runner) -> usize {
    let bodies = runner.lane().world().map_or(0, |world| world.bodies().len());
    if bodies <= MOST_BODIES_IN_A_SMALL_SCENE { SMALL_BYTE_BUDGET } else { BYTE_BUDGET }
}
