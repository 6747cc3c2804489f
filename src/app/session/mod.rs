//! A session is what is open: a document, its captures, its lesson and its run. Undo goes back
//! through a session's edits, and then to the session that it replaced.

mod captures;
mod put_aside;
mod session;
mod setup;
mod shown_check;
mod undo;

pub use captures::Captures;
pub use put_aside::PutAside;
pub use session::Session;
pub use setup::{Arrival, Setup};
pub use shown_check::ShownCheck;
pub use undo::{Gesture, UndoStack};
