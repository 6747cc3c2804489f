//! When each of the presses or jobs that are waiting arrived.

use std::collections::VecDeque;

use crate::units::Nanos;

/// So many at once, so many times, at even intervals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bursts {
    pub first: Nanos,
    pub interval: Nanos,
    pub times: u64,
    pub size: u32,
}

impl Bursts {
    pub fn one(at: Nanos) -> Self {
        Self { first: at, interval: 0, times: 1, size: 1 }
    }

    fn is_continued_by(self, later: Self) -> bool {
        (self.interval, self.size) == (later.interval, later.size)
            && self.first + self.times as Nanos * self.interval == later.first
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ArrivedItem {
    pub at: Nanos,
    /// Within its burst, from 0.
    pub place: u32,
}

/// First in, first out. An event that repeats takes one entry, however far behind the lane is.
#[derive(Debug, Clone, Default)]
pub struct Arrivals {
    /// It is kept apart, so that the usual queue of one entry allocates nothing.
    front: Option<Bursts>,
    rest: VecDeque<Bursts>,
    /// How many of the front's first burst have been taken.
    taken: u32,
    waiting: u64,
}

impl Arrivals {
    pub fn add(&mut self, bursts: Bursts) {
        self.waiting = self.waiting.saturating_add(bursts.times.saturating_mul(bursts.size.into()));
        match self.rest.back_mut().or(self.front.as_mut()) {
            Some(last) if last.is_continued_by(bursts) => last.times += bursts.times,
            Some(_) => self.rest.push_back(bursts),
            None => self.front = Some(bursts),
        }
    }

    /// Adds single arrivals in bounded memory: past so many entries, they join the last
    /// as if all of it were evenly spaced.
    pub fn add_within(&mut self, bursts: Bursts, most_entries: usize) {
        let is_full = self.rest.len() >= most_entries;
        let last = if is_full { self.rest.back_mut() } else { None };
        let Some(last) = last else { return self.add(bursts) };
        let latest = bursts.first + (bursts.times as Nanos - 1) * bursts.interval;
        last.times += bursts.times;
        last.interval = (latest - last.first).max(0) / (last.times as Nanos - 1);
        self.waiting += bursts.times;
    }

    pub fn take(&mut self) -> Option<ArrivedItem> {
        let front = self.front.as_mut()?;
        let arrival = ArrivedItem { at: front.first, place: self.taken };
        self.waiting -= 1;
        self.taken += 1;
        if self.taken == front.size {
            self.taken = 0;
            front.first += front.interval;
            front.times -= 1;
            if front.times == 0 {
                self.front = self.rest.pop_front();
            }
        }
        Some(arrival)
    }

    pub fn clear(&mut self) {
        self.front = None;
        self.rest.clear();
        self.taken = 0;
        self.waiting = 0;
    }

    pub fn waiting(&self) -> u64 {
        self.waiting
    }

    /// When the next to be taken arrived.
    pub fn oldest(&self) -> Option<Nanos> {
        self.front.map(|front| front.first)
    }

    pub fn bytes(&self) -> usize {
        self.rest.len() * size_of::<Bursts>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_takes_one_entry_and_each_arrival_keeps_its_time() {
        let mut arrivals = Arrivals::default();
        arrivals.add(Bursts { first: 10, interval: 5, times: 2, size: 2 });
        arrivals.add(Bursts { first: 20, interval: 5, times: 1, size: 2 });
        assert_eq!(arrivals.bytes(), 0);
        arrivals.add(Bursts::one(21));
        assert_eq!(arrivals.waiting(), 7);
        let taken = std::iter::from_fn(|| arrivals.take()).map(|one| (one.at, one.place));
        let wanted = [(10, 0), (10, 1), (15, 0), (15, 1), (20, 0), (20, 1), (21, 0)];
        assert_eq!(taken.collect::<Vec<_>>(), wanted);
    }

    #[test]
    fn past_the_bound_arrivals_are_all_kept_but_evenly_spaced() {
        let mut arrivals = Arrivals::default();
        for at in [1, 4, 10, 11, 13, 40] {
            arrivals.add_within(Bursts::one(at), 2);
        }
        assert_eq!(arrivals.bytes(), 2 * size_of::<Bursts>());
        let taken = std::iter::from_fn(|| arrivals.take()).map(|one| one.at);
        assert_eq!(taken.collect::<Vec<_>>(), [1, 4, 10, 20, 30, 40]);
    }
}
