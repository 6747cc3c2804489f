//! Timing a piece of work, and summing up the samples.

use std::time::Instant;

use crate::statistics;

pub struct Measurement {
    pub name: &'static str,
    pub about: &'static str,
    pub value: f64,
}

pub fn measurement(name: &'static str, about: &'static str, value: f64) -> Measurement {
    Measurement { name, about, value }
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let took = start.elapsed().as_secs_f64();
    drop(result);
    took
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    statistics::median(samples).expect("every measurement has samples")
}
