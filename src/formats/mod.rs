//! Everything that is read from a file or written to one.

#![expect(clippy::disallowed_methods, reason = "this is where files are opened")]

pub mod built_in;
pub mod capture;
mod failure;
pub mod frames_csv;
pub mod image;
pub mod json;
pub mod output;
pub mod perfetto;
pub mod recording;
pub mod scenario;
mod text;

pub use failure::Failure;
