use std::ops::Add;

use super::{Present, SeenPresses, Settings};
use crate::units::Nanos;

/// Where elapsed time went. Each term is counted where it happens and none is a remainder, so
/// [`Ledger::unaccounted`] is a real check.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ledger {
    pub elapsed: Nanos,
    pub simulated: Nanos,
    /// Carried to the next frame. Negative where the policy ticks ahead.
    pub held: Nanos,
    pub dropped: Nanos,
    pub clamped: Nanos,
    /// Removed on purpose; negative where time was invented.
    pub adjusted: Nanos,
}

impl Ledger {
    pub fn unaccounted(&self) -> Nanos {
        self.elapsed - (self.simulated + self.held + self.dropped + self.clamped + self.adjusted)
    }

    pub fn lost(&self) -> Nanos {
        self.dropped + self.clamped
    }

    /// Limits a delta, and books what that cut off.
    pub(super) fn clamp(&mut self, delta: Nanos, limit: Option<Nanos>) -> Nanos {
        let kept = limit.map_or(delta, |limit| delta.min(limit));
        self.clamped += delta - kept;
        kept
    }
}

impl Add for Ledger {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            elapsed: self.elapsed + other.elapsed,
            simulated: self.simulated + other.simulated,
            held: self.held + other.held,
            dropped: self.dropped + other.dropped,
            clamped: self.clamped + other.clamped,
            adjusted: self.adjusted + other.adjusted,
        }
    }
}

/// What a frame spent its time on: measured where it was really spent, nominal elsewhere.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Spent {
    pub ticks: Nanos,
    /// Live only: the scene's real physics, on top of the ticks' injected cost.
    pub physics: Nanos,
    pub jobs: Nanos,
    pub render: Nanos,
    pub hitch: Nanos,
    /// Live only: the app's own work on its panels and pictures.
    pub app: Nanos,
}

impl Spent {
    pub fn injected(&self) -> Nanos {
        (self.ticks + self.jobs + self.render).saturating_add(self.hitch)
    }

    pub fn total(&self) -> Nanos {
        self.injected().saturating_add(self.physics + self.app)
    }
}

/// A frame's way from the CPU to the screen, on a machine that knows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Route {
    /// When the CPU handed it over.
    pub submitted: Nanos,
    pub gpu_start: Nanos,
    pub gpu_done: Nanos,
    /// Its turn on the screen, which a later frame may take.
    pub showing: Nanos,
    /// The refreshes that repeat the picture before, until that turn.
    pub missed_refreshes: u32,
    /// Whether it took the turn of the picture before.
    pub replaces_previous: bool,
    pub present: Present,
}

/// What a capture says became of a frame's picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sighting {
    /// When it was shown. For one with no such time, its end or the turn before, whichever is later.
    pub turn: Nanos,
    pub sight: Sight,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Shown { latency: Nanos },
    NeverShown,
    Unknown,
}

/// Everything that is known about one frame of one lane.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct FrameRecord {
    /// From 1.
    pub frame: u64,
    pub start: Nanos,
    /// When the loop was free to start the next frame. Until that is known, it is `start`.
    pub end: Nanos,
    /// When it reached the screen, if it has.
    pub shown: Option<Nanos>,
    pub route: Option<Route>,
    pub sighting: Option<Sighting>,
    /// The latest frame that drew a picture. It is this one, unless this one only waited.
    pub picture_frame: u64,
    /// The simulated time that it pictured.
    pub drawn: Nanos,
    /// How much further the picture moved than the time since the last one was shown. It is zero
    /// where there are not two pictures to compare.
    pub animation_error: Nanos,
    /// The moment that the picture on the screen stood for, until this frame's took its place.
    pub previous_picture: Nanos,
    /// This frame's own entries. `elapsed` is its delta, and `held` the change in what is held.
    pub books: Ledger,
    pub total: Ledger,
    pub spent: Spent,

    pub pending: u64,
    pub ticks: u64,
    pub backlog: u64,
    pub dropped_ticks: u64,
    pub total_ticks: u64,
    pub total_dropped_ticks: u64,
    pub alpha: f32,
    pub jobs: u32,
    pub total_jobs: u64,
    pub deferred: u32,
    pub presses: SeenPresses,

    // The limits that were in force.
    pub period: Nanos,
    pub cap: Option<u32>,
    pub allowance: Nanos,
    pub refresh_hz: f32,

    /// What the policy's engine itself reports, under the name that its spec gives.
    pub reported: f64,
    /// Whether a change of settings landed in it.
    pub changed: bool,
    /// Whether its ticks are those of a game's own log.
    pub is_logged: bool,
    pub valve_opened: bool,
    pub ending: Ending,
}

/// What there is to know about a frame's `end` and `shown`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Usual,
    /// Nothing says when it ended, as with a capture's last frame.
    Assumed,
    /// Live only: it was late because the system held the loop, as the window was dragged.
    WindowHeld,
}

impl FrameRecord {
    /// For frame 1: frame 0, which ran nothing, and lasted until this one started.
    pub fn lead_in(&self) -> Self {
        Self {
            end: self.start,
            previous_picture: self.previous_picture,
            period: self.period,
            cap: self.cap,
            allowance: self.allowance,
            refresh_hz: self.refresh_hz,
            ..Self::default()
        }
    }

    /// Becomes the record of the next frame, with the totals and nothing of its own yet. It is
    /// done in place, since a record is large and a run makes millions a second.
    pub(super) fn open_next(&mut self, start: Nanos, settings: &Settings) {
        self.previous_picture = self.pictured_moment();
        self.frame += 1;
        self.start = start;
        self.end = start;
        self.shown = None;
        self.route = None;
        self.sighting = None;
        self.animation_error = 0;
        self.books = Ledger::default();
        self.spent = Spent::default();
        self.ticks = 0;
        self.dropped_ticks = 0;
        self.jobs = 0;
        self.presses = SeenPresses::default();
        self.cap = settings.max_ticks;
        self.allowance = settings.allowance;
        self.refresh_hz = settings.refresh_hz as f32;
        self.valve_opened = false;
        self.ending = Ending::Usual;
    }

    /// The time that its clock saw pass since the previous frame.
    pub fn delta(&self) -> Nanos {
        self.books.elapsed
    }

    /// How long it took, waiting included.
    pub fn length(&self) -> Nanos {
        self.end - self.start
    }

    pub fn drew_a_picture(&self) -> bool {
        self.picture_frame == self.frame
    }

    /// Whether its loop had a display at all.
    pub fn has_display(&self) -> bool {
        self.route.is_none_or(|route| route.present != Present::None)
    }

    /// Its turn on the screen, or else its end, which stands in where the machine cannot know.
    pub fn showing(&self) -> Nanos {
        match (self.route, self.sighting) {
            (Some(route), _) => route.showing,
            (None, Some(sighting)) => sighting.turn,
            (None, None) => self.end,
        }
    }

    /// The time that a game's log does not account for, unless that is only rounding.
    pub fn unexplained(&self) -> Option<Nanos> {
        Some(self.books.adjusted).filter(|&time| self.is_logged && time > self.period / 2)
    }

    pub fn sight(&self) -> Option<Sight> {
        self.sighting.map(|sighting| sighting.sight)
    }

    /// From its start to its being shown, if it was and the machine knows when.
    pub fn latency(&self) -> Option<Nanos> {
        if let Some(Sight::Shown { latency }) = self.sight() {
            return self.shown.map(|_| latency);
        }
        let is_known = self.route.is_some() && self.has_display();
        Some(self.shown.filter(|_| is_known)? - self.start)
    }

    pub fn due(&self) -> u64 {
        self.ticks + self.backlog + self.dropped_ticks
    }

    /// The time that its ticks took, injected cost and real physics together.
    pub fn tick_work(&self) -> Nanos {
        self.spent.ticks + self.spent.physics
    }

    pub fn held_before(&self) -> Nanos {
        self.total.held - self.books.held
    }

    /// How far the picture is behind the clock's reading.
    pub fn lag(&self) -> Nanos {
        self.total.elapsed - self.drawn
    }

    /// The moment at which its picture would have had no lag.
    pub fn pictured_moment(&self) -> Nanos {
        self.start - self.lag()
    }

    /// How old the picture on the screen had grown when this frame's took its place. For a frame
    /// that has not been shown, it is how old by `now`.
    pub fn age_reached(&self, now: Nanos) -> Nanos {
        if !self.has_display() {
            return 0;
        }
        let replaced_at =
            if self.ending == Ending::Assumed { self.start } else { self.shown.unwrap_or(now) };
        (replaced_at - self.previous_picture).max(0)
    }

    /// How far through the run its work has come: the ticks work their way through its delta.
    pub fn worked_through(&self) -> Nanos {
        let share_left = self.backlog as f64 / self.pending.max(1) as f64;
        self.start - (self.delta() as f64 * share_left.min(1.0)) as Nanos
    }

    /// Whether its ticks took longer to run than the time that they covered.
    pub fn is_overloaded(&self) -> bool {
        self.ticks > 0 && self.tick_work() > self.books.simulated + self.books.adjusted
    }
}
