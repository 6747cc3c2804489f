//! The command line.

#![expect(
    clippy::disallowed_methods,
    reason = "commands name files, and a benchmark reads the clock"
)]

mod arguments;
mod bench;
mod failure;
mod inputs;
mod inspect;
mod mark;
mod progress;
mod run;
mod shot;
pub mod studio;
mod sweep;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::desktop::{self, Launch, output};
use crate::formats::built_in;
use crate::machine::MachineSpec;
use arguments::{Arguments, CliCommand, WindowArguments};
use failure::{Failure, UsageError};

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let done = match arguments.command {
        None => window(arguments.window),
        Some(CliCommand::Run(arguments)) => run::run(&arguments),
        Some(CliCommand::Shot(arguments)) => shot::shot(&arguments),
        Some(CliCommand::Lessons { name }) => lessons(name.as_deref()),
        Some(CliCommand::Mark(arguments)) => mark::mark(&arguments),
        Some(CliCommand::Inspect(arguments)) => inspect::inspect(&arguments),
        Some(CliCommand::Sweep(arguments)) => sweep::sweep(&arguments),
        Some(CliCommand::Bench { json }) => bench::bench(json),
        Some(CliCommand::Completions { shell }) => completions(shell),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn window(arguments: WindowArguments) -> Result<(), Failure> {
    let WindowArguments { subject, part, quit_after, csv, screenshot, lose_device_after } =
        arguments;
    subject.guard(&[csv.as_deref(), screenshot.as_deref()])?;
    let (opened, capture) = subject.load_to_show(&part)?;
    let machine = MachineSpec::new(opened.scenario.mode, capture.clone());
    subject.warn(&opened.scenario, &machine);
    Ok(desktop::run(Launch { opened, capture, quit_after, csv, screenshot, lose_device_after })?)
}

fn lessons(name: Option<&str>) -> Result<(), Failure> {
    let Some(name) = name else {
        let line = |lesson: &built_in::Lesson| {
            format!("{:<17}{}\n", lesson.name, lesson.open().scenario.title)
        };
        return Ok(output::print(&built_in::LESSONS.iter().map(line).collect::<String>())?);
    };
    let lesson = built_in::lesson(name).ok_or_else(|| UsageError::NoSuchLesson(name.into()))?;
    Ok(output::print(lesson.text)?)
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "tickscope", &mut script);
    Ok(output::print(&String::from_utf8_lossy(&script))?)
}
