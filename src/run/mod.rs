//! Lanes on their machines, their histories, and the playhead that moves through them.

mod cadence;
mod checkpoints;
mod history;
mod in_flight;
mod journal;
mod live_clock;
mod navigation;
mod picture_tally;
mod pictures;
mod position;
mod remark;
mod replay_cursor;
mod run;
mod runner;
pub mod slices;
mod source;
mod tally;
mod trace;
mod track;
mod tracks;
mod transport;

use history::History;
pub use journal::{Journal, Logged};
pub use navigation::{Direction, Landmark, NotFound};
pub use picture_tally::PictureTally;
pub use pictures::Picture;
pub use position::Position;
pub use remark::{Remark, Topic};
pub use run::{Run, Stop, WORK_A_FRAME};
pub use runner::{Plan, Runner};
pub use tally::Tally;
pub use trace::{Bucket, Series, Trace};
use track::Target;
pub use track::Track;
use tracks::{Readiness, Tracks};
pub use transport::{Motion, Transport};
