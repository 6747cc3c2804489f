//! What a run finds out for itself. It is no edit, but a saved run needs it to be replayed.

use super::Scenario;
use crate::sim::{Schedule, limits};
use crate::units::{Nanos, SECOND};

#[derive(Debug, Clone)]
pub struct Measured {
    /// The display's rate, the frames that the safety valve cut short, and the play.
    pub schedule: Schedule,
    /// A live run has no end, so a model of it must last as long as it has.
    pub length: Option<Nanos>,
}

impl Measured {
    pub fn add_to(&self, scenario: &mut Scenario) {
        for change in &self.schedule.changes {
            scenario.schedule.add_change(change.clone());
        }
        scenario.schedule.add_valves(&self.schedule.valves);
        scenario.schedule.play = self.schedule.play.clone();
        if let Some(length) = self.length {
            let whole_seconds = (length / SECOND + 1) * SECOND;
            scenario.duration = scenario.duration.max(whole_seconds.min(limits::SPAN));
        }
    }
}
