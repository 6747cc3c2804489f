use super::Input;

/// Carries key presses from frames to ticks, and counts what goes wrong on the way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Presses {
    pub total: u64,
    /// Seen by no tick.
    pub lost: u64,
    /// Seen by more than one tick.
    pub doubled: u64,
    waiting: u64,
    sightings: u64,
}

impl Presses {
    pub(super) fn add(&mut self, presses: u64) {
        self.total += presses;
        self.waiting += presses;
    }

    /// Whether this tick sees a press.
    pub(super) fn read(&mut self, input: Input) -> bool {
        if self.waiting == 0 {
            return false;
        }
        match input {
            Input::Latched => self.waiting -= 1,
            Input::PerFrame => self.sightings += 1,
        }
        true
    }

    pub(super) fn end_frame(&mut self, input: Input) {
        if input == Input::PerFrame {
            self.lost += self.waiting - self.sightings.min(1);
            self.doubled += u64::from(self.sightings > 1);
            self.waiting = 0;
            self.sightings = 0;
        }
    }
}
