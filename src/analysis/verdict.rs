//! How a run stands against its goals, in words for the person who is trying to meet them.

use super::Summary;
use super::checks::Checked;
use super::expectations::{shortfall, unfinished};
use crate::document::{Bound, Check, Scenario};
use crate::units::{Unit, with_decimals};

const MOST_DECIMALS: usize = 6;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Verdict {
    pub goals: Vec<Goal>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Goal {
    /// Such as "lost must be at most 5 ms".
    pub wanted: String,
    /// Such as "now 12 ms".
    pub found: String,
    pub is_met: bool,
}

impl Verdict {
    /// Against the limits of every `[[expect]]`. `summaries` has one entry for each lane.
    pub fn on_expectations(scenario: &Scenario, summaries: &[Summary]) -> Self {
        let names = scenario.lane_names();
        let mut goals = Vec::new();
        for (lane, bound) in scenario.expected_by_lane() {
            goals.push(Goal::check(bound, lane, summaries, &names).in_lane(lane, &names));
        }
        Self { goals }
    }

    pub fn is_done(&self) -> bool {
        self.first_unmet().is_none()
    }

    pub fn first_unmet(&self) -> Option<&Goal> {
        self.goals.iter().find(|goal| !goal.is_met)
    }

    pub fn met(&self) -> usize {
        self.goals.iter().filter(|goal| goal.is_met).count()
    }
}

impl Goal {
    /// What was found is empty if the check holds.
    pub fn of_check(check: Check, checked: &Checked) -> Self {
        let found = match checked.as_ref().map(|report| &report.outcome(check).result) {
            Ok(Ok(_)) => String::new(),
            Ok(Err(finding)) => finding.what.clone(),
            Err(mistake) => mistake.to_string(),
        };
        Self {
            wanted: format!("{}: {}", check.name(), check.goal()),
            is_met: found.is_empty(),
            found,
        }
    }

    /// Names the lane that it is about, if there are several.
    pub fn in_lane(mut self, lane: usize, names: &[String]) -> Self {
        if names.len() > 1 {
            self.wanted = format!("{}: {}", names[lane], self.wanted);
        }
        self
    }

    pub fn check(bound: &Bound, lane: usize, summaries: &[Summary], names: &[String]) -> Self {
        let figure = bound.figure;
        let wanted = format!("{} must be {}", figure.label, limits(bound, names));
        if let Some(found) = unfinished(bound, lane, summaries, names) {
            return Self { wanted, found, is_met: false };
        }
        let is_met = shortfall(bound, lane, summaries, names).is_none();
        let mut found = summaries[lane].show(figure);
        // Rounded, a near miss would read as the very limit that it misses.
        let reads_as_a_limit =
            [bound.min, bound.max].into_iter().flatten().any(|limit| figure.show(limit) == found);
        if !is_met
            && reads_as_a_limit
            && let Some(value) = summaries[lane].get(figure)
        {
            found = just_apart(bound, value);
        }
        Self { wanted, found: format!("now {found}{}", figure.unit.suffix()), is_met }
    }
}

impl std::fmt::Display for Goal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.found.trim_end_matches('.') {
            "" => f.write_str(&self.wanted),
            found => write!(f, "{} ({found})", self.wanted),
        }
    }
}

fn in_full(bound: &Bound, value: f64) -> String {
    match bound.figure.unit {
        Unit::Share => format!("{}%", with_decimals(100.0 * value, 4)),
        _ => with_decimals(value, 6),
    }
}

/// A value with the fewest decimals that tell it from the bound's limits.
fn just_apart(bound: &Bound, value: f64) -> String {
    let (scale, sign) = if bound.figure.unit == Unit::Share { (100.0, "%") } else { (1.0, "") };
    let is_apart = |&decimals: &usize| {
        let write = |number: f64| with_decimals(scale * number, decimals);
        [bound.min, bound.max].into_iter().flatten().all(|limit| write(limit) != write(value))
    };
    let decimals = (1..MOST_DECIMALS).find(is_apart).unwrap_or(MOST_DECIMALS);
    format!("{}{sign}", with_decimals(scale * value, decimals))
}

fn limits(bound: &Bound, names: &[String]) -> String {
    let amount = |value: f64| in_full(bound, value) + bound.figure.unit.suffix();
    let range = match (bound.min, bound.max) {
        (Some(min), Some(max)) if min < max => {
            Some(format!("{} to {}", in_full(bound, min), amount(max)))
        }
        (Some(exactly), Some(_)) => Some(amount(exactly)),
        (Some(min), None) => Some(format!("at least {}", amount(min))),
        (None, Some(max)) => Some(format!("at most {}", amount(max))),
        (None, None) => None,
    };
    let same = bound.same_as.map(|lane| format!("the same as in \"{}\"", names[lane]));
    let other = bound.differs_from.map(|lane| format!("other than in \"{}\"", names[lane]));
    [range, same, other].into_iter().flatten().collect::<Vec<_>>().join(", ")
}
