//! Carries out what the panels ask for, and asks the user before anything would be lost.

mod capture_loader;
mod exports;
mod first_screen;
mod follower;
mod prompt;
mod saving;
pub mod sharing;
mod shell;

pub use follower::FollowRequest;
pub use shell::Shell;

/// The shell does nothing with an error but show it to the user.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
