//! Times, numbers and figures, and how people read and write them.

mod figure;
pub mod numbers;
pub mod time;

pub use figure::{Better, Figure, Unit};
pub use time::Nanos;
