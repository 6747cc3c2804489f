//! `tickscope sweep`.

use std::io::{self, Write};

use super::arguments::SweepArguments;
use super::failure::Failure;
use super::{progress, terminal};
use crate::analysis::{CellResult, Sweep, SweepColumns, figures};
use crate::desktop::output::{self, Output};
use crate::formats::scenario::overrides;
use crate::sim::{Key, Setting, Value};
use crate::units::Figure;

pub fn sweep(arguments: &SweepArguments) -> Result<(), Failure> {
    arguments.subject.guard(&[arguments.csv.as_deref()])?;
    let axes = arguments.vary.iter().map(|text| overrides::axis(text)).collect::<Result<_, _>>()?;
    let (scenario, machine) = arguments.subject.load(&arguments.part)?;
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
    let measured = outcomes.iter().take(1).flat_map(|(_, first)| &first.summary.figures);
    let of_scene: Vec<&Figure> =
        measured.map(|&(figure, _)| figure).filter(|figure| figures::needs_world(figure)).collect();
    if let Some(mut csv) = csv {
        let all: Vec<&Figure> = figures::common().chain(of_scene.iter().copied()).collect();
        csv.write(|out| write_csv(out, &outcomes, &all))?;
        csv.publish()?;
    }
    if arguments.csv.as_deref().is_some_and(output::is_standard_output) {
        if let Some(advice) = sweep.advice() {
            terminal::note(advice);
        }
        return Ok(());
    }
    let SweepColumns { shown, changed } = sweep.columns().expect("its cells are filled in");
    let mut paragraphs = vec![table(&outcomes, &[&shown[..], &of_scene].concat())];
    let left_out = changed.iter().filter(|figure| !shown.contains(figure));
    let names: Vec<&str> = left_out.map(|figure| figure.name).collect();
    if !names.is_empty() {
        paragraphs.push(format!("These change too, and --csv has them: {}.\n", names.join(", ")));
    }
    paragraphs.extend(sweep.advice().map(|advice| format!("{advice}\n")));
    Ok(output::print(&paragraphs.join("\n"))?)
}

fn table(outcomes: &[(Vec<Setting>, &CellResult)], figures: &[&Figure]) -> String {
    let Some((keys, _)) = outcomes.first() else { return String::new() };
    let header = keys
        .iter()
        .map(|(key, _)| key.name())
        .chain(figures.iter().map(|figure| figure.name))
        .map(String::from)
        .collect();
    let row = |(settings, outcome): &(Vec<Setting>, &CellResult)| {
        let shown = |&(key, value): &(Key, Value)| {
            if value.time().is_some() { key.show(value) } else { value.exact() }
        };
        let figures = figures.iter().map(|figure| outcome.summary.show(figure));
        settings
            .iter()
            .map(shown)
            .chain(figures)
            .chain(outcome.fault.map(|why| format!("ended early: {why}")))
            .collect()
    };
    let outcomes = std::iter::once(header).chain(outcomes.iter().map(row)).collect::<Vec<_>>();
    terminal::table(&outcomes, |_| false)
}

fn write_csv(
    out: &mut dyn Write,
    outcomes: &[(Vec<Setting>, &CellResult)],
    figures: &[&Figure],
) -> io::Result<()> {
    let Some((keys, _)) = outcomes.first() else { return Ok(()) };
    let header: Vec<_> = keys
        .iter()
        .map(|(key, _)| key.name())
        .chain(figures.iter().map(|figure| figure.name))
        .collect();
    writeln!(out, "{},ended_early", header.join(","))?;
    for (settings, outcome) in outcomes {
        let cell = |figure: &&Figure| {
            outcome.summary.get(figure).map(|value| value.to_string()).unwrap_or_default()
        };
        let cells: Vec<_> = settings
            .iter()
            .map(|(_, value)| value.exact())
            .chain(figures.iter().map(cell))
            .collect();
        writeln!(out, "{},{}", cells.join(","), outcome.fault.is_some())?;
    }
    Ok(())
}
