//! Scenario files. `docs/scenarios.md` is their reference.

mod bounds;
mod fields;
mod file;
mod lanes;
mod merge;
pub mod overrides;
mod parse;
mod play;
mod read;
mod script_files;
mod steps;
mod text_file;
mod write;

pub use file::{is_named_like_one, lost_comments, open, read_bytes, to_save};
pub use parse::{ScenarioError, parse};
pub use script_files::{file_and_line, is_named_like_a_script, open_script, script_to_save};
pub use text_file::MOST_BYTES;
