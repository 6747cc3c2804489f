//! Lanes on their machines, their histories, and the playhead that moves through them.

mod cadence;
mod checkpoints;
mod in_flight;
mod journal;
mod left;
mod live;
mod picture_tally;
mod pictures;
mod playback;
mod player;
mod remark;
mod revision;
mod runner;
mod search;
mod state;
mod steering;
mod stepping;
mod tailing;
mod tally;
mod trace;
mod track;
mod transport;

pub use journal::{Journal, Logged};
pub use left::LeftRun;
pub use picture_tally::PictureTally;
pub use pictures::Picture;
pub use playback::Stop;
pub use remark::{Remark, Topic};
pub use runner::Runner;
pub use search::{Direction, Landmark, NotFound};
pub use state::Run;
pub use tally::Tally;
pub use trace::{Bucket, Series, Trace};
pub use track::Track;
pub use transport::Transport;
