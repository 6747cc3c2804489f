//! A client that steers its clock, so that its inputs reach the server just before they are needed.
//!
//! The server and the link are pretended, and so is the time, so the output is always the same.
//! The client stalls twice. It speeds up to mend the short stall, and jumps to mend the long one.

use std::time::Duration;

use tickscope::{FrameClock, TickId};

const FRAME: Duration = Duration::from_millis(20);
/// How long a packet takes to reach the server. A real client measures this, from the times at
/// which the server says that its packets arrived.
const DELAY: Duration = Duration::from_millis(60);
/// An input should arrive so many ticks early, in case its packet is slow.
const MARGIN: u32 = 2;
/// The clock runs at most 10% fast or slow, which a player hardly notices.
const MOST_PPM: f64 = 100_000.0;
/// At that speed, a larger error would take more than two seconds to mend.
const TICKS_WORTH_A_JUMP: f64 = 10.0;

/// How many ticks the client is behind where it should be. It is negative if the client is ahead.
fn ticks_behind(clock: &FrameClock, server_time: Duration) -> f64 {
    let wanted = server_time + DELAY + MARGIN * clock.tick_dt();
    let position = clock.tick().get() as f64 + clock.held().div_duration_f64(clock.tick_dt());
    wanted.div_duration_f64(clock.tick_dt()) - position
}

fn steer(clock: &mut FrameClock, behind: f64) {
    if behind.abs() > TICKS_WORTH_A_JUMP {
        let tick = clock.tick().get().saturating_add_signed(behind.round() as i64);
        clock.set_tick(TickId::new(tick));
        clock.set_speed_ppm(0);
    } else {
        clock.set_speed_ppm((behind.clamp(-1.0, 1.0) * MOST_PPM) as i32);
    }
}

fn main() {
    let mut clock = FrameClock::new(50);
    let mut now = Duration::ZERO;
    clock.update(now);
    // The client joins in step: three ticks for the delay, and two for the margin.
    clock.set_tick(TickId::new(5));

    for frame in 1..=250 {
        now += match frame {
            20 => Duration::from_millis(300),
            200 => Duration::from_secs(2),
            _ => FRAME,
        };
        clock.update(now);
        let behind = ticks_behind(&clock, now);
        steer(&mut clock, behind);
        while clock.consume_tick() {
            // A game reads the player's input here, steps its world, and sends the input to the
            // server with the number `clock.tick()`.
        }
        if frame % 10 == 0 {
            println!(
                "{:5.2} s  tick {:3}  {behind:5.2} ticks behind  speed {:+5.1}%  {} dropped",
                now.as_secs_f64(),
                clock.tick(),
                f64::from(clock.speed_ppm()) / 1e4,
                clock.dropped_ticks(),
            );
        }
    }
}
