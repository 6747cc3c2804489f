//! Carries out what the panels ask for, and asks the user before anything would be lost.

mod captures;
mod exports;
mod follower;
mod following;
mod links;
mod opening;
mod requests;
mod saving;
mod state;

pub use follower::FollowRequest;
pub use state::Shell;
