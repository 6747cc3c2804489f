//! How many times fall into each of some bins. The bins are the same for every capture, so that two
//! can be laid side by side, and they widen with the time, so that a hitch fits beside the rest.

use std::ops::Range;

use crate::units::Nanos;
use crate::units::time::MILLISECOND;

/// The first and the last bin, at 62 µs and 16 s, also take whatever lies beyond them.
const BINS: Range<i32> = -4 * Spread::BINS_AN_OCTAVE..14 * Spread::BINS_AN_OCTAVE;

#[derive(Debug, Clone, Default)]
pub struct Spread {
    first_bin: i32,
    counts: Vec<u32>,
    total: u64,
}

impl Spread {
    pub const BINS_AN_OCTAVE: i32 = 48;

    pub(super) fn of(times: impl Iterator<Item = Nanos>) -> Self {
        let mut all = vec![0; BINS.len()];
        // A game's first frame often takes no time, which has no place on a log scale.
        for time in times.filter(|&time| time > 0) {
            let bin = (Self::place_of(time).floor() as i32).clamp(BINS.start, BINS.end - 1);
            all[(bin - BINS.start) as usize] += 1;
        }
        let first = all.iter().position(|&count| count > 0).unwrap_or(0);
        let end = all.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        let total = all.iter().copied().map(u64::from).sum();
        Self { first_bin: BINS.start + first as i32, counts: all[first..end].to_vec(), total }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// Where a time lies among the bins. Bin 0 starts at a millisecond.
    pub fn place_of(time: Nanos) -> f32 {
        (time as f32 / MILLISECOND as f32).log2() * Self::BINS_AN_OCTAVE as f32
    }

    pub fn start_of(bin: i32) -> Nanos {
        ((f64::from(bin) / f64::from(Self::BINS_AN_OCTAVE)).exp2() * MILLISECOND as f64) as Nanos
    }

    /// From the first that holds anything to the last.
    pub fn bins(&self) -> Range<i32> {
        self.first_bin..self.first_bin + self.counts.len() as i32
    }

    /// About the time that so large a share of them are within.
    pub fn within(&self, share: f64) -> Nanos {
        let mut left = (share * self.total as f64).ceil() as u64;
        let last = self.bins().find(|&bin| {
            left = left.saturating_sub(self.count_in(bin..bin + 1));
            left == 0
        });
        last.map_or(0, |bin| Self::start_of(bin + 1))
    }

    pub fn count_in(&self, bins: Range<i32>) -> u64 {
        let count = |bin: i32| self.counts.get(usize::try_from(bin - self.first_bin).ok()?);
        bins.filter_map(count).copied().map(u64::from).sum()
    }
}
