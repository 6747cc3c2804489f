//! A `FrameClock` that runs at another speed, or discards time.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tickscope::{FrameClock, FrameRow};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn started(tick_hz: u32) -> FrameClock {
    let mut clock = FrameClock::new(tick_hz);
    clock.set_max_catch_up_ticks(u32::MAX);
    clock.update(Duration::ZERO);
    clock
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_time_added_is_the_exact_sum_however_the_speed_changes(
        frames in prop::collection::vec((0..40_000_000_u64, -1_000_000..3_000_000_i32), 1..200),
    ) {
        let mut clock = started(60);
        let (mut now, mut millionths) = (0, 0_i128);
        for (delta, ppm) in frames {
            clock.set_speed_ppm(ppm);
            now += delta;
            millionths += i128::from(delta) * (1_000_000 + i128::from(ppm));
            clock.update(Duration::from_nanos(now));
            prop_assert_eq!(clock.held().as_nanos() as i128, millionths / 1_000_000);
            prop_assert_eq!(clock.render_dt(), Duration::from_nanos(delta));
        }
    }

    #[test]
    fn the_next_tick_is_due_at_the_first_nanosecond_that_holds_one(
        ppm in -999_999..3_000_000_i32,
        delta in 0..100_000_000_u64,
    ) {
        let mut clock = started(60);
        clock.set_speed_ppm(ppm);
        clock.update(Duration::from_nanos(delta));
        while clock.consume_tick() {}
        let due = clock.next_tick_due().unwrap();
        clock.update(due.saturating_sub(Duration::from_nanos(1)));
        prop_assert_eq!(clock.pending_ticks(), 0);
        clock.update(due);
        prop_assert_eq!(clock.pending_ticks(), 1);
    }
}

#[test]
fn one_part_per_million_adds_up_though_no_frame_is_long_enough_to_show_it() {
    let mut clock = started(1);
    clock.set_speed_ppm(1);
    for frame in 1..=10_000 {
        clock.update(frame * Duration::from_micros(100));
    }
    assert_eq!(clock.held(), Duration::from_micros(1_000_001));
}

#[test]
fn a_clock_that_stands_still_has_no_next_tick() {
    let mut clock = started(10);
    clock.set_speed_ppm(-1_000_000);
    clock.update(ms(5_000));
    assert_eq!((clock.held(), clock.scaled_dt(), clock.next_tick_due()), (ms(0), ms(0), None));
}

#[test]
#[should_panic(expected = "cannot run backwards")]
fn a_clock_cannot_run_backwards() {
    FrameClock::new(10).set_speed_ppm(-1_000_001);
}

#[test]
fn the_highest_speed_overflows_on_no_duration() {
    let mut clock = FrameClock::with_period(Duration::MAX);
    clock.set_speed_ppm(i32::MAX);
    clock.update(Duration::ZERO);
    assert!(clock.next_tick_due().is_some());
    clock.update(Duration::MAX);
    // The speed is 2,148.48 times the usual, and the cap keeps 8 of those ticks.
    assert_eq!((clock.pending_ticks(), clock.dropped_ticks()), (8, 2_140));
    assert_eq!(FrameRow::of_clock(&clock).delta, Duration::MAX);
}

#[test]
fn discarded_time_is_neither_owed_nor_dropped_nor_in_the_next_delta() {
    let mut clock = FrameClock::new(10);
    clock.update(Duration::ZERO);
    clock.update(ms(250));
    clock.discard_until(ms(90_000));
    assert_eq!((clock.pending_ticks(), clock.held()), (2, ms(250)));
    clock.update(ms(90_060));
    assert_eq!((clock.pending_ticks(), clock.dropped_ticks(), clock.render_dt()), (3, 0, ms(60)));
    assert_eq!(clock.backwards_updates(), 0);
}

#[test]
fn a_steered_clock_logs_the_real_time_that_a_tick_takes() {
    let mut clock = started(10);
    clock.set_speed_ppm(250_000);
    clock.update(ms(80));
    // The speed of the next frame says nothing about this one.
    clock.set_speed_ppm(0);
    assert!(clock.consume_tick());
    let row = FrameRow::of_clock(&clock);
    assert_eq!((row.delta, row.ticks, row.period), (ms(80), 1, Some(ms(80))));
}
