//! Pacing, against displays that the tests play.

use tickscope::app::{Pace, Pacer};

use super::support::{MS, near};

const SYNCED: Pace = Pace { vsync: true, limit: None };

fn after(stated_hz: Option<f64>, delta: i64) -> Pacer {
    let mut pacer = Pacer::default();
    pacer.state_rate(stated_hz);
    for _ in 0..300 {
        pacer.observe(delta, SYNCED);
    }
    pacer
}

#[test]
fn a_display_that_blocks_is_left_to_pace_and_is_measured() {
    let pacer = after(Some(59.0), 16_683_350);
    assert_eq!(pacer.next_start(0, MS, SYNCED), MS);
    near(pacer.rate().measured_hz, 59.94, 1e-3);
}

#[test]
fn the_app_paces_itself_when_presenting_does_not() {
    assert_eq!(after(Some(100.0), 3 * MS).next_start(0, 3 * MS, SYNCED), 10 * MS);
    assert_eq!(after(None, 3 * MS).next_start(0, 3 * MS, SYNCED), 16_666_666);
    assert_eq!(after(None, 3 * MS).next_start(0, 20 * MS, SYNCED), 20 * MS);
}

#[test]
fn with_vsync_off_only_a_limit_holds_a_frame_back() {
    let pacer = after(None, 3 * MS);
    assert_eq!(pacer.next_start(0, 3 * MS, Pace { vsync: false, limit: None }), 3 * MS);
    assert_eq!(pacer.next_start(0, 3 * MS, Pace { vsync: false, limit: Some(200.0) }), 5 * MS);
}
