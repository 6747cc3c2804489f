//! A departure on its way through the workbench's door, which may stop it for several questions.

use crate::app::{CommandError, Departure, Unsaved, Workbench};
use crate::document::OpeningId;

const READ_AGAIN: &str = "The file changed, and was read again.";
const PUT_ASIDE: &str = "Your changes were put aside. Undo, in the Edit menu, brings them back.";

#[derive(Debug)]
pub(super) struct Leaving {
    departure: Departure,
    /// The work that the user has chosen not to save, so far.
    discarded: Vec<OpeningId>,
    /// The work that the user has agreed to put aside. Quitting will still ask about it.
    put_aside: Option<OpeningId>,
    /// Whether the open file is being read again, because it has changed on disk.
    is_a_reload: bool,
}

impl From<Departure> for Leaving {
    fn from(departure: Departure) -> Self {
        Self { departure, discarded: Vec::new(), put_aside: None, is_a_reload: false }
    }
}

impl Leaving {
    pub fn for_a_reload(departure: Departure) -> Self {
        Self { is_a_reload: true, ..departure.into() }
    }

    pub fn is_a_reload(&self) -> bool {
        self.is_a_reload
    }

    pub fn is_quitting(&self) -> bool {
        matches!(self.departure, Departure::Quit)
    }

    /// Notes that the user lets it go on without saving that work.
    pub fn without_saving(mut self, work: OpeningId) -> Self {
        if self.is_a_reload {
            self.put_aside = Some(work);
        } else {
            self.discarded.push(work);
        }
        self
    }

    /// Tries the door, and returns what to tell the user if it lets the departure through.
    /// `stored` has the openings whose work will be there at the next launch.
    pub fn try_door(
        &self,
        bench: &mut Workbench,
        stored: &[OpeningId],
    ) -> Result<Option<String>, CommandError> {
        // Work that is stored is simply there again on its screen.
        let had_changes = bench.session().has_changes_outside_a_step()
            && !stored.contains(&bench.document().opening());
        let before = bench.document().shared_scenario();
        let words = bench.leave(
            &self.departure,
            &self.discarded,
            &[self.put_aside.as_slice(), stored].concat(),
        )?;
        let are_changes_gone = had_changes && *bench.document().scenario() != *before;
        Ok(words.or(match (self.is_a_reload, are_changes_gone) {
            (true, true) => Some(format!("{READ_AGAIN} {PUT_ASIDE}")),
            (true, false) => Some(READ_AGAIN.into()),
            (false, true) => Some(PUT_ASIDE.into()),
            (false, false) => None,
        }))
    }

    /// Brings the work to the screen if it was put aside, so that the user sees what is saved.
    pub fn recover(&self, work: &Unsaved, bench: &mut Workbench) -> Result<(), CommandError> {
        if work.opening != bench.document().opening() || !bench.session().needs_saving() {
            bench.leave(&Departure::Recover(work.opening), &self.discarded, &[])?;
        }
        Ok(())
    }
}
