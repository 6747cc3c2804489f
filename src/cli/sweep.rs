//! `tickscope sweep`.

use super::inputs::Loaded;
use super::{Failure, SweepArguments, inputs, progress, terminal};
use crate::analysis::{Sweep, SweepColumns};
use crate::desktop;
use crate::desktop::output::{self, Output};
use crate::formats::scenario::overrides;
use crate::formats::sweep_csv;
use crate::sim::{Key, Value};
use crate::units::Figure;

pub fn sweep(arguments: &SweepArguments) -> Result<(), Failure> {
    inputs::guard(arguments.subject.files(), &[arguments.csv.as_deref()])?;
    let axes = arguments.vary.iter().map(|text| overrides::axis(text)).collect::<Result<_, _>>()?;
    let loaded = arguments.subject.load(&arguments.part)?;
    let Loaded { scenario, machine, .. } = &loaded;
    terminal::warn(overrides::warnings(&arguments.subject.set, scenario, machine));
    let sweep = Sweep::new(scenario, 0, machine.clone(), axes, desktop::scripts(0))?;
    terminal::warn(sweep.warnings());
    let csv = arguments.csv.as_deref().map(Output::create).transpose()?;
    let with_world = !scenario.scene.kind.crowd;
    progress::shown("Sweeping", || sweep.share_done(), || sweep.fill_cells(with_world));
    // A script that goes wrong in only some of the cells has found something out.
    let mistakes: Option<Vec<_>> = sweep.cells().map(|cell| cell?.mistake.as_ref()).collect();
    if let Some([mistake, ..]) = mistakes.as_deref() {
        return Err(loaded.failure_of(0, mistake));
    }
    progress::shown_without_share("Working out the advice", || sweep.advise());

    if let Some(mut csv) = csv {
        csv.write(|out| sweep_csv::write(out, &sweep))?;
        csv.publish()?;
    }
    if arguments.csv.as_deref().is_some_and(output::is_standard_output) {
        if let Some(advice) = sweep.advice() {
            terminal::note(advice);
        }
        return Ok(());
    }
    let SweepColumns { shown, changed } = sweep.columns().expect("its cells are filled in");
    let mut paragraphs = vec![table(&sweep, &[shown.clone(), sweep.figures_of_scene()].concat())];
    let left_out = changed.iter().filter(|figure| !shown.contains(figure));
    let names: Vec<&str> = left_out.map(|figure| figure.name).collect();
    if !names.is_empty() {
        paragraphs.push(format!("These change too, and --csv has them: {}.\n", names.join(", ")));
    }
    paragraphs.extend(sweep.advice().map(|advice| format!("{advice}\n")));
    Ok(output::print(&paragraphs.join("\n"))?)
}

fn table(sweep: &Sweep, figures: &[&Figure]) -> String {
    let keys = sweep.axes.iter().map(|axis| axis.key.name());
    let header = keys.chain(figures.iter().map(|figure| figure.name));
    let mut rows = vec![header.map(String::from).collect()];
    for (settings, outcome) in sweep.outcomes() {
        let shown = |&(key, value): &(Key, Value)| {
            if value.time().is_some() { key.show(value) } else { value.exact() }
        };
        let mut row: Vec<String> = settings.iter().map(shown).collect();
        row.extend(figures.iter().map(|figure| outcome.show(figure)));
        row.extend(outcome.why_ended().map(|why| format!("ended early: {why}")));
        rows.push(row);
    }
    terminal::table(&rows, |_| false)
}
