//! `tickscope run`. Frames stream to their files, and none is kept.

use std::path::PathBuf;

use indicatif::ProgressBar;

use super::arguments::RunArguments;
use super::terminal;
use crate::formats::output::{self, Output};
use crate::formats::{Failure, frames_csv, json, perfetto};
use crate::sim::time::readable;
use crate::sim::{Ending, Nanos, Scenario};
use crate::study::summary::{self, CHECKSUM};
use crate::study::{Runner, Source, Summary, expectations};

const FRAMES_BETWEEN_REPORTS: u64 = 1 << 10;

struct Files {
    csv: Option<Output>,
    trace: Option<Output>,
}

/// Returns whether every expectation held.
pub fn run(arguments: &RunArguments) -> Result<bool, Failure> {
    let (csv, trace) = (&arguments.csv, &arguments.perfetto);
    arguments.subject.guard(&[csv, trace, &arguments.json.then(|| PathBuf::from("-"))])?;
    let (opened, capture) = arguments.subject.load(&arguments.part, None)?;
    let (scenario, names) = (&opened.scenario, opened.scenario.lane_names());
    let (source, length) = match &capture {
        Some(capture) => (Source::Capture(capture.deltas()), capture.length()),
        None => (Source::Model, scenario.duration),
    };
    let create = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();
    let mut files = Files { csv: create(csv)?, trace: create(trace)? };
    files
        .csv
        .iter_mut()
        .try_for_each(|csv| csv.write(|out| out.write_all(frames_csv::HEADER.as_bytes())))?;
    files.trace.iter_mut().try_for_each(|trace| trace.write(|out| perfetto::begin(out, &names)))?;

    let with_world = arguments.checksum || summary::scenario_needs_world(scenario);
    let progress = terminal::progress(length as u64 * names.len() as u64);
    let (mut summaries, mut endings) = (Vec::new(), Vec::new());
    for (lane, name) in names.iter().enumerate() {
        let mut runner = Runner::new(scenario, lane, with_world, source);
        run_lane(&mut runner, scenario, source, &mut files, (&progress, length))?;
        let ending = runner.ending(scenario, source);
        if let Some(why) = ending.filter(|&ending| ending != Ending::Finished) {
            progress.suspend(|| {
                terminal::note(&format!(
                    "Lane \"{name}\" ended early, at {}: {why}.",
                    readable(runner.next_start())
                ));
            });
        }
        summaries.push(runner.summary(with_world));
        endings.push(ending);
    }
    drop(progress);
    files.trace.iter_mut().try_for_each(|trace| trace.write(perfetto::end))?;
    files.csv.iter_mut().chain(&mut files.trace).try_for_each(Output::publish)?;

    let failures = expectations::failures(scenario, &summaries);
    let expects_checksum = scenario
        .expects
        .iter()
        .flat_map(|expect| &expect.bounds)
        .any(|bound| bound.figure == CHECKSUM);
    summaries.iter_mut().for_each(|summary| {
        summary.checksum = summary.checksum.filter(|_| arguments.checksum || expects_checksum);
    });
    let printed = if arguments.json {
        output::print(&json::summary(
            names
                .iter()
                .zip(&summaries)
                .zip(endings)
                .map(|((name, summary), ending)| (name, summary, ending)),
        ))
    } else if [csv, trace].into_iter().flatten().any(|path| output::is_standard_output(path)) {
        Ok(())
    } else {
        output::print(&table(scenario, &names, &summaries))
    };
    failures.iter().for_each(|failure| terminal::note(&format!("Expectation failed: {failure}.")));
    if failures.is_empty() { printed.map(|()| true) } else { Ok(false) }
}

fn run_lane(
    runner: &mut Runner,
    scenario: &Scenario,
    source: Source,
    files: &mut Files,
    (progress, length): (&ProgressBar, Nanos),
) -> Result<(), Failure> {
    let lane = runner.lane().index();
    let (cell, is_slow) =
        (frames_csv::text_cell(&scenario.lane_names()[lane]), runner.lane().world().is_some());
    while let Some(record) = runner.frame(scenario, source, |_| false) {
        if let Some(csv) = &mut files.csv {
            csv.write(|out| frames_csv::write_row(out, &cell, record))?;
        }
        if let Some(trace) = &mut files.trace {
            trace.write(|out| perfetto::write_frame(out, lane, record))?;
        }
        if is_slow || record.frame.is_multiple_of(FRAMES_BETWEEN_REPORTS) {
            progress.set_position((lane as Nanos * length + record.start.min(length)) as u64);
        }
    }
    Ok(())
}

/// A column for each lane. It has the headline figures, the scene's, and any that is expected.
fn table(scenario: &Scenario, names: &[String], summaries: &[Summary]) -> String {
    let is_expected = |name: &str| {
        scenario.expects.iter().flat_map(|expect| &expect.bounds).any(|bound| bound.figure == name)
    };
    let is_wanted = |name: &&str| {
        summary::headline_figures().iter().any(|figure| figure.name == *name)
            || summary::needs_world(name)
            || is_expected(name)
    };
    let figures = summaries[0]
        .figures
        .iter()
        .map(|&(name, _)| name)
        .filter(is_wanted)
        .chain(summaries[0].checksum.map(|_| CHECKSUM));
    let row = |name: &str| {
        std::iter::once(name.into())
            .chain(summaries.iter().map(|summary| summary.show(name)))
            .collect()
    };
    let header = std::iter::once("lane".into()).chain(names.iter().cloned()).collect();
    terminal::table(
        &std::iter::once(header).chain(figures.map(row)).collect::<Vec<_>>(),
        |column| column == 0,
    )
}
