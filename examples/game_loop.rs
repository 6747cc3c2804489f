//! A whole fixed-timestep loop: a ball ticks at 20 Hz and is drawn, as text, at about 60 fps.

use std::thread::sleep;
use std::time::Duration;

use tickscope::{FrameClock, MonotonicTime, TimeSource};

#[derive(Clone, Copy)]
struct Ball {
    height: f32,
    velocity: f32,
}

impl Ball {
    fn tick(&mut self, seconds: f32) {
        self.velocity -= 9.81 * seconds;
        self.height += self.velocity * seconds;
        if self.height < 0.0 {
            self.height = -self.height;
            self.velocity = -self.velocity;
        }
    }
}

fn main() {
    let time = MonotonicTime::new();
    let mut clock = FrameClock::new(20);
    let mut current = Ball { height: 2.0, velocity: 0.0 };
    let mut previous = current;

    while time.now() < Duration::from_secs(2) {
        clock.update(time.now());
        while clock.consume_tick() {
            previous = current;
            current.tick(clock.tick_dt_secs() as f32);
        }

        // Alpha is read after the ticks.
        let height = previous.height + (current.height - previous.height) * clock.alpha();
        println!("tick {:2} |{}o", clock.tick().get(), " ".repeat((height * 30.0) as usize));

        // A game would wait for the display here.
        sleep(Duration::from_millis(16));
    }
    println!("{} ticks were dropped", clock.dropped_ticks());
}
