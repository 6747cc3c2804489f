//! What would end a spiral: a limit for each overloaded lane, in its own policy's terms.

use super::sentence;
use crate::run::Run;
use crate::sim::policies::Overload;
use crate::sim::{FrameRecord, Key, PolicyName, Setting, Settings, Value};
use crate::units::{MILLISECOND, Nanos};

/// Few enough that a frame of expensive ticks stays short, and enough to catch up after a light one.
const TICKS_A_FRAME: u32 = 2;
const ALLOWANCE: Nanos = 2 * MILLISECOND;

#[derive(Debug, Clone, PartialEq)]
pub struct Protection {
    /// Each lane that needs it, with its new settings.
    pub lanes: Vec<(usize, Vec<Setting>)>,
}

impl Protection {
    pub fn of(run: &Run) -> Self {
        let mut lanes = Vec::new();
        for lane in 0..run.tracks().len() {
            let settings = run.settings_to_edit(lane);
            let cut = cut_by_valve(run, lane);
            let limit = if cut.is_some_and(|frame| frame.spent.jobs > frame.tick_work()) {
                job_limit(&settings)
            } else if settings.load() >= 1.0 || cut.is_some() {
                tick_limit(&settings)
            } else {
                Vec::new()
            };
            if !limit.is_empty() {
                lanes.push((lane, limit));
            }
        }
        Self { lanes }
    }

    /// Whether it could hold a lane with these settings to fewer ticks a frame.
    pub fn can_tighten(settings: &Settings) -> bool {
        !tick_limit(settings).is_empty()
    }

    /// Such as "cap 2", or "Time.maximumDeltaTime 40 ms in unity".
    pub fn describe(&self, run: &Run) -> String {
        let names = run.scenario().lane_names();
        let describe = |(lane, settings): &(usize, Vec<Setting>)| {
            let policy = run.settings_to_edit(*lane).policy.spec();
            let phrase = |&(key, value): &Setting| match policy.own_name(key) {
                Some(name) => format!("{name} {}", key.show(value)),
                None => key.phrase(value),
            };
            let limit = settings.iter().map(phrase).collect::<Vec<_>>().join(" with ");
            let limit =
                policy.limit_since.map_or(limit.clone(), |engine| format!("{limit} ({engine})"));
            if names.len() > 1 { format!("{limit} in {}", names[*lane]) } else { limit }
        };
        self.lanes.iter().map(describe).collect::<Vec<_>>().join("; ")
    }

    /// A sentence on what the tightest of its limits on ticks costs, if it sets any.
    pub fn price(&self, run: &Run) -> Option<String> {
        let limits_ticks = |(key, _): &Setting| key.is_limit();
        let limited = self.lanes.iter().filter(|(_, settings)| settings.iter().any(limits_ticks));
        let protected = limited.map(|(lane, settings)| {
            let mut protected = run.settings_to_edit(*lane);
            protected.set_all(settings);
            protected
        });
        let fps =
            |settings: &Settings| settings.slowdown().map_or(0.0, |rates| rates.certain_below);
        sentence::slowdown(&protected.max_by(|a, b| fps(a).total_cmp(&fps(b)))?)
    }
}

/// The lane's last frame, if the valve opened in it and the lane is to blame. The valve counts the
/// work of every lane, so it also cuts those that merely came after the one that used the time up.
fn cut_by_valve(run: &Run, lane: usize) -> Option<&FrameRecord> {
    let last_frames = || run.tracks().iter().map(|track| track.head().lane().record());
    let work = |frame: &FrameRecord| frame.tick_work() + frame.spent.jobs;
    let own = run.tracks()[lane].head().lane().record();
    let was_opened = last_frames().any(|frame| frame.valve_opened);
    let is_busiest = last_frames().all(|other| work(other) <= work(own));
    (was_opened && (own.is_overloaded() || is_busiest)).then_some(own)
}

/// Nothing, if the lane is already held that tightly or cannot spiral.
fn tick_limit(settings: &Settings) -> Vec<Setting> {
    let cap = (Key::MaxTicks, Value::Number(TICKS_A_FRAME.into()));
    let clamp = Nanos::from(TICKS_A_FRAME) * settings.period();
    if settings.policy.spec().overload == Overload::OneTickAFrame
        || settings.max_ticks.is_some_and(|cap| cap <= TICKS_A_FRAME)
        || settings.max_delta.is_some_and(|largest| largest <= clamp)
    {
        Vec::new()
    } else if settings.uses(Key::MaxTicks) {
        vec![cap]
    } else if settings.uses(Key::MaxDelta) {
        vec![(Key::MaxDelta, Value::Time(clamp))]
    } else {
        // Its policy has no limit at all, so only another policy can help.
        vec![(Key::Policy, Value::Word(PolicyName::CatchUp.name())), cap]
    }
}

fn job_limit(settings: &Settings) -> Vec<Setting> {
    if (1..=ALLOWANCE).contains(&settings.allowance) {
        Vec::new()
    } else {
        vec![(Key::Allowance, Value::Time(ALLOWANCE))]
    }
}
