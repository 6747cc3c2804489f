//! What is known about a policy without running it.

use super::accumulator::Accumulator;
use super::{Carry, CodeLine, Policy, listing};
use crate::sim::{Key, Settings, Value};
use crate::units::Nanos;

/// Headings in the policy menu.
pub const LIBRARY: &str = "The timing library";
pub const ARTICLES: &str = "Classic loops";
pub const ENGINES: &str = "Engines";
pub const OWN: &str = "Your own game";

#[derive(Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own about a policy")]
pub struct PolicySpec {
    pub group: &'static str,
    pub about: &'static str,
    /// What sets it apart from another policy of the same engine.
    pub variant: Option<&'static str>,
    /// The keys that only some policies have, which this one does.
    pub keys: &'static [OwnKey],
    /// The keys that other lanes all have, which this one lacks.
    pub ignores: &'static [Key],
    /// The engine's own name for time scale, if it has one.
    pub time_scale_name: Option<&'static str>,
    /// What turns interpolation on, in an engine that ships without it and so draws the latest state.
    pub interpolation_name: Option<&'static str>,
    /// The keys of its machine that it looks at itself, whatever machine that is.
    pub reads: &'static [Key],
    pub limit_is_on: LimitOn,
    /// If only some versions of its engine can set its limit, this says which.
    pub limit_since: Option<&'static str>,
    /// Without an alpha of its own, it reports 1.
    pub has_alpha: bool,
    /// Whether its ticks fall due at times of their own, and not just with each frame.
    pub has_due_times: bool,
    /// Whether a frame with no tick only waits, and draws nothing.
    pub draws_only_after_a_tick: bool,
    /// Time scale changes the length of its ticks, not the delta.
    pub scales_step: bool,
    /// Whether it can be told to discard its pending ticks.
    pub discards: bool,
    /// Whether it follows a game's own log, and has no rule.
    pub is_logged: bool,
    pub listing: &'static [CodeLine],
    /// The name of what its engine reports besides ticks, if anything.
    pub reports: Option<&'static str>,
    pub overload: Overload,
    /// The timing library's type that it stands for, if any.
    pub library_type: Option<LibraryType>,
    /// The carry is `None` at the start of a run.
    pub build: fn(&Settings, Option<Carry>) -> Box<dyn Policy>,
}

/// What a policy's cap or clamp limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LimitOn {
    /// A frame's own delta, or its whole ticks.
    EachFrame,
    /// All the time that it holds, with the part of a tick that the frame before left over.
    HeldTime,
}

/// What a policy does when more time passes than it can tick through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overload {
    /// Its cap or its clamp gives some up.
    LosesTime,
    /// It runs every tick in the end.
    KeepsEveryTick,
    /// It never tries to catch up, so it cannot spiral.
    OneTickAFrame,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LibraryType {
    FrameClock,
    StepClock(crate::TimeMode),
    TickList,
}

#[derive(Debug)]
pub struct OwnKey {
    pub key: Key,
    pub default: Value,
    /// What the engine or library calls it.
    pub own_name: Option<&'static str>,
    /// For an engine's cap or clamp that cannot be switched off: the values that it takes.
    pub accepts: Option<Accepts>,
}

#[derive(Debug, Clone, Copy)]
pub enum Accepts {
    AtLeastOneTick,
    Times(Nanos, Nanos),
    CountsUpTo(u32),
    /// A schedule can set any, though its settings offer only so many.
    AnyCount {
        offered: u32,
    },
}

pub const fn key(key: Key, default: Value) -> OwnKey {
    OwnKey { key, default, own_name: None, accepts: None }
}

pub const fn called(own_name: &'static str, key: Key, default: Value) -> OwnKey {
    OwnKey { key, default, own_name: Some(own_name), accepts: None }
}

impl OwnKey {
    pub const fn accepting(self, accepts: Accepts) -> Self {
        Self { accepts: Some(accepts), ..self }
    }
}

/// What a spec does not say otherwise: a plain accumulator.
pub const PLAIN: PolicySpec = PolicySpec {
    group: ARTICLES,
    about: "",
    variant: None,
    keys: &[],
    ignores: &[],
    time_scale_name: None,
    interpolation_name: None,
    reads: &[],
    limit_is_on: LimitOn::EachFrame,
    has_alpha: true,
    has_due_times: true,
    draws_only_after_a_tick: false,
    scales_step: false,
    discards: false,
    limit_since: None,
    is_logged: false,
    listing: listing::CLAMPED_ACCUMULATOR,
    reports: None,
    overload: Overload::LosesTime,
    library_type: None,
    build: |settings, carry| Box::new(Accumulator::new(settings.period(), carry)),
};

impl PolicySpec {
    pub fn key(&self, key: Key) -> Option<&OwnKey> {
        self.keys.iter().find(|own| own.key == key)
    }

    pub fn own_name(&self, key: Key) -> Option<&'static str> {
        if key == Key::TimeScale { self.time_scale_name } else { self.key(key)?.own_name }
    }
}
