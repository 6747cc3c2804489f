//! When a display of a fixed rate refreshes. Refresh `k` falls at `floor(k · 10⁹ / hz)`.

use crate::units::Nanos;
use crate::units::time::SECOND;

const SCALE: u128 = (SECOND * SECOND) as u128;

/// The first refresh that is not before `time`.
pub fn refresh_from(time: Nanos, hz: f64) -> Nanos {
    // Whole nanohertz keep a decimal rate such as 59.94 exact.
    let nanohertz = u128::from((hz * SECOND as f64 + 0.5) as u64);
    let refresh = (time.max(0) as u128 * nanohertz).div_ceil(SCALE);
    (refresh * SCALE / nanohertz).try_into().unwrap_or(Nanos::MAX)
}

/// How many refreshes lie strictly between two others.
pub(super) fn refreshes_between(earlier: Nanos, later: Nanos, hz: f64) -> u32 {
    let periods = (later - earlier) as f64 * hz / SECOND as f64;
    ((periods + 0.5) as u32).saturating_sub(1)
}
