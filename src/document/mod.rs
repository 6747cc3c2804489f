//! A scenario, the user's edits to it, and what was last saved.

mod edit;
mod expect;
mod history;
mod lesson;
mod measured;
mod opened;
mod parts;
mod removal;
mod scenario;

pub use edit::{Edit, EditError, Setup};
pub use expect::{Bound, Expect};
pub use history::{Document, EditOptions, Gesture, RunId};
pub use lesson::{Extreme, LessonStep, Piece, Prediction, Prose, Task};
pub use measured::Measured;
pub use opened::{Opened, Origin, file_name};
pub use parts::{Action, Diagram, Graph, Part, Tool};
pub use removal::Removed;
pub use scenario::{BODIES, DURATIONS, InvalidScenario, LaneSpec, Scenario};
