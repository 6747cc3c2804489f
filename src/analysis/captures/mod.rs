//! What there is to say about a capture, or about two.

pub mod comparison;
pub mod notes;
pub mod stutter_words;
