//! An export may replace an earlier export. It never replaces a scenario, and nothing that
//! tickscope writes replaces another tool's capture.

use std::path::{Path, PathBuf};

use super::{capture, scenario, text};

/// So much of the start of a file tells what it is.
pub const HEAD_BYTES: usize = 64 * 1_024;
/// A file with so many lines of numbers is somebody's log, even if it cannot be read as a capture.
const LINES_OF_A_LOG: usize = 10;
/// How our exports start, without their white space: frames, marks, JSON, a trace, and pictures.
const OWN_STARTS: [&[u8]; 8] = [
    b"lane,frame,time_ns,",
    b"answer,verdict,",
    b"{\"lanes\":",
    b"{\"format\":",
    b"{\"before\":{\"format\":",
    b"{\"displayTimeUnit\":\"ms\",\"traceEvents\":",
    b"\x89PNG",
    b"GIF8",
];
/// Each of our JSON exports has one of these near its start.
const OWN_KEYS: [&str; 3] = ["\"low_1_fps\"", "\"checks\"", "\"name\":\"process_name\""];

/// What is about to be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Written {
    Export,
    Scenario,
}

#[derive(Debug, thiserror::Error)]
#[error("{} is {what}, and {by} never replaces one; choose another file", path.display())]
pub struct WouldReplace {
    path: PathBuf,
    what: &'static str,
    by: &'static str,
}

/// Refuses to replace the file at `path`, which starts with `head`, if it must be kept.
pub fn check(written: Written, path: &Path, head: &[u8]) -> Result<(), WouldReplace> {
    let is_a_scenario = scenario::is_named_like_one(path) || has_a_version(head);
    let what = match written {
        Written::Export if scenario::is_named_like_a_script(path) => "a script",
        _ if is_an_export(head) => return Ok(()),
        Written::Export if is_a_scenario => "a scenario",
        _ if !is_a_scenario && is_a_log(head) => "a capture or a log from another tool",
        _ => return Ok(()),
    };
    let by = if written == Written::Export { "an export" } else { "a scenario" };
    Err(WouldReplace { path: path.into(), what, by })
}

fn is_an_export(head: &[u8]) -> bool {
    let packed: Vec<u8> = head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let text = text::string(head);
    let is_a_sweep = text.lines().next().is_some_and(|header| header.ends_with(",ended_early"));
    // Other tools' JSON may start with the same key as ours.
    let is_ours = !packed.starts_with(b"{") || OWN_KEYS.iter().any(|key| text.contains(key));
    is_a_sweep || (is_ours && OWN_STARTS.iter().any(|start| packed.starts_with(start)))
}

/// Every scenario has such a line, even one with a mistake in it.
fn has_a_version(head: &[u8]) -> bool {
    let is_the_key = |key: &str| key.trim().trim_matches(['"', '\'']) == "version";
    text::string(head).lines().any(|line| line.split('=').next().is_some_and(is_the_key))
}

fn is_a_log(head: &[u8]) -> bool {
    let text = text::string(head);
    let has_a_number = |line: &&str| line.contains(|letter: char| letter.is_ascii_digit());
    let numbered_lines = text.split(['\n', '\r']).filter(has_a_number).count();
    let is_json = text.trim_start().starts_with(['{', '[']) && numbered_lines > 0;
    is_json || numbered_lines >= LINES_OF_A_LOG || capture::read(head).is_ok()
}
