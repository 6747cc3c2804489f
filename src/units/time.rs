//! Integer nanoseconds, and how they are written.

use std::time::Duration;

use super::numbers::{rounded, with_decimals};

/// Signed, because the ledger's `held` and `adjusted` can be negative. It reaches 292 years.
pub type Nanos = i64;

pub const MICROSECOND: Nanos = 1_000;
pub const MILLISECOND: Nanos = 1_000_000;
pub const SECOND: Nanos = 1_000_000_000;
pub const MINUTE: Nanos = 60 * SECOND;
pub const HOUR: Nanos = 60 * MINUTE;
pub const DAY: Nanos = 24 * HOUR;

const UNITS: [(&str, Nanos); 7] = [
    ("ns", 1),
    ("us", MICROSECOND),
    ("ms", MILLISECOND),
    ("s", SECOND),
    ("min", MINUTE),
    ("h", HOUR),
    ("d", DAY),
];

// Inlined into `map_or`, it divides by whatever bits a `None` holds, which can be very slow.
#[inline(never)]
pub fn period_of(hz: f64) -> Nanos {
    (SECOND as f64 / hz) as Nanos
}

/// The roundest rate that has this period.
pub fn rate_of(period: Nanos) -> f64 {
    let exact = SECOND as f64 / period as f64;
    let rounded = [1.0, 1e2, 1e4].map(|parts| (exact * parts).round() / parts);
    rounded.into_iter().find(|&rate| (period_of(rate) - period).abs() <= 1).unwrap_or(exact)
}

pub fn seconds(time: Nanos) -> f64 {
    time as f64 / SECOND as f64
}

pub fn millis(time: Nanos) -> f64 {
    time as f64 / MILLISECOND as f64
}

/// A negative time becomes zero.
pub fn duration(time: Nanos) -> Duration {
    Duration::from_nanos(time.max(0) as u64)
}

pub fn nanos(duration: Duration) -> Nanos {
    duration.as_nanos().try_into().unwrap_or(Nanos::MAX)
}

/// Multiplies in seconds and rounds to the nearest nanosecond, as Bevy does.
#[expect(clippy::float_cmp, reason = "exactly 1 must change nothing")]
pub fn scaled(time: Nanos, scale: f64) -> Nanos {
    if scale == 1.0 {
        return time;
    }
    Duration::try_from_secs_f64(duration(time).as_secs_f64() * scale).map_or(Nanos::MAX, nanos)
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TimeError {
    #[error("\"{0}\" has a comma; use a decimal point, and no separator for thousands")]
    Comma(String),
    #[error(
        "\"{0}\" is not a duration: give a number and a unit (ns, us, ms, s, min, h or d), such as \"500ms\""
    )]
    NotADuration(String),
    #[error("\"{0}\" is not a finite number")]
    NotFinite(String),
}

/// Reads a number and a unit, such as `500ms` or `1.5 s`.
pub fn parse(text: &str) -> Result<Nanos, TimeError> {
    let lower = text.trim().to_lowercase().replace(['µ', 'μ'], "u").replace('−', "-");
    let number = lower.trim_end_matches(char::is_alphabetic);
    let unit = UNITS.iter().find(|(name, _)| *name == &lower[number.len()..]);
    let number = number.trim_end();
    if number.contains(',') {
        return Err(TimeError::Comma(text.into()));
    }
    let (Some(&(_, unit)), Ok(rough)) = (unit, number.parse::<f64>()) else {
        return Err(TimeError::NotADuration(text.into()));
    };
    if !rough.is_finite() {
        return Err(TimeError::NotFinite(text.into()));
    }
    // Whole units and the fraction go apart, since a float can't hold a year to the nanosecond.
    let digits = if number.contains('e') { None } else { number.split_once('.') };
    let exact = digits.map(|(_, digits)| format!("0.{digits}"));
    let fraction = exact
        .and_then(|text| text.parse::<f64>().ok())
        .map_or(rough.fract(), |f| f.copysign(rough));
    let whole = ((rough - fraction).round() as Nanos).saturating_mul(unit);
    Ok(whole.saturating_add((fraction * unit as f64).round() as Nanos))
}

/// Writes a time so that [`parse`] gives it back exactly.
pub fn exact(time: Nanos) -> String {
    if time == 0 {
        return "0ms".into();
    }
    let sign = if time < 0 { "-" } else { "" };
    let size = time.saturating_abs();
    let fits = |&&(_, unit): &&(&str, Nanos)| size >= unit && (unit <= SECOND || size % unit == 0);
    let (name, unit) = UNITS.iter().rfind(fits).copied().unwrap_or(UNITS[0]);
    let fraction = format!(".{:0digits$}", size % unit, digits = unit.ilog10() as usize);
    format!("{sign}{}{}{name}", size / unit, fraction.trim_end_matches('0').trim_end_matches('.'))
}

/// Writes a time for people, to about three digits.
pub fn readable(time: Nanos) -> String {
    let (unit, name) = match time.saturating_abs() {
        size if size >= 2 * DAY => (DAY, "days"),
        size if size >= HOUR => (HOUR, "h"),
        size if size >= 2 * MINUTE => (MINUTE, "min"),
        size if size >= SECOND && (size >= 2 * SECOND || size % (100 * MILLISECOND) == 0) => {
            (SECOND, "s")
        }
        size if size >= MILLISECOND || size == 0 => (MILLISECOND, "ms"),
        size if size >= MICROSECOND => (MICROSECOND, "µs"),
        _ => (1, "ns"),
    };
    format!("{} {name}", rounded(time as f64 / unit as f64))
}

/// Writes a time to the nearest 10 µs, for a remainder in which a few nanoseconds are only rounding.
pub fn roughly(time: Nanos) -> String {
    const GRAIN: Nanos = 10 * MICROSECOND;
    readable((time as f64 / GRAIN as f64).round() as Nanos * GRAIN)
}

/// Writes a moment of a run for people, finely enough to tell a frame by.
pub fn moment(time: Nanos) -> String {
    format!("{} s", with_decimals(seconds(time), 2))
}
