//! The values that a sweep gives one key.

use crate::sim::{Key, Kind, Value, ValueError};
use crate::units::Nanos;

pub(super) const MOST_COMBINATIONS: usize = 10_000;

/// Its message goes after the name of the key.
#[derive(Debug, thiserror::Error)]
pub enum AxisError {
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error("step {0}")]
    Step(ValueError),
    #[error("takes a list with commas, not a range")]
    NoRange,
    #[error("has a range that runs backwards")]
    Backwards,
    #[error("has more than 10,000 values, the limit for the combinations of a sweep")]
    TooMany,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SweepAxis {
    pub key: Key,
    pub values: Vec<Value>,
}

impl SweepAxis {
    /// Reads values and ranges, with commas between them: `30,60`, `1..16`, `50ms..250ms:50ms`.
    /// A range includes both ends, and steps by 1, or by 1 ms, unless it says otherwise.
    pub fn parse(key: Key, list: &str) -> Result<Self, AxisError> {
        let mut values = Vec::new();
        for entry in list.split(',') {
            match entry.split_once("..") {
                Some((first, rest)) => {
                    values.extend(range(key, first, rest.trim_start_matches('='))?);
                }
                None => values.push(key.parse(entry)?),
            }
            if values.len() > MOST_COMBINATIONS {
                return Err(AxisError::TooMany);
            }
        }
        Ok(Self { key, values })
    }
}

fn range(key: Key, first: &str, rest: &str) -> Result<impl Iterator<Item = Value>, AxisError> {
    // Each step of a sweep is one cost, never a range of them.
    let kind = if key.spec().kind == Kind::Cost { Kind::ONE_COST } else { key.spec().kind };
    let (usual_step, steps) = match kind {
        Kind::Time(_, high) => ("1ms", Kind::Time(1, high)),
        Kind::Number(_, high) => ("1", Kind::Number(0.001, high)),
        Kind::Count(_, high) => ("1", Kind::Count(1, high)),
        Kind::Cost | Kind::Flag | Kind::Word(_) => return Err(AxisError::NoRange),
    };
    let (last, step) = rest.split_once(':').unwrap_or((rest, usual_step));
    let number =
        |kind: Kind, text: &str| kind.parse(text).map(|value| value.number().unwrap_or_default());
    let first = number(kind, first)?;
    let last = number(kind, last)?;
    let step = number(steps, step).map_err(AxisError::Step)?;
    if last < first {
        return Err(AxisError::Backwards);
    }
    let count = (((last - first) / step + 1e-9) as usize).min(MOST_COMBINATIONS) + 1;
    Ok((0..count).map(move |index| match (kind, first + index as f64 * step) {
        (Kind::Time(..), time) => Value::Time(time as Nanos),
        // Rounded, so that three steps of 0.1 are 0.3.
        (_, number) => Value::Number(if step.fract() == 0.0 {
            number
        } else {
            ((number * 1e9).round() / 1e9).min(last)
        }),
    }))
}
