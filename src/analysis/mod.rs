//! What a run's records come to: figures, verdicts, sweeps, advice and a sentence.

mod advice;
pub mod expectations;
pub mod figures;
mod judge;
mod prose;
mod protection;
pub mod sentence;
mod summary;
mod sweep;

pub use judge::{Judge, Verdict};
pub use prose::fill_in;
pub use protection::Protection;
pub use summary::Summary;
pub use sweep::{AxisError, Outcome, Sweep, SweepAxis, SweepError};
