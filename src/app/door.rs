//! The ways to leave a session, and which unsaved work each of them has to ask about.

use super::session::{Arrival, PutAside, Session, Setup, UndoStack};
use crate::document::OpeningId;

#[derive(Debug, Clone)]
pub enum Departure {
    /// The same document starts a new run.
    Restart,
    /// A file, a link, a lesson, a capture or the first screen is opened.
    Open(Box<Arrival>),
    /// The newest session of an earlier opening comes back, as it was left.
    Return(OpeningId),
    /// The session that holds an opening's unsaved work comes back, so that it can be saved.
    Recover(OpeningId),
    /// The newest step is undone, which may bring back the session before.
    Undo,
    Redo,
    Quit,
}

/// Work that must be saved or discarded before a departure can go ahead.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{name} has {} not saved", if *is_only_play { "play that is" } else { "changes that are" })]
pub struct Unsaved {
    pub opening: OpeningId,
    pub name: String,
    pub is_only_play: bool,
    pub is_put_aside: bool,
}

/// The first piece of work that the departure puts at risk, apart from those that are `settled`.
pub(super) fn work_at_risk(
    departure: &Departure,
    open: &Session,
    stack: &UndoStack,
    settled: &[OpeningId],
) -> Option<Unsaved> {
    let is_unsettled = |setup: &&Setup| !settled.contains(&setup.document.opening());
    let on_screen = open.needs_saving().then_some(open.setup()).filter(is_unsettled);
    let mut put_aside = stack.unsaved(open).map(PutAside::setup).filter(is_unsettled);
    // Undo brings any work back, but whoever leaves an edited file expects to be asked.
    let edited_file = on_screen.filter(|setup| setup.document.origin().path.is_some());
    let at_risk = match departure {
        // Only redo could bring this play back, and the next edit clears redo.
        Departure::Undo if stack.undo_would_drop_play(open) => on_screen,
        // Whatever these leave stays within reach of undo or of redo.
        Departure::Restart | Departure::Recover(_) | Departure::Undo | Departure::Redo => None,
        Departure::Return(_) => edited_file,
        Departure::Open(_) => edited_file.or_else(|| {
            let all: Vec<&Setup> = on_screen.into_iter().chain(put_aside).collect();
            let bytes = all.iter().map(|setup| setup.document.bytes()).sum();
            if stack.has_room_for_unsaved(bytes) { None } else { all.last().copied() }
        }),
        Departure::Quit => on_screen.or(put_aside.next()),
    };
    at_risk.map(|setup| Unsaved {
        opening: setup.document.opening(),
        name: setup.document.file().name.clone(),
        is_only_play: !setup.document.is_edited() || setup.is_play_older_than_file(),
        is_put_aside: !std::ptr::eq(setup, open.setup()),
    })
}
