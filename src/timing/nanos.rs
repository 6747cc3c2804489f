//! Arithmetic on `u128` nanoseconds, which hold the sum of any few `Duration`s without overflow.

use std::time::Duration;

pub(super) const NANOS_PER_SECOND: u32 = 1_000_000_000;

/// The duration, or `Duration::MAX` where it would not fit.
#[inline]
pub(super) const fn saturating_duration(nanos: u128) -> Duration {
    if nanos <= u64::MAX as u128 {
        Duration::from_nanos(nanos as u64)
    } else if nanos <= Duration::MAX.as_nanos() {
        Duration::from_nanos_u128(nanos)
    } else {
        Duration::MAX
    }
}

/// `part ÷ whole`, for a part that is no larger than the whole.
#[inline]
pub(super) fn ratio(part: u128, whole: u128) -> f32 {
    // A u128 becomes a float by a library call; an i64, by one instruction.
    match i64::try_from(whole) {
        Ok(whole) => (part as i64 as f64 / whole as f64) as f32,
        Err(_) => wide_ratio(part, whole),
    }
}

#[cold]
#[inline(never)]
fn wide_ratio(part: u128, whole: u128) -> f32 {
    (part as f64 / whole as f64) as f32
}

/// Time that stands in the same place among ticks of `new` as it did among ticks of `old`.
pub(super) const fn rescaled(time: u128, old: u128, new: u128) -> u128 {
    let part = time % old;
    let new_part = match part.checked_mul(new) {
        Some(product) => product.saturating_add(old / 2) / old,
        None => (part as f64 / old as f64 * new as f64) as u128,
    };
    // Rounding must not make a whole tick of a part.
    let new_part = if new_part < new { new_part } else { new - 1 };
    (time / old).saturating_mul(new).saturating_add(new_part)
}
