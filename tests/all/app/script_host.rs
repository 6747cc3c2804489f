//! What a script is given: the rules of timers, animation frames and clocks, and its frames.

use proptest::prelude::*;
use tickscope::formats::javascript;
use tickscope::machine::MachineSpec;
use tickscope::sim::{FrameRecord, PolicyName, Settings};

use super::support::{
    MS, SECOND, frames, measured, modelled, near, scenario, script_log, scripted, seeded,
    starting_point,
};

/// The lines that a script logs in a run of one second, unless `lines` gives another duration.
#[track_caller]
fn logged(lines: &str, script: &str) -> Vec<String> {
    let duration = if lines.contains("duration") { "" } else { "duration = '1s'\n" };
    let prelude = "const say = console.log, time = () => say(performance.now());\n";
    let log = script_log(&format!("{duration}{lines}"), &format!("{prelude}{script}"));
    assert!(log.mistake.as_ref().is_none_or(|own| own.place.is_none()), "{:?}", log.mistake);
    log.console.lines.iter().map(|(_, line)| line.clone()).collect()
}

#[test]
fn a_delay_is_cut_to_whole_milliseconds_and_the_earliest_timer_goes_first() {
    let script = "setTimeout(time, 1000 / 60); setTimeout(time, '3'); setTimeout(time, -5);
                  clearTimeout(setTimeout(time, 1)); setTimeout(say, 16.9, 'late', 2);";
    assert_eq!(logged("", script), ["0", "3", "16", "late 2"]);
}

#[test]
fn from_the_sixth_nested_timer_a_delay_is_at_least_4_ms() {
    let script = "let left = 8; function again() { time(); if (--left) setTimeout(again, 1); }
                  setTimeout(again, 1);";
    assert_eq!(logged("", script), ["1", "2", "3", "4", "5", "6", "10", "14"]);
}

#[test]
fn an_interval_keeps_its_rhythm_skips_what_it_missed_and_is_at_least_4_ms() {
    // The second callback lasts until 45, so the one for 30 runs then, and the one for 40 never.
    let script = "let count = 0; const id = setInterval(() => {
                    time(); scope.sleep(++count == 2 ? 25 : 3); if (count == 5) clearInterval(id);
                  }, 10);";
    assert_eq!(logged("", script), ["10", "20", "45", "50", "60"]);
    assert_eq!(logged("duration = '1ms'", "setInterval(time, 0)")[..3], ["4", "8", "12"]);
}

#[test]
fn animation_callbacks_run_together_once_a_refresh_has_come_and_get_the_latest() {
    // Refreshes are 20 ms apart. The first frame lasts until 50, and the thread is free from then.
    let script = "let count = 0;
                  function frame(now) {
                    say(now, performance.now());
                    if (count == 0) scope.sleep(50);
                    if (++count < 3) requestAnimationFrame(frame);
                  }
                  requestAnimationFrame(frame);
                  requestAnimationFrame((now) => { say('with', now); cancelAnimationFrame(third); });
                  const third = requestAnimationFrame(() => say('cancelled'));";
    assert_eq!(logged("machine.refresh_hz = 50", script), ["0 0", "with 0", "40 50", "60 60"]);
}

#[test]
fn promises_run_after_each_callback_and_a_caught_rejection_is_no_mistake() {
    let script = "setTimeout(() => say('timer'));
                  Promise.reject(1).catch(() => say('caught'));
                  (async () => { await new Promise((done) => setTimeout(done, 7)); time(); })();
                  say('top');";
    assert_eq!(logged("", script), ["top", "caught", "timer", "7"]);
}

#[test]
fn a_hidden_tab_gets_no_animation_frames_and_its_timers_run_on_whole_seconds() {
    let lines =
        "duration = '4s'\nmachine.refresh_hz = 2\naway = { at = '700ms', length = '2600ms' }";
    let script = "const tell = (what) => () => say(what, performance.now(), document.visibilityState);
                  document.addEventListener('visibilitychange', tell('change'));
                  window.addEventListener('blur', tell('blur'));
                  self.onfocus = tell('focus');
                  function frame(now) { if (now < 4000) say('frame', now); requestAnimationFrame(frame); }
                  requestAnimationFrame(frame);
                  setTimeout(tell('timer'), 1200);
                  setTimeout(tell('timer'), 3100);";
    let wanted = [
        "frame 0",
        "frame 500",
        "blur 700 visible",
        "change 700 hidden",
        "timer 2000 hidden",
        "change 3300 visible",
        "focus 3300 visible",
        "timer 3300 visible",
        "frame 3500",
    ];
    assert_eq!(logged(lines, script), wanted);
}

#[test]
fn only_date_is_moved_by_a_clock_jump_and_both_clocks_come_in_steps() {
    let lines = "machine.clock_step = '4ms'\nclock_jump = { at = '5ms', by = '-1h' }";
    let script = "const start = Date.now(); scope.sleep(11);
                  say(performance.now(), Date.now() - start, new Date() - start, new Date(5).getTime());
                  say(new Date(start).toISOString(), new Date(start).getHours());";
    assert_eq!(logged(lines, script), ["8 -3599992 -3599992 5", "2026-01-01T00:00:00.000Z 0"]);
}

#[test]
fn a_script_has_no_way_to_the_real_clock_or_to_the_outside() {
    let script = "const ways = [Date.prototype.constructor, new Date().constructor, class extends Date {}];
                  say(ways.map((Way) => new Way() - Date.now()), Object.getPrototypeOf(Date).now);
                  say(Object.keys(performance), typeof Error.prepareStackTrace);
                  say(typeof std, typeof os, typeof fetch, typeof require, typeof process, typeof print);
                  import('os').catch(() => say('no module'));";
    let nothing = ["undefined"; 6].join(" ");
    assert_eq!(
        logged("", script),
        ["[0,0,0] undefined", "[\"now\"] undefined", &nothing, "no module"]
    );
}

#[test]
fn a_spinning_loop_gets_20_free_readings_and_a_sleep_heeds_its_step() {
    let script =
        "let last; for (let count = 0; count < 23; count++) last = performance.now(); say(last);
                  scope.sleep(1); time();";
    assert_eq!(logged("machine.sleep_step = '15.625ms'", script), ["0.15", "15.625"]);
}

#[test]
fn random_numbers_follow_the_seed_and_the_console_keeps_100_lines() {
    let random = |seed: u32| logged(&format!("seed = {seed}"), "say(Math.random(), Math.random())");
    assert!(random(1) == random(1) && random(1) != random(2));
    let console = &script_log(
        "duration = '1s'",
        "for (let n = 0; n < 130; n++) console.log('x'.repeat(999));",
    )
    .console;
    assert_eq!((console.lines.len(), console.left_out), (100, 30));
    assert_eq!(console.lines[0].1, "x".repeat(300) + "…");
}

#[test]
fn a_pages_picture_is_shown_at_the_first_refresh_after_its_gpu_unless_a_newer_one_comes() {
    // Each is submitted 2 ms after its timer, and is done 5 ms later: at 17, 27, 37, 47 and 57 ms.
    let lines = "duration = '50ms'\nmachine = { refresh_hz = 50, gpu_cost = '5ms' }";
    let rows =
        modelled(&scripted(lines, "setInterval(() => { scope.tick(0.01); scope.draw(); }, 10);"));
    let shown: Vec<_> =
        rows.iter().map(|row| (row.start / MS, row.shown.map(|at| at / MS))).collect();
    assert_eq!(shown, [(10, Some(20)), (20, None), (30, Some(40)), (40, None), (50, Some(60))]);
}

#[test]
fn a_frame_has_the_ticks_since_the_last_picture_each_with_its_own_length() {
    let script = "while (scope.running()) { scope.tick(0.004); scope.tick(0.012); scope.draw(0.25); scope.tick(0.001); }";
    let rows = modelled(&scripted("duration = '40ms'\nmachine.refresh_hz = 50", script));
    let facts =
        |row: &FrameRecord| (row.start / MS, row.ticks, row.books.simulated / MS, row.drawn / MS);
    // A quarter of the way into a tick of 12 ms is 9 ms before its end.
    assert_eq!(
        rows.iter().map(facts).collect::<Vec<_>>(),
        [(0, 2, 16, 7), (20, 3, 17, 24), (40, 3, 17, 41)]
    );
    assert!(rows.iter().all(|row| row.books.unaccounted() == 0 && row.alpha == 0.25));
}

#[test]
fn lost_time_is_what_the_ticks_never_make_up() {
    let lost = |name: &str, mishap: &str| {
        let lines = format!("duration = '20s'\nmachine.clock_step = '100us'\n{mishap}");
        measured(&scripted(&lines, &starting_point(name)), "lost_ms")
    };
    let stall = "hitch = { at = '2s', length = '1s' }";
    // The long frame lasts 1,016.7 ms, of which the clamp keeps 250.
    near(lost("native-fixed-step", stall), 766.7, 0.2);
    assert_eq!([lost("native-frame-skip", stall), lost("uncapped", stall)], [0.0; 2]);
    assert_eq!(lost("fixed-step", ""), 0.0);
    // A stall that reaches past the end of the run is made up too.
    assert_eq!(lost("uncapped", "hitch = { at = '19s', length = '40s' }"), 0.0);
}

#[test]
fn the_time_after_a_loop_has_stopped_is_lost() {
    let script = "function frame(now) { scope.tick(0.02); scope.draw(); if (now < 2000) requestAnimationFrame(frame); }
                  requestAnimationFrame(frame);";
    let text = scripted("machine.refresh_hz = 50", script);
    // It ran 101 ticks of 20 ms in a run of 10 s.
    near(measured(&text, "speed"), 0.202, 1e-9);
    near(measured(&text, "lost_ms"), 7_980.0, 1e-6);
    assert_eq!(script_log("machine.refresh_hz = 50", script).stopped_at, Some(2 * SECOND));
}

/// What a frame did, and when.
fn doings(row: &FrameRecord) -> impl PartialEq + std::fmt::Debug + use<> {
    (row.frame, row.start, row.end, row.ticks, row.books.simulated, row.drawn, row.shown, row.spent)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_built_in_loop_as_a_script_gives_that_loops_frames(
        policy in prop::sample::select(&["catch-up", "catch-up", "keep-backlog", "gaffer", "bevy", "unity", "variable", "unreal-default"][..]),
        hz in prop::sample::select(&[30.0, 59.94, 60.0, 144.0][..]),
        machine in prop::sample::select(&[
            "",
            "render_cost = '1ms..20ms', gpu_cost = '2ms..9ms', queue = 3,",
            "present = 'mailbox', render_cost = '3ms..9ms',",
            "present = 'immediate', frame_limit = 90, limiter = 'deadline', sleep_step = '1ms',",
            "present = 'vrr', event_cost = '0ms..3ms', clock_step = '1ms',",
            "just_in_time = '2ms', compositor = true,",
        ][..]),
        tick_cost in 0..8_u32,
        hitch in 1..1_500_u32,
        seed in 1..1_000_u32,
    ) {
        let lines = format!(
            "duration = '4s'\nseed = {seed}\nmachine = {{ {machine} refresh_hz = {hz} }}
             hitch = {{ at = '500ms', length = '{hitch}ms', every = '1700ms' }}
             away = {{ at = '1s', length = '300ms' }}
             change = [{{ at = '0s', tick_cost = '{tick_cost}ms' }}, {{ at = '3s', refresh_hz = 75 }}]"
        );
        let original = scenario(&format!("{lines}\nlane.policy = '{policy}'"));
        let script = javascript::script(&original.starting_settings(0)).unwrap();
        let wanted = frames(&original, 0, &MachineSpec::Model);
        let found = modelled(&scripted(&lines, &script));
        prop_assert_eq!(found.len(), wanted.len());
        for (found, wanted) in found.iter().zip(&wanted) {
            prop_assert_eq!(doings(found), doings(wanted));
            prop_assert_eq!(found.books.unaccounted(), 0);
        }
    }
}

#[test]
fn catch_up_as_a_script_loses_what_the_policy_does_and_a_long_loop_is_not_offered() {
    let script = javascript::script(&Settings::defaults(PolicyName::CatchUp)).unwrap();
    // The stall makes 61 ticks due, and the cap lets 8 run.
    let text = scripted("hitch = { at = '2s', length = '1s' }", &script);
    assert_eq!(measured(&text, "dropped_ticks"), 53.0);
    assert_eq!(javascript::script(&Settings::defaults(PolicyName::Godot)), None);
}
