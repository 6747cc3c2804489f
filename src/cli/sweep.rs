//! `tickscope sweep`.

use std::io::{self, Write};

use super::{Failure, SweepArguments, inputs, progress, terminal};
use crate::analysis::{Summary, Sweep, SweepColumns, figures};
use crate::desktop::output::{self, Output};
use crate::formats::scenario::overrides;
use crate::sim::{Key, Setting, Value};
use crate::units::Figure;

pub fn sweep(arguments: &SweepArguments) -> Result<(), Failure> {
    inputs::guard(arguments.subject.files(), &[arguments.csv.as_deref()])?;
    let axes = arguments.vary.iter().map(|text| overrides::axis(text)).collect::<Result<_, _>>()?;
    let (scenario, machine) = arguments.subject.load(&arguments.part)?;
    terminal::warn(overrides::warnings(&arguments.subject.set, &scenario, &machine));
    let sweep = Sweep::new(&scenario, 0, machine, axes)?;
    terminal::warn(sweep.warnings());
    let csv = arguments.csv.as_deref().map(Output::create).transpose()?;
    let with_world = !scenario.scene.kind.crowd;
    progress::shown("Sweeping", || sweep.share_done(), || sweep.fill_cells(with_world));
    progress::shown_without_share("Working out the advice", || sweep.advise());

    let with_settings = |(cell, outcome)| Some(sweep.settings_of(cell)).zip(outcome);
    let outcomes: Vec<_> = sweep.cells().enumerate().filter_map(with_settings).collect();
    let measured = outcomes.iter().take(1).flat_map(|(_, first)| &first.figures);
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

fn table(outcomes: &[(Vec<Setting>, &Summary)], figures: &[&Figure]) -> String {
    let Some((keys, _)) = outcomes.first() else { return String::new() };
    let mut rows = vec![header(keys, figures)];
    for (settings, outcome) in outcomes {
        let shown = |&(key, value): &(Key, Value)| {
            if value.time().is_some() { key.show(value) } else { value.exact() }
        };
        let mut row: Vec<String> = settings.iter().map(shown).collect();
        row.extend(figures.iter().map(|figure| outcome.show(figure)));
        row.extend(outcome.fault.map(|why| format!("ended early: {why}")));
        rows.push(row);
    }
    terminal::table(&rows, |_| false)
}

fn header(keys: &[Setting], figures: &[&Figure]) -> Vec<String> {
    let keys = keys.iter().map(|(key, _)| key.name());
    keys.chain(figures.iter().map(|figure| figure.name)).map(String::from).collect()
}

fn write_csv(
    out: &mut dyn Write,
    outcomes: &[(Vec<Setting>, &Summary)],
    figures: &[&Figure],
) -> io::Result<()> {
    let Some((keys, _)) = outcomes.first() else { return Ok(()) };
    writeln!(out, "{},ended_early", header(keys, figures).join(","))?;
    for (settings, outcome) in outcomes {
        let cell = |figure: &&Figure| {
            outcome.get(figure).map(|value| value.to_string()).unwrap_or_default()
        };
        let values = settings.iter().map(|(_, value)| value.exact());
        let cells: Vec<_> = values.chain(figures.iter().map(cell)).collect();
        writeln!(out, "{},{}", cells.join(","), outcome.fault.is_some())?;
    }
    Ok(())
}
