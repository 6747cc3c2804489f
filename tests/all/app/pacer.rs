//! Pacing, against displays that the tests play.

use tickscope::app::{Pace, Pacer, refresh_rate};

use tickscope::app::Command;
use tickscope::machine::{DisplayRate, FrameLimit, FrozenClock, Host};
use tickscope::sim::Limiter;
use tickscope::units::Nanos;

use super::support::{MS, near, scenario, workbench};

const SYNCED: Pace = Pace { vsync: true, limit: None };

fn after(stated_hz: Option<f64>, frames: u32, delta: i64) -> Pacer {
    let mut pacer = Pacer::default();
    pacer.state_rate(stated_hz);
    for _ in 0..frames {
        pacer.observe(delta, SYNCED);
    }
    pacer
}

#[test]
fn a_display_that_blocks_is_left_to_pace_and_is_measured() {
    let mut pacer = after(Some(59.0), 300, 16_683_350);
    assert_eq!(pacer.next_start(0, MS, SYNCED), MS);
    near(pacer.rate().measured_hz, 59.94, 1e-3);
}

#[test]
fn the_app_paces_itself_when_presenting_does_not() {
    assert_eq!(after(Some(100.0), 8, 3 * MS).next_start(0, 3 * MS, SYNCED), 10 * MS);
    assert_eq!(after(None, 300, 3 * MS).next_start(0, 3 * MS, SYNCED), 16_666_666);
    assert_eq!(after(None, 300, 3 * MS).next_start(0, 20 * MS, SYNCED), 20 * MS);
}

#[test]
fn with_vsync_off_only_a_limit_holds_a_frame_back() {
    let mut pacer = after(None, 300, 3 * MS);
    let limit = Some(FrameLimit { period: 5 * MS, limiter: Limiter::Sleep });
    assert_eq!(pacer.next_start(0, 3 * MS, Pace { vsync: false, limit: None }), 3 * MS);
    assert_eq!(pacer.next_start(0, 3 * MS, Pace { vsync: false, limit }), 5 * MS);
}

#[test]
fn only_the_present_limiter_holds_a_frame_and_the_time_to_present_does_not_slow_it() {
    let pace =
        |limiter| Pace { vsync: false, limit: Some(FrameLimit { period: 20 * MS, limiter }) };
    let mut pacer = Pacer::default();
    assert_eq!(pacer.hold(100 * MS, pace(Limiter::Sleep)), None);
    // Presenting takes 4 ms, and the third frame is long.
    let holds = [100, 124, 144, 300].map(|ms| pacer.hold(ms * MS, pace(Limiter::Present)));
    assert_eq!(holds, [120, 140, 160, 320].map(|ms| Some(ms * MS)));
}

/// Runs frames of 2 ms, and returns their deltas. If there is a display that waits, it shows one
/// frame in each of its periods, and holds the loop back while two are queued.
fn play(pacer: &mut Pacer, display_period: Option<Nanos>, frames: usize) -> Vec<Nanos> {
    let mut deltas = Vec::new();
    let mut start = 0;
    let mut queued_until = 0;
    for _ in 0..frames {
        let mut done = start + 2 * MS;
        if let Some(period) = display_period {
            queued_until = (done / period + 1).max(queued_until / period + 1) * period;
            done = done.max(queued_until - 2 * period);
        }
        let next = pacer.next_start(start, done, SYNCED);
        pacer.observe(next - start, SYNCED);
        deltas.push(next - start);
        start = next;
    }
    deltas
}

#[test]
fn after_a_spell_of_early_frames_the_display_takes_over_again() {
    for (stated_hz, period, real_hz) in
        [(59.0, 16_683_350, 59.94), (60.0, 16_683_350, 59.94), (144.0, 6_944_444, 144.0)]
    {
        let mut pacer = after(Some(stated_hz), 8, 3 * MS);
        assert!(pacer.paces_itself());
        let deltas = play(&mut pacer, Some(period), 900);
        assert!(!pacer.paces_itself() && deltas[600..].iter().all(|&delta| delta == period));
        near(pacer.rate().measured_hz, real_hz, 1e-3);
    }
}

#[test]
fn trying_a_display_that_never_waits_causes_no_hitch_and_grows_rare() {
    let mut pacer = after(Some(60.0), 8, 3 * MS);
    let deltas = play(&mut pacer, None, 30_000);
    assert!(deltas.iter().all(|delta| (15_800_000..=16_666_666).contains(delta)));
    let early = deltas[10_000..].iter().filter(|&&delta| delta < 16_666_666).count();
    assert!((1..=3 * 180).contains(&early), "{early}");
}

#[test]
fn playback_locks_to_a_display_at_any_whole_multiple() {
    // The model's rate, the real one, and the modelled refreshes in 240 real ones.
    for (refresh_hz, display_hz, refreshes) in
        [(60, 59.94, 240), (60, 119.88, 120), (60, 239.76, 60), (120, 59.94, 480)]
    {
        let mut bench = workbench(scenario(&format!("machine.refresh_hz = {refresh_hz}")));
        bench.apply(Command::Pause(false)).unwrap();
        let rate = DisplayRate { stated_hz: display_hz, measured_hz: display_hz };
        // The first update only brings the lanes to the start.
        for frame in 0..=240 {
            let wobble = if frame % 2 == 0 { 900_000 } else { -900_000 };
            bench
                .update(&mut Host::new(&FrozenClock, rate), (1e9 / display_hz) as Nanos + wobble)
                .unwrap();
        }
        assert_eq!(bench.run().playhead(), refreshes * 1_000 * MS / refresh_hz, "{display_hz}");
    }
}

#[test]
fn a_browsers_rate_is_found_through_missed_refreshes_and_a_clock_of_whole_milliseconds() {
    for hz in [30, 60, 75, 120] {
        let refreshes = (0..=hz / 2).filter(|refresh| ![3, 4, 9].contains(refresh));
        let moments: Vec<Nanos> = refreshes.map(|refresh| refresh * 1_000 / hz * MS).collect();
        assert_eq!(refresh_rate(&moments), Some(hz as f64));
    }
    assert_eq!(refresh_rate(&[MS, MS]), None);
}

#[test]
fn a_browser_is_never_paced_and_is_measured_again_on_a_faster_display() {
    let mut pacer = Pacer::driven_by_display(60.0);
    for (delta, is_outrun) in [(16_666_667, false), (50 * MS, false), (6_944_444, true)] {
        for _ in 0..20 {
            pacer.observe(delta, SYNCED);
            assert_eq!(pacer.next_start(0, MS, SYNCED), MS);
        }
        assert_eq!(pacer.is_outrun(), is_outrun);
    }
}
