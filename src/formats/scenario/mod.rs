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
mod steps;
mod write;

pub use file::{MOST_BYTES, is_named_like_one, lost_comments, open, read_bytes, to_save};
pub use parse::{ScenarioError, parse};
