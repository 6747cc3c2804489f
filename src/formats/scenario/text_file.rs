//! The bytes of a scenario or a script, as text whose lines end in line feeds.

use super::ScenarioError;
use crate::formats::text;

pub const MOST_BYTES: usize = 1_024 * 1_024;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// An error calls the file by that name.
pub fn read(bytes: &[u8], name: &str) -> Result<String, ScenarioError> {
    if bytes.len() > MOST_BYTES {
        return Err(ScenarioError::TooLarge(name.into()));
    }
    let written = text::string(bytes);
    if written.contains('\0') {
        return Err(ScenarioError::NotText(name.into(), text::NotText::of(bytes)));
    }
    Ok(text::with_line_feeds(&written))
}

/// The bytes of a text, with the line ends and the byte-order mark that `original` has.
pub fn write_like(text: &str, original: &[u8]) -> Vec<u8> {
    let as_written = text::string(original);
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|&end| as_written.contains(end));
    let mark = if original.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
    (mark.to_owned() + &text.replace('\n', line_end.unwrap_or("\n"))).into_bytes()
}
