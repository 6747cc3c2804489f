//! The values that keys take, and how they are typed and shown.

use std::fmt;

use crate::names::{self, UnknownName};
use crate::sim::{Cost, limits};
use crate::units::time::{self, TimeError};
use crate::units::{Nanos, with_decimals};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value {
    Number(f64),
    Time(Nanos),
    /// A cost that varies. One that does not is a time.
    Range(Cost),
    Flag(bool),
    Word(&'static str),
    /// A limit that is switched off.
    None,
}

/// Which values are allowed. Ranges include both ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Number(f64, f64),
    Count(u32, u32),
    Time(Nanos, Nanos),
    /// A time that may be spent, or a range of them.
    Cost,
    Flag,
    Word(&'static [&'static str]),
}

/// Its message goes after the name of whatever the value was for.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ValueError {
    #[error("must be {kind}, not \"{text}\"")]
    NotAllowed { kind: Kind, text: String },
    #[error("must be {kind}, but {cause}")]
    NotATime { kind: Kind, cause: TimeError },
    #[error("has a range that runs backwards: \"{0}\"")]
    Backwards(String),
    #[error(transparent)]
    Word(#[from] UnknownName),
    #[error("{0} (\"none\" switches it off)")]
    NorNone(Box<ValueError>),
}

impl Kind {
    /// Either end of a cost.
    pub const ONE_COST: Self = Self::Time(0, limits::COST);

    /// Reads a typed value.
    pub fn parse(self, text: &str) -> Result<Value, ValueError> {
        let text = text.trim();
        let value = match self {
            // Adding zero turns -0 into 0.
            Self::Number(..) | Self::Count(..) => {
                text.parse().ok().map(|number: f64| Value::Number(number + 0.0))
            }
            Self::Time(..) if text == "0" => Some(Value::Time(0)),
            Self::Time(..) => match time::parse(text) {
                Ok(time) => Some(Value::Time(time)),
                Err(cause) => return Err(ValueError::NotATime { kind: self, cause }),
            },
            Self::Cost => return parse_cost(text),
            Self::Flag => names::find(text, &["true", "on", "false", "off"])
                .map(|word| Value::Flag(matches!(word, "true" | "on"))),
            Self::Word(words) => Some(Value::Word(names::choose(text, words)?)),
        };
        match value {
            Some(value) if self.contains(value) => Ok(value),
            _ => Err(ValueError::NotAllowed { kind: self, text: text.into() }),
        }
    }

    pub fn contains(self, value: Value) -> bool {
        match (self, value) {
            (Self::Number(low, high), Value::Number(number)) => (low..=high).contains(&number),
            (Self::Count(low, high), Value::Number(number)) => {
                number.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(&number)
            }
            (Self::Time(low, high), Value::Time(time)) => (low..=high).contains(&time),
            (Self::Cost, Value::Time(_)) => Self::ONE_COST.contains(value),
            (Self::Cost, Value::Range(Cost { least, most })) => {
                0 <= least && least < most && most <= limits::COST
            }
            (Self::Flag, Value::Flag(_)) => true,
            (Self::Word(words), Value::Word(word)) => words.contains(&word),
            _ => false,
        }
    }
}

/// Reads `2ms`, `9ms..15ms` or `9..15ms`, and a range with a dash as the screen shows it.
fn parse_cost(text: &str) -> Result<Value, ValueError> {
    let end = |end: &str| match Kind::ONE_COST.parse(end) {
        Ok(value) => Ok(value.time().unwrap_or_default()),
        Err(ValueError::NotATime { cause, .. }) => {
            Err(ValueError::NotATime { kind: Kind::Cost, cause })
        }
        Err(_) => Err(ValueError::NotAllowed { kind: Kind::Cost, text: text.into() }),
    };
    let Some((first, second)) = text.split_once("..").or(text.split_once('–')) else {
        return end(text).map(Value::Time);
    };
    let most = end(second.trim_start_matches('='))?;
    let unit = &second[second.trim_end_matches(char::is_alphabetic).len()..];
    let is_bare = first.trim().parse::<f64>().is_ok();
    let least = if is_bare { end(&format!("{first}{unit}"))? } else { end(first)? };
    if least > most {
        return Err(ValueError::Backwards(text.into()));
    }
    Ok(Cost { least, most }.into())
}

impl From<Cost> for Value {
    fn from(cost: Cost) -> Self {
        if cost.varies() { Self::Range(cost) } else { Self::Time(cost.least) }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |number: f64| with_decimals(number, 3);
        match *self {
            Self::Number(low, high) => {
                write!(f, "a number from {} to {}", number(low), number(high))
            }
            Self::Count(low, high) => {
                write!(f, "a whole number from {low} to {}", number(high.into()))
            }
            Self::Time(low, high) => {
                write!(f, "a duration from {} to {}", time::readable(low), time::readable(high))
            }
            Self::Cost => write!(f, "{}, or a range such as \"9ms..15ms\"", Self::ONE_COST),
            Self::Flag => f.write_str("true or false"),
            Self::Word(words) => write!(f, "one of {}", words.join(", ")),
        }
    }
}

impl Value {
    /// A number as it is, a time in nanoseconds, a range as its mean, a flag as 0 or 1.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Time(time) => Some(time as f64),
            Self::Range(cost) => Some(cost.mean() as f64),
            Self::Flag(flag) => Some(u8::from(flag).into()),
            Self::Word(_) | Self::None => None,
        }
    }

    pub fn time(self) -> Option<Nanos> {
        if let Self::Time(time) = self { Some(time) } else { None }
    }

    pub fn cost(self) -> Option<Cost> {
        if let Self::Range(cost) = self { Some(cost) } else { self.time().map(Cost::fixed) }
    }

    pub fn word(self) -> Option<&'static str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    /// Written so that parsing gives it back exactly.
    pub fn exact(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Time(time) => time::exact(time),
            Self::Range(cost) => cost.exact(),
            Self::Flag(flag) => flag.to_string(),
            Self::Word(_) | Self::None => self.to_string(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => f.write_str(&with_decimals(number, 3)),
            Self::Time(time) => f.write_str(&time::readable(time)),
            Self::Range(cost) => cost.fmt(f),
            Self::Flag(flag) => f.write_str(if flag { "on" } else { "off" }),
            Self::Word(word) => f.write_str(word),
            Self::None => f.write_str("none"),
        }
    }
}
