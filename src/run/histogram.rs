use std::collections::BTreeMap;

use crate::units::Nanos;

/// Times that agree in this many leading bits share a bin, which is then under 0.1% wide.
const SIGNIFICANT_BITS: u32 = 11;

/// Frame times, binned. It is sparse because every checkpoint holds a copy, and it keeps each
/// bin's sum so that means come out nearly exact.
#[derive(Debug, Clone, Default)]
pub struct Histogram {
    bins: BTreeMap<Nanos, Bin>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Bin {
    pub count: u64,
    sum: Nanos,
}

impl Bin {
    pub fn mean(self) -> f64 {
        self.sum as f64 / self.count as f64
    }
}

impl Histogram {
    pub fn add(&mut self, time: Nanos) {
        let ignored = (Nanos::BITS - time.leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
        let bin = self.bins.entry(time >> ignored << ignored).or_default();
        bin.count += 1;
        bin.sum += time;
    }

    /// Shortest first.
    pub fn bins(&self) -> impl DoubleEndedIterator<Item = Bin> + ExactSizeIterator {
        self.bins.values().copied()
    }

    /// The time that so many others come before, shortest first.
    pub fn at_rank(&self, rank: u64) -> Option<f64> {
        let mut counted = 0;
        let reaches_it = |bin: &Bin| {
            counted += bin.count;
            counted > rank
        };
        self.bins().find(reaches_it).map(Bin::mean)
    }

    pub fn mean_of_longest(&self, count: u64) -> f64 {
        let mut wanted = count;
        let mut sum = 0.0;
        for bin in self.bins().rev() {
            let taken = wanted.min(bin.count);
            sum += taken as f64 * bin.mean();
            wanted -= taken;
        }
        sum / count as f64
    }
}
