//! Scenario files. `docs/scenarios.md` is their reference.

mod fields;
mod merge;
pub mod overrides;
mod read;
mod steps;
mod write;

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{built_in, text};
use crate::sim::{Scenario, names};

pub use merge::rewrite;

const VERSION: i64 = 1;
const MOST_BYTES: u64 = 1 << 20;

/// A scenario with the text that it was read from, whose comments a save keeps.
#[derive(Debug, Clone, Default)]
pub struct Opened {
    pub scenario: Scenario,
    pub text: String,
    /// `None` for what is built in.
    pub path: Option<PathBuf>,
    pub lesson: Option<&'static str>,
}

impl Opened {
    pub fn first_screen() -> Result<Self, String> {
        Self::built_in(built_in::FIRST_SCREEN)
    }

    pub fn built_in(text: &str) -> Result<Self, String> {
        Ok(Self {
            scenario: parse(text, "a built-in scenario")?,
            text: text.into(),
            ..Self::default()
        })
    }

    pub fn lesson(lesson: &'static built_in::Lesson) -> Result<Self, String> {
        Ok(Self { lesson: Some(lesson.name), ..Self::built_in(lesson.text)? })
    }

    pub fn file(path: &Path) -> Result<Self, String> {
        let name = path.display().to_string();
        let mut raw = Vec::new();
        let unreadable = |error: std::io::Error| format!("cannot read {name}: {error}");
        text::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut raw).map_err(unreadable)?;
        if raw.len() as u64 > MOST_BYTES {
            return Err(format!("{name} is larger than 1 MiB, the limit for a scenario file"));
        }
        let mut bytes = Vec::new();
        text::decoded(&raw[..])
            .and_then(|mut decoded| decoded.read_to_end(&mut bytes))
            .map_err(unreadable)?;
        let text = text::string(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { scenario: parse(&text, &name)?, text, path: Some(path.into()), lesson: None })
    }

    /// A file, or else the built-in lesson of that name.
    pub fn named(name: &Path) -> Result<Self, String> {
        let word = name.to_string_lossy();
        match built_in::lesson(&word) {
            Some(lesson) if !name.is_file() => Self::lesson(lesson),
            None if !name.exists() && name.extension().is_none() => Err(format!(
                "\"{word}\" is neither a file nor a lesson{}",
                names::suggestion(&word, &built_in::lesson_names())
            )),
            _ => Self::file(name),
        }
    }
}

/// An error names the file, the line, the key and what is allowed.
pub fn parse(text: &str, name: &str) -> Result<Scenario, String> {
    let place = |byte: usize| {
        format!(
            "{name}, line {}",
            text.bytes().take(byte).filter(|&byte| byte == b'\n').count() + 1
        )
    };
    let document = toml_edit::Document::parse(text).map_err(|error| {
        let byte = error.span().map_or(0, |span| span.start);
        let line = text
            .lines()
            .nth(text.bytes().take(byte).filter(|&byte| byte == b'\n').count())
            .unwrap_or_default();
        let line: String =
            line.trim().chars().filter(|letter| !letter.is_control()).take(60).collect();
        let hint = if line.contains('\u{a0}') {
            " (it has a no-break space)"
        } else if line.contains('=') && !line.contains('"') {
            " (words and durations go in straight quotes)"
        } else {
            ""
        };
        format!(
            "{}: `{line}` is not valid TOML: {}{hint}",
            place(byte),
            error.message().trim().replace('\n', "; ")
        )
    })?;
    read::scenario(document.as_table())
        .map_err(|fault| format!("{}: {}", place(fault.byte), fault.message))
}

/// The text of a file that holds `scenario`, if it fits in one.
pub fn to_save(scenario: &Scenario, original: &str) -> Result<String, String> {
    let text = rewrite(scenario, original);
    if text.len() as u64 > MOST_BYTES {
        return Err("this run has too many changes for a scenario file, whose limit is 1 MiB; restart it to keep only the present settings".into());
    }
    parse(&text, "the scenario to be saved").map(|_| text)
}
