//! One lane's frame: its settings, the events that it meets, its policy, its jobs and its record.
//! Time is handed in.

mod agenda;
mod arrivals;
mod breakdown;
mod cap_and_clamp;
mod choices;
mod cost;
mod events;
mod jobs;
mod key_spec;
mod keys;
mod lane;
mod lateness;
pub mod limits;
mod logged;
mod meeting;
mod play;
pub mod policies;
mod presses;
mod processor;
mod record;
mod script;
mod settings;
mod smoothing;
mod tuning;
mod value;

pub use breakdown::Breakdown;
pub use cap_and_clamp::Slowdown;
pub use choices::{ClockKind, Draw, Input, Limiter, PolicyName, Present};
pub use cost::{Cost, Dice, Payment};
pub use events::{Change, Disturbance, Event, Schedule, Valve};
pub use key_spec::{KeySpec, Section, UsedBy};
pub use keys::{Key, Setting};
pub use lane::Lane;
pub use logged::{LoggedJobs, LoggedTicks};
pub use play::{FULL_WIDTH, Move, Play};
pub use presses::{Presses, SeenPresses};
pub use processor::Processor;
pub use record::{Ending, FrameRecord, Ledger, Route, Sight, Sighting, Spent};
pub use script::Script;
pub use settings::Settings;
pub use value::{Kind, Value, ValueError};
