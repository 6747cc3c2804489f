//! `tickscope sweep`.

use std::io::{self, Write};

use super::arguments::SweepArguments;
use super::failure::Failure;
use super::{progress, terminal};
use crate::analysis::{Outcome, Sweep, figures};
use crate::desktop::output::{self, Output};
use crate::document::Opened;
use crate::formats::scenario::overrides;
use crate::machine::MachineSpec;
use crate::sim::{Key, Setting, Value};

pub fn sweep(arguments: &SweepArguments) -> Result<(), Failure> {
    arguments.subject.guard(&[arguments.csv.as_deref()])?;
    let axes = arguments.vary.iter().map(|text| overrides::axis(text)).collect::<Result<_, _>>()?;
    let (Opened { scenario, .. }, capture) =
        arguments.subject.load(&arguments.part, Opened::default)?;
    let machine = MachineSpec::offline(capture);
    terminal::warn(overrides::warnings(&arguments.subject.set, &scenario, &machine));
    let sweep = Sweep::new(&scenario, 0, machine, axes)?;
    terminal::warn(sweep.warnings());
    let csv = arguments.csv.as_deref().map(Output::create).transpose()?;
    progress::shown(
        "Sweeping",
        || sweep.share_done(),
        || sweep.fill_cells(!scenario.scene.kind.crowd),
    );
    progress::shown_without_share("Working out the advice", || sweep.advise());

    let outcomes: Vec<_> = sweep
        .cells()
        .enumerate()
        .filter_map(|(cell, outcome)| Some((sweep.settings_of(cell), outcome?)))
        .collect();
    if let Some(mut csv) = csv {
        csv.write(|out| write_csv(out, &outcomes))?;
        csv.publish()?;
    }
    if arguments.csv.as_deref().is_some_and(output::is_standard_output) {
        if let Some(advice) = sweep.advice() {
            terminal::note(advice);
        }
        return Ok(());
    }
    let advice = sweep.advice().map(|advice| format!("\n{advice}\n")).unwrap_or_default();
    Ok(output::print(&(table(&outcomes) + &advice))?)
}

fn table(outcomes: &[(Vec<Setting>, &Outcome)]) -> String {
    let Some((keys, first)) = outcomes.first() else { return String::new() };
    let mut figures = figures::sweep_columns();
    let measured = first.summary.figures.iter().map(|&(figure, _)| figure);
    figures.extend(measured.filter(|figure| figures::needs_world(figure)));
    let header = keys
        .iter()
        .map(|(key, _)| key.name())
        .chain(figures.iter().map(|figure| figure.name))
        .map(String::from)
        .collect();
    let row = |(settings, outcome): &(Vec<Setting>, &Outcome)| {
        let shown = |&(key, value): &(Key, Value)| {
            if value.time().is_some() { key.show(value) } else { value.exact() }
        };
        let figures = figures.iter().map(|figure| outcome.summary.show(figure));
        settings
            .iter()
            .map(shown)
            .chain(figures)
            .chain(outcome.breakdown.map(|why| format!("ended early: {why}")))
            .collect()
    };
    terminal::table(
        &std::iter::once(header).chain(outcomes.iter().map(row)).collect::<Vec<_>>(),
        |_| false,
    )
}

fn write_csv(out: &mut dyn Write, outcomes: &[(Vec<Setting>, &Outcome)]) -> io::Result<()> {
    let Some((keys, first)) = outcomes.first() else { return Ok(()) };
    let header: Vec<_> = keys
        .iter()
        .map(|(key, _)| key.name())
        .chain(first.summary.figures.iter().map(|(figure, _)| figure.name))
        .collect();
    writeln!(out, "{},ended_early", header.join(","))?;
    for (settings, outcome) in outcomes {
        let cells: Vec<_> = settings
            .iter()
            .map(|(_, value)| value.exact())
            .chain(outcome.summary.figures.iter().map(|(_, value)| value.to_string()))
            .collect();
        writeln!(out, "{},{}", cells.join(","), outcome.breakdown.is_some())?;
    }
    Ok(())
}
