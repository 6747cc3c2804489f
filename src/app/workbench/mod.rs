//! What is open: a document, its run, and the lesson that is being played on it.

mod commands;
mod left_runs;
mod state;
mod steps;
mod undo;

pub use state::Workbench;
