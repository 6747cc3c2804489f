//! How the playhead moves.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transport {
    /// At a moment, or inside a frame of the selected lane.
    Paused(Option<TickStop>),
    /// Through frames that are known, or that can be worked out, at the chosen speed.
    Playing,
    /// With the real clock: each real frame is a frame of every lane.
    Live,
    /// With a file that is being written: each row is run as it comes.
    Tailing,
    /// With the real clock, but only until the step is made.
    Stepping(LiveStep),
    /// Stopped by the safety valve.
    Tripped,
}

/// After so many ticks of that frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TickStop {
    pub frame: u64,
    pub ticks: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LiveStep {
    Frame,
    /// Frames run, up to so many more, until one has a tick.
    ToTick {
        frames_left: u32,
    },
}

impl Transport {
    /// Whether time stands still for the user.
    pub fn is_paused(self) -> bool {
        !matches!(self, Self::Playing | Self::Live | Self::Tailing)
    }

    pub fn is_at_a_tick(self) -> bool {
        matches!(self, Self::Paused(Some(_)))
    }
}
