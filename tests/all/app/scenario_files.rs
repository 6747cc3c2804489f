//! Reading and writing scenarios.

use proptest::prelude::*;

use tickscope::analysis::{expectations, figures};
use tickscope::desktop::files;
use tickscope::document::Scenario;
use tickscope::formats::built_in::{FIRST_SCREEN, LESSONS};
use tickscope::formats::scenario as file;
use tickscope::sim::{Key, Value};
use tickscope::units::time;

use super::support::{MS, folder, scenario, seeded, summaries};

fn saved(scenario: &Scenario, original: &str) -> String {
    String::from_utf8(file::to_save(scenario, original.as_bytes()).unwrap()).unwrap()
}

#[test]
fn an_error_names_the_file_the_line_the_key_and_what_is_allowed() {
    let cases = [
        ("[[lane]]\ntick_hzz = 3", 3, "did you mean \"tick_hz\""),
        ("[[lane]]\npolicy = 'godto'", 3, "did you mean \"godot\""),
        ("[[lane]]\ntick_hz = nan", 3, "tick_hz must be a number from 1 to 10,000"),
        ("[[lane]]\ntick_hz = 0", 3, "from 1 to 10,000"),
        ("[[lane]]\nmax_ticks = -1", 3, "\"none\" switches it off"),
        ("[[lane]]\nmax_ticks = 2.5", 3, "whole number"),
        ("[[lane]]\ntick_cost = 5", 3, "a number and a unit"),
        ("[[lane]]\ntick_cost = '4s'", 3, "to 3 s"),
        ("[[lane]]\npolicy = 'bevy'\nmax_ticks = 3", 4, "max_ticks is of no use to policy bevy"),
        ("tick_hz = 30", 2, "belongs in a [[lane]]"),
        ("duration = '25h'", 2, "to 24 h"),
        ("duration = 10s", 2, "quotes"),
        ("[scene]\nbodies = 1000001", 3, "1,000,000"),
        ("[machine]\nvsync = false\nrender_cost = '10us'", 4, "at least 50 µs"),
        (
            "[machine]\nmode = 'live'\n[[hitch]]\nat = '1s'\nlength = '4s'",
            6,
            "at most 3 s in live mode",
        ),
        ("\n[[hitch]]\nat = '1s'", 3, "needs the key \"length\""),
        ("[[hitch]]\nat = '1s'\nlength = '1s'\nevery = '0s'", 5, "every must be"),
        ("[[change]]\nat = '1s'\nlane = 'other'\nmax_ticks = 2", 4, "one of catch-up"),
        ("[[change]]\nat = '1s'\njitter_fix = 1", 4, "no use"),
        ("[[expect]]\nticks = { min = 5, max = 1 }", 3, "min above its max"),
        ("[[step]]\ntext = 'It ran {tikcs}.'", 3, "did you mean \"ticks\""),
        (&"[[lane]]\n".repeat(7), 8, "the limit is 6"),
    ];
    for (text, line, words) in cases {
        let error =
            file::parse(&format!("version = 1\n{text}"), "my.toml").unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("my.toml, line {line}: ")) && error.contains(words),
            "{text}\n{error}"
        );
    }
    assert!(
        file::parse("version = 2\nnovelty = 1", "my.toml")
            .unwrap_err()
            .to_string()
            .contains("only version 1")
    );
    assert!(file::parse("", "my.toml").unwrap_err().to_string().contains("version = 1"));
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let text = "version = 1\ntitle = \"Café\"\n[[lane]]\npolicy = \"Step-Limit\"\ntick_hz = 60.0\ntick_cost = \"500 µs\"\n";
    let clean = scenario(
        "title = 'Café'\n[[lane]]\npolicy = 'step-limit'\ntick_hz = 60\ntick_cost = '500us'",
    );
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let latin = text.chars().map(|letter| letter as u8).collect();
    let folder = folder(&[]);
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        latin,
    ] {
        let path = folder.path().join("saved.toml");
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(files::open_scenario(&path).unwrap().scenario, clean);
    }
    let unmarked = file::open(utf16(text, u16::to_le_bytes), "saved.toml".as_ref());
    assert!(unmarked.unwrap_err().to_string().contains("UTF-16 with no byte-order mark"));
}

/// A few such letters are little for a detector to go on.
#[test]
fn a_short_file_in_windows_1252_is_read_as_that() {
    for title in ["250µs", "60 ± 1 °", "naïve", "Größe", "Þór", "señor", "½ × 2"] {
        let bytes =
            format!("version = 1\ntitle = '{title}'").chars().map(|letter| letter as u8).collect();
        assert_eq!(file::open(bytes, "old.toml".as_ref()).unwrap().scenario.title, title);
    }
}

#[test]
fn a_file_over_1_mib_is_refused() {
    let folder = folder(&[("big.toml", &format!("version = 1\n#{}", "x".repeat(1 << 20)))]);
    assert!(
        files::open_scenario(&folder.path().join("big.toml"))
            .unwrap_err()
            .to_string()
            .contains("1 MiB")
    );
}

#[test]
fn repeated_names_gain_a_number() {
    assert_eq!(
        scenario("lane = [{}, {}, { name = 'catch-up 2' }, { policy = 'bevy' }]").lane_names(),
        ["catch-up", "catch-up 3", "catch-up 2", "bevy"]
    );
}

#[test]
fn every_lesson_survives_being_written_afresh() {
    for lesson in LESSONS {
        let read = file::parse(lesson.text, lesson.name).unwrap();
        assert_eq!(file::parse(&saved(&read, ""), lesson.name).unwrap(), read);
        assert_eq!(saved(&read, lesson.text), lesson.text);
    }
}

#[test]
fn saving_keeps_comments_and_changes_only_what_differs() {
    let text = "# Mine.\nversion = 1\n\n[[lane]] # the first\ntick_hz = 30 # slow\n\n# A load.\n[[hitch]]\nat = \"1 s\"\nlength = \"0.5s\"\n";
    let mut edited = file::parse(text, "").unwrap();
    edited.give(0, &[(Key::TickHz, Value::Number(45.0))]);
    edited
        .schedule
        .events
        .extend(scenario("hitch = { at = '2s', length = '5ms' }").schedule.events);
    let wanted = text.replace("30", "45") + "\n[[hitch]]\nat = \"2s\"\nlength = \"5ms\"\n";
    assert_eq!(saved(&edited, text), wanted);
}

#[test]
fn the_examples_in_the_docs_run_and_meet_their_expectations() {
    let docs = [
        include_str!("../../../docs/scenarios.md"),
        include_str!("../../../docs/teaching.md"),
        include_str!("../../../docs/network.md"),
    ];
    let examples: Vec<_> = docs
        .iter()
        .flat_map(|doc| doc.split("```toml\n").skip(1))
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(examples.len() >= 4);
    for example in examples {
        let scenario = file::parse(example, "the example").unwrap();
        assert_eq!(expectations::failures(&scenario, &summaries(&scenario)), Vec::<String>::new());
    }
    let figures = tickscope::world::scenes::ALL
        .iter()
        .flat_map(|scene| figures::available(scene))
        .map(|figure| figure.name);
    for name in Key::all().map(Key::name).chain(figures) {
        assert!(docs[0].contains(&format!("`{name}`")), "{name} is not documented");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_time_is_read_back_exactly(time in prop_oneof![-5 * MS..5 * MS, 0..365 * time::DAY]) {
        prop_assert_eq!(time::parse(&time::exact(time)), Ok(time));
    }

    #[test]
    fn a_mangled_scenario_is_read_or_refused_by_line(place: prop::sample::Index, length in 0..12_usize, junk in "[-0-9a-z\"=\\[\\].{}µ \n]{0,6}") {
        let start = place.index(FIRST_SCREEN.len());
        let text = format!("{}{junk}{}", &FIRST_SCREEN[..start], &FIRST_SCREEN[(start + length).min(FIRST_SCREEN.len())..]);
        match file::parse(&text, "f") {
            Ok(read) => prop_assert_eq!(file::parse(&saved(&read, ""), "f").unwrap(), read),
            Err(error) => prop_assert!(error.to_string().starts_with("f, line ")),
        }
    }
}
