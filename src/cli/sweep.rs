//! `tickscope sweep`.

use std::io::{self, Write};

use super::arguments::SweepArguments;
use super::terminal;
use crate::formats::Failure;
use crate::formats::output::{self, Output};
use crate::formats::scenario::overrides;
use crate::sim::{Key, Setting, Value};
use crate::study::summary::needs_world;
use crate::study::sweep::{Outcome, Sweep};

const PRINTED: [&str; 8] = [
    "dropped_ticks",
    "clamped_ms",
    "lost_ms",
    "frames_with_loss",
    "speed",
    "max_pending",
    "longest_frame_ms",
    "judder_ms",
];

pub fn sweep(arguments: &SweepArguments) -> Result<(), Failure> {
    arguments.subject.guard(&[&arguments.csv])?;
    let axes = arguments.vary.iter().map(|text| overrides::axis(text)).collect::<Result<_, _>>()?;
    let (opened, capture) = arguments.subject.load(&arguments.part, None)?;
    let sweep = Sweep::new(&opened.scenario, 0, capture, axes)?;
    let csv = arguments.csv.as_deref().map(Output::create).transpose()?;
    let progress = terminal::progress(sweep.cells().len() as u64);
    sweep.run(!opened.scenario.scene.kind.crowd, || progress.inc(1));
    drop(progress);

    let outcomes: Vec<_> = sweep
        .cells()
        .enumerate()
        .filter_map(|(cell, outcome)| Some((sweep.settings_of(cell), outcome?)))
        .collect();
    if let Some(mut csv) = csv {
        csv.write(|out| write_csv(out, &outcomes))?;
        csv.publish()?;
    }
    let advice = sweep.advice().unwrap_or_default();
    if arguments.csv.as_deref().is_some_and(output::is_standard_output) {
        terminal::note(advice);
        return Ok(());
    }
    output::print(&format!("{}\n{advice}\n", table(&outcomes)))
}

fn table(outcomes: &[(Vec<Setting>, &Outcome)]) -> String {
    let Some((keys, first)) = outcomes.first() else { return String::new() };
    let figures: Vec<_> = PRINTED
        .into_iter()
        .chain(first.summary.figures.iter().map(|&(name, _)| name).filter(|name| needs_world(name)))
        .collect();
    let header = keys
        .iter()
        .map(|(key, _)| key.name())
        .chain(figures.iter().copied())
        .map(String::from)
        .collect();
    let row = |(settings, outcome): &(Vec<Setting>, &Outcome)| {
        let shown = |&(key, value): &(Key, Value)| {
            if value.time().is_some() { key.show(value) } else { value.exact() }
        };
        let figures = figures.iter().map(|name| outcome.summary.show(name));
        settings
            .iter()
            .map(shown)
            .chain(figures)
            .chain(outcome.broke_down.map(|why| format!("ended early: {why}")))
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
        .chain(first.summary.figures.iter().map(|&(name, _)| name))
        .collect();
    writeln!(out, "{},ended_early", header.join(","))?;
    outcomes.iter().try_for_each(|(settings, outcome)| {
        let cells: Vec<_> = settings
            .iter()
            .map(|(_, value)| value.exact())
            .chain(outcome.summary.figures.iter().map(|(_, value)| value.to_string()))
            .collect();
        writeln!(out, "{},{}", cells.join(","), outcome.broke_down.is_some())
    })
}
