//! Locks playback to the real display, where its rate and the model's go into each other.

use crate::machine::refresh_from;
use crate::units::Nanos;

/// Rates this close to a whole ratio are played at it, since sampling one by the other would beat.
const TOLERANCE: f64 = 0.005;

/// Each real refresh moves the playhead on by some steps of a grid that holds every modelled refresh.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cadence {
    grid_hz: f64,
    steps: u32,
}

impl Cadence {
    pub fn of(refresh_hz: f64, speed: f64, display_hz: f64) -> Option<Self> {
        let whole = |ratio: f64| {
            Some(ratio.round()).filter(|whole| (ratio / whole - 1.0).abs() <= TOLERANCE)
        };
        let played_hz = refresh_hz * speed;
        if let Some(real_refreshes) = whole(display_hz / played_hz) {
            return Some(Self { grid_hz: refresh_hz * real_refreshes, steps: 1 });
        }
        whole(played_hz / display_hz).map(|steps| Self { grid_hz: refresh_hz, steps: steps as u32 })
    }

    pub fn skips_none(self) -> bool {
        self.steps == 1
    }

    /// The playhead after so many real refreshes.
    pub fn advance(self, playhead: Nanos, refreshes: u32) -> Nanos {
        (0..refreshes * self.steps).fold(playhead, |time, _| refresh_from(time + 1, self.grid_hz))
    }
}
