//! Checks a run against what its scenario expects.

use super::Summary;
use super::summary::CHECKSUM;
use crate::sim::Scenario;
use crate::sim::expect::Bound;

/// One line for each expectation that does not hold. `summaries` has one entry for each lane.
pub fn failures(scenario: &Scenario, summaries: &[Summary]) -> Vec<String> {
    let names = scenario.lane_names();
    let mut failures = Vec::new();
    for expect in &scenario.expects {
        for lane in (0..summaries.len()).filter(|&lane| expect.lane.is_none_or(|own| own == lane)) {
            for bound in &expect.bounds {
                let Some(wanted) = shortfall(bound, lane, summaries, &names) else { continue };
                let (figure, own) = (bound.figure, &summaries[lane]);
                let actual = own.get(figure).map_or_else(
                    || own.show(figure),
                    |value| ((value * 1e6).round() / 1e6).to_string(),
                );
                failures.push(format!(
                    "lane \"{}\": {figure} is {actual}, but should be {wanted}",
                    names[lane]
                ));
            }
        }
    }
    failures
}

/// What a figure should be, if it is not.
pub fn shortfall(
    bound: &Bound,
    lane: usize,
    summaries: &[Summary],
    names: &[String],
) -> Option<String> {
    let Bound { figure, min, max, same_as, differs_from } = *bound;
    let (own, value) = (&summaries[lane], summaries[lane].get(figure).unwrap_or(f64::NAN));
    let equals = |other: usize| match figure {
        CHECKSUM => own.checksum == summaries[other].checksum,
        _ => own.get(figure) == summaries[other].get(figure),
    };
    let wanted = if min.is_some() && min == max && min != Some(value) {
        min?.to_string()
    } else if let Some(min) = min.filter(|&min| value.is_nan() || value < min) {
        format!("at least {min}")
    } else if let Some(max) = max.filter(|&max| value.is_nan() || value > max) {
        format!("at most {max}")
    } else if let Some(other) = same_as.filter(|&other| !equals(other)) {
        format!(
            "the same as in \"{}\", where it is {}",
            names[other],
            summaries[other].show(figure)
        )
    } else {
        format!(
            "different from \"{}\"",
            names[differs_from.filter(|&other| other != lane && equals(other))?]
        )
    };
    Some(wanted)
}
