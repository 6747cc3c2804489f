//! A loop with nothing to draw, which sleeps until its next tick.

use tickscope::units::Nanos;

use super::support::{
    MS, SECOND, cells, folder, maybe_measured, measured, modelled, near, refusal, rules, tickscope,
};

fn server(lane: &str) -> String {
    format!("scene.bodies = 0\nlane = {{ present = 'none', tick_hz = 20, {lane} }}\n")
}

fn starts(text: &str) -> Vec<Nanos> {
    modelled(text).iter().take(4).map(|frame| frame.start).collect()
}

#[test]
fn it_wakes_when_a_tick_is_due_and_renders_nothing() {
    let frames = modelled(&server("tick_cost = '10ms', render_cost = '1s', gpu_cost = '1s'"));
    assert_eq!(frames.len(), 200);
    for (number, frame) in (1..).zip(frames) {
        let start = number * 50 * MS;
        assert_eq!((frame.start, frame.ticks, frame.shown), (start, 1, Some(start + 10 * MS)));
    }
}

#[test]
fn its_sleep_follows_the_time_scale_and_the_timer_and_is_at_most_a_second() {
    assert_eq!(starts(&server("time_scale = 2")), [25, 50, 75, 100].map(|ms| ms * MS));
    assert_eq!(starts(&server("time_scale = 0")), [1, 2, 3, 4].map(|count| count * SECOND));
    assert_eq!(starts(&server("time_scale = 0.01")), [1, 2, 3, 4].map(|count| count * SECOND));
    let no_ticks = server("policy = 'tickable', process_ticks = false");
    assert_eq!(starts(&no_ticks), [1, 2, 3, 4].map(|count| count * SECOND));
    let coarse = server("sleep_step = '15.625ms'");
    assert_eq!(starts(&coarse), [4, 7, 10, 13].map(|steps| steps * 15_625_000));
    // The ticks fall 0, 3.125, 6.25, 9.375 or 12.5 ms before a step.
    assert_eq!(measured(&coarse, "max_tick_lateness_ms"), 12.5);
}

#[test]
fn a_policy_is_refused_if_it_has_no_due_times_and_otherwise_keeps_its_rate() {
    for policy in rules() {
        if ["variable", "frame-locked", "semi-fixed", "unreal", "unreal-default"].contains(&policy)
        {
            for text in [
                format!("machine.present = 'none'\nlane.policy = '{policy}'"),
                format!("machine.present = 'none'\nchange = {{ at = '1s', policy = '{policy}' }}"),
            ] {
                assert!(refusal(&text).contains(&format!("policy {policy} has no such time")));
            }
        } else {
            let text = server(&format!("policy = '{policy}'"));
            near(measured(&text, "ticks"), 200.0, 2.0);
            assert!(measured(&text, "frames") <= 420.0, "{policy}");
        }
    }
    let folder = folder(&[]);
    for command in ["run --set", "sweep --vary"] {
        let ran =
            tickscope(folder.path(), &format!("{command} present=none --set policy=variable"));
        assert!(ran.status == Some(2) && ran.err.contains("no such time"), "{}", ran.err);
    }
}

/// After 8 s such a clock moves in steps of 1 µs, so it does not see a shorter sleep at all.
#[test]
fn a_float_clock_does_not_leave_it_spinning() {
    let text = "duration = '60s'\n".to_owned() + &server("clock = 'f32'");
    assert!(measured(&text, "frames") <= 2.0 * 1_201.0);
}

#[test]
fn a_spell_as_a_server_is_time_in_which_nothing_was_shown() {
    let spell = "change = [{ at = '2s', present = 'none' }, { at = '7s', present = 'fifo' }]";
    near(measured(spell, "shown_fps"), 30.0, 0.2);
}

#[test]
fn it_has_no_figures_of_pictures() {
    for name in
        ["latency_ms", "shown_fps", "never_shown", "missed_refreshes", "judder_ms", "max_age_ms"]
    {
        assert_eq!(maybe_measured(&server(""), name), None, "{name}");
    }
    let ran = tickscope(folder(&[]).path(), "sweep --vary present=none,fifo --csv -");
    assert_eq!(
        cells(&ran.out, "shown_fps").iter().map(String::is_empty).collect::<Vec<_>>(),
        [true, false]
    );
}

#[test]
fn a_tick_is_late_by_its_wait_for_a_frame_and_for_the_ticks_before_it() {
    let late = |text: &str| measured(text, "max_tick_lateness_ms");
    // At 50 fps, the tick that is due at 25 ms runs at 40.
    assert_eq!(late("machine.refresh_hz = 50\nlane.tick_hz = 40"), 15.0);
    // At 10 fps, the one that is due at 25 ms runs at 100.
    assert_eq!(late("machine.refresh_hz = 10\nlane.tick_hz = 40"), 75.0);
    assert_eq!(late("machine.refresh_hz = 10\nlane = { tick_hz = 20, time_scale = 2 }"), 75.0);
    // The second tick of the frame at 1 s was due then, and waits for the first.
    let slow =
        "duration = '1s'\nmachine.refresh_hz = 1\nlane = { tick_hz = 2, tick_cost = '700ms' }";
    assert_eq!(late(slow), 700.0);
    assert_eq!(maybe_measured("lane.policy = 'variable'", "max_tick_lateness_ms"), None);
}

#[test]
fn a_backlog_is_no_later_for_a_new_time_scale_or_a_jump_of_the_clock() {
    let late = |rest: &str| {
        let lane = "lane = { policy = 'keep-backlog', max_ticks = 1 }";
        measured(&format!("{lane}\n{rest}"), "max_tick_lateness_ms")
    };
    // A hitch of 60 refreshes leaves every tick that far behind.
    let hitch = "hitch = { at = '1s', length = '1s' }";
    near(late(hitch), 1_000.0, 0.01);
    near(late(&format!("{hitch}\nchange = {{ at = '3s', time_scale = 0.01 }}")), 1_000.0, 17.0);
    // An hour's ticks fall due at 1 s, and are still being run when the run ends at 10 s.
    near(late("clock_jump = { at = '1s', by = '1h' }"), 9_000.0, 50.0);
}
