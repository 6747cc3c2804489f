//! Running scenarios and looking at the results. No I/O, and no wall clock.

pub mod advice;
pub mod capture;
mod checkpoints;
pub mod expectations;
pub mod histogram;
pub mod lesson;
mod player;
pub mod remark;
mod runner;
pub mod summary;
pub mod sweep;
mod tally;
pub mod trace;
mod track;
mod workbench;

pub use player::{Cursor, Picture};
pub use runner::{Runner, Source};
pub use summary::Summary;
pub use tally::Tally;
pub use trace::Trace;
pub use track::Track;
pub use workbench::{Command, Direction, Host, Landmark, Logged, SPEEDS, Unhurried, Workbench};
