//! The pipeline's keys, figures and exports.

use serde_json::Value;
use tickscope::analysis::{Summary, figures, warnings};
use tickscope::document::Opened;
use tickscope::formats::scenario::overrides;
use tickscope::machine::MachineSpec;
use tickscope::run::Runner;
use tickscope::sim::Present;

use super::support::{
    MS, capture_of, cells, column, folder, maybe_measured, measured, modelled, near, refusal,
    run_to_end, scenario, tickscope,
};

fn on(machine: &str) -> String {
    format!("duration = '60s'\nscene.bodies = 0\nmachine = {{ {machine} }}\n")
}

#[test]
fn steady_machines_have_the_rates_and_latencies_of_their_arithmetic() {
    let refresh = 1_000.0 / 60.0;
    let slow = "render_cost = '5ms', gpu_cost = '12ms'";
    let vrr = "gpu_cost = '3ms', queue = 3, present = 'vrr', refresh_hz = 144";
    for (machine, loop_fps, shown_fps, latency) in [
        ("", 60.0, 60.0, refresh),
        (slow, 30.0, 30.0, 2.0 * refresh),
        (&format!("{slow}, queue = 2"), 60.0, 60.0, 2.0 * refresh),
        ("gpu_cost = '3ms', queue = 3", 60.0, 60.0, 3.0 * refresh),
        ("gpu_cost = '3ms', queue = 3, just_in_time = '1ms'", 60.0, 60.0, 6.0),
        ("gpu_cost = '3ms', queue = 2, compositor = true", 60.0, 60.0, 3.0 * refresh),
        // 12 ms of work, and then a mean wait of about half a frame.
        (
            "render_cost = '11ms', gpu_cost = '1ms', queue = 2, present = 'mailbox'",
            90.9,
            60.0,
            17.4,
        ),
        ("render_cost = '4ms', gpu_cost = '10ms', queue = 3, vsync = false", 100.0, 100.0, 30.0),
        (vrr, 144.0, 144.0, 3_000.0 / 144.0),
        (&format!("{vrr}, frame_limit = 141"), 141.0, 141.0, 5.0),
        ("frame_limit = 50", 50.0, 50.0, 10.0),
        ("frame_limit = 50, limiter = 'present'", 30.0, 30.0, 2.0 * refresh),
    ] {
        let text = on(machine);
        near(measured(&text, "average_fps"), loop_fps, 0.05);
        near(measured(&text, "shown_fps"), shown_fps, 0.05);
        near(measured(&text, "latency_ms"), latency, 0.1);
    }
}

#[test]
fn missed_refreshes_and_unshown_frames_are_counted_as_the_csv_has_them() {
    // Between 1,800 pictures lie 1,799 gaps, of one refresh each.
    assert_eq!(measured(&on("gpu_cost = '15ms'"), "missed_refreshes"), 1_799.0);
    assert_eq!(measured(&on("gpu_cost = '15ms', present = 'vrr'"), "missed_refreshes"), 0.0);
    // With vsync off, 40 pictures a second leave a third of the refreshes with no new one.
    near(measured(&on("render_cost = '25ms', vsync = false"), "missed_refreshes"), 1_200.0, 1.0);

    // Frames 1 to 200 are done at 10 to 1,005 ms, which reach refreshes 1 to 61.
    let text = "duration = '1s'\nmachine = { present = 'mailbox', render_cost = '5ms' }";
    assert_eq!([measured(text, "frames"), measured(text, "never_shown")], [200.0, 139.0]);
    let folder = folder(&[("m.toml", &format!("version = 1\n{text}"))]);
    let csv = tickscope(folder.path(), "run m.toml --csv -").out;
    assert_eq!(column(&csv, "discarded").iter().sum::<f64>(), 139.0);
    assert_eq!(column(&csv, "submitted_ns")[..2], [10e6, 15e6]);
}

#[test]
fn a_press_is_timed_from_when_it_was_made_to_the_first_picture_after_its_tick() {
    let latency = |machine: &str, rest: &str| measured(&(on(machine) + rest), "press_latency_ms");
    let press = "press.at = '1.01s'\nlane.tick_hz = 600";
    // The frame that starts at 1,016.7 ms sees it.
    near(latency("", press), 1_033.333 - 1_010.0, 0.001);
    near(latency("queue = 3", press), 1_066.667 - 1_010.0, 0.001);
    // The next tick is at 1.1 s.
    near(latency("", "press.at = '1.01s'\nlane.tick_hz = 10"), 1_116.667 - 1_010.0, 0.001);
    // Two presses wait for a tick each: 1,116.7 − 1,010 and 1,216.7 − 1,030.
    let two = "press = { at = '1.01s', every = '20ms', until = '1.04s' }\nlane.tick_hz = 10";
    near(latency("", two), 146.667, 0.001);
    // The frame that saw it is replaced, and the one that is shown at 1,016.7 ms has its effect.
    let mailbox = "present = 'mailbox', render_cost = '5ms'";
    near(latency(mailbox, "press.at = '1s'\nlane.tick_hz = 1000"), 16.667, 0.001);
    assert_eq!(maybe_measured(&on(""), "press_latency_ms"), None);
}

#[test]
fn the_99th_percentile_is_the_delta_at_that_rank() {
    let deltas: Vec<i64> = (1..=200).rev().map(|count| count * MS).collect();
    let summary = summary_on(&capture_of(&deltas));
    near(summary.get(figures::named("p99_frame_ms")).unwrap(), 198.0, 0.198);
}

fn summary_on(machine: &MachineSpec) -> Summary {
    let scenario = scenario("");
    let mut runner = Runner::offline(&scenario, 0, false, machine);
    run_to_end(&mut runner, &scenario);
    Summary::of(&runner)
}

#[test]
fn a_capture_claims_no_time_on_the_screen() {
    let summary = summary_on(&capture_of(&[16 * MS; 9]));
    for name in ["latency_ms", "shown_fps", "never_shown", "missed_refreshes"] {
        assert_eq!(summary.get(figures::named(name)), None);
    }
    let folder = folder(&[("c.csv", "16\n17\n")]);
    let csv = tickscope(folder.path(), "run --capture c.csv --csv -").out;
    assert_eq!(cells(&csv, "gpu_done_ns"), ["", ""]);
}

#[test]
fn monogames_waiting_rows_keep_their_time_and_are_no_pictures() {
    let text = "version = 1\nduration = '2s'\nlane.policy = 'monogame'\nmachine.refresh_hz = 144";
    let folder = folder(&[("m.toml", text)]);
    for present in ["fifo", "mailbox"] {
        let run = |flags: &str| {
            tickscope(folder.path(), &format!("run m.toml --set present={present} {flags}")).out
        };
        let csv = run("--csv -");
        let [ticks, discarded, shown] =
            ["ticks", "discarded", "shown_ns"].map(|name| column(&csv, name));
        assert_eq!(ticks.len(), if present == "fifo" { 288 } else { 1_000 });
        let last_picture = discarded.iter().rposition(|&flag| flag == 0.0).unwrap();
        for row in 0..ticks.len() {
            assert_eq!(discarded[row] == 1.0, ticks[row] == 0.0, "{present}, row {row}");
            assert!(row >= last_picture || discarded[row] == 0.0 || shown[row] == shown[row + 1]);
        }
        let json: Value = serde_json::from_str(&run("--json")).unwrap();
        near(json["lanes"][0]["shown_fps"].as_f64().unwrap(), 60.0, 0.3);
    }
}

#[test]
fn vsync_and_present_are_one_setting_and_the_later_wins() {
    let present = |text: &str, set: &str| {
        let opened = Opened { scenario: scenario(text), ..Opened::default() };
        let assignments: Vec<String> = set.split_whitespace().map(String::from).collect();
        overrides::apply(opened, &assignments).unwrap().scenario.settings_at(0, i64::MAX).present
    };
    for (text, set, wanted) in [
        ("machine.vsync = false", "", Present::Immediate),
        ("machine = { vsync = true, present = 'vrr' }", "", Present::Vrr),
        ("machine.vsync = false\nlane.present = 'mailbox'", "", Present::Mailbox),
        ("machine.present = 'mailbox'\nlane.vsync = true", "", Present::Mailbox),
        ("machine.present = 'immediate'", "vsync=true", Present::Fifo),
        ("lane.present = 'vrr'", "vsync=true", Present::Vrr),
        ("lane.vsync = false", "present=mailbox", Present::Mailbox),
        ("", "present=mailbox vsync=false", Present::Immediate),
        ("", "vsync=false present=mailbox", Present::Mailbox),
        ("machine.present = 'vrr'", "vsync=false vsync=true", Present::Fifo),
        ("machine.present = 'vrr'\nchange = { at = '1s', vsync = false }", "", Present::Immediate),
    ] {
        assert_eq!(present(text, set), wanted, "{text}; {set}");
    }
    for text in [
        "machine = { vsync = false, present = 'fifo' }",
        "change = { at = '1s', vsync = true, machine.present = 'immediate' }",
    ] {
        assert!(refusal(text).contains("disagrees with present"), "{text}");
    }
}

#[test]
fn with_vsync_off_the_default_limiter_gives_the_deltas_of_the_old_one() {
    let deltas = |limiter: &str| {
        let text = format!(
            "machine = {{ vsync = false, frame_limit = 50, limiter = '{limiter}' }}\nhitch = {{ at = '1s', length = '31ms' }}"
        );
        modelled(&text).iter().map(|frame| frame.delta() / MS).collect::<Vec<_>>()
    };
    assert_eq!(deltas("sleep"), deltas("present"));
    assert_eq!(deltas("sleep")[49..53], [20, 33, 20, 20]);
    // A deadline makes up the 13 ms.
    assert_eq!(deltas("deadline")[49..53], [20, 33, 7, 20]);
}

#[test]
fn run_prints_the_latency_once_a_way_to_present_is_chosen() {
    for (set, has_it) in [("tick_hz=30", false), ("vsync=false", true), ("queue=1", true)] {
        let ran = tickscope(folder(&[]).path(), &format!("run --set {set}"));
        assert_eq!(ran.out.contains("latency_ms"), has_it, "{set}");
    }
}

#[test]
fn a_key_that_can_do_nothing_gets_a_warning() {
    for (keys, machine, warning) in [
        (
            "limiter = 'deadline'",
            MachineSpec::Model,
            "limiter has no effect. There is no frame_limit.",
        ),
        ("present = 'vrr', compositor = true", MachineSpec::Model, "compositor has no effect."),
        ("present = 'none', queue = 2", MachineSpec::Model, "queue has no effect. A server"),
        ("gpu_cost = '1ms'", MachineSpec::Live, "gpu_cost has no effect. A live run"),
        ("present = 'mailbox'", MachineSpec::Live, "present has no effect. A live run"),
        ("present = 'immediate', frame_limit = 90, limiter = 'deadline'", MachineSpec::Live, ""),
        ("present = 'mailbox', frame_limit = 90", MachineSpec::Model, ""),
        ("frame_limit = 70", MachineSpec::Model, "frame_limit has no effect."),
        ("frame_limit = 70, limiter = 'present', gpu_cost = '3ms'", MachineSpec::Model, ""),
        ("frame_limit = 70, just_in_time = '1ms'", MachineSpec::Model, ""),
    ] {
        let warnings = warnings::about(&scenario(&on(keys)), &machine).concat();
        assert!(
            warnings.starts_with(warning) && warnings.is_empty() == warning.is_empty(),
            "{keys}: {warnings}"
        );
    }
}

#[test]
fn the_perfetto_trace_has_each_frame_on_the_gpu_and_on_the_display() {
    let text =
        "version = 1\nduration = '100ms'\nmachine = { render_cost = '5ms', gpu_cost = '12ms' }";
    let printed = tickscope(folder(&[("s.toml", text)]).path(), "run s.toml --perfetto -").out;
    let trace: Value = serde_json::from_str(&printed).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    let slices_of = |name: &str| {
        let naming = events.iter().find(|event| event["args"]["name"] == name).unwrap();
        let own = events.iter().filter(|event| event["ph"] == "X" && event["tid"] == naming["tid"]);
        let whole = |micros: &Value| (micros.as_f64().unwrap() / 1e3) as u32;
        own.map(|event| (whole(&event["ts"]), whole(&event["dur"]))).collect::<Vec<_>>()
    };
    assert_eq!(slices_of("GPU"), [(38, 12), (71, 12), (105, 12)]);
    assert_eq!(slices_of("display"), [(66, 33), (100, 33), (133, 16)]);
}

#[test]
fn a_steady_frame_in_a_queue_allocates_nothing() {
    for present in Present::NAMES {
        let machine = format!("present = '{present}', queue = 3, gpu_cost = '3ms'");
        let rest = "lane.smooth_frames = 8\npress = { at = '0s', every = '100ms' }";
        let scenario = scenario(&(on(&machine) + rest));
        let mut runner = Runner::offline(&scenario, 0, false, &MachineSpec::Model);
        let mut run = |frames: usize| {
            for _ in 0..frames {
                assert!(runner.next_frame(&scenario, |_| false).is_some());
            }
        };
        run(120);
        assert_eq!(allocation_counter::measure(|| run(600)).count_total, 0, "{present}");
    }
}
