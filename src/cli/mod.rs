//! The command line.

mod arguments;
mod bench;
mod inspect;
mod run;
pub mod shot;
mod sweep;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::desktop::{self, Launch};
use crate::formats::scenario::Opened;
use crate::formats::{Failure, built_in, output};
use crate::names;
use crate::sim::time;
use arguments::{Arguments, Command, WindowArguments};

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let done = match arguments.command {
        None => window(arguments.window),
        Some(Command::Run(arguments)) => match run::run(&arguments) {
            Ok(false) => return ExitCode::from(1),
            ran => ran.map(drop),
        },
        Some(Command::Shot(arguments)) => shot::shot(&arguments),
        Some(Command::Lessons { name }) => lessons(name.as_deref()),
        Some(Command::Inspect(arguments)) => inspect::inspect(&arguments),
        Some(Command::Sweep(arguments)) => sweep::sweep(&arguments),
        Some(Command::Bench { json }) => bench::bench(json),
        Some(Command::Completions { shell }) => completions(shell),
    };
    let (status, message) = match done {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Input(message)) => (2, message),
        Err(Failure::Computer(message)) => (3, message),
    };
    terminal::note(&format!("tickscope: {message}"));
    ExitCode::from(status)
}

fn window(arguments: WindowArguments) -> Result<(), Failure> {
    let subject = arguments.subject;
    subject.guard(&[&arguments.csv, &arguments.screenshot])?;
    let (opened, capture) = subject.load(&arguments.part, Some(Opened::first_screen))?;
    desktop::run(Launch {
        opened,
        capture,
        overrides: subject.set,
        quit_after: arguments.quit_after.map(time::duration),
        csv: arguments.csv,
        screenshot: arguments.screenshot,
        lose_device_after: arguments.lose_device_after.map(time::duration),
    })
}

fn lessons(name: Option<&str>) -> Result<(), Failure> {
    let Some(name) = name else {
        let line = |lesson: &built_in::Lesson| format!("{:<17}{}\n", lesson.name, lesson.title());
        return output::print(&built_in::LESSONS.iter().map(line).collect::<String>());
    };
    let unknown = || {
        format!(
            "there is no lesson \"{name}\"{}",
            names::suggestion(name, &built_in::lesson_names())
        )
    };
    output::print(built_in::lesson(name).ok_or_else(unknown)?.text)
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "tickscope", &mut script);
    output::print(&String::from_utf8_lossy(&script))
}
