//! `tickscope check`.

use super::failure::{Failure, UsageError};
use super::inputs::Loaded;
use super::{CheckArguments, progress, terminal};
use crate::analysis::checks::{CheckOutcome, Checker, DisplayFigures, Report, percent};
use crate::desktop::{self, output};
use crate::formats::json;
use crate::run::slices;
use crate::units::rounded;

/// Sentences are broken into lines of at most so many characters, which suits any terminal.
const TEXT_WIDTH: usize = 62;

pub fn check(arguments: &CheckArguments) -> Result<(), Failure> {
    let subject = arguments.subject();
    if subject.is_empty() {
        return Err(UsageError::NoLoop.into());
    }
    let loaded = subject.load(&super::CapturePart::default())?;
    let names = loaded.scenario.lane_names();
    let reports = progress::shown_without_share("Checking", || check_lanes(&loaded))?;
    let printed = output::print(&if arguments.json {
        json::checks(&names, &reports)
    } else {
        in_words(&names, &reports)
    });
    let counts =
        |own: &&CheckOutcome| !own.check.is_a_choice() || arguments.fail_on.contains(&own.check);
    let mut failures = Vec::new();
    for (name, report) in names.iter().zip(&reports) {
        let unmet = report.outcomes.iter().filter(counts).filter(|outcome| !outcome.holds());
        let failed: Vec<&str> = unmet.map(|outcome| outcome.check.name()).collect();
        let of_lane = if names.len() > 1 { format!(" in lane \"{name}\"") } else { String::new() };
        if !failed.is_empty() {
            failures.push(failed.join(", ") + &of_lane);
        }
    }
    if failures.is_empty() { Ok(printed?) } else { Err(Failure::Unmet("Failed", failures)) }
}

fn check_lanes(loaded: &Loaded) -> Result<Vec<Report>, Failure> {
    let scripts = desktop::scripts(0);
    let mut checker = Checker::new(&loaded.scenario, &scripts);
    let reports = slices::without_pause(checker.check_all());
    reports.map_err(|(lane, mistake)| loaded.failure_of(lane, &mistake))
}

fn in_words(names: &[String], reports: &[Report]) -> String {
    let of_lane = |(name, report): (&String, &Report)| {
        let heading = format!("Lane \"{}\"\n\n", terminal::printable(name));
        let heading = if names.len() > 1 { heading.as_str() } else { "" };
        format!("{heading}{}\n{}", outcomes(report), displays(&report.displays))
    };
    names.iter().zip(reports).map(of_lane).collect::<Vec<_>>().join("\n")
}

fn outcomes(report: &Report) -> String {
    let mut rows = Vec::new();
    for outcome in &report.outcomes {
        let verdict = match (outcome.holds(), outcome.check.is_a_choice()) {
            (true, _) => "holds",
            (false, true) => "note",
            (false, false) => "FAILS",
        };
        let mut first_cells = [outcome.check.name(), verdict];
        for line in textwrap::wrap(
            &outcome.text(),
            textwrap::Options::new(TEXT_WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation),
        ) {
            let [name, verdict] = std::mem::take(&mut first_cells);
            rows.push(vec![name.into(), verdict.into(), line.into()]);
        }
    }
    terminal::table(&rows, |_| true)
}

fn displays(displays: &[DisplayFigures]) -> String {
    let row = |name: &str, show: fn(&DisplayFigures) -> String| {
        [name.to_owned()].into_iter().chain(displays.iter().map(show)).collect()
    };
    let rows = [
        row("refresh_hz", |own| own.refresh_hz.to_string()),
        row("speed", |own| percent(own.speed)),
        row("shown_fps", |own| rounded(own.shown_fps)),
        row("judder_ms", |own| rounded(own.judder_ms)),
    ];
    terminal::table(&rows, |column| column == 0)
}
