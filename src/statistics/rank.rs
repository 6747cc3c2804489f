//! Medians and percentiles.

use std::cmp::Ordering;

/// How many of `count` values come before the one that so many thousandths of them are within. This
/// is the method of the nearest rank, which always gives one of the values.
pub fn nearest_rank(count: u64, thousandths: u64) -> u64 {
    (count * thousandths).div_ceil(1_000).saturating_sub(1)
}

/// The value that `rank` others come before. It leaves the larger ones after that place.
pub fn at_rank<T: PartialOrd + Copy>(values: &mut [T], rank: u64) -> Option<T> {
    let order = |a: &T, b: &T| a.partial_cmp(b).unwrap_or(Ordering::Equal);
    (rank < values.len() as u64).then(|| *values.select_nth_unstable_by(rank as usize, order).1)
}

pub fn percentile<T: PartialOrd + Copy>(values: &mut [T], thousandths: u64) -> Option<T> {
    at_rank(values, nearest_rank(values.len() as u64, thousandths))
}

/// Of two middle values it takes the larger, since the first frame of a log often takes no time.
pub fn median<T: PartialOrd + Copy>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    let middle = values.len() as u64 / 2;
    at_rank(&mut values, middle)
}
