//! tickscope beside its peers, taking turns in one run.

#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

mod clocks;
mod physics;

use std::time::Instant;

fn main() {
    clocks::compare();
    [10_000, 50_000].into_iter().for_each(physics::compare);
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
