//! The figures that need no GPU.

use std::hint::black_box;
use std::time::Duration;

use super::measure::{Measurement, measurement, median, seconds};
use crate::FrameClock;
use crate::desktop::SystemClock;
use crate::document::Scenario;
use crate::machine::{DisplayRate, Host, MachineSpec};
use crate::run::{Runner, slices};
use crate::sim::{Disturbance, Event, Key, Value, When};
use crate::units::{HOUR, MICROSECOND, MILLISECOND, Nanos};
use crate::world::{SceneSpec, TickInput, World, scenes};

const TICK: f32 = 1.0 / 60.0;

pub fn ticks() -> Vec<Measurement> {
    let gas = |bodies: u32| {
        World::new(SceneSpec { kind: &scenes::gas::KIND, bodies, stop_at_tick: None }, 1, TICK)
    };
    let mut worlds = [10_000, 50_000, 100_000, 1_000_000].map(|bodies| (gas(bodies), Vec::new()));
    // The first round lets the bodies leave their starting grid.
    for round in 0..6 {
        for (world, samples) in &mut worlds {
            let times = (0..20).map(|_| 1e3 * seconds(|| world.tick(TICK, TickInput::default())));
            let times: Vec<f64> = times.collect();
            if round > 0 {
                samples.extend(times);
            }
        }
    }
    let [small, medium, large, huge] = worlds.map(|(_, samples)| median(samples));
    vec![
        measurement("tick_10k_ms", "one tick of gas with 10,000 bodies", small),
        measurement("tick_50k_ms", "with 50,000", medium),
        measurement("tick_100k_ms", "with 100,000", large),
        measurement("tick_1m_ratio", "with 1,000,000, against 100,000", huge / large),
    ]
}

pub fn loops() -> Vec<Measurement> {
    const FRAMES: u32 = 2_000_000;
    let clock_frames = || {
        let mut clock = FrameClock::new(60);
        let mut now = Duration::ZERO;
        for _ in 0..FRAMES {
            now += black_box(Duration::from_millis(16));
            clock.update(now);
            while clock.consume_tick() {}
            black_box(clock.alpha());
        }
    };
    let plain = Scenario { duration: 4 * HOUR, ..Scenario::default() };
    let machine =
        vec![(Key::GpuCost, Value::Time(3 * MILLISECOND)), (Key::Queue, Value::Number(3.0))];
    let queued = Scenario { machine, ..plain.clone() };
    let rate = |scenario: &Scenario| {
        let mut frames = 0;
        let took = seconds(|| frames = run_to_end(scenario, false));
        frames as f64 / took / 1e6
    };
    let clock_ns = median((0..5).map(|_| 1e9 * seconds(clock_frames) / f64::from(FRAMES)));
    let [plain, queued] = [plain, queued].map(|own| median((0..5).map(|_| rate(&own))));
    let with_a_queue = "the same with a GPU and a queue of 3";
    vec![
        measurement("frame_clock_ns", "one frame of FrameClock", clock_ns),
        measurement("run_million_frames_a_second", "`run` with one lane and no physics", plain),
        measurement("run_queued_million_frames_a_second", with_a_queue, queued),
    ]
}

/// Runs the first lane in slices, as `tickscope run` does, and returns how many frames it had.
pub fn run_to_end(scenario: &Scenario, with_world: bool) -> u64 {
    let mut runner = Runner::offline(scenario, 0, with_world, &MachineSpec::Model);
    while slices::run_one_slice(&mut runner, scenario, |_| false).is_continue() {}
    runner.tally().frames
}

pub fn events() -> Vec<Measurement> {
    let with_hitches = |count: Nanos| {
        let hitch = |number: Nanos| Event {
            what: Disturbance::Hitch { length: MILLISECOND },
            when: When::once(number * 50 * MILLISECOND),
        };
        let mut scenario = Scenario { duration: count * 50 * MILLISECOND, ..Scenario::default() };
        scenario.schedule.events = (0..count).map(hitch).collect();
        scenario
    };
    let [few, many] = [2_500, 25_000].map(with_hitches);
    let took = |scenario: &Scenario| seconds(|| run_to_end(scenario, false));
    let about = "`run` with 25,000 hitches, against a tenth of the run";
    vec![measurement("events_10x_ratio", about, median((0..9).map(|_| took(&many) / took(&few))))]
}

pub fn injected_costs() -> Vec<Measurement> {
    let clock = SystemClock::default();
    let error = |cost: i64, times: u32| {
        median((0..times).map(|_| {
            (1e6 * seconds(|| Host::new(&clock, DisplayRate::default()).spend(cost))
                - (cost / MICROSECOND) as f64)
                .abs()
        }))
    };
    let of_1_ms = error(MILLISECOND, 200);
    vec![
        measurement("cost_error_us", "the median error of an injected cost of 1 ms", of_1_ms),
        measurement("hitch_error_us", "of a hitch of 50 ms", error(50 * MILLISECOND, 20)),
    ]
}
