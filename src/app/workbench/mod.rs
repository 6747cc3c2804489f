//! What is open: a document, its run, and the lesson that is being played on it.

mod commands;
mod state;

pub use state::Workbench;
