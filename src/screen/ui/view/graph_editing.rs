//! What the user is changing in the graphs, from one pass to the next.

use crate::sim::{Key, Timed, Value};
use crate::units::Nanos;

/// A drag of the cap or the allowance.
#[derive(Debug, Clone, Copy)]
pub struct LimitDrag {
    /// The limit before the drag. It may be off, or between the steps in which a drag moves it.
    pub picked_up: Value,
    /// Its level in the graph then, and how much that changes for each point of the drag.
    pub from: f32,
    pub per_point: f32,
}

/// The top of a graph's axis. It stays as it is while the pointer is at that graph's handle, or the
/// handle would run away from the pointer.
#[derive(Debug, Clone, Copy)]
pub struct HeldScale {
    pub key: Key,
    pub top: f32,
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
    /// The length of the row of ticks whose cap is being dragged. The row keeps its scale meanwhile.
    pub cells: Option<f64>,
    pub mark: Option<MarkDrag>,
    /// What the last pass asked for, and what this one asks of the next.
    pub held_scale: Option<HeldScale>,
    pub scale_to_hold: Option<HeldScale>,
    /// The mark that is to get the focus back, after a key has moved it or closed its menu.
    pub mark_to_focus: Option<(Timed, Nanos)>,
    /// The time at which the ruler's menu would add an event.
    pub adding_at: Nanos,
}

impl GraphEditing {
    pub fn begin_pass(&mut self, is_pointer_down: bool) {
        self.held_scale = self.scale_to_hold.take();
        if !is_pointer_down {
            (self.limit, self.cells, self.mark) = (None, None, None);
        }
    }
}
