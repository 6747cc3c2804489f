//! A sweep as CSV: a row for each cell, with its settings and its figures.

use std::io::{self, Write};

use crate::analysis::{Sweep, figures};
use crate::units::Figure;

pub fn write(out: &mut dyn Write, sweep: &Sweep) -> io::Result<()> {
    let figures: Vec<&Figure> =
        figures::of_a_lane(&sweep.settings()).chain(sweep.figures_of_scene()).collect();
    let keys = sweep.axes.iter().map(|axis| axis.key.name());
    let header: Vec<&str> = keys.chain(figures.iter().map(|figure| figure.name)).collect();
    writeln!(out, "{},ended_early", header.join(","))?;
    for (settings, outcome) in sweep.outcomes() {
        let cell = |figure: &&Figure| {
            outcome.get(figure).map(|value| value.to_string()).unwrap_or_default()
        };
        let values = settings.iter().map(|(_, value)| value.exact());
        let cells: Vec<_> = values.chain(figures.iter().map(cell)).collect();
        writeln!(out, "{},{}", cells.join(","), outcome.fault.is_some())?;
    }
    Ok(())
}
