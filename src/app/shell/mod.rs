//! Carries out what the panels ask for, and asks the user before anything would be lost.

mod capture_loader;
mod exports;
mod first_screen;
mod follower;
mod prompt;
mod requests;
mod saving;
pub mod sharing;

pub use follower::FollowRequest;
pub use requests::Shell;

/// The shell does nothing with an error but show it to the user.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
