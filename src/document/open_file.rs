//! What was opened, and what was last saved. Every session of one opening shares it.

use super::{Origin, Scenario};

/// Tells one opening of a file, a link or a lesson from the next. A restart keeps it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct OpeningId(pub u64);

#[derive(Debug, Clone)]
pub struct OpenFile {
    pub opening: OpeningId,
    /// What it is called in a sentence.
    pub name: String,
    pub origin: Origin,
    /// The scenario that the file holds.
    pub saved: Scenario,
}
