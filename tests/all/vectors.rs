//! Reads the reference files in `tests/vectors`.

use std::collections::HashMap;
use std::time::Duration;

pub struct Row {
    cells: HashMap<String, f64>,
    place: String,
}

impl Row {
    pub fn get(&self, column: &str) -> f64 {
        self.cells[column]
    }

    pub fn micros(&self, column: &str) -> Duration {
        Duration::from_micros(self.get(column) as u64)
    }

    #[track_caller]
    pub fn is(&self, column: &str, actual: impl TryInto<u64>) {
        assert_eq!(
            actual.try_into().ok(),
            Some(self.get(column) as u64),
            "{column}, {}",
            self.place
        );
    }

    #[track_caller]
    pub fn is_near(&self, column: &str, actual: impl Into<f64>, tolerance: f64) {
        let (actual, wanted) = (actual.into(), self.get(column));
        assert!(
            (actual - wanted).abs() <= tolerance,
            "{column}, {}: {actual} ≠ {wanted}",
            self.place
        );
    }
}

pub fn rows(name: &str) -> Vec<Row> {
    let path = format!("{}/tests/vectors/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines();
    let header: Vec<_> = lines.next().unwrap().split(',').map(str::to_owned).collect();
    let rows: Vec<_> = (1..)
        .zip(lines)
        .map(|(number, line)| Row {
            cells: header
                .iter()
                .cloned()
                .zip(line.split(',').map(|c| c.parse().unwrap()))
                .collect(),
            place: format!("{name} row {number}"),
        })
        .collect();
    assert!(rows.len() > 20, "{name} is cut short");
    rows
}
