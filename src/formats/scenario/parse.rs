//! From text to a scenario, or to an error that names the line.

use super::read;
use crate::document::Scenario;
use crate::formats::text;

#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    /// The message names the key and what is allowed.
    #[error("{name}, line {line}: {message}")]
    Invalid { name: String, line: usize, message: String },
    #[error("{0} is larger than 1 MiB, the limit for a scenario file or a script")]
    TooLarge(String),
    #[error("{0}: {1}")]
    NotText(String, text::NotText),
    #[error(
        "this run has too many changes, too much play or too long a script for a scenario file, whose limit is 1 MiB; restart it to keep only the present settings"
    )]
    TooLargeToSave,
}

pub fn parse(text: &str, name: &str) -> Result<Scenario, ScenarioError> {
    let lines_before = |byte: usize| text.bytes().take(byte).filter(|&byte| byte == b'\n').count();
    let invalid = |byte: usize, message: String| ScenarioError::Invalid {
        name: name.into(),
        line: lines_before(byte) + 1,
        message,
    };
    let document = toml_edit::Document::parse(text).map_err(|error| {
        let byte = error.span().map_or(0, |span| span.start);
        let line = text.lines().nth(lines_before(byte)).unwrap_or_default();
        invalid(byte, not_toml(line, &error))
    })?;
    read::scenario(document.as_table()).map_err(|fault| invalid(fault.byte, fault.message))
}

fn not_toml(line: &str, error: &toml_edit::TomlError) -> String {
    let line: String = line.trim().chars().filter(|letter| !letter.is_control()).take(60).collect();
    let hint = if line.contains('\u{a0}') {
        " (it has a no-break space)"
    } else if line.contains('=') && !line.contains('"') {
        " (words and durations go in straight quotes)"
    } else {
        ""
    };
    let why = error.message().trim().replace('\n', "; ");
    format!("`{line}` is not valid TOML: {why}{hint}")
}
