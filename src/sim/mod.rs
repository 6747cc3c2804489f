//! One lane's frame: its settings, its schedule, its policy, its jobs, its record and any server.
//! Time is handed in.

mod journey;
mod lane;
pub mod limits;
mod network;
pub mod policies;
mod record;
mod schedule;
mod settings;

pub use journey::{Fate, Journey};
pub use lane::agenda::Agenda;
pub use lane::fault::LaneFault;
pub use lane::frame::Lane;
pub use lane::logged::{LoggedJobs, LoggedTicks};
pub use lane::presses::{Presses, SeenPresses};
pub use lane::processor::Processor;
pub use lane::rounded_frames::{RoundedFrames, Rounding};
pub use lane::scripted::{ScriptedFrame, TickBatch};
pub use lane::tick_debt::{TickDebt, USUALLY_COVERED};
pub use network::network::Network;
pub use network::record::{MissReason, NetworkFrame};
pub use network::server::Server;
pub use network::traffic::{Delivery, Traffic};
pub use record::{FrameRecord, Ledger, RateFrom, Spent};
pub use schedule::events::{Change, Disturbance, Event, EventBag, Valve, When};
pub use schedule::play::{FULL_WIDTH, Move, Play};
pub use schedule::timed::Timed;
pub use schedule::timetable::Schedule;
pub use settings::cap_and_clamp::Slowdown;
pub use settings::choices::{ClockKind, Draw, Input, Limiter, PolicyName, Present, Steering};
pub use settings::cost::{Cost, CostSampler, Payment};
pub use settings::fields::Settings;
pub use settings::key_spec::{KeySpec, Section, UsedBy};
pub use settings::keys::{Key, Setting};
pub use settings::misfit::Misfit;
pub use settings::value::{Kind, Value, ValueError};
