//! Carries out what the panels ask for, and asks the user before anything would be lost.

mod capture_loader;
mod error;
mod exports;
mod first_screen;
mod follower;
mod prompt;
mod requests;
mod saving;
pub mod sharing;

pub use follower::FollowRequest;
pub use requests::Shell;
