//! Carries out what the panels ask for, and asks the user before anything would be lost.

mod exports;
mod opening;
mod requests;
mod saving;
mod state;

pub use state::Shell;
