//! Four timing systems for game loops.
//!
//! | type | what it is for |
//! | --- | --- |
//! | [`FrameClock`] | a fixed timestep, with a catch-up cap against the spiral of death |
//! | [`StepClock`] | the same with a clamp on long frames, a step limit and a deterministic mode |
//! | [`FrameWorkBudget`] | work that can wait, limited by time |
//! | [`TickList`] | [`Tickable`] objects, which are promised every tick |
//!
//! [`FrameLog`] writes what a loop did as CSV, for the tickscope app to show as it happens.
//!
//! Time is handed in, so tests can own the clock; only [`MonotonicTime`] reads a real one. Nothing
//! allocates in a steady frame, and nothing overflows on any `Duration`.
//!
//! With `default-features = false` the crate is this library alone, with no dependencies. The
//! default feature `app` adds the tickscope app, none of which is public API.
//!
//! # In a browser
//!
//! It all works on `wasm32-unknown-unknown` but for [`MonotonicTime`], which panics there, and
//! with it [`FrameWorkBudget::new`] and its `default`. Hand the clocks the time that
//! `requestAnimationFrame` gives, and give a budget a [`TimeSource`] on `performance.now()`:
//!
//! ```
//! use std::time::Duration;
//! use tickscope::{FrameWorkBudget, TimeSource};
//! # fn performance_now() -> f64 { 1_500.0 }
//!
//! struct PageTime;
//!
//! impl TimeSource for PageTime {
//!     fn now(&self) -> Duration {
//!         // In milliseconds, from web-sys or from an import of your own.
//!         Duration::from_secs_f64(performance_now() / 1e3)
//!     }
//! }
//!
//! let budget = FrameWorkBudget::with_clock(Duration::from_millis(2), PageTime);
//! # assert_eq!(PageTime.now(), Duration::from_millis(1_500));
//! ```
//!
//! Browsers round that clock, to 0.1 ms or even 1 ms, so a budget knows a short job's cost only on
//! average.

mod timing;

// The app. It is reachable only for the sake of its binary and its tests.
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod analysis;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "interpreter")]
#[doc(hidden)]
pub mod capture;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub mod cli;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub mod desktop;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod document;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod formats;
// The site's app leaves the interpreter to a module of its own.
#[cfg(all(feature = "interpreter", not(all(feature = "app", target_arch = "wasm32"))))]
#[doc(hidden)]
pub mod interpreter;
#[cfg(feature = "interpreter")]
#[doc(hidden)]
pub mod machine;
#[cfg(feature = "interpreter")]
#[doc(hidden)]
pub mod names;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod run;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod screen;
#[cfg(feature = "interpreter")]
#[doc(hidden)]
pub mod script;
#[cfg(feature = "interpreter")]
#[doc(hidden)]
pub mod sim;
#[cfg(feature = "interpreter")]
#[doc(hidden)]
pub mod statistics;
#[cfg(feature = "interpreter")]
#[doc(hidden)]
pub mod units;
#[cfg(all(feature = "app", target_arch = "wasm32"))]
mod web;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod window;
#[cfg(feature = "interpreter")]
#[doc(hidden)]
pub mod world;

pub use timing::{
    DEFAULT_MAX_CATCH_UP_TICKS, FrameClock, FrameContext, FrameLog, FrameRow, FrameWorkBudget,
    ManualTime, MonotonicTime, SettingsError, StepClock, TickHandle, TickId, TickList, Tickable,
    TimeMode, TimeSettings, TimeSource,
};
