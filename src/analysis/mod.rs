//! What a run's records come to: figures, verdicts, sweeps, advice and a sentence.

mod advice;
pub mod captures;
pub mod checks;
mod client_words;
pub mod expectations;
pub mod figures;
mod finding;
mod frames_in_view;
pub mod grading;
mod limit_search;
mod prose;
mod protection;
mod rates;
mod recovery;
pub mod sentence;
mod spiral;
pub mod summary;
mod sweep;
mod sweep_axis;
mod sweep_columns;
mod verdict;
pub mod warnings;

pub use client_words::{ClientState, missed_in_words};
pub use finding::{Cause, Finding};
pub use frames_in_view::{FramesInView, PressPath};
pub use prose::fill_in;
pub use protection::Protection;
pub use rates::Rates;
pub use recovery::CalmSettings;
pub use spiral::Spiral;
pub use summary::Summary;
pub use sweep::{Sweep, SweepError};
pub use sweep_axis::{AxisError, SweepAxis};
pub use sweep_columns::SweepColumns;
pub use verdict::{Goal, Verdict};
