//! Signs that a stream's frame times are not what they seem.

use super::generated;
use super::layout::{BARE, HOME_MADE, PLAIN};
use crate::units::Nanos;
use crate::units::time::{self, MILLISECOND};

/// A warning for each.
pub fn doubts(format: &str, deltas: &[Nanos]) -> Vec<String> {
    let mut warnings = Vec::new();
    if [BARE, HOME_MADE].contains(&format) && deltas.len() > 3 && deltas.is_sorted_by(|a, b| a < b)
    {
        warnings.push(
            "every number is larger than the one before; they may be timestamps, not frame times."
                .into(),
        );
    }
    if ![PLAIN, HOME_MADE].contains(&format) {
        warnings.extend(generated::warn_of_bursts(deltas));
    }
    warnings.extend(warn_of_unlikely_mean(deltas));
    warnings
}

fn warn_of_unlikely_mean(deltas: &[Nanos]) -> Option<String> {
    let mean = deltas.iter().sum::<Nanos>().checked_div(deltas.len() as Nanos)?;
    let is_likely = (MILLISECOND / 20..=2_000 * MILLISECOND).contains(&mean);
    (!is_likely).then(|| {
        format!(
            "the mean frame takes {}; check that the column holds frame times in that unit. --unit gives another.",
            time::readable(mean)
        )
    })
}
