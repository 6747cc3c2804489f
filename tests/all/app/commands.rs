//! The real binary, without a window.

use std::process::Stdio;

use super::support::{Ran, binary, cells, column, folder, json, near, tickscope};

/// The hitch ends on refresh 91, so the next frame owes 31 ticks and drops 23.
const STALL: &str = "version = 1\nduration = '2s'\nlane = { name = '=1+1', tick_cost = '100us' }\nhitch = { at = '1s', length = '500ms' }\n";

#[test]
fn run_sums_up_a_stall() {
    let folder = folder(&[("s.toml", STALL)]);
    let lane = &json(&tickscope(folder.path(), "run s.toml --json --checksum"))["lanes"][0];
    assert_eq!((&lane["name"], lane["checksum"].as_str().unwrap().len()), (&"=1+1".into(), 16));
    let wanted = [
        ("frames", 90.0),
        ("ticks", 97.0),
        ("dropped_ticks", 23.0),
        ("clamped_ms", 0.0),
        ("lost_ms", 383.333),
        ("speed", 97.0 / 120.0),
        ("average_fps", 45.0),
        ("low_1_fps", 60.0 / 31.0),
        ("longest_frame_ms", 516.667),
        ("max_pending", 8.0),
        ("max_deferred", 0.0),
        ("jobs", 0.0),
        ("judder_ms", (500.0 + 116.667) / 89.0),
    ];
    for (name, value) in wanted {
        near(lane[name].as_f64().unwrap(), value, 1e-3);
    }
    let table = tickscope(folder.path(), "run s.toml --set max_ticks=30").out;
    assert!(
        table.lines().any(|line| line.split_whitespace().eq(["dropped_ticks", "1"])),
        "{table}"
    );
}

#[test]
fn the_csv_balances_keeps_names_as_text_and_replays() {
    let folder = folder(&[("s.toml", STALL)]);
    let csv = tickscope(folder.path(), "run s.toml --csv - --set timer_noise=1ms").out;
    assert_eq!(cells(&csv, "lane"), ["'=1+1"; 90]);
    let terms = ["simulated_ns", "held_ns", "dropped_ns", "clamped_ns", "adjusted_ns"]
        .map(|name| column(&csv, name));
    assert_eq!(
        (0..90).map(|row| terms.iter().map(|term| term[row]).sum()).collect::<Vec<f64>>(),
        column(&csv, "elapsed_ns")
    );
    std::fs::write(folder.path().join("run.csv"), &csv).unwrap();
    let replay = tickscope(folder.path(), "run s.toml --capture run.csv --csv -").out;
    for name in ["ticks", "alpha"] {
        assert_eq!(cells(&replay, name), cells(&csv, name));
    }
    assert_eq!(
        json(&tickscope(folder.path(), "inspect run.csv --json"))["streams"][0]["name"],
        "=1+1"
    );
}

#[test]
fn the_perfetto_trace_nests_its_slices_in_microseconds() {
    let trace = json(&tickscope(folder(&[("s.toml", STALL)]).path(), "run s.toml --perfetto -"));
    let events = trace["traceEvents"].as_array().unwrap();
    let named =
        |name: &str| events.iter().filter(|event| event["name"] == name).collect::<Vec<_>>();
    assert_eq!((named("frame").len(), named("tick").len(), named("pending").len()), (90, 8, 90));
    assert_eq!(
        (&named("hitch")[0]["ts"], &named("hitch")[0]["dur"]),
        (&1_002_100.0.into(), &500_000.0.into())
    );
    let mut frame = 0.0..=0.0;
    for slice in events.iter().filter(|event| event["ph"] == "X" && event["tid"] == 1) {
        let start = slice["ts"].as_f64().unwrap();
        let end = start + slice["dur"].as_f64().unwrap();
        frame = if slice["name"] == "frame" { start..=end } else { frame };
        assert!(frame.contains(&start) && frame.contains(&end));
    }
}

#[test]
fn the_exit_status_says_whose_fault_it_is() {
    let folder = folder(&[
        ("s.toml", STALL),
        ("wrong.toml", &format!("{STALL}expect.dropped_ticks.max = 22")),
        ("c.csv", "16\n17\n"),
        ("endless.toml", "version = 1\nhitch = { at = 'inf s', length = '1s' }"),
    ]);
    for (arguments, status, words) in [
        ("run wrong.toml", 1, "dropped_ticks is 23, but should be at most 22"),
        ("run", 2, "name a scenario"),
        ("run --set tick_cost=1e999ms", 2, "tick_cost must be a duration"),
        ("run endless.toml", 2, "line 2: at must be a duration"),
        ("run missing.toml", 2, "missing.toml"),
        ("run spirl", 2, "did you mean \"spiral\""),
        ("run s.toml --set tick_hz=1e9", 2, "10,000"),
        ("run s.toml --set policy=unity --set max_ticks=3", 2, "no use"),
        ("run s.toml --json --csv -", 2, "standard output"),
        ("run --capture c.csv --csv c.csv", 2, "already an input"),
        ("run --capture c.csv --stream 2", 2, "no stream 2"),
        ("run spiral --from 1s", 2, "--from is about a capture"),
        ("sweep --vary max_ticks=1,2 --unit s", 2, "--unit is about a capture"),
        ("--follow", 2, "--follow is about a capture"),
        ("c.csv --column none", 2, "column none"),
        ("none.csv --follow", 2, "none.csv"),
        ("run --capture c.csv --from 1h", 2, "no whole frame"),
        ("sweep s.toml --vary tick_hz=1..101 --vary max_ticks=1..100", 2, "10,000"),
        ("shot s.toml --at 3s --out a.png", 2, "ends at 2 s"),
        ("run s.toml --csv nowhere/a.csv", 3, "folder does not exist"),
    ] {
        let ran = tickscope(folder.path(), arguments);
        assert!(
            ran.status == Some(status) && ran.err.contains(words),
            "{arguments}: {:?} {}",
            ran.status,
            ran.err
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_computer_that_lacks_something_is_told_what_to_do() {
    let folder = folder(&[]);
    let no_display = tickscope(folder.path(), "");
    let bad_display = binary(folder.path(), "")
        .env("DISPLAY", folder.path().join("no-socket:0"))
        .output()
        .unwrap()
        .into();
    let no_adapter = binary(folder.path(), "shot --out a.png")
        .env("WGPU_BACKEND", "metal")
        .output()
        .unwrap()
        .into();
    for (ran, words) in
        [(no_display, "xvfb-run"), (bad_display, "xvfb-run"), (no_adapter, "mesa-vulkan-drivers")]
    {
        let Ran { status, err, .. } = ran;
        assert!(
            status == Some(3) && err.contains(words) && err.lines().count() == 1,
            "{status:?} {err}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = folder(&[("s.toml", STALL), ("old.csv", "precious")]);
    // A limit on the size of files fails a write halfway, as a full disk does.
    let schedule = format!(
        "trap '' XFSZ; ulimit -f 4; exec '{}' run s.toml --csv old.csv",
        env!("CARGO_BIN_EXE_tickscope")
    );
    let full: Ran = std::process::Command::new("sh")
        .args(["-c", &schedule])
        .current_dir(folder.path())
        .output()
        .unwrap()
        .into();
    let path = folder.path().join("old.csv");
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    for ran in [full, tickscope(folder.path(), "run s.toml --csv old.csv")] {
        assert!(ran.status == Some(3) && ran.err.contains("cannot write old.csv"), "{}", ran.err);
    }
    assert_eq!(
        (
            std::fs::read_to_string(path).unwrap().as_str(),
            folder.path().read_dir().unwrap().count()
        ),
        ("precious", 2)
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = folder(&[]);
    let mut child = binary(folder.path(), "run stall --set duration=24h --csv -")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let ran: Ran = child.wait_with_output().unwrap().into();
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
}

#[test]
fn a_part_of_a_capture_can_be_chosen() {
    let folder = folder(&[("c.csv", "5000\n10\n20\n30\n40\n")]);
    let part = json(&tickscope(folder.path(), "inspect c.csv --json --from 5s --to 5060ms"));
    assert_eq!(
        (&part["frames"], &part["longest_ms"], &part["streams"][0]["frames"]),
        (&3.into(), &30.0.into(), &5.into())
    );
    assert_eq!(
        column(
            &tickscope(folder.path(), "run --capture c.csv --from 5.03s --csv -").out,
            "delta_ns"
        ),
        [30e6, 40e6]
    );
}

#[test]
fn a_sweep_runs_every_combination() {
    // Ten frames of 50 ms are one in a hundred; the one of 5 s is a loading screen.
    let capture = format!("5000\n{}", format!("{}50\n", "10\n".repeat(99)).repeat(10));
    let folder = folder(&[("c.csv", &capture)]);
    let ran = tickscope(
        folder.path(),
        "sweep --capture c.csv --set tick_cost=2ms --vary max_ticks=4..5 --vary tick_hz=100,200 --csv -",
    );
    assert!(ran.out.starts_with("max_ticks,tick_hz,frames,"));
    assert_eq!(
        column(&ran.out, "dropped_ticks"),
        [496.0 + 10.0, 996.0 + 60.0, 495.0, 995.0 + 50.0]
    );
}

#[test]
fn lessons_version_and_completions_print() {
    let folder = folder(&[]);
    let run = |arguments| tickscope(folder.path(), arguments).out;
    let names: Vec<_> =
        run("lessons").lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(
        (names.len(), names[..7].join(" ")),
        (26, "variable-step accumulator alpha stall spiral work-budget write-it".into())
    );
    assert_eq!(run("lessons beat"), include_str!("../../../assets/lessons/beat.toml"));
    assert_eq!(run("--version").trim(), concat!("tickscope ", env!("CARGO_PKG_VERSION")));
    assert!(run("completions bash").contains("--perfetto"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn shot_writes_a_png_and_a_gif() {
    let folder = folder(&[]);
    for arguments in [
        "shot spiral --at 3s --size 800x500 --out a.png",
        "shot --at 1s --to 1.2s --size 640x400 --out a.gif",
    ] {
        assert_eq!(tickscope(folder.path(), arguments).status, Some(0));
    }
    let open =
        |name| std::io::BufReader::new(std::fs::File::open(folder.path().join(name)).unwrap());
    assert_eq!(png::Decoder::new(open("a.png")).read_info().unwrap().info().size(), (800, 500));
    let delays: Vec<_> = gif::Decoder::new(open("a.gif"))
        .unwrap()
        .into_iter()
        .map(|frame| frame.unwrap().delay)
        .collect();
    assert_eq!(delays, [2; 10]);
}
