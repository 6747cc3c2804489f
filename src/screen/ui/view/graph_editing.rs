//! What the user is changing in the graphs, from one pass to the next.

use crate::sim::{Key, Timed};
use crate::units::Nanos;

/// A drag of the cap or the allowance.
#[derive(Debug, Clone, Copy)]
pub struct LimitDrag {
    pub key: Key,
    /// The top of the graph's axis stays as it was, or the line would run away from the pointer.
    pub top: f32,
    /// The line's height on that axis when it was picked up.
    pub from: f32,
}

/// A drag of a mark along the ruler.
#[derive(Debug, Clone)]
pub struct MarkDrag {
    /// As the schedule has it now.
    pub timed: Timed,
    /// The time of the mark that was picked up, and how long that is after the first of its repeats.
    pub from: Nanos,
    pub after_start: Nanos,
    /// The first lane of the ruler that it is on.
    pub ruler: usize,
}

#[derive(Debug, Default)]
pub struct GraphEditing {
    pub limit: Option<LimitDrag>,
    pub mark: Option<MarkDrag>,
    /// Where a key has moved a mark to, so that the focus can follow it.
    pub nudged_mark: Option<(Timed, Nanos)>,
    /// The time at which the ruler's menu would add an event.
    pub adding_at: Nanos,
}
