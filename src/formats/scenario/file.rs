//! A scenario file's bytes.

use std::collections::HashMap;
use std::path::Path;

use toml_parser::lexer::TokenKind;

use super::merge::rewrite;
use super::parse::{ScenarioError, parse};
use super::script_files::{is_named_like_a_script, open_script};
use super::text_file::{self, MOST_BYTES};
use crate::document::{Opened, Origin, Scenario};
use crate::formats::text::{self, with_line_feeds};

/// A script counts, since it stands in a scenario's place.
pub fn is_named_like_one(path: &Path) -> bool {
    is_named_like_a_script(path)
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Reads the bytes of the file at `path`.
pub fn open(bytes: Vec<u8>, path: &Path) -> Result<Opened, ScenarioError> {
    if is_named_like_a_script(path) {
        return open_script(&[], path, bytes);
    }
    let mut opened = read_bytes(bytes, &path.display().to_string())?;
    opened.origin.path = Some(path.into());
    Ok(opened)
}

/// An error calls them by that name.
pub fn read_bytes(bytes: Vec<u8>, name: &str) -> Result<Opened, ScenarioError> {
    let scenario = parse(&text_file::read(&bytes, name)?, name)?;
    Ok(Opened { scenario, origin: Origin { bytes, ..Origin::default() } })
}

/// The bytes of a file that holds `scenario`, and is otherwise as like `original` as it can be.
/// They are never ones that [`open`] would refuse.
pub fn to_save(scenario: &Scenario, original: &[u8]) -> Result<Vec<u8>, ScenarioError> {
    let old_text = with_line_feeds(&text::string(original));
    if parse(&old_text, "").is_ok_and(|old| old == *scenario) {
        return Ok(original.into());
    }
    let text = rewrite(scenario, &old_text);
    let bytes = text_file::write_like(&text, original);
    if bytes.len() > MOST_BYTES {
        return Err(ScenarioError::TooLargeToSave);
    }
    parse(&text, "the scenario to be saved")?;
    Ok(bytes)
}

/// The comments that the file `old` has, and that `new` lacks.
pub fn lost_comments(old: &[u8], new: &[u8]) -> Vec<String> {
    let mut kept: HashMap<String, usize> = HashMap::new();
    for comment in comments(new) {
        *kept.entry(comment).or_default() += 1;
    }
    let mut lost = Vec::new();
    for comment in comments(old) {
        match kept.get_mut(&comment) {
            Some(count @ 1..) => *count -= 1,
            _ => lost.push(comment),
        }
    }
    lost
}

fn comments(bytes: &[u8]) -> Vec<String> {
    let text = with_line_feeds(&text::string(bytes));
    let tokens = toml_parser::Source::new(&text).lex();
    let spans = tokens.filter(|token| token.kind() == TokenKind::Comment).map(|token| token.span());
    spans.map(|span| text[span.start()..span.end()].trim_end().to_owned()).collect()
}
