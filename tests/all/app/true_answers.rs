//! Commands and exports that once gave a wrong answer, or left something out in silence.

use std::fmt::Write;
use std::path::Path;

use tickscope::analysis::grading;
use tickscope::app::{Purpose, Request};
use tickscope::formats::built_in;

use super::support::{User, app, column, folder, scenario, scripts, tickscope};

#[test]
fn a_lane_that_ends_early_meets_no_expectation() {
    let documents = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/documents");
    let marked = tickscope(&documents, "mark early-homework.toml early-answer.toml").out;
    assert!(marked.contains(" fail ") && marked.contains("ended early, at 11"), "{marked}");
    let ran = tickscope(&documents, "run early-homework.toml --set tick_hz=30 --set allowance=1ns");
    assert_eq!(ran.status, Some(1));
    assert!(
        ran.err.contains("lost_ms cannot be judged, since lane \"catch-up\" ended early"),
        "{}",
        ran.err
    );
    let swept = tickscope(
        &documents,
        "sweep early-homework.toml --set tick_hz=30 --set allowance=1ns --vary max_ticks=4,8",
    );
    assert!(
        format!("{}{}", swept.out, swept.err).contains("no limit can be advised"),
        "{}",
        swept.out
    );
}

#[test]
fn a_table_has_the_figures_in_which_its_lanes_differ() {
    let table = |second: &str| {
        let text = format!(
            "version = 1\n[[lane]]\ntick_hz = 20\n[[lane]]\ntick_hz = 20\ndraw = '{second}'\n"
        );
        tickscope(folder(&[("s.toml", &text)]).path(), "run s.toml").out
    };
    assert!(table("latest").contains("lag_ms") && !table("interpolate").contains("lag_ms"));
}

#[test]
fn an_export_of_a_replay_has_every_frame_wherever_the_playhead_is() {
    let folder = folder(&[("game.csv", &"20\n".repeat(500))]);
    let mut app = app(built_in::first_screen());
    app.request(Request::OpenPath(folder.path().join("game.csv")));
    app.wait_until(|app| app.sees("500 frames"));
    let mut export = |purpose, name: &str| {
        app.request(Request::UsePath(purpose, folder.path().join(name)));
        app.wait_until(|app| app.sees("Wrote") && app.sees(name));
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    };
    assert_eq!(column(&export(Purpose::Csv, "frames.csv"), "frame").len(), 3 * 500);
    assert_eq!(export(Purpose::Json, "summary.json").matches("\"frames\": 500,").count(), 3);
    assert_eq!(
        export(Purpose::Perfetto, "trace.json").matches("\"name\":\"frame\"").count(),
        3 * 500
    );
}

#[test]
fn what_a_replay_or_a_save_leaves_out_is_said() {
    let stalls = "version = 1\n[[hitch]]\nat = '1s'\nlength = '500ms'\n";
    let folder = folder(&[("game.csv", &"20\n".repeat(99)), ("stalls.toml", stalls)]);
    let left_out = "hitches and clock jumps are left out, since its frames come from game.csv";
    assert!(tickscope(folder.path(), "run stalls.toml --capture game.csv").err.contains(left_out));
    for files in [["game.csv", "stalls.toml"], ["stalls.toml", "game.csv"]] {
        let mut app = app(built_in::first_screen());
        for file in files {
            app.request(Request::OpenPath(folder.path().join(file)));
            app.wait_until(|app| app.state().app.shell.title().contains(file) || app.sees(file));
        }
        app.wait_until(|app| app.sees(left_out));
        app.request(Request::Save);
        app.wait_until(|app| app.sees("It holds the loops, and not the frames of game.csv."));
    }
}

#[test]
fn checking_a_lessons_tasks_takes_memory_in_proportion_to_their_number() {
    let bytes_asked_for = |tasks: usize| {
        let mut text = String::from("scene.bodies = 0\n");
        for _ in 0..tasks {
            let task = "goal = { ticks = { min = 9 } }\nsolution = { tick_hz = 120 }";
            writeln!(text, "[[step]]\ntext = 'Go'\nshow = ['tick_hz']\nplay_to = '100ms'\n{task}")
                .unwrap();
        }
        let lesson = scenario(&text);
        let scripts = scripts();
        allocation_counter::measure(|| {
            assert!(grading::failed_solutions(&lesson, &scripts).is_empty());
        })
        .bytes_total
    };
    assert!(bytes_asked_for(300) < bytes_asked_for(100) * 7 / 2);
}
