//! While a window's title or edge is dragged, or its menu is open, Windows runs an event loop of its
//! own, inside ours. No frame is asked for until that ends, and winit says nothing of it.

use crate::units::{MILLISECOND, Nanos};

/// Handing over the waiting events never takes this long otherwise.
const SHORTEST_HOLD: Nanos = 100 * MILLISECOND;

/// Watches the time that the system takes between waking the app and letting it wait again.
#[derive(Debug, Default)]
pub struct HoldWatch {
    with_system_since: Option<Nanos>,
}

impl HoldWatch {
    /// The loop has woken, or has finished a frame, and the system goes on handing over events.
    pub fn hand_over(&mut self, now: Nanos) {
        self.with_system_since = Some(now);
    }

    /// The app is to draw, or to wait. Returns whether the system held it up.
    pub fn take_back(&mut self, now: Nanos) -> bool {
        self.with_system_since.take().is_some_and(|since| now - since >= SHORTEST_HOLD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::time::SECOND;

    #[test]
    fn a_drag_is_a_hold_and_a_long_frame_or_a_long_wait_is_not() {
        let mut watch = HoldWatch::default();
        watch.hand_over(0);
        assert!(!watch.take_back(MILLISECOND), "a frame begins, and takes a second");
        watch.hand_over(SECOND);
        assert!(!watch.take_back(SECOND), "the loop waits for a second");
        assert!(!watch.take_back(2 * SECOND), "the system asks for a frame without waking it");
        watch.hand_over(2 * SECOND);
        assert!(watch.take_back(3 * SECOND), "the title bar was dragged for a second");
    }
}
