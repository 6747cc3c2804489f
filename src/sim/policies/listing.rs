//! A policy as pseudocode.

/// The value from a frame that is shown beside a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Annotation {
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

pub type Line = (&'static str, Annotation);

pub(super) const READ_CLOCK: Line = ("delta = now - last", Annotation::Delta);
pub(super) const CLAMP: Line = ("delta = min(delta, largest)", Annotation::Clamped);
pub(super) const FILL: Line = ("held += delta", Annotation::Filled);
pub(super) const WHILE_HELD: Line = ("while held >= period:", Annotation::Pending);
pub(super) const REMEMBER: Line = ("  previous = current", Annotation::Nothing);
pub(super) const TICK: Line = ("  tick(period)", Annotation::Ticks);
pub(super) const DRAIN: Line = ("  held -= period", Annotation::Held);
pub(super) const ALPHA: Line = ("alpha = held / period", Annotation::Alpha);
pub(super) const JOBS: Line = ("run_jobs(allowance)", Annotation::Jobs);
pub(super) const DRAW: Line = ("draw(previous, current, alpha)", Annotation::Drawn);
pub const DRAW_CURRENT: Line = ("draw(current)", Annotation::Drawn);

pub(super) const CLAMPED_ACCUMULATOR: &[Line] =
    &[READ_CLOCK, CLAMP, FILL, WHILE_HELD, REMEMBER, TICK, DRAIN, ALPHA, JOBS, DRAW];
