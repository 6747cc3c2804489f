//! MangoHud logs state neither their unit nor whether a row is a frame. The other columns tell.

use super::TableLayout;
use crate::statistics::median;
use crate::units::{MICROSECOND, MILLISECOND, Nanos};

/// Halfway, in ratio, between a second in milliseconds and a second in microseconds.
const BETWEEN_UNITS: f64 = 31_623.0;
const MOST_MISMATCH: f64 = 0.1;

/// Learns both from the first rows, given the columns `fps` and `elapsed`.
pub fn examine(
    layout: &mut TableLayout,
    sample: &[u8],
    (fps, elapsed): (usize, Option<usize>),
    chosen_unit: Option<Nanos>,
) {
    // fps × frametime is a second, in the log's unit.
    let mut seconds = Vec::new();
    // The step of `elapsed` ÷ frametime is the log's unit, if no frame is missing.
    let mut units = Vec::new();
    let mut rows = 0;
    let mut last_elapsed = None;
    for row in layout.table(sample).into_byte_records().map_while(Result::ok) {
        let number = |column: usize| layout.marks.parse(row.get(column)?);
        let Some(time) = number(layout.column) else { continue };
        let now = elapsed.and_then(number);
        if time > 0.0 {
            seconds.extend(number(fps).filter(|&fps| fps > 0.0).map(|fps| fps * time));
            units.extend(
                now.zip(last_elapsed).map(|(now, before): (f64, f64)| (now - before) / time),
            );
        }
        last_elapsed = now;
        rows += 1;
    }

    let second = median(seconds);
    if second.is_none() && rows > 0 && chosen_unit.is_none() {
        let warning = "the fps column gives no clue to the unit, so milliseconds were assumed.";
        layout.warnings.push(warning.into());
    }
    let is_in_microseconds = second.is_some_and(|second| second > BETWEEN_UNITS);
    layout.unit = chosen_unit.unwrap_or(if is_in_microseconds { MICROSECOND } else { MILLISECOND });
    let mismatch = median(units.iter().map(|own| (own / layout.unit as f64 - 1.0).abs()));
    layout.sampled = mismatch.is_some_and(|mismatch| mismatch > MOST_MISMATCH);
    if mismatch.is_none() && rows > 1 {
        let warning = "with no elapsed column, there is no telling whether this log is sampled.";
        layout.warnings.push(warning.into());
    }
    if layout.sampled {
        layout.warnings.push("this log is sampled: a row is a snapshot, the frames between rows are missing, and the figures describe rows. Record with log_interval=0.".into());
    }
}
