//! What the user has filled in on the Sweep tab.

use std::sync::Arc;

use crate::analysis::{Sweep, figures};
use crate::sim::{Key, Kind};
use crate::units::Figure;

#[derive(Debug)]
pub struct SweepForm {
    /// The rows' key and values, then the columns'.
    pub axes: [(Key, String); 2],
    pub figure: &'static Figure,
    pub sweep: Option<Arc<Sweep>>,
    /// That sweep's.
    pub warnings: Vec<String>,
}

impl Default for SweepForm {
    fn default() -> Self {
        let lost_time = figures::common().find(|figure| figure.name == "lost_ms");
        Self {
            axes: [Key::TickHz, Key::MaxTicks].map(with_usual_values),
            figure: lost_time.expect("a released figure keeps its name"),
            sweep: None,
            warnings: Vec::new(),
        }
    }
}

pub fn with_usual_values(key: Key) -> (Key, String) {
    let values = match key.spec().kind {
        Kind::Flag => "true,false".into(),
        Kind::Word(words) => words.join(","),
        Kind::Number(..) | Kind::Count(..) | Kind::Time(..) => key.spec().sweep.into(),
    };
    (key, values)
}
