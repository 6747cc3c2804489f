//! The statistics that runs and captures share.

mod frame_times;
mod histogram;
mod pyramid;
mod rank;
mod ring;

pub use frame_times::{FrameTimes, quotient};
pub use histogram::Histogram;
pub use pyramid::{Maxima, Pyramid};
pub use rank::{at_rank, median, nearest_rank, percentile};
pub use ring::Ring;
