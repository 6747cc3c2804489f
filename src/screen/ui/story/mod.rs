//! What happened at the moment, what it cost, and what the user can do about it.

mod card;
mod spiral;
mod strip;
mod words;

pub use card::show as card;
pub use strip::show as strip;
