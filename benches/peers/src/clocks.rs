//! One frame of each fixed-timestep clock: take a delta, run the ticks, read alpha.

use std::cell::Cell;
use std::hint::black_box;
use std::time::Duration;

use bevy_time::{Fixed, Real, Time, Virtual};
use game_loop::{GameLoop, TimeTrait};
use tickscope::FrameClock;

use crate::{median, seconds};

const FRAMES: usize = 2_000_000;

thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });

/// game-loop reads its own clock. This one works as its real one does, less the system call.
#[derive(Clone, Copy)]
struct Reading(Duration);

impl TimeTrait for Reading {
    fn now() -> Self {
        Self(NOW.get())
    }

    fn sub(&self, other: &Self) -> f64 {
        self.0.saturating_sub(other.0).as_secs_f64()
    }

    fn supports_sleep() -> bool {
        false
    }

    fn sleep(_: f64) {}
}

/// Nanoseconds a frame, and the ticks in all. `frame` takes the time and the delta.
fn measure(mut frame: impl FnMut(Duration, Duration) -> u64) -> (f64, u64) {
    let deltas = [16_000, 17_300, 16_700, 6_900, 33_400, 16_600].map(Duration::from_micros);
    let (mut now, mut ticks) = (Duration::ZERO, 0);
    let took = seconds(|| {
        for &delta in black_box(&deltas).iter().cycle().take(FRAMES) {
            now += delta;
            ticks += frame(now, delta);
        }
    });
    (1e9 * took / FRAMES as f64, ticks)
}

fn ours() -> (f64, u64) {
    let mut clock = FrameClock::new(black_box(60));
    clock.update(Duration::ZERO);
    measure(|now, _| {
        let (clock, mut ticks) = (black_box(&mut clock), 0);
        clock.update(now);
        while clock.consume_tick() {
            ticks = black_box(ticks + 1);
        }
        black_box(clock.alpha());
        ticks
    })
}

/// The clocks alone, with no ECS. Bevy's `expend` is private, so its two steps are taken here.
fn bevy() -> (f64, u64) {
    let mut clocks = (
        Time::<Real>::default(),
        Time::<Virtual>::default(),
        Time::<Fixed>::from_hz(60.0),
        Time::default(),
    );
    clocks.0.update_with_duration(Duration::ZERO);
    measure(|_, delta| {
        let ((real, virt, fixed, current), mut ticks) = (black_box(&mut clocks), 0);
        real.update_with_duration(delta);
        bevy_time::update_virtual_time(current, virt, real);
        fixed.accumulate_overstep(virt.delta());
        while fixed.overstep() >= fixed.timestep() {
            fixed.discard_overstep(fixed.timestep());
            fixed.advance_by(fixed.timestep());
            ticks = black_box(ticks + 1);
        }
        black_box(fixed.overstep_fraction());
        ticks
    })
}

fn game_loop() -> (f64, u64) {
    NOW.set(Duration::ZERO);
    let mut game = GameLoop::<(), Reading, ()>::new((), black_box(60), 0.25, ());
    measure(|now, _| {
        let mut ticks = 0;
        NOW.set(now);
        black_box(&mut game).next_frame(
            |_| ticks = black_box(ticks + 1),
            |game| _ = black_box(game.blending_factor()),
        );
        ticks
    })
}

pub fn compare() {
    let rounds: Vec<_> = (0..15).map(|_| [ours(), bevy(), game_loop()]).collect();
    let time_of = |index: usize| median(rounds.iter().map(|round| round[index].0).collect());
    for (index, name) in ["FrameClock", "bevy_time", "game-loop"].into_iter().enumerate() {
        assert!(rounds[0][index].1.abs_diff(rounds[0][0].1) <= 1, "{name} ran other ticks");
        println!(
            "{name}: {:.2} ns a frame, {:.2} × ours",
            time_of(index),
            time_of(index) / time_of(0)
        );
    }
}
