//! A check whose run is on the screen, in the place of the scenario's own. It is no edit.

use crate::analysis::checks::{CheckOutcome, Trial};
use crate::document::{Check, LessonStep};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ShownCheck {
    pub lane: usize,
    pub check: Check,
    pub trial: Trial,
}

impl ShownCheck {
    /// A step whose task has checks shows the last of them.
    pub(super) fn of_step(step: &LessonStep) -> Option<Self> {
        let check = *step.task.as_ref()?.checks.last()?;
        Some(Self { lane: step.select, check, trial: Trial::usual_for(check) })
    }

    /// Takes up the check's newest outcome. A loop that has been mended stays on the display that
    /// it failed on, so that the cure can be seen there.
    pub(super) fn following(self, outcome: &CheckOutcome) -> Self {
        let stays = outcome.holds() && matches!(self.trial, Trial::Display(_));
        if stays { self } else { Self { trial: outcome.trial, ..self } }
    }
}
