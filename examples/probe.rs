//! A loop with a probe in it, and some trouble to look at. It writes its frames to standard output:
//!
//! ```sh
//! cargo run --example probe --no-default-features | tickscope examples/probe.toml --capture - --follow
//! ```
//!
//! It runs for a minute, or for as many seconds as its argument says.

use std::thread::sleep;
use std::time::Duration;

use tickscope::{FrameClock, FrameLog, FrameRow, FrameWorkBudget, MonotonicTime, TimeSource};

const REFRESH: Duration = Duration::from_micros(16_667);
const TROUBLE_EVERY: Duration = Duration::from_secs(4);
/// It owes 15 ticks, of which the cap of 8 drops 7.
const STALL: Duration = Duration::from_millis(250);
const JOBS_IN_A_BURST: usize = 300;
const JOB_COST: Duration = Duration::from_micros(400);

fn main() {
    let seconds = std::env::args().nth(1).and_then(|text| text.parse().ok()).unwrap_or(60);
    let time = MonotonicTime::new();
    let mut clock = FrameClock::new(60);
    let mut budget = FrameWorkBudget::new(Duration::from_millis(3));
    let mut log = FrameLog::new(std::io::stdout());

    let mut waiting = 0;
    let mut next_stall = Duration::from_secs(1);
    let mut next_burst = Duration::from_millis(1_500);
    while time.now() < Duration::from_secs(seconds) {
        let start = time.now();
        let time_left = || (start + REFRESH).saturating_sub(time.now());
        clock.update(start);
        while clock.consume_tick() {
            // A game would step its world here.
        }

        if start >= next_stall {
            next_stall += TROUBLE_EVERY;
            sleep(STALL);
        }
        if start >= next_burst {
            next_burst += TROUBLE_EVERY;
            waiting += JOBS_IN_A_BURST;
        }
        budget.begin_frame_within(time_left());
        while waiting > 0 && budget.spend(|| sleep(JOB_COST)) {
            waiting -= 1;
        }

        log.record(FrameRow::of_clock(&clock).with_jobs(&budget, waiting));
        // A game would draw, and wait for the display here.
        sleep(time_left());
    }
    eprintln!("{} ticks ran, and {} were dropped", clock.tick(), clock.dropped_ticks());
}
