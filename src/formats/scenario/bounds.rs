//! Limits on summary figures, and checks, in an `[[expect]]` or in a task's goal.

use super::fields::{Field, Fields, Read};
use crate::analysis::figures;
use crate::analysis::figures::CHECKSUM;
use crate::document::{Bound, Check, Scenario};
use crate::units::Figure;

/// The table may also have the keys `others`.
pub fn goals(
    table: Fields,
    others: &[&'static str],
    scenario: &Scenario,
) -> Read<(Vec<Bound>, Vec<Check>)> {
    let figures = figures::available(scenario.scene.kind);
    let allowed: Vec<_> = others
        .iter()
        .copied()
        .chain(["checks"])
        .chain(figures.clone().map(|figure| figure.name))
        .collect();
    table.only(&allowed)?;
    let lanes = scenario.lane_names();
    let mut bounds = Vec::new();
    for figure in figures {
        if let Some(field) = table.get(figure.name) {
            bounds.push(bound(field, figure, &lanes)?);
        }
    }
    let check = |entry: Field| entry.one_of(Check::ALL.iter().copied(), Check::name);
    let named = table.get("checks").map(Field::list).unwrap_or_default();
    let checks = named.into_iter().map(check).collect::<Read<Vec<_>>>()?;
    if bounds.is_empty() && checks.is_empty() {
        return table.fault(
            "this table must limit a figure, as in dropped_ticks = { max = 0 }, or name checks"
                .into(),
        );
    }
    Ok((bounds, checks))
}

fn bound(field: Field, figure: &'static Figure, lanes: &[String]) -> Read<Bound> {
    let number = |field: Field| field.number(-1e18, 1e18);
    let is_a_number = *figure != CHECKSUM;
    if is_a_number && !field.is_table() {
        let exact = Some(number(field)?);
        return Ok(Bound { figure, min: exact, max: exact, same_as: None, differs_from: None });
    }
    let table = field.table()?.only(if is_a_number {
        &["min", "max", "same_as", "differs_from"]
    } else {
        &["same_as", "differs_from"]
    })?;
    let lane = |name: &str| table.optional(name, |field| field.lane(lanes));
    let bound = Bound {
        figure,
        min: table.optional("min", number)?,
        max: table.optional("max", number)?,
        same_as: lane("same_as")?,
        differs_from: lane("differs_from")?,
    };
    match (bound.min, bound.max) {
        (Some(min), Some(max)) if min > max => field.fault("has a min above its max"),
        _ if table.all().next().is_none() => field.fault("needs min, max, same_as or differs_from"),
        _ => Ok(bound),
    }
}
