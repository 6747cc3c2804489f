//! Frames on their way from the CPU to the screen.

mod marks;
mod model;
mod press;
mod rows;

pub use marks::{Sketch, THIN};
pub use model::show;
