//! The public library, with its rate or its limits changed as it runs.

use std::time::Duration;

use tickscope::{
    FrameClock, FrameRow, FrameWorkBudget, ManualTime, SettingsError, StepClock, TimeSettings,
};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[test]
fn a_frame_clock_keeps_its_counts_its_cap_and_alpha_at_a_new_rate() {
    let mut clock = FrameClock::new(10);
    clock.set_max_catch_up_ticks(3);
    clock.update(Duration::ZERO);
    clock.update(ms(575));
    while clock.consume_tick() {}
    clock.set_tick_hz(50);
    let state = |clock: &FrameClock| (clock.tick().get(), clock.dropped_ticks(), clock.alpha());
    assert_eq!(state(&clock), (3, 2, 0.75));
    assert_eq!(clock.next_tick_due(), Some(ms(580)));

    // It holds 15 ms, and 95 more make five ticks and a half.
    clock.update(ms(670));
    while clock.consume_tick() {}
    assert_eq!(state(&clock), (6, 4, 0.5));
}

#[test]
fn no_new_period_makes_a_tick_due_or_overflows() {
    let periods = [Duration::from_nanos(1), Duration::from_nanos(3), ms(20), Duration::MAX];
    for old in periods {
        for new in periods {
            let nearly_a_tick = old.saturating_sub(Duration::from_nanos(1));
            let mut clock = FrameClock::with_period(old);
            clock.update(Duration::ZERO);
            clock.update(nearly_a_tick);
            clock.set_period(new);
            assert!(clock.held() < new && !clock.consume_tick(), "{old:?} to {new:?}");

            let mut steps = StepClock::new(TimeSettings::default()).unwrap();
            steps.set_period(old).unwrap();
            steps.begin_frame(nearly_a_tick);
            steps.set_period(new).unwrap();
            assert!(steps.try_step().is_none(), "{old:?} to {new:?}");
        }
    }
}

#[test]
fn a_step_clock_counts_what_it_dropped_in_the_steps_of_the_time() {
    let settings = TimeSettings { tick_hz: 100.0, ..TimeSettings::default() };
    let mut clock = StepClock::new(settings).unwrap();
    let dropped_after = |clock: &mut StepClock, elapsed| {
        clock.begin_frame(elapsed);
        while clock.try_step().is_some() {}
        clock.end_steps();
        FrameRow::of_step_clock(clock, elapsed).dropped_ticks
    };
    // Five steps run and one is kept, of ten and then of nine.
    assert_eq!(dropped_after(&mut clock, ms(100)), Some(4));
    clock.set_tick_hz(50.0).unwrap();
    assert_eq!(dropped_after(&mut clock, ms(160)), Some(7));
    assert_eq!((clock.dropped(), clock.fixed_step()), (ms(100), 10));

    for rate in [0.0, -1.0, f64::NAN, 2e9] {
        assert!(matches!(clock.set_tick_hz(rate), Err(SettingsError::TickHz(_))));
    }
    assert_eq!((clock.fixed_delta(), clock.settings().tick_hz), (ms(20), 50.0));
}

#[test]
fn a_late_frame_runs_only_its_first_job() {
    let jobs_run = |allowance, left: Option<Duration>| {
        let mut budget = FrameWorkBudget::with_clock(allowance, ManualTime::new());
        budget.begin_frame_within(left.unwrap_or_default());
        if left.is_none() {
            budget.begin_frame();
        }
        let run = |_: &u32| budget.allows().then(|| budget.charge(ms(1))).is_some();
        (0..1_000).take_while(run).count()
    };
    let nothing = ms(16).saturating_sub(ms(17));
    assert_eq!(jobs_run(Duration::ZERO, Some(nothing)), 1);
    assert_eq!(jobs_run(Duration::ZERO, Some(ms(5))), 5);
    assert_eq!(jobs_run(ms(3), Some(ms(5))), 3);
    assert_eq!(jobs_run(Duration::ZERO, None), 1_000);
}
