//! The small parts that several panels share.

mod buttons;
pub mod handle;
pub mod hint;
pub mod lane_title;
pub mod paint;
pub mod prose;

pub use buttons::{call_button, card, mark, page, text_field};
