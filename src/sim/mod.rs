//! One lane's frame: its settings, the events that it meets, its policy, its jobs and its record.
//! Time is handed in.

mod agenda;
mod cap_and_clamp;
mod choices;
mod events;
mod jobs;
mod keys;
mod lane;
pub mod limits;
mod play;
pub mod policies;
mod presses;
mod processor;
mod record;
mod script;
mod settings;
mod tuning;
mod value;

pub use cap_and_clamp::Slowdown;
pub use choices::{ClockKind, Draw, Input, PolicyName};
pub use events::{Change, Disturbance, Event, Schedule, Valve};
pub use keys::{Key, KeySpec, Section, Setting, UsedBy};
pub use lane::{Breakdown, Lane};
pub use play::{FULL_WIDTH, Move, Play};
pub use presses::Presses;
pub use processor::Processor;
pub use record::{Ending, FrameRecord, Ledger, Spent};
pub use script::Script;
pub use settings::Settings;
pub use value::{Kind, Value, ValueError};
