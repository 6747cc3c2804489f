//! Homework, in the window and under `tickscope mark`.

use egui::Key as Keyboard;
use tickscope::app::{Command, Request};
use tickscope::desktop::files;
use tickscope::formats::scenario;
use tickscope::sim::{Key, Value};

use super::support::{User, app, app_on, cells, folder, tickscope};

/// A frame has room for one tick of 12 ms, 2 ms of drawing, and 2.67 ms of jobs.
const HOMEWORK: &str = "version = 1
title = 'Hold 60 fps'
editable = ['tick_hz', 'allowance']
lane.tick_cost = '12ms'
lane.tick_hz = 120
work = { at = '1s', jobs = 500, cost = '200us' }
expect = { jobs = 500, longest_frame_ms = { max = 16.7 }, ticks = { min = 300 } }
";
const RIGHT: &str = "version = 1\n[[lane]]\ntick_hz = 30\nallowance = '2ms'";

#[test]
fn the_window_shows_the_goals_and_its_saved_answer_passes_the_marking() {
    let folder = folder(&[("homework.toml", HOMEWORK), ("mine.toml", HOMEWORK)]);
    let mut app = app(files::open_scenario(&folder.path().join("mine.toml")).unwrap());
    assert!(app.sees("Hold 60 fps") && app.sees("Not yet. Goals met: 2 of 3."));
    assert!(app.sees("Not met: longest frame must be at most 16.7 ms") && !app.sees("Tick cost"));
    app.run_steps(100);
    for key in [Keyboard::S, Keyboard::P] {
        app.press(key);
        assert!(app.sees("This homework lets you change only tick_hz, allowance."));
    }
    app.enter("Tick rate value", "30");
    app.enter("Allowance value", "2ms");
    assert!(app.sees("Passed. Every goal is met."));
    app.shortcut(Keyboard::S);
    let marked = tickscope(folder.path(), "mark homework.toml mine.toml --csv -");
    assert_eq!(
        marked.out,
        "answer,verdict,goals_met,goals,tick_hz,allowance,why\nmine.toml,pass,3,3,30,2ms,\n"
    );
}

#[test]
fn a_scenario_with_expectations_and_no_editable_keys_has_its_verdict_above_all_the_controls() {
    let mut app = app_on("title = 'Lose nothing'\nexpect.lost_ms = 0");
    assert!(app.sees("Lose nothing") && app.sees("Passed.") && app.sees("Stall length"));
    app.press(Keyboard::S);
    // 61 ticks are due, and 8 run.
    assert!(app.sees("Not met: lost must be 0 ms (now 883 ms)"));
}

#[test]
fn only_the_editable_keys_are_taken_from_an_answer() {
    let cheat = HOMEWORK
        .replace("'12ms'", "'0ms'")
        .replace("jobs = 500", "jobs = 1")
        .replace("16.7", "999");
    let half = "version = 1\nlane.tick_hz = 30";
    let folder = folder(&[
        ("homework.toml", HOMEWORK),
        ("a.toml", RIGHT),
        ("=b.toml", &cheat),
        ("c.toml", half),
    ]);
    assert_eq!(tickscope(folder.path(), "run =b.toml").status, Some(0));
    let ran = tickscope(folder.path(), "mark homework.toml a.toml =b.toml c.toml --csv marks.csv");
    assert_eq!((ran.status, ran.out.lines().count()), (Some(0), 4), "{}", ran.err);
    let csv = std::fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    assert_eq!(cells(&csv, "answer"), ["a.toml", "'=b.toml", "c.toml"]);
    assert_eq!(cells(&csv, "verdict"), ["pass", "fail", "fail"]);
    assert_eq!(cells(&csv, "tick_hz"), ["30", "120", "30"]);
    assert_eq!(cells(&csv, "allowance"), ["2ms", "no limit", "no limit"]);
    // 100 ms of jobs, a tick and the drawing end on the seventh refresh.
    assert_eq!(cells(&csv, "why")[2], "longest frame must be at most 16.7 ms (now 117 ms)");
}

#[test]
fn lanes_are_paired_by_name_and_a_machines_key_may_be_given_for_all() {
    let homework = "version = 1\neditable = ['tick_hz', 'refresh_hz']\nlane = [{ name = 'a' }, { name = 'b' }]\nexpect.lost_ms = 0";
    let answer = "version = 1\nmachine.refresh_hz = 50\nlane = [{ name = 'b', tick_hz = 20 }, { name = 'a', tick_hz = 10, refresh_hz = 30 }]";
    let folder = folder(&[("homework.toml", homework), ("answer.toml", answer)]);
    let csv = tickscope(folder.path(), "mark homework.toml answer.toml --csv -").out;
    let given = ["a.tick_hz", "a.refresh_hz", "b.tick_hz", "b.refresh_hz"]
        .map(|name| cells(&csv, name).concat());
    assert_eq!(given, ["10", "30", "20", "50"]);
}

#[test]
fn an_answer_that_cannot_be_read_gets_its_row_and_the_others_are_still_marked() {
    let folder = folder(&[
        ("homework.toml", HOMEWORK),
        ("a.toml", RIGHT),
        ("bad.toml", "version = 1\ntick_hz = 30"),
    ]);
    let ran = tickscope(folder.path(), "mark homework.toml bad.toml gone.toml a.toml --csv -");
    assert_eq!(cells(&ran.out, "verdict"), ["unreadable", "unreadable", "pass"]);
    assert!(cells(&ran.out, "why")[0].contains("line 2: unknown key \"tick_hz\""));
    assert!(ran.status == Some(2) && ran.err.contains("2 answers could not be read"));

    for (arguments, why) in [
        ("mark a.toml a.toml", "a.toml is not homework"),
        ("mark homework.toml a.toml --csv a.toml", "already an input"),
    ] {
        let ran = tickscope(folder.path(), arguments);
        assert!(ran.status == Some(2) && ran.err.contains(why), "{}", ran.err);
    }
}

#[test]
fn homework_that_could_not_be_marked_is_refused() {
    for (text, why) in [
        ("editable = ['tick_hz']", "needs an [[expect]]"),
        ("editable = []\nexpect.ticks = 1", "must name a key"),
        ("editable = ['tickhz']\nexpect.ticks = 1", "did you mean \"tick_hz\""),
        ("editable = 'draw'\nexpect.ticks = 1\nstep.text = 'x'", "cannot also have"),
    ] {
        let error = scenario::parse(&format!("version = 1\n{text}"), "x").unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_key_that_an_answer_leaves_out_has_its_default_as_when_the_answer_is_run() {
    let homework = "version = 1\neditable = 'max_ticks'\nlane = { tick_hz = 240, max_ticks = 2 }\nexpect.lost_ms = 0";
    let folder = folder(&[("homework.toml", homework), ("answer.toml", "version = 1")]);
    let csv = tickscope(folder.path(), "mark homework.toml answer.toml --csv -").out;
    assert_eq!([cells(&csv, "verdict").concat(), cells(&csv, "max_ticks").concat()], ["pass", "8"]);
}

#[test]
fn no_locked_key_can_be_changed_on_the_way_to_the_windows_verdict() {
    let mut app =
        app_on("editable = 'policy'\nlane = { tick_hz = 240, max_ticks = 2 }\nexpect.lost_ms = 0");
    for policy in ["variable", "catch-up"] {
        app.command(Command::Set(Key::Policy, Value::Word(policy)));
    }
    assert_eq!((app.settings(0).tick_hz, app.settings(0).max_ticks), (240.0, Some(2)));

    let folder = folder(&[("homework.toml", HOMEWORK), ("frames.csv", "delta_ms\n16\n17\n")]);
    for flags in ["--set tick_cost=1ms", "--capture frames.csv"] {
        let ran = tickscope(folder.path(), &format!("homework.toml {flags}"));
        assert!(ran.status == Some(2) && ran.err.contains("as it will be marked"), "{}", ran.err);
    }
    let mut app = app_on("");
    app.request(Request::OpenPath(folder.path().join("frames.csv")));
    app.wait_until(|app| app.bench().session().captures().replayed().is_some());
    app.request(Request::OpenPath(folder.path().join("homework.toml")));
    assert!(app.bench().run().machine().is_modelled());
}
