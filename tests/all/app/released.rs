//! Files that earlier releases stored, against the results that they gave for them.

use std::path::{Path, PathBuf};

use serde_json::Value;
use tickscope::formats::preferences::{LessonProgress, Preferences};

use super::support::{cells, tickscope};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

fn folder(release: &str) -> PathBuf {
    Path::new(FOLDER).join(release)
}

fn stored(release: &str, name: &str) -> String {
    std::fs::read_to_string(folder(release).join(name)).unwrap()
}

fn run(release: &str, arguments: &str) -> String {
    let ran = tickscope(&folder(release), &format!("run {arguments}"));
    assert_eq!(ran.status, Some(0), "{arguments}: {}", ran.err);
    ran.out
}

/// Each result, with the release that gave it.
fn results() -> Vec<(&'static str, Value)> {
    let mut all = Vec::new();
    for (release, count) in [("fe1690c", 19), ("5e331dc", 12)] {
        let results: Vec<Value> = serde_json::from_str(&stored(release, "results.json")).unwrap();
        assert_eq!(results.len(), count);
        all.extend(results.into_iter().map(|result| (release, result)));
    }
    all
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
    for (release, result) in results() {
        let arguments = result["run"].as_str().unwrap();
        let printed: Value =
            serde_json::from_str(&run(release, &format!("{arguments} --json --checksum"))).unwrap();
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
    for (release, result) in results() {
        let arguments = result["run"].as_str().unwrap();
        let csv = run(release, &format!("{arguments} --csv -"));
        for (column, wanted) in result["columns"].as_object().unwrap() {
            assert_eq!(&fnv1a(&cells(&csv, column)), wanted, "{arguments}: {column}");
        }
    }
}

#[test]
fn the_stored_live_run_replays_as_it_was_recorded() {
    let recorded = stored("fe1690c", "recording.csv");
    let replayed = run("fe1690c", "saved-live.toml --capture recording.csv --csv -");
    for column in ["time_ns", "due", "ticks", "alpha", "dropped_ticks", "simulated_ns", "drawn_ns"]
    {
        assert_eq!(cells(&replayed, column), cells(&recorded, column), "{column}");
    }
}

#[test]
fn stored_homework_gets_its_released_marks() {
    let ran = tickscope(&folder("5e331dc"), "mark homework.toml homework.toml answer.toml --csv -");
    assert_eq!(ran.out, stored("5e331dc", "marks.csv"));
}

#[test]
fn stored_settings_are_read_whole() {
    let settings = Preferences::read(stored("5e331dc", "settings.json").as_bytes()).unwrap();
    assert_eq!(
        (settings.light_theme, settings.zoom, settings.window_size),
        (false, 1.1, Some([1_100, 680]))
    );
    let progress = LessonProgress { step: 2, done: false, ..Default::default() };
    assert_eq!(settings.lessons.of("alpha"), Some(&progress));
}
