//! Frames that were measured elsewhere: how they are kept, what they come to, and their replay.

mod capture;
mod contents;
mod details;
mod feed;
mod figures;
mod frames;
mod logs;
mod spread;
mod stream;
mod stutters;
mod tick_rate;

pub use capture::{Capture, PartError};
pub use contents::{Contents, Entry};
pub use details::{Detail, Details, Outcome};
pub use feed::Feed;
pub use figures::FrameFigures;
pub use frames::{Frames, Interval, Journey};
pub(super) use logs::{GrowingLog, WholeLog};
pub use spread::Spread;
pub use stream::{Heading, Stream};
pub use stutters::{Cause, Stutter};
