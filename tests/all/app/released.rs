//! Files that the first release stored, against the results that it gave for them.

use std::path::Path;

use serde_json::Value;

use super::support::{cells, tickscope};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

fn run(arguments: &str) -> String {
    let ran = tickscope(Path::new(FOLDER), &format!("run {arguments}"));
    assert_eq!(ran.status, Some(0), "{arguments}: {}", ran.err);
    ran.out
}

fn results() -> Vec<Value> {
    let results: Vec<Value> =
        serde_json::from_str(include_str!("../../released/results.json")).unwrap();
    assert_eq!(results.len(), 19);
    results
}

fn fnv1a(cells: &[String]) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in cells.iter().flat_map(|cell| cell.bytes().chain([b'\n'])) {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{hash:016x}")
}

#[test]
fn stored_files_give_their_released_summaries_and_checksums() {
    for result in results() {
        let arguments = result["run"].as_str().unwrap();
        let printed: Value =
            serde_json::from_str(&run(&format!("{arguments} --json --checksum"))).unwrap();
        let lanes = result["lanes"].as_array().unwrap();
        assert_eq!(printed["lanes"].as_array().unwrap().len(), lanes.len(), "{arguments}");
        for (index, lane) in lanes.iter().enumerate() {
            for (key, wanted) in lane.as_object().unwrap() {
                assert_eq!(&printed["lanes"][index][key], wanted, "{arguments}: {key}");
            }
        }
    }
}

#[test]
fn stored_files_give_their_released_csv_columns() {
    for result in results() {
        let arguments = result["run"].as_str().unwrap();
        let csv = run(&format!("{arguments} --csv -"));
        for (column, wanted) in result["columns"].as_object().unwrap() {
            assert_eq!(&fnv1a(&cells(&csv, column)), wanted, "{arguments}: {column}");
        }
    }
}

#[test]
fn the_stored_live_run_replays_as_it_was_recorded() {
    let recorded = include_str!("../../released/recording.csv");
    let replayed = run("saved-live.toml --capture recording.csv --csv -");
    for column in ["time_ns", "due", "ticks", "alpha", "dropped_ticks", "simulated_ns", "drawn_ns"]
    {
        assert_eq!(cells(&replayed, column), cells(recorded, column), "{column}");
    }
}
