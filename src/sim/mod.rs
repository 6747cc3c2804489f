//! One loop under study, and the scenario that defines it. Time is handed in.

pub mod events;
pub mod expect;
mod jobs;
pub mod keys;
mod lane;
pub mod limits;
mod machine;
pub mod policies;
mod presses;
mod record;
mod scenario;
mod settings;
pub mod step;
pub mod time;

pub use crate::names;
pub use keys::{Key, Setting, Value};
pub use lane::{Ending, Lane};
pub use machine::{Machine, Model, Nominal};
pub use presses::Presses;
pub use record::{FrameRecord, Ledger, Spent};
pub use scenario::{LaneSpec, Mode, Scenario};
pub use settings::{Clock, Draw, Input, Settings};
pub use time::Nanos;
