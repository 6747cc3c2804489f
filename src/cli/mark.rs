//! `tickscope mark`.

use std::io::{self, Write};
use std::path::Path;

use super::{Failure, MarkArguments, UsageError, inputs, progress, terminal};
use crate::analysis::checks::Checker;
use crate::analysis::grading;
use crate::app::OpenError;
use crate::desktop;
use crate::desktop::{files, output};
use crate::document::{Opened, Scenario};
use crate::formats::frames_csv::text_cell;
use crate::machine::MachineSpec;
use crate::run::slices;
use crate::script::{Mistake, MistakeKind, Scripts};
use crate::sim::{Key, Value};
use crate::units::Progress;

type Row = Vec<String>;

pub fn mark(arguments: &MarkArguments) -> Result<(), Failure> {
    let MarkArguments { homework, answers, csv } = arguments;
    inputs::guard(answers.iter().chain([homework]), &[csv.as_deref()])?;
    let name = homework.display().to_string();
    let Opened { scenario: homework, origin } = files::open_scenario(homework)?;
    if !homework.is_homework() {
        return Err(UsageError::NotHomework(name).into());
    }

    let mut rows = vec![header(&homework)];
    let mut unread = 0;
    let scripts = desktop::scripts(0);
    // With no interpreter, every answer would fail through no fault of its own.
    if let Some((lane, mistake)) = lack_of_an_interpreter(&homework, &scripts) {
        return Err(Failure::of_script(&homework, &origin, lane, &mistake));
    }
    let done = Progress::default();
    let work = || {
        for (index, path) in (0..).zip(answers) {
            done.set(index, answers.len() as i64);
            match files::open_scenario(path) {
                Ok(answer) => rows.push(marked(&homework, &answer.scenario, path, &scripts)),
                Err(why) => {
                    rows.push(unreadable(&homework, &why, path));
                    unread += 1;
                }
            }
        }
    };
    progress::shown("Marking", || done.share(), work);

    if let Some(path) = csv {
        output::replace(path, |out| write_csv(out, &rows))?;
    }
    if !csv.as_deref().is_some_and(output::is_standard_output) {
        output::print(&terminal::table(&rows, |_| true))?;
    }
    if unread == 0 { Ok(()) } else { Err(UsageError::UnreadAnswers(unread).into()) }
}

fn lack_of_an_interpreter(homework: &Scenario, scripts: &Scripts) -> Option<(usize, Mistake)> {
    let lane = homework.lanes.iter().position(|lane| lane.script.is_some())?;
    let log = slices::without_pause(scripts.without_hindsight().run(&homework.script_job(lane)?));
    Some((lane, log.mistake.clone().filter(|own| own.kind == MistakeKind::NoInterpreter)?))
}

/// Each key that may change, in each lane.
fn columns(homework: &Scenario) -> impl Iterator<Item = (usize, Key)> {
    (0..homework.lanes.len()).flat_map(|lane| homework.editable.iter().map(move |&key| (lane, key)))
}

fn header(homework: &Scenario) -> Row {
    let names = homework.lane_names();
    let heading = |(lane, key): (usize, Key)| match &names[..] {
        [_] => key.name().to_owned(),
        _ => format!("{}.{}", names[lane], key.name()),
    };
    let mut row: Row = ["answer", "verdict", "goals_met", "goals"].map(String::from).into();
    row.extend(columns(homework).map(heading));
    row.push("why".into());
    row
}

fn marked(homework: &Scenario, answer: &Scenario, path: &Path, scripts: &Scripts) -> Row {
    let answered = homework.answered_by(answer);
    let mut checker = Checker::new(&answered, scripts);
    let verdict =
        slices::without_pause(grading::grade_expectations(&mut checker, &MachineSpec::Model))
            .verdict;
    let mut row = vec![
        path.display().to_string(),
        if verdict.is_done() { "pass" } else { "fail" }.into(),
        verdict.met().to_string(),
        verdict.goals.len().to_string(),
    ];
    let lanes = answered.all_starting_settings();
    row.extend(columns(homework).map(|(lane, key)| as_typed(key, lanes[lane].get(key))));
    let unmet = verdict.goals.iter().filter(|goal| !goal.is_met);
    row.push(unmet.map(ToString::to_string).collect::<Vec<_>>().join("; "));
    row
}

/// An allowance of zero is no limit, and must not be read as none at all.
fn as_typed(key: Key, value: Value) -> String {
    match (value, key.spec().zero) {
        (Value::Time(0), Some(meaning)) => meaning.into(),
        _ => value.exact(),
    }
}

fn unreadable(homework: &Scenario, why: &OpenError, path: &Path) -> Row {
    let mut row =
        vec![path.display().to_string(), "unreadable".into(), String::new(), String::new()];
    row.extend(columns(homework).map(|_| String::new()));
    row.push(why.to_string());
    row
}

fn write_csv(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    for row in rows {
        let cells: Vec<String> = row.iter().map(|cell| text_cell(cell)).collect();
        writeln!(out, "{}", cells.join(","))?;
    }
    Ok(())
}
