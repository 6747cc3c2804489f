//! Costs, which may be the same every time or spread over a range.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::units::{Nanos, readable, time};
use crate::world::random::{Random, hash_with};

/// Any time from `least` to `most`, each as likely as the next.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cost {
    pub least: Nanos,
    pub most: Nanos,
}

impl Cost {
    pub const fn fixed(time: Nanos) -> Self {
        Self { least: time, most: time }
    }

    pub fn varies(self) -> bool {
        self.least != self.most
    }

    pub fn mean(self) -> Nanos {
        self.least.midpoint(self.most)
    }

    /// Written so that parsing gives it back exactly.
    pub fn exact(self) -> String {
        if self.varies() {
            format!("{}..{}", time::exact(self.least), time::exact(self.most))
        } else {
            time::exact(self.least)
        }
    }
}

/// Such as "9–15 ms".
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = readable(self.most);
        if !self.varies() {
            return f.write_str(&most);
        }
        let least = readable(self.least);
        match least.split_once(' ') {
            Some((number, unit)) if most.ends_with(&format!(" {unit}")) => {
                write!(f, "{number}–{most}")
            }
            _ => write!(f, "{least}–{most}"),
        }
    }
}

/// What a cost is paid for. Saved scenarios depend on these numbers.
#[derive(Debug, Clone, Copy)]
pub enum Payment {
    Events { frame: u64 },
    Render { frame: u64 },
    Gpu { frame: u64 },
    Tick { number: u64 },
    Job { arrived: Nanos, place: u32 },
    Replay { frame: u64, place: u32 },
}

/// Draws each cost from the seed and what it is for, and from nothing that came before. So the
/// same frame, tick or job costs the same in every lane.
#[derive(Debug, Clone, Copy)]
pub struct CostSampler {
    pub seed: u64,
}

impl CostSampler {
    #[inline]
    pub fn sample(self, cost: Cost, payment: Payment) -> Nanos {
        if !cost.varies() {
            return cost.least;
        }
        let words = match payment {
            Payment::Render { frame } => [1, frame, 0],
            Payment::Gpu { frame } => [2, frame, 0],
            Payment::Tick { number } => [3, number, 0],
            Payment::Events { frame } => [5, frame, 0],
            Payment::Replay { frame, place } => [6, frame, place.into()],
            Payment::Job { arrived, place } => {
                // Bursts of two kinds may arrive together.
                [
                    hash_with(cost.least as u64, hash_with(4, cost.most as u64)),
                    arrived as u64,
                    place.into(),
                ]
            }
        };
        let mut random = Random::new(words.into_iter().fold(hash_with(0, self.seed), hash_with));
        cost.least + random.below((cost.most - cost.least + 1) as u64) as Nanos
    }
}
