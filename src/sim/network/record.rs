//! What a client's frame adds to its record.

use crate::units::Nanos;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct NetworkFrame {
    /// The number of the client's last tick, once this frame's ticks have run.
    pub tick: u64,
    /// How far the client's position is ahead of the server's time, at the frame's start.
    pub lead: Nanos,
    /// With a smaller lead than this, an input can be late. It is the delay and the jitter, and the
    /// time for which the input may have waited for this frame.
    pub needed_lead: Nanos,
    /// The inputs that the server has missed since the previous frame started.
    pub missed: u32,
    /// How many ticks the client skipped. It is negative for a jump back.
    pub jumped: i64,
    /// The speed that the client has set for its next frame.
    pub speed_ppm: i32,
    pub is_corrected: bool,
    pub replayed: u32,
    pub is_starved: bool,
    /// These two count from the start of the run.
    pub total_missed: u64,
    pub total_starved: u64,
}

/// Why the server had no input for a tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MissReason {
    /// The input was still on its way, or the client had not made it yet.
    Late,
    /// Every packet that would have brought it in time was lost.
    Lost,
    /// The client skipped that tick, and so never made its input.
    JumpedOver,
}

impl MissReason {
    pub const ALL: [Self; 3] = [Self::Late, Self::Lost, Self::JumpedOver];

    pub fn name(self) -> &'static str {
        match self {
            Self::Late => "late",
            Self::Lost => "lost",
            Self::JumpedOver => "jumped over",
        }
    }
}
