//! Numbers as games and spreadsheets write them: with either decimal mark, perhaps with their
//! thousands apart, and perhaps with their unit.

use crate::statistics::median;
use crate::units::{DAY, HOUR, MICROSECOND, MILLISECOND, Nanos, SECOND};

pub const UNITS: [Nanos; 4] = [SECOND, MILLISECOND, MICROSECOND, 1];
/// In nanoseconds: 2,000 frames a second.
pub const SHORTEST_LIKELY_FRAME: f64 = 0.5e6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Time(Nanos),
    Rate,
    /// The number counts the seconds since midnight.
    TimeOfDay,
}

impl Unit {
    pub fn time(self) -> Option<Nanos> {
        match self {
            Self::Time(unit) => Some(unit),
            Self::TimeOfDay => Some(SECOND),
            Self::Rate => None,
        }
    }
}

/// How far a column has moved on. Times of day are in nanoseconds, and start again at midnight.
pub fn step(before: f64, now: f64, carried: Option<Unit>) -> f64 {
    let step = now - before;
    let has_passed_midnight = carried == Some(Unit::TimeOfDay) && step.abs() > (DAY - HOUR) as f64;
    if has_passed_midnight { step - (DAY as f64).copysign(step) } else { step }
}

/// The unit that a word such as `ms`, `seconds` or `fps` names.
pub fn unit_named(word: &str) -> Option<Unit> {
    let word = word.to_lowercase();
    if word == "fps" || word == "hz" {
        return Some(Unit::Rate);
    }
    let stems = ["seconds", "second", "secs", "sec", "s"];
    Some(Unit::Time(match stems.iter().find_map(|stem| word.strip_suffix(stem))? {
        "" => SECOND,
        "m" | "milli" => MILLISECOND,
        // Windows' own µ is not UTF-8, and so comes here as the replacement character.
        "u" | "µ" | "μ" | "\u{fffd}" | "micro" => MICROSECOND,
        "n" | "nano" => 1,
        _ => return None,
    }))
}

/// How a column writes its numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct NumberFormat {
    /// What a lone point or comma means in a cell such as `16,667`, which could be read either way.
    thousands: Option<u8>,
    most_decimals: u32,
    smallest_carried_unit: Option<Nanos>,
}

impl NumberFormat {
    /// Learns from the cells of a column that is in that unit, unless they carry their own.
    pub fn of<'a>(cells: impl Iterator<Item = &'a [u8]>, unit: Nanos) -> Self {
        // Each cell votes on which mark parts the thousands. `16,5` and `1,040,125` show it for sure.
        // `16,667` can only suggest it, and counts only if no cell is sure.
        let mut shown = Vec::new();
        let mut suggested = Vec::new();
        let mut most_decimals = 0;
        let mut carried_units = Vec::new();
        for cell in cells {
            let (digits, own_unit) = without_unit(cell);
            let carried_unit = own_unit.and_then(Unit::time);
            carried_units.extend(carried_unit);
            let unit = carried_unit.unwrap_or(unit);
            let Some((number, (mark, is_ambiguous))) =
                Self::default().parse(digits).zip(last_mark(digits))
            else {
                continue;
            };
            let decimals = digits.iter().rev().take_while(|&&byte| byte != mark);
            most_decimals =
                most_decimals.max(decimals.filter(|byte| byte.is_ascii_digit()).count() as u32);
            if is_ambiguous {
                // With a decimal mark, this would be too few of so small a unit to be a frame.
                let is_too_short =
                    unit <= MICROSECOND && number * (unit as f64) < SHORTEST_LIKELY_FRAME;
                suggested.push(if is_too_short { mark } else { other(mark) });
            } else {
                shown.push(if repeats(digits, mark) { mark } else { other(mark) });
            }
        }
        Self {
            thousands: median(shown).or(median(suggested)),
            most_decimals,
            smallest_carried_unit: carried_units.into_iter().min(),
        }
    }

    /// Returns the time that the last decimal stands for, if there is one and it is no finer than a
    /// nanosecond. A unit that the cells carry goes before the column's `unit`.
    pub fn last_decimal(self, unit: Nanos) -> Option<Nanos> {
        let unit = self.smallest_carried_unit.unwrap_or(unit);
        let step = unit / Nanos::checked_pow(10, self.most_decimals)?;
        (self.most_decimals > 0 && step > 0).then_some(step)
    }

    /// Reads a cell that may carry its unit, or hold a time of day.
    #[inline]
    pub fn parse_with_unit(self, cell: &[u8]) -> Option<(f64, Option<Unit>)> {
        if let Some(number) = self.parse(cell) {
            return Some((number, None));
        }
        match without_unit(cell) {
            (digits, Some(unit)) => Some((self.parse(digits)?, Some(unit))),
            _ => Some((time_of_day(cell)?, Some(Unit::TimeOfDay))),
        }
    }

    pub fn parse(self, cell: &[u8]) -> Option<f64> {
        let cell = cell.trim_ascii();
        let usual = if self.thousands == Some(b'.') { None } else { finite(cell) };
        // Most cells that get this far are labels, or `NA`.
        let is_no_letter = |byte: &u8| !byte.is_ascii_alphabetic() || b"eE".contains(byte);
        usual.or_else(|| cell.iter().all(is_no_letter).then(|| self.parse_unusual(cell))?)
    }

    /// A count is whole, so the mark in `1,250` or `1.250` parts its thousands.
    pub fn parse_count(cell: &[u8]) -> Option<i64> {
        let thousands = last_mark(cell).map(|(mark, _)| mark);
        Some(Self { thousands, ..Self::default() }.parse(cell)? as i64)
    }

    #[cold]
    fn parse_unusual(self, cell: &[u8]) -> Option<f64> {
        let text = str::from_utf8(cell).ok()?.trim().trim_matches('"');
        let text = text.replace('−', "-").replace([' ', '\u{a0}', '\u{202f}', '\''], "_");
        let cell = text.as_bytes();
        let decimal = last_mark(cell).filter(|&(mark, ambiguous)| {
            !(repeats(cell, mark) || ambiguous && self.thousands == Some(mark))
        });
        let (whole, fraction) =
            decimal.and_then(|(mark, _)| text.rsplit_once(char::from(mark))).unwrap_or((&text, ""));
        let groups: Vec<_> = whole.split(['.', ',', '_']).collect();
        let grouped = groups.len() == 1
            || (groups[0].len() <= 4 && groups[1..].iter().all(|group| group.len() == 3));
        let point = if decimal.is_some() { "." } else { "" };
        let plain = format!("{}{point}{fraction}", groups.concat());
        if grouped { finite(plain.as_bytes()) } else { None }
    }
}

fn finite(cell: &[u8]) -> Option<f64> {
    fast_float2::parse(cell).ok().filter(|number: &f64| number.is_finite())
}

/// The last point or comma, and whether it could be either a decimal mark or one for thousands.
fn last_mark(cell: &[u8]) -> Option<(u8, bool)> {
    let place = cell.iter().rposition(|byte| matches!(byte, b'.' | b','))?;
    let before = &cell[..place];
    let after = &cell[place + 1..];
    let could_group = (1..=3).contains(&before.len()) && before[0] != b'0' && after.len() == 3;
    Some((cell[place], could_group && before.iter().chain(after).all(u8::is_ascii_digit)))
}

fn repeats(cell: &[u8], mark: u8) -> bool {
    cell.splitn(3, |&byte| byte == mark).count() == 3
}

fn other(mark: u8) -> u8 {
    if mark == b'.' { b',' } else { b'.' }
}

fn without_unit(cell: &[u8]) -> (&[u8], Option<Unit>) {
    let end_of_digits = cell.iter().rposition(u8::is_ascii_digit).map_or(0, |place| place + 1);
    let (digits, suffix) = cell.split_at(end_of_digits);
    match unit_named(String::from_utf8_lossy(suffix).trim()) {
        Some(unit) => (digits, Some(unit)),
        None => (cell, None),
    }
}

/// Finds `10:00:00.020` in a cell that may also hold a date, and gives it in seconds.
fn time_of_day(cell: &[u8]) -> Option<f64> {
    let mut parts = cell.split(|&byte| byte == b':');
    let (before, minutes, after) = (parts.next()?, parts.next()?, parts.next()?);
    let hours = before.rsplit(|byte| !byte.is_ascii_digit()).next()?;
    let seconds = after.split(|byte| !byte.is_ascii_digit() && !b".,".contains(byte)).next()?;
    let seconds = NumberFormat::default().parse(seconds)?;
    Some(3_600.0 * finite(hours)? + 60.0 * finite(minutes)? + seconds)
}
