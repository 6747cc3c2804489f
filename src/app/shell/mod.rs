//! Carries out what the panels ask for, and asks the user before anything would be lost.

mod arrivals;
mod capture_loader;
mod exports;
mod file_chooser;
mod follower;
mod kept_screens;
mod leaving;
mod prompt;
mod saving;
mod script_offers;
pub mod sharing;
mod shell;
mod side_work;
mod whole_replay;

pub use follower::FollowRequest;
pub use shell::Shell;

/// The shell does nothing with an error but show it to the user.
type ShellResult<T = ()> = Result<T, Box<dyn std::error::Error>>;
