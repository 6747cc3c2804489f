//! One mark on the ruler.

use crate::sim::Timed;
use crate::units::Nanos;

/// The room that a mark takes along the ruler, in points.
pub const WIDTH: f32 = 15.0;

pub struct Mark {
    pub timed: Timed,
    /// For a repeat, this is one of its times.
    pub at: Nanos,
    pub x: f32,
    pub id: MarkId,
}

/// Its place in the schedule, which stays the same while the graphs scroll.
#[derive(Debug, Clone, Copy, Hash)]
pub enum MarkId {
    Changes { index: usize },
    Event { index: usize, after_first: Nanos },
}
