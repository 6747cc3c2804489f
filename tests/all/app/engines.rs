//! The engines as they ship.

use tickscope::app::Command;
use tickscope::document::Opened;
use tickscope::formats::built_in;
use tickscope::sim::{Draw, Key, Value};

use super::support::{
    MS, SECOND, User, app, figure, folder, modelled, near, replayed, scenario, settle, summaries,
    tickscope, workbench,
};

fn judder(keys: &str) -> f64 {
    figure(
        &summaries(&scenario(&format!("duration = '100s'\nlane = {{ {keys} }}")))[0],
        "judder_ms",
    )
}

#[test]
fn unity_godot_and_bevy_judder_until_they_interpolate() {
    // A frame of d between ticks h apart is off by d with no tick, and by h - d with one.
    let by_hand = |refresh_hz: f64, tick_hz: f64| 2e3 / refresh_hz * (1.0 - tick_hz / refresh_hz);
    for (policy, refresh_hz, tick_hz) in
        [("unity", 60.0, 50.0), ("godot", 144.0, 60.0), ("bevy", 144.0, 64.0)]
    {
        let shipped = format!("policy = '{policy}', refresh_hz = {refresh_hz}");
        near(judder(&shipped), by_hand(refresh_hz, tick_hz), 0.01);
        let jitter_fix = if policy == "godot" { ", jitter_fix = 0" } else { "" };
        near(judder(&format!("{shipped}, draw = 'interpolate'{jitter_fix}")), 0.0, 0.001);
    }
}

#[test]
fn set_alone_runs_a_file_of_defaults() {
    let ran = tickscope(folder(&[]).path(), "run --set policy=unity");
    assert!(
        ran.out.lines().any(|line| line.split_whitespace().eq(["judder_ms", "5.54"])),
        "{}",
        ran.out
    );
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
}

#[test]
fn a_change_of_policy_keeps_the_way_of_drawing_even_through_a_restart() {
    for (from, to, draw) in
        [("catch-up", "unity", Draw::Interpolate), ("unity", "catch-up", Draw::Latest)]
    {
        let mut bench = workbench(scenario(&format!("lane.policy = '{from}'")));
        settle(&mut bench, Command::Seek(SECOND));
        for command in [Command::Set(Key::Policy, Value::Word(to)), Command::Restart] {
            settle(&mut bench, command);
            let settings = bench.run().settings(0);
            assert_eq!((settings.policy.name(), settings.draw), (to, draw));
        }
    }
}

#[test]
fn the_controls_name_each_engines_cure_and_what_it_would_refuse() {
    let mut app = app(built_in::for_captures());
    for (lane, cure) in [
        ("Lane 3", "overstep_fraction()"),
        ("Lane 2", "physics_interpolation, which sets jitter fix to 0"),
        ("Lane 1", "Rigidbody.interpolation"),
    ] {
        app.click(lane);
        assert!(app.sees(cure), "{cure}");
    }
    assert!(!app.sees("never below one tick"));
    app.enter("Largest delta value", "15ms");
    assert!(app.sees("never below one tick"));
    app.click("Policy");
    assert!(!app.sees("unreal (substepping on)"));
    app.click("More policies");
    assert!(app.sees("unreal (substepping on)") && app.sees("unreal-default (as shipped)"));
}

#[test]
fn spiral_says_so_when_it_has_to_change_the_policy() {
    let mut app =
        app(Opened { scenario: scenario("lane.policy = 'unreal-default'"), ..Opened::default() });
    app.click("Spiral");
    assert!(app.sees("unreal-default runs one tick a frame and cannot spiral"));
}

#[test]
fn unreal_as_shipped_takes_one_step_of_at_most_a_thirtieth_of_a_second() {
    let steps: Vec<_> = replayed("policy = 'unreal-default'", &[SECOND, 10 * MS])
        .iter()
        .map(|frame| (frame.ticks, frame.books.simulated, frame.books.clamped))
        .collect();
    assert_eq!(steps, [(1, 33_333_333, 966_666_667), (1, 10 * MS, 0)]);
    let total =
        modelled("lane = { policy = 'unreal-default', refresh_hz = 20 }").last().unwrap().total;
    near(total.simulated as f64 / total.elapsed as f64, 2.0 / 3.0, 1e-6);
}
