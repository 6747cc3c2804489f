//! Signs that a stream's frame times are not what they seem.

use super::{BARE, HOME_MADE, OWN_LOGS, generated};
use crate::capture::Capture;
use crate::units::{MILLISECOND, Nanos, time};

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
    if !OWN_LOGS.contains(&format) {
        warnings.extend(generated::warn_of_bursts(deltas));
    }
    warnings.extend(warn_of_unlikely_mean(deltas));
    warnings
}

/// Why to ask for the unit of a bare column, if it is no likely list of milliseconds.
pub fn doubt_about_unit(capture: &Capture) -> Option<String> {
    let mean =
        if capture.contents.format == BARE { unlikely_mean(capture.deltas()) } else { None }?;
    Some(format!("as milliseconds, its mean frame would take {}", time::readable(mean)))
}

fn unlikely_mean(deltas: &[Nanos]) -> Option<Nanos> {
    let mean = deltas.iter().sum::<Nanos>().checked_div(deltas.len() as Nanos)?;
    Some(mean).filter(|mean| !(MILLISECOND / 20..=2_000 * MILLISECOND).contains(mean))
}

fn warn_of_unlikely_mean(deltas: &[Nanos]) -> Option<String> {
    unlikely_mean(deltas).map(|mean| {
        format!(
            "the mean frame takes {}; check that the column holds frame times in that unit. --unit gives another.",
            time::readable(mean)
        )
    })
}
