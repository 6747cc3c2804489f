//! A run that ends while its script is behind the clock: what is pending, and what is lost.

use super::support::{measured, modelled, near, scripted};

/// Refreshes are 20 ms apart. The last before the time away is at 1.98 s, and the next at 32 s.
const AWAY: &str = "machine.refresh_hz = 50\naway = { at = '2s', length = '30s' }";

/// A loop with ticks of 20 ms, which saves up at most so many milliseconds.
fn capped(cap: u32, most_saved: &str) -> String {
    format!(
        "let last = 0, saved = 0;
         requestAnimationFrame(function frame(now) {{
           saved = Math.min(saved + now - last, {most_saved}); last = now;
           for (let ticks = 0; saved >= 20 && ticks < {cap}; ticks++) {{ scope.tick(0.02); saved -= 20; }}
           scope.draw();
           requestAnimationFrame(frame);
         }});"
    )
}

fn lost(seconds: u32, lines: &str, script: &str) -> f64 {
    measured(&scripted(&format!("duration = '{seconds}s'\n{lines}"), script), "lost_ms")
}

#[test]
fn a_backlog_that_outlasts_the_run_is_pending_and_not_lost() {
    for seconds in [20, 32, 36, 80] {
        for cap in [2, 5] {
            assert_eq!(lost(seconds, AWAY, &capped(cap, "Infinity")), 0.0, "{seconds} {cap}");
        }
    }
    // The first frame back finds 1,501 ticks and runs two. Each of the 200 after it gains one.
    let frames = modelled(&scripted(&format!("duration = '36s'\n{AWAY}"), &capped(2, "Infinity")));
    assert_eq!(frames.last().unwrap().backlog, 1_501 - 2 - 200);
    assert_eq!(lost(20, &AWAY.replace("30s", "600s"), &capped(50, "Infinity")), 0.0);
}

#[test]
fn a_backlog_that_shrinks_slowly_is_pending_too() {
    let hitch = "hitch = { at = '2s', length = '500ms' }";
    // One tick a frame gains half a per cent on this display, and needs 100 s.
    let nearly_even = format!("{hitch}\nmachine.refresh_hz = 50.25");
    assert_eq!(lost(10, &nearly_even, &capped(1, "Infinity")), 0.0);
    // Ten such ticks and 2 ms of drawing gain 4 ms a frame, so it needs about 25 s.
    let costly = format!("{hitch}\nchange = {{ at = '0s', tick_cost = '19.4ms' }}");
    assert_eq!(lost(10, &costly, &capped(10, "Infinity")), 0.0);
}

#[test]
fn a_tick_that_falls_due_just_as_the_run_ends_is_not_lost() {
    let thirty_a_second =
        capped(9, "Infinity").replace("0.02", "1 / 30").replace("= 20", "= 1000 / 30");
    for hz in [60, 120, 240] {
        assert_eq!(lost(10, &format!("machine.refresh_hz = {hz}"), &thirty_a_second), 0.0);
    }
}

#[test]
fn only_the_part_that_the_script_holds_is_pending() {
    // The first frame back finds 30.02 s, and keeps 20 s.
    for seconds in [32, 36, 80] {
        near(lost(seconds, AWAY, &capped(2, "20000")), 10_020.0, 1e-6);
    }
}

#[test]
fn a_loop_that_reads_the_clock_between_its_costly_ticks_holds_its_backlog_too() {
    let script = "let due = 0;
        while (scope.running()) {
          for (let ticks = 0; performance.now() > due && ticks < 10; ticks++) { scope.tick(0.02); due += 20; }
          scope.draw();
        }";
    let lines = format!("{AWAY}\nchange = {{ at = '0s', tick_cost = '10ms' }}");
    // In the longer run, its last frames of catching up tick well past their own start.
    assert_eq!([36, 120].map(|seconds| lost(seconds, &lines, script)), [0.0; 2]);
}

#[test]
fn a_loop_that_is_too_fast_is_not_taken_to_hold_a_backlog() {
    let twice_on_return =
        "function frame() { scope.tick(0.02); scope.draw(); requestAnimationFrame(frame); }
         requestAnimationFrame(frame);
         addEventListener('focus', () => requestAnimationFrame(frame));";
    // It runs 100 ticks before, and two in each of the 201 frames after. They cover 10.04 s.
    near(lost(36, AWAY, twice_on_return), 36_000.0 - 10_040.0, 1e-6);
}

#[test]
fn what_a_scenario_has_for_after_its_end_changes_no_figure() {
    let script = capped(2, "Infinity");
    assert_eq!(lost(36, &AWAY.replace("'30s'", "'30s', every = '40s'"), &script), 0.0);
    let slower_later = format!("{AWAY}\nchange = {{ at = '40s', refresh_hz = 25 }}");
    assert_eq!(lost(36, &slower_later, &script), 0.0);
}

#[test]
fn a_script_that_hangs_only_after_the_end_keeps_its_run() {
    let script =
        capped(2, "Infinity") + "setTimeout(() => /^(a+)+$/.test('a'.repeat(60) + 'b'), 40000);";
    // Nothing more can be learnt, so the 1,299 ticks that it has not run count as lost.
    near(lost(36, AWAY, &script), 1_299.0 * 20.0, 1e-6);
}
