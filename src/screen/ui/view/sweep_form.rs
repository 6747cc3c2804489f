//! What the user has filled in on the Sweep tab.

use std::sync::Arc;

use crate::analysis::{Sweep, figures};
use crate::sim::{Key, Kind};
use crate::units::Figure;

#[derive(Debug, smart_default::SmartDefault)]
pub struct SweepForm {
    /// A key and its values, as they were typed.
    #[default(with_usual_values(Key::TickHz))]
    pub rows: (Key, String),
    /// `None` gives a column to each figure that the rows' key changes.
    #[default(Some(with_usual_values(Key::MaxTicks)))]
    pub columns: Option<(Key, String)>,
    /// What the user has chosen to colour a sweep of two keys by.
    pub chosen_figure: Option<&'static Figure>,
    pub sweep: Option<Arc<Sweep>>,
    /// The warnings about that sweep.
    pub warnings: Vec<String>,
}

impl SweepForm {
    /// Starts from the keys that matter most on a network, unless the user has chosen others.
    pub fn suit_to_a_client(&mut self) {
        let usual = Self::default();
        if (&self.rows, &self.columns) == (&usual.rows, &usual.columns) {
            self.rows = with_usual_values(Key::Sync);
            self.columns = Some(with_usual_values(Key::Margin));
        }
    }

    /// The figures that the sweep has been found to change.
    pub fn changed(&self) -> &[&'static Figure] {
        let columns = self.sweep.as_ref().and_then(|sweep| sweep.columns());
        columns.map_or(&[], |columns| &columns.changed)
    }

    /// The user's choice, or else missed inputs or lost time, unless the sweep changes only other things.
    pub fn figure(&self) -> &'static Figure {
        let [missed, lost_time] = ["missed_inputs", "lost_ms"].map(figures::named);
        let usual = [missed, lost_time].into_iter().find(|figure| self.changed().contains(figure));
        let expected = if self.rows.0.is_network() { missed } else { lost_time };
        self.chosen_figure.or(usual).or(self.changed().first().copied()).unwrap_or(expected)
    }
}

pub fn with_usual_values(key: Key) -> (Key, String) {
    let values = match key.spec().kind {
        Kind::Flag => "true,false".into(),
        Kind::Word(words) => words.join(","),
        Kind::Number(..) | Kind::Count(..) | Kind::Time(..) | Kind::Cost => key.spec().sweep.into(),
    };
    (key, values)
}
