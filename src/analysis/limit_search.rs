//! Runs a lane with other caps and clamps, to see what each would lose.

use crate::document::Scenario;
use crate::machine::{Host, MachineSpec};
use crate::run::Runner;
use crate::sim::{Key, Settings, Value};
use crate::units::Nanos;
use crate::units::time::{MILLISECOND, SECOND};

/// A frame this long is a loading screen or a suspend. No sane limit absorbs it.
const PAUSE: Nanos = SECOND;
/// One frame in this many may lose time.
const TOLERATED: u64 = 1_000;
/// If more than one frame in this many is that long, they are how the game runs, not pauses.
const RAREST_ROUTINE: u64 = 5;
/// In ticks or milliseconds, for a limit that may be of any size.
const LARGEST_TRIED: i64 = 1 << 16;

#[derive(Debug, Default)]
pub(super) struct Losses {
    pub frames: u64,
    pauses: u64,
    pub lossy_pauses: u64,
    lossy_others: u64,
    pub lost: Nanos,
}

impl Losses {
    pub fn lossy_frames(&self) -> u64 {
        self.lossy_pauses + self.lossy_others
    }

    pub fn are_pauses_routine(&self) -> bool {
        self.pauses * RAREST_ROUTINE > self.frames
    }

    pub fn is_acceptable(&self) -> bool {
        let counted =
            if self.are_pauses_routine() { self.lossy_frames() } else { self.lossy_others };
        counted <= self.frames / TOLERATED
    }
}

pub(super) struct LimitSearch<'a> {
    pub scenario: Scenario,
    pub lane: usize,
    pub machine: &'a MachineSpec,
    pub cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl LimitSearch<'_> {
    pub fn settings(&self) -> Settings {
        self.scenario.starting_settings(self.lane)
    }

    pub fn set(&mut self, limit: Key, value: Value) {
        self.scenario.lanes[self.lane].give(limit, value);
    }

    pub fn run(&self) -> Losses {
        let mut runner = Runner::offline(&self.scenario, self.lane, false, self.machine);
        let mut host = Host::frozen();
        let mut losses = Losses::default();
        while let Some(frame) = runner.frame(&self.scenario, &mut host, |_| (self.cancelled)()) {
            let is_pause = frame.delta() >= PAUSE;
            let is_lossy = frame.books.lost() > 0;
            losses.frames += 1;
            losses.pauses += u64::from(is_pause);
            losses.lossy_pauses += u64::from(is_lossy && is_pause);
            losses.lossy_others += u64::from(is_lossy && !is_pause);
            losses.lost = frame.total.lost();
        }
        losses
    }

    /// Raises the limits, whose present values lose too much, by as little as will do. Returns
    /// whether anything that the engine takes would do; if not, they are left at their largest.
    pub fn raise(&mut self) -> bool {
        let present = self.settings();
        let mut limits = present.limits();
        limits.retain(|&limit| present.get(limit) != Value::None);
        for &limit in &limits {
            self.set(limit, value_of(limit, largest(&present, limit)));
        }
        if !self.run().is_acceptable() {
            return false;
        }
        for limit in limits {
            self.lower_towards(limit, &present);
        }
        true
    }

    /// The limit is at its largest, which is acceptable.
    fn lower_towards(&mut self, limit: Key, present: &Settings) {
        self.set(limit, present.get(limit));
        if self.run().is_acceptable() {
            return;
        }
        let mut too_few = in_units(limit, present.get(limit));
        let mut enough = largest(present, limit);
        while enough - too_few > 1 {
            // The answer is most likely near the present value, so it doubles before it halves.
            let tried = i64::midpoint(too_few, enough).min(2 * too_few + 1);
            self.set(limit, value_of(limit, tried));
            if self.run().is_acceptable() {
                enough = tried;
            } else {
                too_few = tried;
            }
        }
        self.set(limit, value_of(limit, enough));
    }
}

/// A limit is searched for in whole ticks, or whole milliseconds.
fn unit(limit: Key) -> i64 {
    if limit == Key::MaxDelta { MILLISECOND } else { 1 }
}

fn in_units(limit: Key, value: Value) -> i64 {
    value.number().unwrap_or_default() as i64 / unit(limit)
}

fn value_of(limit: Key, units: i64) -> Value {
    if limit == Key::MaxDelta {
        Value::Time(units * MILLISECOND)
    } else {
        Value::Number(units as f64)
    }
}

fn largest(present: &Settings, limit: Key) -> i64 {
    let largest_accepted = present.largest_accepted(limit) / unit(limit);
    largest_accepted.min(LARGEST_TRIED).max(in_units(limit, present.get(limit)))
}
