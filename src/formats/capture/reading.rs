//! One way to read a column, and how it is put to the user.

use super::column::{Column, Trend};
use super::header::{Header, is_named};
use super::{Choice, Holds, Offer, streams};
use crate::units::{Nanos, SECOND, readable, rounded};

#[derive(Debug, Clone, Copy)]
pub struct Reading<'a> {
    pub column: &'a Column,
    pub holds: Holds,
    pub unit: Nanos,
}

impl Reading<'_> {
    /// The median of the frame times that it gives, in nanoseconds.
    pub fn median(&self) -> f64 {
        self.column.typical(self.holds) * self.unit as f64
    }

    /// Such as "dt, in ms".
    pub fn describe(&self) -> String {
        let source = match self.holds {
            Holds::Lengths => self.column.title.clone(),
            Holds::Timestamps => format!("the timestamps in {}", self.column.title),
        };
        match self.column.carried {
            Some(_) => format!("{source}, in the unit that each carries"),
            None => streams::column_and_unit(&source, self.unit),
        }
    }

    pub fn offer(&self, header: &Header) -> Offer {
        let Self { column, holds, unit } = *self;
        let values = column.frame_times(holds);
        let time = |value: f64| readable((value * unit as f64).round() as Nanos);
        let first: Vec<String> = values.iter().copied().take(3).map(time).collect();
        let rate = rounded(SECOND as f64 / self.median().max(1.0));

        // A name goes on a command line only if no shell would change it.
        let is_a_plain_word = column.name.starts_with(char::is_alphabetic)
            && column.name.chars().all(|letter| letter.is_alphanumeric() || "_.".contains(letter));
        let namesakes = header.0.iter().filter(|name| is_named(name, &column.name)).count();
        let is_its_own = is_a_plain_word && namesakes == 1;
        let name = if is_its_own { column.name.clone() } else { (column.index + 1).to_string() };
        Offer {
            choice: Choice {
                column: Some(name),
                unit: column.carried.is_none().then_some(unit),
                holds: (column.trend != Trend::Wanders).then_some(holds),
                ..Choice::default()
            },
            reading: self.describe(),
            samples: format!("{}…; about {rate} fps", first.join(", ")),
        }
    }
}
