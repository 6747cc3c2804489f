//! The small parts that several panels share.

mod buttons;
pub mod handle;
mod hint;
mod lane_title;
pub mod paint;
pub mod prose;
mod text;

pub use buttons::{call_button, card, dropdown, mark, page, scrolling, text_field};
pub use hint::Hint;
pub use lane_title::lane_title;
pub use paint::{Bars, Icon, icon_button};
pub use text::Text;
