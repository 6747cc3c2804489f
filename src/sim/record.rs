//! What is known about one frame of one lane.

use serde::{Deserialize, Serialize};

use super::{Fate, Journey, NetworkFrame, Present, SeenPresses, Settings};
use crate::units::Nanos;

/// Where elapsed time went. Each term is counted where it happens and none is a remainder, so
/// [`Ledger::unaccounted`] is a real check.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, derive_more::Add)]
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

/// What a frame spent its time on: measured where it was really spent, nominal elsewhere.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spent {
    /// A client's corrections replay ticks, before the frame's own ticks run.
    pub replay: Nanos,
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
        (self.replay + self.ticks + self.jobs + self.render).saturating_add(self.hitch)
    }

    pub fn total(&self) -> Nanos {
        self.injected().saturating_add(self.physics + self.app)
    }
}

/// Where a logged tick's period comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RateFrom {
    /// The log or the lane gives it.
    Stated,
    /// It is inferred from the ticks.
    Ticks,
    /// The ticks do not show it, as when the game ticks once a frame. The period is only their mean.
    Unknown,
}

/// Everything that is known about one frame of one lane.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct FrameRecord {
    /// From 1.
    pub frame: u64,
    pub start: Nanos,
    /// When the loop was free to start the next frame. Until that is known, it is `start`.
    pub end: Nanos,
    /// When it reached the screen, if it has.
    pub shown: Option<Nanos>,
    /// `None` on a machine that does not know when frames are shown.
    pub journey: Option<Journey>,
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
    /// The time that its ticks stood for, before a time scale made any of them shorter or longer.
    pub ticked: Nanos,
    pub alpha: f32,
    /// Whether its picture was blended by alpha. `None` for a game's own log, which drew its own.
    pub interpolates: Option<bool>,
    pub jobs: u32,
    pub total_jobs: u64,
    pub deferred: u32,
    pub presses: SeenPresses,
    /// `None` unless the lane is a client.
    pub network: Option<NetworkFrame>,

    // The limits that were in force.
    pub period: Nanos,
    pub cap: Option<u32>,
    pub allowance: Nanos,
    pub refresh_hz: f32,
    pub time_scale: f32,

    /// What the policy's engine itself reports, under the name that its spec gives.
    pub reported: f64,
    /// Whether a change of settings landed in it.
    pub changed: bool,
    /// If its ticks are those of a game's own log, this says where their rate comes from.
    pub logged_rate: Option<RateFrom>,
    pub valve_opened: bool,
    /// Whether nothing says when it ended, as with a capture's last frame.
    pub end_is_assumed: bool,
    /// Whether the system made this live frame late, as it does while the window is dragged.
    pub was_held: bool,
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
        self.journey = None;
        self.animation_error = 0;
        self.books = Ledger::default();
        self.spent = Spent::default();
        self.ticks = 0;
        self.ticked = 0;
        self.dropped_ticks = 0;
        self.jobs = 0;
        self.presses = SeenPresses::default();
        self.network = None;
        self.cap = settings.max_ticks;
        self.allowance = settings.allowance;
        self.refresh_hz = settings.refresh_hz as f32;
        self.valve_opened = false;
        self.end_is_assumed = false;
        self.was_held = false;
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
        self.journey.is_none_or(|journey| journey.present != Some(Present::None))
    }

    /// When it was put on the screen, or would have been. Its end stands in if the machine cannot know.
    pub fn flip(&self) -> Nanos {
        self.journey.map_or(self.end, |journey| journey.flip)
    }

    /// Speed and lost time mean nothing for a game's own ticks whose rate is not known.
    pub fn knows_its_rate(&self) -> bool {
        self.logged_rate != Some(RateFrom::Unknown)
    }

    /// `None` on a machine that does not know when frames are shown.
    pub fn fate(&self) -> Option<Fate> {
        self.journey.map(|journey| journey.fate)
    }

    /// Its journey, if the model made that for a picture which it drew for a display.
    pub fn modelled_picture(&self) -> Option<Journey> {
        let is_a_picture = self.drew_a_picture() && self.has_display();
        self.journey.filter(|journey| is_a_picture && journey.present.is_some())
    }

    /// The time from its beginning until it was shown, if it was and the machine knows when.
    pub fn latency(&self) -> Option<Nanos> {
        let journey = self.journey.filter(|own| own.fate == Fate::Shown && self.has_display())?;
        Some(self.shown? - journey.began)
    }

    /// The mean length of its ticks, or with none the period. `None` if the rate is not known.
    pub fn tick_length(&self) -> Option<Nanos> {
        let mean = self.ticked.checked_div(self.ticks as Nanos);
        self.knows_its_rate().then_some(mean.unwrap_or(self.period))
    }

    pub fn due(&self) -> u64 {
        self.ticks + self.backlog + self.dropped_ticks
    }

    /// The time that its ticks took, injected cost and real physics together.
    pub fn tick_work(&self) -> Nanos {
        self.spent.ticks + self.spent.physics
    }

    /// How many ticks a correction has replayed in it.
    pub fn replayed(&self) -> u64 {
        self.network.map_or(0, |network| network.replayed.into())
    }

    /// How many of its ticks that time is worth.
    pub fn in_ticks(&self, time: Nanos) -> f64 {
        time as f64 / self.period as f64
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
        let replaced_at = if self.end_is_assumed { self.start } else { self.shown.unwrap_or(now) };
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
