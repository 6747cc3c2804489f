//! The things that happen to lanes at set times.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::arrivals::Bursts;
use crate::sim::{Cost, Setting, Settings};
use crate::units::Nanos;

/// When something happens: once, or again and again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct When {
    pub at: Nanos,
    pub every: Option<Nanos>,
    /// Repeats stop before this time.
    pub until: Option<Nanos>,
}

impl When {
    pub fn once(at: Nanos) -> Self {
        Self { at, every: None, until: None }
    }

    /// How often it falls due in `after + 1 ..= up_to`.
    pub fn count(self, after: Nanos, up_to: Nanos) -> u64 {
        self.count_up_to(up_to) - self.count_up_to(after.min(up_to))
    }

    /// Its times in that stretch, with so many arrivals at each.
    pub fn bursts(self, after: Nanos, up_to: Nanos, size: u32) -> Bursts {
        Bursts {
            first: self.next_after(after).unwrap_or(up_to),
            interval: self.every.unwrap_or(0),
            times: self.count(after, up_to),
            size,
        }
    }

    pub fn next_after(self, time: Nanos) -> Option<Nanos> {
        let next = if time < self.at {
            self.at
        } else {
            self.at + ((time - self.at) / self.every? + 1) * self.every?
        };
        self.until.is_none_or(|until| next < until).then_some(next)
    }

    /// The part of it that falls due at or before `time`, if any does.
    pub fn up_to(self, time: Nanos) -> Option<Self> {
        let until = if self.repeats_at(time + 1) { Some(time + 1) } else { self.until };
        (self.at <= time).then_some(Self { until, ..self })
    }

    /// The part of it that falls due after `time`, if any does.
    pub fn after(self, time: Nanos) -> Option<Self> {
        Some(Self { at: self.next_after(time)?, ..self })
    }

    pub fn repeats_at(self, time: Nanos) -> bool {
        self.every.is_some() && self.until.is_none_or(|until| time < until)
    }

    fn count_up_to(self, time: Nanos) -> u64 {
        let time = self.until.map_or(time, |until| time.min(until - 1));
        if time < self.at {
            0
        } else {
            1 + self.every.map_or(0, |every| (time - self.at) / every) as u64
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Disturbance {
    Hitch {
        length: Nanos,
    },
    Work {
        jobs: u32,
        cost: Cost,
    },
    Press,
    /// The modelled clock is set forward or back, and no time passes.
    ClockJump {
        by: Nanos,
    },
    /// The player leaves the game. That hides a page's tab, and stalls any other loop.
    Away {
        length: Nanos,
    },
    /// Whatever would arrive over a client's link in this time arrives at its end.
    Outage {
        length: Nanos,
    },
}

impl Disturbance {
    /// How long it holds up a loop that is not a page's.
    pub fn stall(self) -> Option<Nanos> {
        match self {
            Self::Hitch { length } | Self::Away { length } => Some(length),
            Self::Work { .. } | Self::Press | Self::ClockJump { .. } | Self::Outage { .. } => None,
        }
    }

    /// How long it holds up a client's link.
    pub fn outage(self) -> Option<Nanos> {
        if let Self::Outage { length } = self { Some(length) } else { None }
    }

    /// A capture's frames are fixed, so its replay leaves out whatever moves time.
    pub fn moves_time(self) -> bool {
        self.stall().is_some() || matches!(self, Self::ClockJump { .. })
    }

    pub fn is_same_kind(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// A disturbance at its times. It reaches every lane alike, so that they can be compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Event {
    pub what: Disturbance,
    pub when: When,
}

/// Events in no order, to pair the equal ones of two lists.
pub struct EventBag(HashMap<Event, usize>);

impl EventBag {
    pub fn of<'a>(events: impl IntoIterator<Item = &'a Event>) -> Self {
        let mut counts = HashMap::new();
        for &event in events {
            *counts.entry(event).or_default() += 1;
        }
        Self(counts)
    }

    /// Takes one such event out, and returns whether there was one.
    pub fn take(&mut self, event: &Event) -> bool {
        let Some(count @ 1..) = self.0.get_mut(event) else { return false };
        *count -= 1;
        true
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub at: Nanos,
    /// `None` is every lane.
    pub lane: Option<usize>,
    /// A new policy comes first, since it brings its own defaults.
    pub settings: Vec<Setting>,
    pub discard_pending: bool,
}

impl Change {
    pub fn new(at: Nanos, lane: Option<usize>, settings: Vec<Setting>) -> Self {
        Self { at, lane, settings, discard_pending: false }
    }

    /// Changes the settings of the lanes that it reaches, and returns those.
    pub fn apply_to<'a>(&self, lanes: &'a mut [Settings]) -> &'a [Settings] {
        let reached = self.lane.map_or(0..lanes.len(), |lane| lane..lane + 1);
        for lane in &mut lanes[reached.clone()] {
            lane.set_all(&self.settings);
        }
        &lanes[reached]
    }

    pub fn reaches(&self, lane: usize) -> bool {
        self.lane.is_none_or(|own| own == lane)
    }
}

/// The safety valve cut short the live frame that started at `at`, after so many ticks and jobs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Valve {
    pub at: Nanos,
    pub lane: usize,
    pub ticks: u64,
    pub jobs: u32,
}
