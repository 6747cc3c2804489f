//! Summaries of runs and captures, for programs.

use serde_json::{Map, Value, json};

use crate::sim::{Ending, time};
use crate::study::Summary;
use crate::study::capture::{Capture, Stream};
use crate::study::summary::{CHECKSUM, FIGURES};

/// Each lane comes with its name, and with the reason why it stopped early, if it did.
pub fn summary<'a>(
    lanes: impl Iterator<Item = (&'a String, &'a Summary, Option<Ending>)>,
) -> String {
    let lanes = lanes.map(|(name, summary, ending)| {
        let mut lane = Map::from_iter([("name".into(), json!(name))]);
        for &(name, value) in &summary.figures {
            let is_count = FIGURES.iter().any(|figure| figure.name == name && figure.is_count);
            lane.insert(name.into(), if is_count { json!(value as u64) } else { json!(value) });
        }
        if summary.checksum.is_some() {
            // As text, since a JSON number may not hold 64 bits.
            lane.insert(CHECKSUM.into(), json!(summary.show(CHECKSUM)));
        }
        if let Some(ending) = ending.filter(|&ending| ending != Ending::Finished) {
            lane.insert("ended_early".into(), json!(ending.to_string()));
        }
        lane
    });
    format!("{:#}\n", json!({ "lanes": lanes.collect::<Vec<_>>() }))
}

/// `part` is what was chosen of the chosen stream.
pub fn capture(capture: &Capture, part: &Stream) -> String {
    let listed = |(number, stream): (usize, &std::sync::Arc<Stream>)| {
        with_figures(json!({ "number": number, "name": stream.name }), stream)
    };
    let skipped: Vec<_> =
        capture.skipped.iter().map(|(why, rows)| json!({ "rows": rows, "why": why })).collect();
    let mut all = with_figures(
        json!({ "format": capture.format, "column": capture.column, "stream": capture.chosen + 1 }),
        part,
    );
    all["sampled"] = json!(capture.sampled);
    all["skipped"] = json!(skipped);
    all["warnings"] = json!(capture.warnings);
    all["streams"] = (1..).zip(&capture.streams).map(listed).collect();
    format!("{all:#}\n")
}

fn with_figures(mut object: Value, stream: &Stream) -> Value {
    object["frames"] = json!(stream.deltas.len());
    object["total_s"] = json!(time::seconds(stream.total));
    object["average_fps"] = json!(stream.average_fps());
    object["low_1_fps"] = json!(stream.low_1_fps);
    object["longest_ms"] = json!(stream.longest_ms());
    object
}
