//! A scenario, the user's edits to it, and what was last saved.

mod document;
mod edit;
mod expect;
mod lesson;
mod measured;
mod opened;
mod parts;
mod removal;
mod scenario;
mod schedule_edits;

pub use document::{Document, MadeEdit};
pub use edit::{Edit, EditError};
pub use expect::{Bound, Check, Expect};
pub use lesson::{Extreme, LessonStep, Piece, Prediction, Prose, Task};
pub use measured::Measured;
pub use opened::{Library, OpenFile, Opened, OpeningId, Origin, file_name};
pub use parts::{Action, Diagram, Graph, Page, Part, Tool};
pub use removal::Removed;
pub use scenario::{BODIES, DURATIONS, InvalidScenario, LaneSpec, Scenario};
