//! Summaries of runs and captures, for programs.

use serde_json::{Map, Value, json};

use crate::analysis::Summary;
use crate::analysis::figures::CHECKSUM;
use crate::machine::{Capture, FrameFigures, Stream};
use crate::sim::Breakdown;
use crate::units::Unit;
use crate::units::time;

pub struct LaneResult {
    pub name: String,
    pub summary: Summary,
    /// Why the lane stopped early, if it did.
    pub breakdown: Option<Breakdown>,
}

pub fn summary(lanes: &[LaneResult]) -> String {
    let lanes = lanes.iter().map(|LaneResult { name, summary, breakdown }| {
        let mut lane = Map::from_iter([("name".into(), json!(name))]);
        for &(figure, value) in &summary.figures {
            let value = if figure.unit == Unit::Count { json!(value as u64) } else { json!(value) };
            lane.insert(figure.name.into(), value);
        }
        if summary.checksum.is_some() {
            // As text, since a JSON number may not hold 64 bits.
            lane.insert(CHECKSUM.name.into(), json!(summary.show(&CHECKSUM)));
        }
        if let Some(why) = breakdown {
            lane.insert("ended_early".into(), json!(why.to_string()));
        }
        lane
    });
    format!("{:#}\n", json!({ "lanes": lanes.collect::<Vec<_>>() }))
}

pub fn capture(capture: &Capture) -> String {
    let listed = |(number, stream): (usize, &std::sync::Arc<Stream>)| {
        with_figures(json!({ "number": number, "name": stream.name }), &stream.figures)
    };
    let skipped: Vec<_> =
        capture.skipped.iter().map(|(why, rows)| json!({ "rows": rows, "why": why })).collect();
    let mut all = with_figures(
        json!({ "format": capture.format, "column": capture.stream().column, "stream": capture.chosen + 1 }),
        capture.figures(),
    );
    all["sampled"] = json!(capture.sampled);
    all["skipped"] = json!(skipped);
    all["warnings"] = json!(capture.warnings());
    all["streams"] = (1..).zip(&capture.streams).map(listed).collect();
    format!("{all:#}\n")
}

fn with_figures(mut object: Value, figures: &FrameFigures) -> Value {
    object["frames"] = json!(figures.frames);
    object["total_s"] = json!(time::seconds(figures.total));
    object["average_fps"] = json!(figures.average_fps());
    object["low_1_fps"] = json!(figures.low_1_fps);
    object["longest_ms"] = json!(figures.longest_ms());
    object
}
