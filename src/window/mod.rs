//! What a window has, on a desktop and in a browser alike: a surface, and the screen drawn on it.

mod display;
mod painter;

pub use display::{Display, Presented};
pub use painter::{DEVICE_WAS_RESET, Painted, Painter};
