//! A policy as pseudocode, and as a Rust program.

use crate::sim::{Draw, Settings, time};

/// The value from a frame that is shown beside a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Beside {
    Nothing,
    Delta,
    Clamped,
    Adjusted,
    /// What is held once the delta is counted.
    Filled,
    Due,
    Dropped,
    Pending,
    Ticks,
    TickLength,
    Held,
    Alpha,
    Reported,
    Jobs,
    Drawn,
}

pub type Line = (&'static str, Beside);

pub(super) const READ_CLOCK: Line = ("delta = now - last", Beside::Delta);
pub(super) const CLAMP: Line = ("delta = min(delta, largest)", Beside::Clamped);
pub(super) const FILL: Line = ("held += delta", Beside::Filled);
pub(super) const WHILE_HELD: Line = ("while held >= period:", Beside::Pending);
pub(super) const REMEMBER: Line = ("  previous = current", Beside::Nothing);
pub(super) const TICK: Line = ("  tick(period)", Beside::Ticks);
pub(super) const DRAIN: Line = ("  held -= period", Beside::Held);
pub(super) const ALPHA: Line = ("alpha = held / period", Beside::Alpha);
pub(super) const JOBS: Line = ("run_jobs(allowance)", Beside::Jobs);
pub(super) const DRAW: Line = ("draw(previous, current, alpha)", Beside::Drawn);
pub(super) const DRAW_CURRENT: Line = ("draw(current)", Beside::Drawn);

pub(super) const CLAMPED_ACCUMULATOR: &[Line] =
    &[READ_CLOCK, CLAMP, FILL, WHILE_HELD, REMEMBER, TICK, DRAIN, ALPHA, JOBS, DRAW];

/// The parts of a program that differ between the library's policies.
pub(super) struct Program<'a> {
    pub imports: &'a str,
    pub items: &'a str,
    pub setup: &'a str,
    /// Runs the ticks for `delta`, and binds `previous`, `current` and `alpha`.
    pub frame: &'a str,
}

impl Program<'_> {
    pub fn source(&self, settings: &Settings) -> String {
        let Self { imports, items, setup, frame } = self;
        let scale = settings.time_scale;
        let scaled = if settings.policy.scales_step || scale.to_bits() == 1.0_f64.to_bits() {
            String::new()
        } else {
            format!(".mul_f64({scale:?})")
        };
        let blend = match settings.draw {
            Draw::Interpolate => "previous + (current - previous) * alpha",
            Draw::Extrapolate => "current + (current - previous) * alpha",
            Draw::Latest => "{ let _ = (previous, alpha); current }",
        };
        let allowance = rust_duration(settings.allowance);
        format!(
            "use std::time::Duration;

use tickscope::{{FrameWorkBudget, MonotonicTime, TimeSource, {imports}}};

/// One step of your game. Here the whole world is one position.
fn tick(position: f32, seconds: f32) -> f32 {{
    position + 2.0 * seconds
}}
{items}
fn main() {{
{setup}
    let mut budget = FrameWorkBudget::new({allowance}); // zero is no limit
    let mut jobs_waiting = 100;
    let time = MonotonicTime::new();
    let mut last = time.now();

    for _frame in 0..60 {{
        let now = time.now();
        let delta = now.saturating_sub(last){scaled};
        last = now;

{frame}

        budget.begin_frame();
        while jobs_waiting > 0 && budget.spend(|| {{ /* one job */ }}) {{
            jobs_waiting -= 1;
        }}

        let drawn: f32 = {blend};
        println!(\"{{drawn:.3}}\");
        std::thread::sleep(Duration::from_millis(16)); // a game waits for its display here
    }}
}}
"
        )
    }
}

pub(super) fn rust_duration(span: time::Nanos) -> String {
    if span % time::MILLISECOND == 0 {
        format!("Duration::from_millis({})", span / time::MILLISECOND)
    } else {
        format!("Duration::from_nanos({span})")
    }
}
