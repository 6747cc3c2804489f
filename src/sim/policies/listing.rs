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

pub type CodeLine = (&'static str, Annotation);

pub(super) const READ_CLOCK: CodeLine = ("delta = now - last", Annotation::Delta);
pub(super) const CLAMP: CodeLine = ("delta = min(delta, largest)", Annotation::Clamped);
pub(super) const FILL: CodeLine = ("held += delta", Annotation::Filled);
pub(super) const WHILE_HELD: CodeLine = ("while held >= period:", Annotation::Pending);
pub(super) const REMEMBER: CodeLine = ("  previous = current", Annotation::Nothing);
pub(super) const TICK: CodeLine = ("  tick(period)", Annotation::Ticks);
pub(super) const DRAIN: CodeLine = ("  held -= period", Annotation::Held);
pub(super) const ALPHA: CodeLine = ("alpha = held / period", Annotation::Alpha);
pub(super) const JOBS: CodeLine = ("run_jobs(allowance)", Annotation::Jobs);
pub(super) const DRAW: CodeLine = ("draw(previous, current, alpha)", Annotation::Drawn);
pub const DRAW_CURRENT: CodeLine = ("draw(current)", Annotation::Drawn);

pub(super) const CLAMPED_ACCUMULATOR: &[CodeLine] =
    &[READ_CLOCK, CLAMP, FILL, WHILE_HELD, REMEMBER, TICK, DRAIN, ALPHA, JOBS, DRAW];
