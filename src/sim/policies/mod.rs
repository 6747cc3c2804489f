//! A policy turns deltas into ticks and an alpha. Each is one file here and one line in [`ALL`].

mod accumulator;
mod bevy;
mod catch_up;
mod frame_locked;
mod gaffer;
mod glaiel;
mod godot;
mod keep_backlog;
pub mod listing;
mod monogame;
mod semi_fixed;
mod step_limit;
mod tickable;
mod unity;
mod unreal;
mod variable;

use std::fmt::Debug;

use dyn_clone::DynClone;

use super::{Key, Ledger, Nanos, Settings, Value};
use listing::Line;

/// The first is the default.
pub static ALL: &[&PolicySpec] = &[
    &catch_up::SPEC,
    &step_limit::SPEC,
    &frame_locked::SPEC,
    &tickable::SPEC,
    &variable::SPEC,
    &keep_backlog::SPEC,
    &semi_fixed::SPEC,
    &gaffer::SPEC,
    &glaiel::SPEC,
    &bevy::SPEC,
    &godot::SPEC,
    &unity::SPEC,
    &unreal::SPEC,
    &monogame::SPEC,
];

pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|policy| policy.name).collect()
}

pub fn named(name: &str) -> Option<&'static PolicySpec> {
    ALL.iter().copied().find(|policy| policy.name == name)
}

/// Headings in the policy menu.
const LIBRARY: &str = "The timing library";
const ARTICLES: &str = "Classic loops";
const ENGINES: &str = "Engines";

/// A remainder shorter than this is rounding, not a step. Without it, a 60 Hz display would give
/// a 60 Hz substep a second step of one nanosecond.
const LEAST_STEP: Nanos = super::time::MICROSECOND;

#[derive(Debug)]
pub struct PolicySpec {
    pub name: &'static str,
    pub group: &'static str,
    pub about: &'static str,
    /// Those of the keys that [depend on the policy](Key::depends_on_policy) which this one has.
    pub keys: &'static [OwnKey],
    /// The engine's own name for time scale, if it has one.
    pub time_scale_name: Option<&'static str>,
    /// Without an alpha of its own, it reports 1.
    pub has_alpha: bool,
    /// Time scale changes the length of its ticks, not the delta.
    pub scales_step: bool,
    /// Whether it can be told to discard its pending ticks.
    pub discards: bool,
    pub listing: &'static [Line],
    /// The name of what its engine reports besides ticks, if anything.
    pub reports: Option<&'static str>,
    /// A whole loop on the timing library, for the policies that stand for it.
    pub rust: Option<fn(&Settings) -> String>,
    /// The carry is `None` at the start of a run.
    pub(super) build: fn(&Settings, Option<Carry>) -> Box<dyn Policy>,
}

#[derive(Debug)]
pub struct OwnKey {
    pub key: Key,
    pub default: Value,
    /// What the engine or library calls it.
    pub own_name: Option<&'static str>,
}

const fn key(key: Key, default: Value) -> OwnKey {
    OwnKey { key, default, own_name: None }
}

const fn called(own_name: &'static str, key: Key, default: Value) -> OwnKey {
    OwnKey { key, default, own_name: Some(own_name) }
}

/// What a spec does not say otherwise: a plain accumulator.
const PLAIN: PolicySpec = PolicySpec {
    name: "",
    group: ARTICLES,
    about: "",
    keys: &[],
    time_scale_name: None,
    has_alpha: true,
    scales_step: false,
    discards: false,
    listing: listing::CLAMPED_ACCUMULATOR,
    reports: None,
    rust: None,
    build: |settings, carry| Box::new(accumulator::Accumulator::new(settings.period(), carry)),
};

impl PolicySpec {
    pub fn key(&self, key: Key) -> Option<&OwnKey> {
        self.keys.iter().find(|own| own.key == key)
    }

    pub fn own_name(&self, key: Key) -> Option<&'static str> {
        if key == Key::TimeScale { self.time_scale_name } else { self.key(key)?.own_name }
    }
}

impl PartialEq for PolicySpec {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub(super) trait Policy: Debug + DynClone + Send + Sync {
    /// Counts a delta, and books whatever of it is clamped, dropped or adjusted.
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger);

    /// The length of the next tick of this frame.
    fn next_tick(&mut self) -> Option<Nanos>;

    fn end(&mut self, _books: &mut Ledger) {}

    /// The nominal length of a tick.
    fn period(&self) -> Nanos;

    fn held(&self) -> Nanos;

    /// Whole ticks that are waiting to run.
    fn queued(&self) -> u64 {
        (self.held() / self.period()) as u64
    }

    /// The backlog plus alpha, at full precision.
    fn ticks_held(&self) -> f64 {
        self.held() as f64 / self.period() as f64
    }

    fn alpha(&self) -> f32 {
        self.ticks_held().min(1.0) as f32
    }

    fn discard_pending(&mut self) {}

    /// The value of [`PolicySpec::reports`].
    fn reported(&self) -> f64 {
        0.0
    }
}

dyn_clone::clone_trait_object!(Policy);

/// What a policy hands to its successor. It is counted in ticks, so that the picture stays put.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Carry {
    pub backlog: u64,
    pub fraction: f64,
}

impl Carry {
    /// A backlog is cut to this, which is a day at the highest rate and still fits at the lowest.
    const MOST_BACKLOG: u64 = 864_000_000;

    pub fn of(policy: &dyn Policy) -> Self {
        let backlog = policy.queued();
        let fraction = (policy.ticks_held() - backlog as f64).clamp(0.0, 1.0);
        Self { backlog: backlog.min(Self::MOST_BACKLOG), fraction }
    }

    /// As time in an accumulator, where an alpha of 1 has to be just under a tick.
    fn held(carry: Option<Self>, period: Nanos) -> Nanos {
        let Self { backlog, fraction } = carry.unwrap_or_default();
        backlog as Nanos * period + ((fraction * period as f64).round() as Nanos).min(period - 1)
    }
}
