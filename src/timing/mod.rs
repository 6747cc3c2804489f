//! The four timing systems, and a log of their frames. This folder uses `std` alone.

mod frame_clock;
mod frame_log;
mod nanos;
mod speed;
mod step_clock;
pub(crate) mod tick_ahead;
mod tick_list;
mod time_source;
mod work_budget;

pub use frame_clock::{DEFAULT_MAX_CATCH_UP_TICKS, FrameClock, TickId};
pub use frame_log::{FrameLog, FrameRow};
pub use step_clock::{FrameContext, SettingsError, StepClock, TimeMode, TimeSettings};
pub use tick_list::{TickHandle, TickList, Tickable};
pub use time_source::{ManualTime, MonotonicTime, TimeSource};
pub use work_budget::FrameWorkBudget;
