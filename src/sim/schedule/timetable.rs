//! Everything that happens to a run's lanes at a set time. It is the only way in which they change.

use std::sync::Arc;

use crate::sim::{Change, Disturbance, Event, EventBag, Key, Play, Settings, Valve};
use crate::units::Nanos;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Schedule {
    pub events: Vec<Event>,
    /// Sorted by time.
    pub changes: Vec<Change>,
    /// Sorted by time.
    pub valves: Vec<Valve>,
    /// It can be long, and a schedule is often copied.
    pub play: Arc<Play>,
}

impl Schedule {
    /// The changes that fall due in `after + 1 ..= up_to`.
    pub fn changes_in(&self, after: Nanos, up_to: Nanos) -> &[Change] {
        let first = self.changes.partition_point(|change| change.at <= after);
        let count = self.changes[first..].partition_point(|change| change.at <= up_to);
        &self.changes[first..first + count]
    }

    /// What a lane's settings become, from the changes in `after + 1 ..= up_to`.
    pub fn apply_changes(&self, settings: &mut Settings, lane: usize, after: Nanos, up_to: Nanos) {
        for change in self.changes_in(after, up_to) {
            if change.reaches(lane) {
                settings.set_all(&change.settings);
            }
        }
    }

    /// It goes after any others of the same moment.
    pub fn add_change(&mut self, change: Change) {
        let place = self.changes.partition_point(|other| other.at <= change.at);
        self.changes.insert(place, change);
    }

    pub fn add_valves(&mut self, valves: &[Valve]) {
        self.valves.extend(valves);
        self.valves.sort_by_key(|valve| valve.at);
    }

    /// How the safety valve cut a lane's frame that started at that time, if it did.
    pub fn valve(&self, lane: usize, start: Nanos) -> Option<&Valve> {
        let first = self.valves.partition_point(|valve| valve.at < start);
        let mut at_that_time = self.valves[first..].iter().take_while(|valve| valve.at == start);
        at_that_time.find(|valve| valve.lane == lane)
    }

    /// Where in `events` a disturbance of this kind is repeating at that time.
    pub fn find_repeating(&self, like: Disturbance, time: Nanos) -> Option<usize> {
        let is_it = |event: &Event| event.what.is_same_kind(like) && event.when.repeats_at(time);
        self.events.iter().position(is_it)
    }

    /// When the last repeat of this kind ended, of those that have ended by that time.
    pub fn last_end_of_repeats(&self, like: Disturbance, time: Nanos) -> Option<Nanos> {
        let alike = self.events.iter().filter(|event| event.what.is_same_kind(like));
        alike.filter_map(|event| event.when.until).filter(|&until| until <= time).max()
    }

    /// Where in `changes` a lane last got a value for that key, at or before `time`. A new policy
    /// brings one.
    pub fn last_change_of(&self, key: Key, lane: usize, time: Nanos) -> Option<usize> {
        let gives_a_value = |change: &Change| {
            let is_it = |own: Key| own == key || (own == Key::Policy && key.is_reset_by_a_policy());
            change.reaches(lane) && change.settings.iter().any(|&(own, _)| is_it(own))
        };
        self.changes_in(-1, time).iter().rposition(gives_a_value)
    }

    /// When a setting first changes after the start.
    pub fn first_later_change(&self) -> Option<Nanos> {
        self.changes.iter().map(|change| change.at).filter(|&at| at > 0).min()
    }

    /// Roughly how many bytes it holds.
    pub fn bytes(&self) -> usize {
        let settings = self.changes.iter().map(|change| size_of_val(&change.settings[..]));
        size_of_val(&self.events[..])
            + size_of_val(&self.changes[..])
            + settings.sum::<usize>()
            + size_of_val(&self.valves[..])
            + self.play.bytes()
    }

    pub fn has_jobs(&self) -> bool {
        self.events.iter().any(|event| matches!(event.what, Disturbance::Work { .. }))
    }

    pub fn has_presses(&self) -> bool {
        self.events.iter().any(|event| event.what == Disturbance::Press)
    }

    pub fn is_away_at(&self, time: Nanos) -> bool {
        self.events.iter().any(|event| match event.what {
            Disturbance::Away { length } => event.when.count(time - length, time) > 0,
            _ => false,
        })
    }

    /// When the next hitch falls due after `time`, and its length.
    pub fn next_hitch(&self, time: Nanos) -> Option<(Nanos, Nanos)> {
        let upcoming = self
            .events
            .iter()
            .filter_map(|event| Some((event.when.next_after(time)?, event.what.stall()?)));
        upcoming.min()
    }

    /// The earliest time at which a lane could tell the two apart, their play aside.
    pub fn first_difference(&self, other: &Self) -> Option<Nanos> {
        let change = first_unlike(&self.changes, &other.changes).map(|change| change.at);
        let valve = first_unlike(&self.valves, &other.valves).map(|valve| valve.at);
        change.chain(valve).chain(first_unlike_event(&self.events, &other.events)).min()
    }

    /// This schedule up to and including `time`, and `future` after it.
    pub fn continued_by(&self, future: &Self, time: Nanos) -> Self {
        let mut unmatched = EventBag::of(&future.events);
        let mut events = Vec::new();
        for event in &self.events {
            // What both have stays whole, or every edit would cut each repeat in two.
            let when =
                if unmatched.take(event) { Some(event.when) } else { event.when.up_to(time) };
            events.extend(when.map(|when| Event { when, ..*event }));
        }
        for event in &future.events {
            if unmatched.take(event) {
                events.extend(event.when.after(time).map(|when| Event { when, ..*event }));
            }
        }
        let changes = [self.changes_in(-1, time), future.changes_in(time, Nanos::MAX)].concat();
        Self { events, changes, valves: self.valves.clone(), play: self.play.clone() }
    }
}

/// The entries of both lists from where they first differ.
fn first_unlike<'a, T: PartialEq>(a: &'a [T], b: &'a [T]) -> impl Iterator<Item = &'a T> {
    let alike = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    a[alike..].iter().chain(&b[alike..])
}

/// Events are compared in order, since their order decides which kind of job goes first.
fn first_unlike_event(a: &[Event], b: &[Event]) -> Option<Nanos> {
    let in_pairs = a.iter().zip(b).filter_map(|(a, b)| {
        let is_same_until_the_end =
            (a.what, a.when.at, a.when.every) == (b.what, b.when.at, b.when.every);
        if a == b {
            None
        } else if is_same_until_the_end {
            a.when.until.into_iter().chain(b.when.until).min()
        } else {
            Some(a.when.at.min(b.when.at))
        }
    });
    let paired = a.len().min(b.len());
    let left_over = a[paired..].iter().chain(&b[paired..]).map(|event| event.when.at);
    in_pairs.chain(left_over).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::When;

    fn presses(times: &[(Nanos, Option<Nanos>, Option<Nanos>)]) -> Schedule {
        let press = |&(at, every, until)| Event {
            what: Disturbance::Press,
            when: When { at, every, until },
        };
        Schedule { events: times.iter().map(press).collect(), ..Schedule::default() }
    }

    #[test]
    fn a_repeat_that_is_stopped_differs_only_from_its_end() {
        let endless = presses(&[(10, Some(10), None)]);
        assert_eq!(endless.first_difference(&endless), None);
        assert_eq!(endless.first_difference(&presses(&[(10, Some(10), Some(45))])), Some(45));
        assert_eq!(endless.first_difference(&presses(&[])), Some(10));
    }

    #[test]
    fn a_continued_schedule_has_the_old_past_and_the_new_future() {
        let old = presses(&[
            (0, Some(7), None),
            (10, Some(10), None),
            (30, None, None),
            (50, None, None),
        ]);
        let new = presses(&[(0, Some(7), None), (5, Some(20), None), (20, None, None)]);
        let wanted = presses(&[
            (0, Some(7), None),
            (10, Some(10), Some(41)),
            (30, None, None),
            (45, Some(20), None),
        ]);
        assert_eq!(old.continued_by(&new, 40), wanted);
    }
}
