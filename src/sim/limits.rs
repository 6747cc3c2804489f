//! The ranges that keep a run finite, and its arithmetic inside 64 bits.

use crate::units::{DAY, MICROSECOND, MILLISECOND, Nanos, SECOND};

pub const LANES: usize = 6;
pub const BODIES: u32 = 1_000_000;
pub const JOBS_WAITING: u32 = 1_000_000;
/// The longest run, model hitch and scaled delta.
pub const SPAN: Nanos = DAY;
/// The most that a tick, a job, a render or a live hitch may cost: a longer freeze looks like a crash.
pub const COST: Nanos = 3 * SECOND;
/// With nothing to wait for, a frame that cost nothing would never end a run.
pub const LEAST_RENDER_COST_UNSYNCED: Nanos = 50 * MICROSECOND;
/// Frames that may be started and not yet freed.
pub const QUEUE: u32 = 4;
pub const SMOOTHED_FRAMES: u32 = 64;
/// The safety valve opens once a real frame's ticks and jobs have taken this long.
pub const VALVE: Nanos = 2 * SECOND;
/// The latest that an event may be, since a live run has no end; and the longest uptime.
pub const LATEST: Nanos = 365 * DAY;
/// The longest delay, jitter and `interp`. A game would have ended its connection by then.
pub const NETWORK_TIME: Nanos = 5 * SECOND;
/// The largest `margin`, `resend` and `send_every`.
pub const NETWORK_TICKS: u32 = 1_000;
/// No steering makes up for a clock that is further out than this.
pub const DRIFT_PPM: f64 = 100_000.0;
/// Each outage is work for the model, so they cannot be shorter, and so come more often, than this.
pub const SHORTEST_OUTAGE: Nanos = MILLISECOND;
/// A client ends beyond either of these two, since what waits for it would fill the memory.
pub const PACKETS_ON_THE_WAY: u32 = 100_000;
pub const TICKS_AHEAD: u32 = 100_000;
/// Characters in a lane's name.
pub const NAME: usize = 100;
/// How much slower or faster than real time a run may be played.
pub const SPEEDS: std::ops::RangeInclusive<f64> = 0.01..=10.0;
pub const TICK_RATES: std::ops::RangeInclusive<f64> = 1.0..=10_000.0;
/// Frames of each lane that can be rewound to: 18 minutes at 60 a second.
pub const HISTORY_FRAMES: usize = 1 << 16;
