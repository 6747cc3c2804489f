//! A lane's place among the schedule's events, so that a frame looks only at those that are due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use crate::sim::Event;
use crate::units::Nanos;

/// When an event next falls due, and its place in the schedule.
type DueEvent = (Nanos, usize);

/// It holds for one list of events, and must be made anew when that changes.
#[derive(Debug, Clone)]
pub struct Agenda {
    /// Each event's first time, in order. Clones share it.
    first_times: Arc<[DueEvent]>,
    /// How many of those have been applied.
    begun: usize,
    /// The events that have been applied, and will come again.
    repeats: BinaryHeap<Reverse<DueEvent>>,
    due: Vec<usize>,
}

impl Agenda {
    /// An agenda of whatever falls due after that time.
    pub fn new(events: &[Event], after: Nanos) -> Self {
        let entry = |(index, event): (usize, &Event)| Some((event.when.next_after(after)?, index));
        let mut first_times: Vec<DueEvent> = events.iter().enumerate().filter_map(entry).collect();
        first_times.sort_unstable();
        Self {
            first_times: first_times.into(),
            begun: 0,
            repeats: BinaryHeap::new(),
            due: Vec::new(),
        }
    }

    /// The places of the events that have fallen due by `now`, in the schedule's order.
    pub fn take_due(&mut self, events: &[Event], now: Nanos) -> &[usize] {
        self.due.clear();
        while let Some(&(_, index)) = self.first_times.get(self.begun).filter(|next| next.0 <= now)
        {
            self.due.push(index);
            self.begun += 1;
        }
        while let Some(&Reverse((_, index))) = self.repeats.peek().filter(|next| next.0.0 <= now) {
            self.due.push(index);
            self.repeats.pop();
        }
        for &index in &self.due {
            if let Some(again) = events[index].when.next_after(now) {
                self.repeats.push(Reverse((again, index)));
            }
        }
        self.due.sort_unstable();
        &self.due
    }

    pub fn next_time(&self) -> Option<Nanos> {
        let first = self.first_times.get(self.begun).map(|&(time, _)| time);
        let repeat = self.repeats.peek().map(|&Reverse((time, _))| time);
        first.into_iter().chain(repeat).min()
    }

    /// What a clone has for itself.
    pub fn bytes(&self) -> usize {
        self.repeats.len() * size_of::<DueEvent>() + self.due.len() * size_of::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Disturbance, When};

    #[test]
    fn events_come_in_the_schedules_order_however_their_times_lie() {
        let times = [
            When::once(30),
            When { at: 5, every: Some(10), until: Some(36) },
            When::once(2),
            When::once(22),
        ];
        let events = times.map(|when| Event { what: Disturbance::Press, when });
        let mut agenda = Agenda::new(&events, 2);
        let wanted: [(Nanos, &[usize], Option<Nanos>); 4] =
            [(4, &[], Some(5)), (5, &[1], Some(15)), (30, &[0, 1, 3], Some(35)), (99, &[1], None)];
        for (now, due, next) in wanted {
            assert_eq!(agenda.take_due(&events, now), due);
            assert_eq!(agenda.next_time(), next);
        }
    }
}
