//! A network's place among the schedule's outages.

use std::sync::Arc;

use crate::sim::{Agenda, Event};
use crate::units::Nanos;

/// The outages that are still to come. This must be made anew whenever the schedule is edited.
#[derive(Debug, Clone)]
pub struct Outages {
    events: Arc<[Event]>,
    agenda: Agenda,
}

impl Outages {
    /// The outages among these events that start after that time.
    pub fn after(time: Nanos, events: &[Event]) -> Self {
        let events: Arc<[Event]> =
            events.iter().copied().filter(|event| event.what.outage().is_some()).collect();
        Self { agenda: Agenda::new(&events, time), events }
    }

    /// Takes the next outage that starts by that time, and returns its start and its end.
    pub fn take_next(&mut self, time: Nanos) -> Option<(Nanos, Nanos)> {
        let start = self.agenda.next_time().filter(|&start| start <= time)?;
        let together = self.agenda.take_due(&self.events, start).iter();
        let longest = together.filter_map(|&index| self.events[index].what.outage()).max()?;
        Some((start, start + longest))
    }
}
