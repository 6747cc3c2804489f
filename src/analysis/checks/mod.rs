//! Tries a loop on every display and through every mishap, and says what goes wrong and why.
//! `docs/your-loop.md` defines each check.

mod causes;
mod checker;
mod display_run;
mod displays;
mod mishaps;
mod observed;
mod report;
mod trial;

pub use checker::Checker;
pub use report::{CheckOutcome, Checked, DisplayFigures, Report, percent};
pub use trial::Trial;
