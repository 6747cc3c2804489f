//! What a script may use. It may be a stranger's, so each limit ends it with a message.

use crate::units::{MINUTE, Nanos, SECOND};

pub const SOURCE_BYTES: usize = 1 << 20;
/// A script's whole log is held in memory, and this keeps it to some tens of megabytes.
pub const DURATION: Nanos = 30 * MINUTE;
pub const PICTURES: usize = 500_000;
pub const TICK_BATCHES: usize = 2_000_000;

pub const MEMORY_BYTES: usize = 64 << 20;
/// This is room for about a thousand calls. A browser's own stack is the first to end beyond it.
pub const STACK_BYTES: usize = 512 << 10;
/// The loops and calls that a script may go through while no modelled time passes.
pub const STEPS_AT_ONCE: u64 = 20_000_000;

/// The timers and animation callbacks that may be waiting at once.
pub const WAITING_CALLBACKS: usize = 10_000;
/// Ticks, draws, callbacks and log lines each have this allowance at the start. It grows by
/// `A_SECOND` with the model's time, which is enough for the highest tick rate that a lane can have.
pub const AT_THE_START: u64 = 100_000;
pub const A_SECOND: u64 = 10_000;

/// The console keeps so many of the first lines, and so many characters of each.
pub const CONSOLE_LINES: usize = 100;
pub const LINE_CHARACTERS: usize = 300;

/// The interpreter reports each time that it has run so much of the model's time. It is given up
/// if it is silent for `PATIENCE` of real time, since its own limits cannot stop a slow built-in.
pub const REPORT_EVERY: Nanos = 5 * SECOND;
pub const PATIENCE: Nanos = 2 * SECOND;
