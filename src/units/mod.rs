//! Times, numbers, figures and progress, and how people read and write them.

mod figure;
pub mod numbers;
mod progress;
pub mod time;

pub use figure::{Better, Figure, Unit};
pub use progress::{Progress, Throttle};
pub use time::Nanos;
