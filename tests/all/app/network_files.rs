//! `[network]` in files, links, sweeps, exports and homework, and what is refused with it.

use tickscope::app::{Command, Request};
use tickscope::formats::{link, scenario as file};
use tickscope::machine::Mode;
use tickscope::sim::{Disturbance, Key, Steering, Value};

use super::support::{
    MS, User, app_on, capture_of, cells, column, folder, json, refusal, scenario, tickscope,
    workbench,
};

/// The table's third row.
const STALLED: &str =
    "version = 1\nduration = '20s'\n[network]\n[[hitch]]\nat = '2s'\nlength = '250ms'\n";

#[test]
fn a_lane_overrides_the_table_and_saving_keeps_how_the_file_said_it() {
    let text = "version = 1\n\n# The link.\n[network]\ndelay = \"80ms\"\n\n[[lane]]\nnetwork = { sync = \"slew\" } # Mine.\n\n[[lane]]\nmargin = 4\n";
    let mut read = file::parse(text, "").unwrap();
    let [first, second] = [0, 1].map(|lane| read.starting_settings(lane));
    assert_eq!((first.delay, first.sync, first.margin), (80 * MS, Steering::Slew, 2));
    assert_eq!((second.delay, second.sync, second.margin), (80 * MS, Steering::None, 4));

    read.give(0, &[(Key::Sync, Value::Word("snap"))]);
    read.give(1, &[(Key::Margin, Value::Number(6.0))]);
    let saved = file::to_save(&read, text.as_bytes()).unwrap();
    assert_eq!(
        String::from_utf8(saved).unwrap(),
        text.replace("slew", "snap").replace("= 4", "= 6")
    );
}

#[test]
fn a_link_holds_an_empty_network_and_its_outages() {
    let mut app = app_on("network = {}\noutage = { at = '1s', length = '80ms', every = '3s' }");
    app.request(Request::Share);
    let opened = link::open(&app.shell().notices.copied.take().unwrap()).unwrap();
    assert!(
        format!("{opened:?}").contains("network: Some([])")
            && format!("{opened:?}").contains("Outage { length: 80000000 }")
    );
}

#[test]
fn what_does_not_go_with_a_network_is_refused_by_name() {
    for (lines, named) in [
        ("lane.policy = 'godot'", "policy = godot does not go with [network]"),
        ("lane.script = 'x'", "a script does not go with [network]"),
        ("machine.mode = 'live'", "mode must be \"model\", not \"live\""),
        ("machine.present = 'none'", "present = none does not go"),
        ("machine.timer_noise = '1ms'", "timer_noise = 1 ms does not go"),
        ("lane.machine.clock = 'f32'", "clock = f32 does not go"),
        ("lane.clock_step = '1ms'", "clock_step = 1 ms does not go"),
        ("lane.time_scale = 2", "time_scale = 2 does not go"),
        ("lane.smooth_frames = 4", "smooth_frames = 4 does not go"),
        ("clock_jump = { at = '1s', by = '1s' }", "[[clock_jump]] does not go"),
        ("change = { at = '1s', policy = 'bevy' }", "policy = bevy does not go"),
        (
            "change = [{ at = '1s', policy = 'bevy' }, { at = '1s', policy = 'catch-up' }]",
            "policy = bevy does not go",
        ),
        ("change = { at = '1s', tick_hz = 30 }", "tick_hz cannot change"),
        ("change = { at = '1s', drift_ppm = 30 }", "drift_ppm cannot change"),
        ("outage = { at = '1s', length = '1s', every = '1s' }", "every must be longer than length"),
        ("lane.network = { loss = 5 }", "loss must be a number from 0 to 1"),
        ("lane.network = { tick_hz = 5 }", "it belongs in a [[lane]]"),
        ("machine.delay = '1ms'", "it belongs in [network]"),
    ] {
        let why = refusal(&format!("network = {{}}\n{lines}"));
        assert!(why.contains(named) && why.contains("test.toml, line 3"), "{lines}: {why}");
    }
    for lines in [
        "lane.sync = 'snap'",
        "lane.network = {}",
        "change = { at = '1s', delay = '1s' }",
        "outage = { at = '1s', length = '1s' }",
    ] {
        assert!(refusal(lines).contains("[network] table"), "{lines}");
    }
}

#[test]
fn the_window_and_the_commands_refuse_the_same() {
    let mut bench = workbench(scenario("network = {}"));
    let capture = capture_of(&[MS; 9]).capture().unwrap().clone();
    for (command, named) in [
        (Command::UseMode(Mode::Live), "[network] runs only on the model"),
        (Command::UseCapture(Some(Box::new(capture))), "cannot replay a capture"),
        (Command::Set(Key::Policy, Value::Word("unity")), "policy = unity"),
        (Command::AddLane(0, vec![(Key::Policy, Value::Word("unity"))]), "policy = unity"),
        (Command::Repeat(Disturbance::Outage { length: MS }, Some(MS)), "never comes back"),
    ] {
        let why = bench.apply(command).unwrap_err().to_string();
        assert!(why.contains(named), "{why}");
    }
    let folder = folder(&[("net.toml", STALLED), ("log.csv", "delta_ms\n16\n17\n")]);
    for (arguments, named) in [
        ("run net.toml --capture log.csv", "cannot go with a capture"),
        ("run net.toml --set policy=bevy", "policy = bevy does not go"),
        ("sweep net.toml --vary policy=catch-up,gaffer", "policy = gaffer does not go"),
        ("run --set sync=slew", "sync needs a scenario that has a [network] table"),
        ("sweep --vary margin=1..3", "margin needs a scenario that has a [network] table"),
    ] {
        let ran = tickscope(folder.path(), arguments);
        assert!(
            ran.status == Some(2) && ran.err.replace('\n', " ").contains(named),
            "{arguments}: {}",
            ran.err
        );
    }
}

#[test]
fn a_sweep_and_the_exports_have_the_tables_figures_and_only_with_a_network() {
    let folder = folder(&[("net.toml", STALLED)]);
    let out = |arguments: &str| tickscope(folder.path(), arguments).out;
    let sweep = out("sweep net.toml --vary sync=none,snap,step,slew --csv -");
    assert_eq!(column(&sweep, "missed_inputs"), [1_075.0, 14.0, 364.0, 84.0]);
    let summary = json(&tickscope(folder.path(), "run net.toml --set network.sync=snap --json"));
    assert_eq!(summary["lanes"][0]["missed_inputs"], 14);

    let frames = out("run net.toml --set sync=snap --csv -");
    let total = |name: &str| column(&frames, name).iter().sum::<f64>();
    assert_eq!([total("missed_inputs"), total("jumped_ticks"), total("starved")], [14.0, 8.0, 0.0]);
    assert_eq!(total("replayed_ticks"), summary["lanes"][0]["replayed_ticks"]);
    assert_eq!(cells(&frames, "client_tick").last().unwrap(), "1205");

    let trace: serde_json::Value = serde_json::from_str(&out(
        "run net.toml --set sync=snap --set tick_cost=100us --perfetto -",
    ))
    .unwrap();
    let events = |name: &'static str| {
        trace["traceEvents"].as_array().unwrap().iter().filter(move |event| event["name"] == name)
    };
    assert_eq!(
        events("missed_inputs").map(|event| event["args"]["value"].as_u64().unwrap()).sum::<u64>(),
        14
    );
    assert!(
        events("replay")
            .any(|event| event["dur"] == 100.0 * event["args"]["count"].as_f64().unwrap())
    );

    for arguments in [
        "run spiral --json",
        "run spiral --csv -",
        "run spiral --perfetto -",
        "sweep --vary max_ticks=1,2 --csv -",
        "run spiral",
    ] {
        let plain = out(arguments);
        assert!(
            !plain.is_empty() && !plain.contains("missed_inputs") && !plain.contains("lead_"),
            "{arguments}"
        );
    }
}

#[test]
fn homework_takes_only_the_keys_of_the_network_that_it_names() {
    let homework = STALLED
        .replace("[network]", "editable = ['sync']\nexpect.missed_inputs.max = 20\n[network]");
    let answer = |keys: &str| format!("version = 1\n[network]\n{keys}");
    let folder = folder(&[
        ("homework.toml", &homework),
        ("snap.toml", &answer("sync = 'snap'")),
        ("cheat.toml", &answer("sync = 'slew'\nmargin = 50")),
        ("alone.toml", "version = 1"),
    ]);
    let marks =
        tickscope(folder.path(), "mark homework.toml snap.toml cheat.toml alone.toml --csv -").out;
    assert_eq!(cells(&marks, "verdict"), ["pass", "fail", "fail"]);
}

#[test]
fn the_checks_are_about_a_clients_loop_alone() {
    let folder = folder(&[("net.toml", STALLED), ("alone.toml", "version = 1")]);
    let [client, alone] = ["net", "alone"]
        .map(|name| json(&tickscope(folder.path(), &format!("check {name}.toml --json"))));
    assert_eq!(client, alone);
}
