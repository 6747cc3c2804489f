//! Tries a loop on every display and through every mishap, and says what goes wrong and why.
//! `docs/your-loop.md` defines each check.

mod checker;
mod displays;
mod mishaps;
mod observed;
mod report;
mod trial;

pub use checker::Checker;
pub use report::{Checked, DisplayFigures, Outcome, Report};
pub use trial::Trial;
