//! Walks through some of a job's events as time passes.

use crate::sim::{Agenda, Disturbance, Event};
use crate::units::Nanos;

pub(super) struct DueEvents {
    events: Vec<Event>,
    agenda: Agenda,
    /// The events up to this time have been taken.
    taken_by: Nanos,
}

/// An event that has fallen due one or more times.
pub(super) struct Due {
    pub what: Disturbance,
    pub times: u64,
    /// When it last fell due.
    pub at: Nanos,
}

impl DueEvents {
    pub fn of(all: &[Event], is_wanted: impl Fn(Disturbance) -> bool) -> Self {
        let events: Vec<Event> = all.iter().filter(|own| is_wanted(own.what)).copied().collect();
        Self { agenda: Agenda::new(&events, -1), events, taken_by: -1 }
    }

    pub fn next_time(&self) -> Option<Nanos> {
        self.agenda.next_time()
    }

    /// Takes the events that have fallen due since the last call.
    pub fn take(&mut self, now: Nanos) -> impl Iterator<Item = Due> {
        let after = self.taken_by;
        self.taken_by = after.max(now);
        let events = &self.events;
        self.agenda.take_due(events, now).iter().map(move |&index| {
            let Event { what, when } = events[index];
            let bursts = when.bursts(after, now, 1);
            let at = bursts.first + (bursts.times as Nanos - 1) * bursts.interval;
            Due { what, times: bursts.times, at }
        })
    }
}
