//! Scripts in scenario files, links, sweeps, exports and homework, and `.js` files in a scenario's place.

use std::fs;

use tickscope::app::{Command, Purpose, Request};
use tickscope::desktop::files;
use tickscope::formats::{link, scenario as file};

use super::support::{
    User, app, cells, column, folder, json, near, refusal, scenario, scripted, starting_point,
    tickscope,
};

const LIBRARY: &str = "// It lacks its last semicolon.\nconst everyFrame = (work) => requestAnimationFrame(() => { work(); everyFrame(work); })";
const USES_IT: &str = "(() => everyFrame(() => { scope.tick(1 / 60); scope.draw(); }))();\n";

#[test]
fn any_script_comes_back_from_a_file_and_from_a_link_as_it_was() {
    let mut written = scenario(&scripted("away = { at = '1s', length = '2s', every = '5s' }", ""));
    for script in ["a\n", "'''\"\"\"\\n\t`${é}`\n\n", "\n// \u{1b}[0m \u{feff}日本語", ""] {
        written.lanes[0].script = Some(script.into());
        let bytes = file::to_save(&written, &[]).unwrap();
        assert_eq!(file::read_bytes(bytes, "saved").unwrap().scenario, written);
        let fragment = link::fragment_holding(&written, None).unwrap();
        assert_eq!(link::open(&format!("#{fragment}")).unwrap().scenario, written);
    }
}

#[test]
fn what_a_script_cannot_go_with_is_refused_by_name() {
    for (text, words) in [
        ("lane = { script = '', policy = 'unity' }", "takes the place of a policy"),
        ("lane = { policy = 'script' }", "policy must be one of"),
        ("lane = { script = '', tick_hz = 30 }", "tick_hz is of no use to a script"),
        (
            "lane.script = ''\nchange = { at = '1s', policy = 'unity' }",
            "policy is of no use to a script",
        ),
        ("machine.mode = 'live'\nlane.script = ''", "only on the model machine"),
        ("duration = '31min'\nlane.script = ''", "lasts at most 30 min"),
        ("editable = ['script']\nexpect.checks = ['speed']", "no [[lane]] has one"),
        ("expect.checks = ['sped']", "did you mean \"speed\""),
    ] {
        assert!(refusal(text).contains(words), "{}", refusal(text));
    }
    let folder = folder(&[("a.js", USES_IT), ("b.toml", "version = 1"), ("c.csv", "ms\n16\n17\n")]);
    for (arguments, words) in [
        ("run a.js b.toml", "only .js files can be joined, and b.toml is not one"),
        ("run a.js --capture c.csv", "takes no --capture"),
        ("sweep a.js --vary tick_hz=30,60", "has no use for tick_hz"),
        ("run b.toml --csv a.js", "a.js is a script, and an export never replaces one"),
        ("run missing.js", "cannot read missing.js"),
    ] {
        let ran = tickscope(folder.path(), arguments);
        assert!(ran.status == Some(2) && ran.err.contains(words), "{arguments}: {}", ran.err);
    }
}

#[test]
fn files_are_joined_in_order_and_a_mistake_is_told_by_its_own_files_line() {
    let folder =
        folder(&[("library.js", LIBRARY), ("mine.js", USES_IT), ("wrong.js", "\n\n  nothing();")]);
    let summary = json(&tickscope(
        folder.path(),
        "run library.js mine.js --set refresh_hz=120 --json --csv frames.csv",
    ));
    near(summary["lanes"][0]["speed"].as_f64().unwrap(), 2.0, 0.002);
    let csv = fs::read_to_string(folder.path().join("frames.csv")).unwrap();
    assert_eq!(
        (column(&csv, "ticks"), cells(&csv, "lane")[0].as_str()),
        (vec![1.0; 1_201], "script")
    );

    for (arguments, place) in [
        ("library.js wrong.js", "wrong.js, line 3, column 3"),
        ("wrong.js library.js", "wrong.js, line 3"),
    ] {
        let ran = tickscope(folder.path(), &format!("run {arguments} --csv frames.csv"));
        assert!(ran.status == Some(2) && ran.err.contains(place), "{}", ran.err);
    }
    assert_eq!(fs::read_to_string(folder.path().join("frames.csv")).unwrap(), csv);
}

#[test]
fn a_sweep_runs_the_script_in_each_cell() {
    let only_slow = starting_point("tick-a-frame")
        .replace("loop() {", "loop(now) { if (now > 0 && now < 5) nothing();");
    let folder = folder(&[("loop.js", &only_slow), ("wrong.js", "nothing();")]);
    let ran = tickscope(folder.path(), "sweep loop.js --vary refresh_hz=30,120,240 --csv -");
    let speeds = column(&ran.out, "speed");
    near(speeds[0], 0.5, 0.002);
    near(speeds[1], 2.0, 0.002);
    assert_eq!(cells(&ran.out, "ended_early"), ["false", "false", "true"]);
    let ran = tickscope(folder.path(), "sweep wrong.js --vary refresh_hz=30,60");
    assert!(ran.status == Some(2) && ran.err.contains("wrong.js, line 1"), "{}", ran.err);
}

#[test]
fn mark_runs_the_checks_on_each_answers_script_and_takes_nothing_else_from_it() {
    let top = "version = 1\neditable = ['script']\nexpect.checks = ['speed', 'away']";
    let homework = scripted(top, &starting_point("tick-a-frame"));
    let cheat =
        scripted("version = 1\nmachine.frame_limit = 60", &starting_point("native-frame-skip"));
    let folder = folder(&[
        ("homework.toml", &homework),
        ("right.js", &starting_point("fixed-step")),
        ("half.toml", &cheat),
        ("broken.js", "=1"),
        ("policy.toml", "version = 1"),
    ]);
    let ran = tickscope(
        folder.path(),
        "mark homework.toml right.js half.toml broken.js policy.toml --csv -",
    );
    assert_eq!(cells(&ran.out, "verdict"), ["pass", "fail", "fail", "fail"]);
    assert_eq!(cells(&ran.out, "goals_met"), ["2", "1", "0", "1"]);
    let why = cells(&ran.out, "why");
    assert!(
        why[1].contains("11.8 s") && why[2].contains("Line 1, column 1") && why[3].contains("240%")
    );
    let ran = tickscope(folder.path(), "run homework.toml");
    assert!(ran.status == Some(1) && ran.err.contains("Expectation failed: speed"), "{}", ran.err);

    let mut app = app(files::open_scenario(&folder.path().join("homework.toml")).unwrap());
    app.wait_for_checks();
    assert!(app.sees("Goals met: 1 of 2"));
    app.command(Command::SetScript(0, starting_point("fixed-step").into()));
    app.wait_for_checks();
    assert!(app.sees("Passed."));
    app.request(Request::UsePath(Purpose::SaveAs, folder.path().join("answer.toml")));
    assert!(tickscope(folder.path(), "mark homework.toml answer.toml").out.contains("pass"));
}

#[test]
fn the_window_runs_the_files_again_when_either_changes_and_saves_only_its_own() {
    let own = USES_IT.replace('\n', "\r\n");
    let folder = folder(&[("library.js", LIBRARY), ("mine.js", &own)]);
    let [library, mine] = ["library.js", "mine.js"].map(|name| folder.path().join(name));
    let mut app = app(files::open_script(std::slice::from_ref(&library), &mine).unwrap());
    app.wait_for_checks();
    assert!(app.sees("240% on a 144 Hz display"));
    fs::write(&library, LIBRARY.replace("work();", "work(); work();")).unwrap();
    app.wait_until(|app| app.sees("480% on a 144 Hz display"));

    let source = app.bench().document().scenario().lanes[0].script.clone().unwrap();
    app.command(Command::SetScript(0, format!("{source}// Mine.\n").into()));
    app.request(Request::Save);
    assert_eq!(fs::read_to_string(&mine).unwrap(), own + "// Mine.\r\n");
    assert!(!app.shell().has_unsaved_work());

    // A change in the library's part has no place in either file.
    app.command(Command::SetScript(0, format!("// Above.\n{source}").into()));
    app.request(Request::Save);
    app.wait_until(|app| app.sees("Save scenario as"));
    assert!(
        fs::read_to_string(&mine).unwrap().ends_with("// Mine.\r\n")
            && app.shell().has_unsaved_work()
    );
}
