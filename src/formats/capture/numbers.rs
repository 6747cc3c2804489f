//! Numbers as spreadsheets write them: with either decimal mark, and perhaps with thousands apart.

use crate::units::{MICROSECOND, Nanos};

/// In nanoseconds: 2,000 frames a second.
pub const SHORTEST_LIKELY_FRAME: f64 = 0.5e6;

/// What a lone point or comma means in a cell such as `16,667`, which could be read either way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Marks {
    thousands: Option<u8>,
    /// Whether no cell settled it, so that the unit had to.
    pub guessed: bool,
}

impl Marks {
    /// Learns from one column of a table of the first `rows`, which is in that unit.
    pub fn of_sample(
        mut table: csv::Reader<&[u8]>,
        rows: &[u8],
        column: usize,
        unit: Nanos,
    ) -> Self {
        let mut points = 0;
        let mut commas = 0;
        let mut likely_as_they_are = 0;
        for record in table.byte_records().map_while(Result::ok) {
            let cell = record.get(column).unwrap_or_default().trim_ascii();
            let number = Self::default().parse(cell);
            let is_likely =
                number.is_some_and(|number| number * unit as f64 >= SHORTEST_LIKELY_FRAME);
            likely_as_they_are += u32::from(is_likely && last_mark(cell).is_some());
            match (number, last_mark(cell)) {
                // A cell that was cut off is no witness.
                (Some(_), Some((mark, false)))
                    if record.position().is_some_and(|at| !is_last_line(rows, at.byte())) =>
                {
                    return Self {
                        thousands: Some(if repeats(cell, mark) { mark } else { other(mark) }),
                        guessed: false,
                    };
                }
                (Some(_), Some((b'.', _))) => points += 1,
                (Some(_), Some(_)) => commas += 1,
                _ => {}
            }
        }
        let commoner = if commas > points { b',' } else { b'.' };
        // With a decimal mark, these would be too few of so small a unit to be frames.
        let small_unit = unit <= MICROSECOND && points + commas > 2 * likely_as_they_are;
        Self {
            thousands: Some(if small_unit { commoner } else { other(commoner) }),
            guessed: small_unit,
        }
    }

    pub fn parse(self, cell: &[u8]) -> Option<f64> {
        let cell = cell.trim_ascii();
        let usual = if self.thousands == Some(b'.') { None } else { finite(cell) };
        // Some tools write `NA` in most rows.
        usual.or_else(|| cell.iter().any(u8::is_ascii_digit).then(|| self.parse_unusual(cell))?)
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

fn is_last_line(rows: &[u8], start: u64) -> bool {
    !rows[start as usize..].trim_ascii_start().iter().any(|byte| matches!(byte, b'\n' | b'\r'))
}
