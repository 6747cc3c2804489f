//! Rows that someone has added in a spreadsheet to sum up the others. They are no frames.

use csv::ByteRecord;

use super::TableLayout;

pub const WHY_SKIPPED: &str = "a total or other summary of the frames";

/// A label is known by its last word, as in a spreadsheet's own "Level 1 Total" or "Grand Total".
const TOTALS: [&str; 4] = ["total", "totals", "subtotal", "sum"];
/// These could also be a frame's own note, such as a quality setting.
const STATISTICS: [&str; 13] = [
    "average",
    "avg",
    "mean",
    "median",
    "min",
    "max",
    "minimum",
    "maximum",
    "count",
    "stdev",
    "deviation",
    "percentile",
    "pct",
];
/// The sum of fewer frames than this is too easily a frame of its own.
const FEWEST_SUMMED: u64 = 5;
/// A spreadsheet may show a total with fewer decimals.
const TOLERANCE: f64 = 1e-3;
/// A total with no label may be followed by so many other figures.
const MOST_AFTER_A_TOTAL: u64 = 4;

/// Reads along with the table. A word can be in any language or missing, so it also does the sum.
#[derive(Debug, Default)]
pub struct Totals {
    time_column: usize,
    /// Where a label would be typed: at the start of the row, or beside the number.
    label_columns: Vec<usize>,
    first_frame: Option<ByteRecord>,
    /// Another column in which the first frame has a number.
    numbered_column: Option<usize>,
    frames: u64,
    sum: f64,
    /// This leaves out an average that stands above the total, and was not known for one.
    sum_of_alike: f64,
    follows_a_summary: bool,
    /// How many frames came before the last one that is their sum.
    frames_before_a_sum: Option<u64>,
}

impl Totals {
    pub fn new(layout: &TableLayout) -> Self {
        let beside = layout.column.checked_sub(1).unwrap_or(1);
        let mut label_columns = vec![0, beside];
        label_columns.dedup();
        // A lane may be called anything.
        let is_a_lane =
            |column: &usize| layout.is_games_own_log() && layout.stream.contains(column);
        label_columns.retain(|column| *column != layout.column && !is_a_lane(column));
        Self { time_column: layout.column, label_columns, ..Self::default() }
    }

    /// Takes each row that has a number for its frame time. Returns whether it is a summary.
    pub fn take(&mut self, row: &ByteRecord, time: f64) -> bool {
        let lacks_a_number = self.numbered_column.is_some_and(|column| !is_numbered(row, column));
        let is_unlike = lacks_a_number || self.has_new_label(row);
        let is_the_sum = self.frames >= FEWEST_SUMMED
            && [self.sum, self.sum_of_alike]
                .iter()
                .any(|sum| *sum > 0.0 && (time - sum).abs() <= sum * TOLERANCE);
        let is_a_statistic = || self.is_labelled(row, &STATISTICS);
        // A profiler may call every frame a total, but a total on top stands alone.
        let is_the_top_row = self.frames == 0 && !self.follows_a_summary;
        let is_summary = ((is_unlike || is_the_top_row) && self.is_called_a_total(row))
            || (is_unlike && is_the_sum)
            || (lacks_a_number && is_a_statistic())
            || (self.follows_a_summary && (lacks_a_number || is_a_statistic()));
        self.follows_a_summary = is_summary;
        if is_summary {
            return true;
        }

        if self.first_frame.is_none() {
            let mut others = (0..row.len()).filter(|&column| column != self.time_column);
            self.numbered_column = others.find(|&column| is_numbered(row, column));
            self.first_frame = Some(row.clone());
        }
        if is_the_sum {
            self.frames_before_a_sum = Some(self.frames);
        }
        self.frames += 1;
        self.sum += time;
        if !is_unlike {
            self.sum_of_alike += time;
        }
        false
    }

    pub fn is_called_a_total(&self, row: &ByteRecord) -> bool {
        self.is_labelled(row, &TOTALS)
    }

    /// A total that looks like any other row cannot be told from a hitch.
    pub fn warning(&self) -> Option<String> {
        let rows_after = self.frames - self.frames_before_a_sum? - 1;
        (rows_after <= MOST_AFTER_A_TOTAL).then(|| {
            "a number at the end is the sum of all those above it. If it is a total and not a frame, delete it.".into()
        })
    }

    fn has_new_label(&self, row: &ByteRecord) -> bool {
        let Some(first) = &self.first_frame else { return false };
        let is_new =
            |&column: &usize| row.get(column) != first.get(column) && !is_numbered(row, column);
        self.label_columns.iter().any(is_new)
    }

    fn is_labelled(&self, row: &ByteRecord, labels: &[&str]) -> bool {
        self.label_columns.iter().filter_map(|&column| row.get(column)).any(|cell| {
            let cell = cell.trim_ascii();
            let label = cell.strip_suffix(b":").unwrap_or(cell);
            let word = label.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
            labels.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(word))
        })
    }
}

/// A date or a time of day counts too.
fn is_numbered(row: &ByteRecord, column: usize) -> bool {
    let cell = row.get(column).unwrap_or_default().trim_ascii();
    cell.first().is_some_and(|first| first.is_ascii_digit() || b"+-.".contains(first))
}
