//! One loop under study, and the frame that it runs.

pub mod agenda;
pub mod fault;
pub mod frame;
pub mod jobs;
pub mod lateness;
pub mod logged;
pub mod presses;
pub mod processor;
pub mod rounded_frames;
pub mod scripted;
pub mod smoothing;
pub mod tick_debt;
