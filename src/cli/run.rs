//! `tickscope run`. Frames stream to their files, and none is kept.

use std::io::{self, Write};
use std::path::Path;

use super::inputs::Loaded;
use super::{Failure, RunArguments, UsageError, inputs, progress, terminal};
use crate::analysis::captures::notes::NO_RATE;
use crate::analysis::checks::Checker;
use crate::analysis::figures::{self, CHECKSUM};
use crate::analysis::{Summary, expectations, grading, summary};
use crate::app::FileError;
use crate::desktop;
use crate::desktop::output::{self, Output};
use crate::document::Scenario;
use crate::formats::frames_csv::CsvWriter;
use crate::formats::perfetto::TraceWriter;
use crate::formats::{FrameWriter, json};
use crate::machine::MachineSpec;
use crate::run::{Runner, slices};
use crate::script::{ScriptLog, Scripts};
use crate::sim::FrameRecord;
use crate::units::{Figure, Nanos, Progress, moment};

pub fn run(arguments: &RunArguments) -> Result<(), Failure> {
    let csv = arguments.csv.as_deref();
    let trace = arguments.perfetto.as_deref();
    let json = arguments.json.then_some(Path::new("-"));
    inputs::guard(arguments.subject.files(), &[csv, trace, json])?;
    // More likely a script's empty variable than a wish for the defaults.
    if arguments.subject.is_empty() {
        return Err(UsageError::NoScenario.into());
    }
    let loaded = arguments.subject.load(&arguments.part)?;
    let Loaded { scenario, machine, .. } = &loaded;
    let scripts = desktop::scripts(0);
    arguments.subject.warn(scenario, machine);
    // A solution is one for the lesson as it was written.
    if arguments.subject.set.is_empty() && machine.is_modelled() {
        terminal::warn(grading::failed_solutions(scenario, &scripts));
    }

    // A crowd is only scenery, unless something is asked about it.
    let with_world =
        arguments.checksum || !scenario.scene.kind.crowd || expectations::need_world(scenario);
    let mut files = FrameFiles::create(csv, trace, scenario)?;
    let done = Progress::default();
    let work = || run_lanes(&loaded, &scripts, with_world, &mut files, &done);
    let (mut lanes, notes) = progress::shown("Running", || done.share(), work)?;
    for note in notes {
        terminal::note(&note);
    }
    files.publish()?;

    let mut failures = expectations::failures(scenario, &lanes);
    let mut checker = Checker::new(scenario, &scripts);
    let checks = slices::without_pause(grading::expected_checks(&mut checker));
    failures.extend(checks.iter().filter(|goal| !goal.is_met).map(ToString::to_string));
    if !arguments.checksum && !is_expected(scenario, &CHECKSUM) {
        for lane in &mut lanes {
            lane.checksum = None;
        }
    }
    let printed = if arguments.json {
        output::print(&json::summary(&scenario.lane_names(), &lanes))
    } else if [csv, trace].into_iter().flatten().any(output::is_standard_output) {
        Ok(())
    } else {
        output::print(&table(scenario, machine, &lanes))
    };
    if failures.is_empty() {
        Ok(printed?)
    } else {
        Err(Failure::Unmet("Expectation failed", failures))
    }
}

/// Also returns a line about each lane that ended early, or whose log does not show its tick rate.
fn run_lanes(
    loaded: &Loaded,
    scripts: &Scripts,
    with_world: bool,
    files: &mut FrameFiles,
    done: &Progress,
) -> Result<(Vec<Summary>, Vec<String>), Failure> {
    let Loaded { scenario, machine, .. } = loaded;
    let length = machine.length(scenario.duration);
    let all_lanes = length * scenario.lanes.len() as Nanos;
    let mut results = Vec::new();
    let mut notes = Vec::new();
    for (lane, name) in scenario.lane_names().into_iter().enumerate() {
        let mut runner =
            slices::without_pause(Runner::prepare(scenario, lane, with_world, machine, scripts));
        if let Some(log) = runner.script_log() {
            tell_of_script(&name, log);
            if let Some(mistake) = &log.mistake {
                return Err(loaded.failure_of(lane, mistake));
            }
        }
        let mut written = Ok(());
        let mut take = |record: &FrameRecord| {
            written = files.write(|writer, out| writer.add(out, lane, record));
            written.is_err()
        };
        while slices::run_one_slice(&mut runner, scenario, &mut take).is_continue() {
            let reached = runner.lane().record().worked_through().min(length);
            done.set(lane as Nanos * length + reached, all_lanes);
        }
        written?;
        files.write(|writer, out| writer.flush(out))?;
        if !runner.lane().record().knows_its_rate() {
            notes.push(format!(
                "Lane \"{name}\": {NO_RATE} Or give the rate, as in --set tick_hz=60."
            ));
        }
        let summary = Summary::with_checksum(&runner);
        notes.extend(summary.early_end().map(|words| format!("Lane \"{name}\" {words}.")));
        results.push(summary);
    }
    Ok((results, notes))
}

/// Passes on the script's console, and says if its loop stopped before the run did.
fn tell_of_script(lane: &str, log: &ScriptLog) {
    for line in log.console.in_words() {
        terminal::note(&format!("{lane}: {line}"));
    }
    if let (Some(at), None) = (log.stopped_at, &log.mistake) {
        terminal::note(&format!("Lane \"{lane}\" asks for no further frame after {}.", moment(at)));
    }
}

/// The files that get every frame.
struct FrameFiles(Vec<(Output, Box<dyn FrameWriter>)>);

impl FrameFiles {
    fn create(
        csv: Option<&Path>,
        trace: Option<&Path>,
        scenario: &Scenario,
    ) -> Result<Self, FileError> {
        let mut files = Self(Vec::new());
        if let Some(path) = csv {
            files.0.push((Output::create(path)?, Box::new(CsvWriter::of(scenario))));
        }
        if let Some(path) = trace {
            files
                .0
                .push((Output::create(path)?, Box::new(TraceWriter::new(&scenario.lane_names()))));
        }
        files.write(|writer, out| writer.begin(out))?;
        Ok(files)
    }

    #[inline]
    fn write(
        &mut self,
        part: impl Fn(&mut dyn FrameWriter, &mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        self.0.iter_mut().try_for_each(|(file, writer)| file.write(|out| part(&mut **writer, out)))
    }

    fn publish(mut self) -> Result<(), FileError> {
        self.write(|writer, out| writer.end(out))?;
        self.0.iter_mut().try_for_each(|(file, _)| file.publish())
    }
}

fn is_expected(scenario: &Scenario, figure: &Figure) -> bool {
    scenario.expected().any(|bound| bound.figure == figure)
}

/// A column for each lane. It has the headline figures, the scene's, and any that is expected.
fn table(scenario: &Scenario, machine: &MachineSpec, lanes: &[Summary]) -> String {
    let headlines = summary::worth_showing(scenario, machine, lanes);
    let is_wanted = |figure: &&Figure| {
        headlines.contains(figure) || figures::needs_world(figure) || is_expected(scenario, figure)
    };
    let is_known = |figure: &&Figure| lanes.iter().any(|lane| lane.get(figure).is_some());
    let numbers = figures::available(scenario.scene.kind).filter(is_wanted).filter(is_known);

    let mut header = vec!["lane".to_owned()];
    header.extend(scenario.lane_names());
    let mut rows = vec![header];
    for figure in numbers.chain(lanes[0].checksum.map(|_| &CHECKSUM)) {
        let mut row = vec![figure.name.to_owned()];
        row.extend(lanes.iter().map(|lane| lane.show(figure)));
        rows.push(row);
    }
    terminal::table(&rows, |column| column == 0)
}
