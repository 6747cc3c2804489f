//! The four timing systems. This folder uses `std` alone.

mod frame_clock;
mod nanos;
mod step_clock;
pub(crate) mod tick_ahead;
mod tick_list;
mod time_source;
mod work_budget;

pub use frame_clock::{DEFAULT_MAX_CATCH_UP_TICKS, FrameClock, TickId};
pub use step_clock::{FrameContext, SettingsError, StepClock, TimeMode, TimeSettings};
pub use tick_list::{TickHandle, TickList, Tickable};
pub use time_source::{ManualTime, MonotonicTime, TimeSource};
pub use work_budget::FrameWorkBudget;
