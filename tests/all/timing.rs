//! The public library, against reference vectors and hand arithmetic.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use tickscope::{
    FrameClock, FrameWorkBudget, ManualTime, SettingsError, StepClock, TickList, Tickable,
    TimeMode, TimeSettings, TimeSource,
};

use crate::vectors::rows;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn based(hz: u32, cap: u32) -> FrameClock {
    let mut clock = FrameClock::new(hz);
    clock.set_max_catch_up_ticks(cap);
    clock.update(Duration::ZERO);
    clock
}

fn drain(clock: &mut FrameClock) -> usize {
    std::iter::from_fn(|| clock.consume_tick().then_some(())).count()
}

#[test]
fn frame_clock_reproduces_its_vectors() {
    for (hz, cap) in [(60, 8), (100, 4)] {
        let (mut clock, mut now) = (based(hz, cap), Duration::ZERO);
        for row in rows(&format!("frame-clock-{hz}hz-cap{cap}")) {
            now += row.micros("delta_us");
            clock.update(now);
            row.is("pending", clock.pending_ticks());
            row.is("ticks", drain(&mut clock));
            row.is_near("alpha", clock.alpha(), 1e-6);
            row.is("dropped_total", clock.dropped_ticks());
            row.is("next_tick_due_ns", clock.next_tick_due().unwrap().as_nanos());
        }
    }
}

#[test]
fn frame_clock_reproduces_the_backwards_vector() {
    let mut clock = based(60, 8);
    for row in rows("frame-clock-backwards") {
        clock.update(row.micros("now_us"));
        row.is("pending", clock.pending_ticks());
        row.is("ticks", if row.get("drain") > 0.0 { drain(&mut clock) } else { 0 });
        row.is_near("alpha", clock.alpha(), 1e-6);
        row.is("dropped_total", clock.dropped_ticks());
        row.is("backwards_total", clock.backwards_updates());
        row.is("render_dt_ns", clock.render_dt().as_nanos());
    }
}

#[test]
fn a_stall_runs_the_cap_and_drops_the_rest() {
    for (hz, cap, stall, dropped) in [(60, 8, 1_000, 52), (100, 4, 10_000, 996)] {
        let mut clock = based(hz, cap);
        clock.update(ms(stall));
        assert_eq!(clock.render_dt(), ms(stall));
        assert_eq!((drain(&mut clock), clock.dropped_ticks()), (cap as usize, dropped));
        assert_eq!(clock.tick().get(), u64::from(cap));
    }
}

#[test]
fn the_first_update_only_sets_the_base() {
    let mut clock = FrameClock::new(100);
    assert_eq!(clock.next_tick_due(), None);
    clock.update(ms(5_000));
    assert_eq!((clock.held(), clock.next_tick_due()), (ms(0), Some(ms(5_010))));
    clock.update(ms(5_025));
    assert_eq!((clock.held(), clock.next_tick_due()), (ms(25), Some(ms(5_025))));
}

#[test]
fn alpha_stays_below_one_a_nanosecond_before_a_tick() {
    let mut clock = based(1, 8);
    clock.update(Duration::from_nanos(999_999_999));
    assert_eq!(clock.alpha(), 1.0 - f32::EPSILON / 2.0);
}

#[test]
fn impossible_clocks_panic_with_the_cause() {
    let cases: [(fn(), &str); 5] = [
        (|| _ = FrameClock::new(0), "rate"),
        (|| _ = FrameClock::new(1_000_000_001), "rate"),
        (|| _ = FrameClock::with_period(Duration::ZERO), "period"),
        (|| FrameClock::new(60).set_max_catch_up_ticks(0), "cap"),
        (|| _ = TickList::with_period(Duration::ZERO), "period"),
    ];
    for (make, word) in cases {
        let panic = std::panic::catch_unwind(make).unwrap_err();
        assert!(panic.downcast_ref::<&str>().unwrap().contains(word));
    }
}

#[test]
fn nothing_overflows_on_the_largest_duration() {
    let mut fast = based(1_000_000_000, u32::MAX);
    fast.update(Duration::MAX);
    assert_eq!((fast.pending_ticks(), fast.dropped_ticks()), (u32::MAX, u64::MAX));

    let mut slow = FrameClock::with_period(Duration::MAX);
    for now in [Duration::ZERO, Duration::MAX, Duration::ZERO, Duration::MAX] {
        slow.update(now);
    }
    assert_eq!((slow.pending_ticks(), slow.held()), (2, Duration::MAX));
    drain(&mut slow);
    assert_eq!((slow.alpha(), slow.next_tick_due()), (0.0, Some(Duration::MAX)));

    let mut steps =
        StepClock::new(TimeSettings { tick_hz: 1e-300, ..TimeSettings::default() }).unwrap();
    steps.begin_frame(Duration::MAX);
    steps.begin_frame(Duration::MAX);
    steps.end_steps();
    assert_eq!((steps.fixed_delta(), steps.blend()), (Duration::MAX, 1.0));

    let mut budget = FrameWorkBudget::new(Duration::MAX);
    budget.charge(Duration::MAX);
    budget.charge(Duration::MAX);
    assert_eq!((budget.average_cost(), budget.allows()), (Duration::MAX, false));

    let time = ManualTime::new();
    time.advance(Duration::MAX);
    time.advance(Duration::MAX);
    assert_eq!(time.now(), Duration::MAX);

    let mut list = TickList::with_period(Duration::MAX);
    list.advance(Duration::MAX);
    list.advance(ms(1));
    assert_eq!(list.until_next_tick(), Duration::MAX.saturating_sub(ms(1)));
}

fn hundred_hertz(mode: TimeMode) -> StepClock {
    StepClock::new(TimeSettings { tick_hz: 100.0, mode, ..TimeSettings::default() }).unwrap()
}

/// Steps taken, time dropped in all, time kept, and the blend.
fn frame(clock: &mut StepClock, millis: u64, most: usize) -> (usize, Duration, Duration, f32) {
    clock.begin_frame(clock.clamp_elapsed(ms(millis)));
    let steps = std::iter::from_fn(|| clock.try_step()).take(most).count();
    clock.end_steps();
    (steps, clock.dropped(), clock.pending(), clock.blend())
}

#[test]
fn step_clock_gives_the_worked_cases() {
    let fresh = || hundred_hertz(TimeMode::RealTime);
    let mut clock = fresh();
    assert_eq!(frame(&mut clock, 1_000, 99), (5, ms(190), ms(10), 1.0));
    assert_eq!(frame(&mut clock, 4, 99), (1, ms(190), ms(4), 0.4));
    assert_eq!((clock.frame(), clock.fixed_step(), clock.delta()), (2, 6, ms(4)));
    assert_eq!(frame(&mut fresh(), 53, 99), (5, ms(0), ms(3), 0.3));

    let mut stopped = fresh();
    assert_eq!(frame(&mut stopped, 35, 1), (1, ms(0), ms(25), 1.0));
    stopped.discard_pending();
    assert_eq!(frame(&mut stopped, 2, 99), (0, ms(0), ms(2), 0.2));
}

#[test]
fn deterministic_frames_are_one_step_each() {
    let mut clock = hundred_hertz(TimeMode::Deterministic);
    for millis in [0, 3, 1_000] {
        assert_eq!(frame(&mut clock, millis, 99), (1, ms(0), ms(0), 1.0));
        assert_eq!(clock.context().delta, ms(10));
    }
}

#[test]
fn bad_settings_are_named() {
    let good = TimeSettings::default();
    let error = |settings| StepClock::new(settings).unwrap_err();
    for tick_hz in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e9 + 1.0] {
        assert!(matches!(error(TimeSettings { tick_hz, ..good }), SettingsError::TickHz(_)));
    }
    let steps = error(TimeSettings { max_steps_per_frame: 0, ..good });
    let delta = error(TimeSettings { max_frame_delta: Duration::ZERO, ..good });
    assert!(steps.to_string().contains("max_steps_per_frame"));
    assert!(delta.to_string().contains("max_frame_delta"));
}

#[test]
fn the_budget_reproduces_its_vectors() {
    for allowance in [0, 2_000] {
        let time = ManualTime::new();
        let mut budget =
            FrameWorkBudget::with_clock(Duration::from_micros(allowance), time.clone());
        let mut frame = 0.0;
        for row in rows(&format!("work-budget-{allowance}")) {
            if std::mem::replace(&mut frame, row.get("frame")) != frame {
                budget.begin_frame();
            }
            row.is("ran", budget.spend(|| time.advance(row.micros("cost_us"))));
            row.is("spent_us", budget.spent().as_micros());
            row.is("items", budget.items());
            row.is("deferred", budget.deferred());
            row.is_near("average_cost_us", budget.average_cost().as_secs_f64() * 1e6, 0.01);
        }
    }
}

#[test]
fn the_budget_says_what_remains_and_keeps_its_average() {
    let mut budget = FrameWorkBudget::new(Duration::ZERO);
    budget.charge(ms(3));
    assert_eq!(budget.remaining(), None);
    budget.set_allowance(ms(2));
    assert_eq!((budget.remaining(), budget.average_cost()), (Some(ms(0)), ms(3)));
    budget.begin_frame();
    assert_eq!((budget.remaining(), budget.allows()), (Some(ms(2)), true));
}

#[derive(Default)]
struct Probe {
    ticks: u32,
    delta: f32,
    seconds: f32,
}

impl Tickable for Probe {
    fn process_tick(&mut self) {
        self.ticks += 1;
    }
    fn interpolate_tick(&mut self, delta: f32) {
        self.delta = delta;
    }
    fn advance_time(&mut self, seconds: f32) {
        self.seconds = seconds;
    }
}

#[test]
fn the_tick_list_reproduces_its_vector() {
    let mut list = TickList::new();
    let handle = list.add(Probe::default());
    for row in rows("tickable") {
        list.advance(row.micros("delta_us"));
        let probe = std::mem::take(list.get_mut(handle).unwrap());
        row.is("ticks", probe.ticks);
        row.is_near("delta", probe.delta, 1e-6);
        row.is_near("advance_s", probe.seconds, 1e-6);
    }
}

struct Logger(char, bool, Rc<RefCell<String>>);

impl Logger {
    fn log(&self, call: char) {
        self.2.borrow_mut().extend([call, self.0, ' ']);
    }
}

impl Tickable for Logger {
    fn process_tick(&mut self) {
        self.log('t');
    }
    fn interpolate_tick(&mut self, _: f32) {
        self.log('i');
    }
    fn advance_time(&mut self, _: f32) {
        self.log('a');
    }
    fn is_processing_ticks(&self) -> bool {
        self.1
    }
}

#[test]
fn the_tick_list_calls_in_order_and_obeys_both_switches() {
    let log = Rc::new(RefCell::new(String::new()));
    let mut list = TickList::new();
    let gone = list.add(Logger('0', true, log.clone()));
    let first = list.add(Logger('1', true, log.clone()));
    assert_eq!(list.remove(gone).unwrap().0, '0');
    let second = list.add(Logger('2', true, log.clone()));
    assert!(list.remove(gone).is_none() && !list.set_process_tick(gone, false));
    assert!(TickList::new().get(first).is_none());

    list.advance(ms(64));
    assert_eq!(log.take(), "t1 t2 t1 t2 i1 i2 a1 a2 ");
    list.advance_ticks(ms(1));
    assert_eq!(log.take(), "t1 t2 ");
    list.set_process_tick(first, false);
    list.get_mut(second).unwrap().1 = false;
    list.advance(ms(64));
    assert_eq!(log.take(), "a1 a2 ");
}

#[test]
fn a_steady_frame_of_the_library_allocates_nothing() {
    fn shareable<T: std::fmt::Debug + Clone + Send>(value: T) -> T {
        value
    }
    let mut clock = shareable(based(60, 8));
    let mut steps = shareable(hundred_hertz(TimeMode::RealTime));
    let mut budget = shareable(FrameWorkBudget::new(ms(2)));
    let mut list = TickList::new();
    list.add(Probe::default());
    let counted = allocation_counter::measure(|| {
        clock.update(ms(40));
        drain(&mut clock);
        frame(&mut steps, 40, 99);
        budget.spend(|| ());
        list.advance(ms(40));
    });
    assert_eq!(counted.count_total, 0);
}
