//! What a run's records come to: figures, verdicts, sweeps, advice and a sentence.

mod advice;
pub mod captures;
pub mod expectations;
pub mod figures;
mod frames_in_view;
mod judge;
mod limit_search;
mod prose;
mod protection;
pub mod sentence;
mod slices;
mod summary;
mod sweep;
mod sweep_axis;
mod sweep_columns;
mod trial;
mod verdict;
pub mod warnings;

pub use frames_in_view::{FramesInView, PressPath};
pub use judge::{Judge, Ruling, failed_solutions};
pub use prose::fill_in;
pub use protection::Protection;
pub use slices::Sliced;
pub use summary::Summary;
pub use sweep::{CellResult, Sweep, SweepError};
pub use sweep_axis::{AxisError, SweepAxis};
pub use sweep_columns::SweepColumns;
pub use trial::Trial;
pub use verdict::{Goal, Verdict};
