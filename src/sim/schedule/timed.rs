//! One thing in a schedule that the user can pick up, and move or throw away.

use crate::sim::{Change, Event, Schedule, When};
use crate::units::Nanos;

#[derive(Debug, Clone, PartialEq)]
pub enum Timed {
    /// An event, with all of its repeats.
    Event(Event),
    /// Changes that belong together, such as those of one drag of a slider. They are sorted by time.
    Changes(Vec<Change>),
}

impl Timed {
    /// When it first happens.
    pub fn start(&self) -> Nanos {
        match self {
            Self::Event(event) => event.when.at,
            Self::Changes(changes) => changes.first().map_or(0, |change| change.at),
        }
    }

    /// The same thing, moved as a whole so that it first happens at that time.
    pub fn starting_at(&self, start: Nanos) -> Self {
        let shift = start - self.start();
        match self {
            Self::Event(event) => {
                let until = event.when.until.map(|until| until + shift);
                Self::Event(Event { when: When { at: start, until, ..event.when }, ..*event })
            }
            Self::Changes(changes) => {
                let shifted = |change: &Change| Change { at: change.at + shift, ..change.clone() };
                Self::Changes(changes.iter().map(shifted).collect())
            }
        }
    }

    pub fn is_in(&self, schedule: &Schedule) -> bool {
        match self {
            Self::Event(event) => schedule.events.contains(event),
            Self::Changes(changes) => changes.iter().all(|own| place_of(own, schedule).is_some()),
        }
    }

    /// Takes it out of the schedule, and puts it back at `start` if there is one. An event keeps
    /// its place in the list, since that decides which kind of job goes first.
    pub fn reschedule(&self, schedule: &mut Schedule, start: Option<Nanos>) {
        let moved = start.map(|start| self.starting_at(start));
        match self {
            Self::Event(event) => {
                let Some(index) = schedule.events.iter().position(|own| own == event) else {
                    return;
                };
                match moved {
                    Some(Self::Event(moved)) => schedule.events[index] = moved,
                    _ => _ = schedule.events.remove(index),
                }
            }
            Self::Changes(changes) => {
                if !self.is_in(schedule) {
                    return;
                }
                for change in changes {
                    if let Some(index) = place_of(change, schedule) {
                        schedule.changes.remove(index);
                    }
                }
                if let Some(Self::Changes(moved)) = moved {
                    for change in moved {
                        schedule.add_change(change);
                    }
                }
            }
        }
    }
}

fn place_of(change: &Change, schedule: &Schedule) -> Option<usize> {
    let earliest = schedule.changes.partition_point(|own| own.at < change.at);
    let at_that_time = schedule.changes_in(change.at - 1, change.at);
    Some(earliest + at_that_time.iter().position(|own| own == change)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Disturbance;

    #[test]
    fn a_repeat_moves_with_its_end_and_keeps_its_place_in_the_list() {
        let press = |at, until| Event {
            what: Disturbance::Press,
            when: When { at, every: Some(10), until },
        };
        let events = vec![press(5, Some(40)), press(7, None)];
        let mut schedule = Schedule { events, ..Schedule::default() };
        Timed::Event(press(5, Some(40))).reschedule(&mut schedule, Some(8));
        assert_eq!(schedule.events, [press(8, Some(43)), press(7, None)]);
    }

    #[test]
    fn changes_move_past_others_together_and_the_list_stays_sorted() {
        let change = |at, lane| Change::new(at, Some(lane), Vec::new());
        let changes = vec![change(1, 1), change(1, 0), change(2, 0), change(5, 1)];
        let mut schedule = Schedule { changes, ..Schedule::default() };
        Timed::Changes(vec![change(1, 0), change(2, 0)]).reschedule(&mut schedule, Some(4));
        assert_eq!(schedule.changes, [change(1, 1), change(4, 0), change(5, 1), change(5, 0)]);
        Timed::Changes(vec![change(4, 0), change(5, 0)]).reschedule(&mut schedule, Some(8));
        assert_eq!(schedule.changes, [change(1, 1), change(5, 1), change(8, 0), change(9, 0)]);
    }
}
