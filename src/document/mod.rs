//! A scenario, the user's edits to it, and what was last saved.

mod edit;
mod edited;
mod expect;
mod lesson;
mod measured;
mod open_file;
mod opened;
mod parts;
mod removal;
mod scenario;

pub use edit::{Edit, EditError};
pub use edited::{Document, MadeEdit};
pub use expect::{Bound, Expect};
pub use lesson::{Extreme, LessonStep, Piece, Prediction, Prose, Task};
pub use measured::Measured;
pub use open_file::{OpenFile, OpeningId};
pub use opened::{Opened, Origin, file_name};
pub use parts::{Action, Diagram, Graph, Part, Tool};
pub use removal::Removed;
pub use scenario::{BODIES, DURATIONS, InvalidScenario, LaneSpec, Scenario};
