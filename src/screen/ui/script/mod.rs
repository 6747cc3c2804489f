//! The panels of a lane with a script: its editor, its checks, and the help in a lesson.

pub mod checks;
mod colours;
mod editor;
pub mod help;
mod keys;
pub mod run_bar;
pub mod side;
pub mod workspace;
