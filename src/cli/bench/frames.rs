//! The cost of the app's own frame.

use std::time::Instant;

use super::{Figure, figure, median, percentile, seconds};
use crate::cli::shot::Studio;
use crate::formats::scenario::Opened;
use crate::screen::render::Gpu;
use crate::sim::Nanos;
use crate::sim::time::{HOUR, SECOND};
use crate::study::{Unhurried, Workbench};

const FRAME: Nanos = SECOND / 60;
/// The cases take turns, so that a busy moment of the computer falls on all alike.
const ROUNDS: usize = 20;

struct Sample {
    own: f64,
    whole: f64,
    had_tick: bool,
}

/// The first screen, live, on a clock that gives every frame 1/60 s and spends no injected cost.
struct Case {
    bench: Workbench,
    studio: Studio,
    samples: Vec<Sample>,
}

impl Case {
    fn new(gpu: &Gpu, bodies: Option<u32>, span: Nanos) -> Result<Self, String> {
        let mut scenario = Opened::first_screen()?.scenario;
        scenario.scene.bodies = bodies.unwrap_or(scenario.scene.bodies);
        let mut case = Self {
            bench: Workbench::new(scenario, None),
            studio: Studio::new(gpu.clone(), [1280, 720], 1.0),
            samples: Vec::new(),
        };
        (0..span / FRAME + 2).for_each(|_| case.bench.update(&mut Unhurried, FRAME, 60.0));
        case.studio.settle(&case.bench);
        let window = &mut case.studio.screen.interface.view.window;
        (window.start, window.span) = (0, span);
        case.run(10)?;
        case.samples.clear();
        Ok(case)
    }

    fn run(&mut self, frames: usize) -> Result<(), String> {
        for _ in 0..frames {
            let (start, mut commands) = (Instant::now(), Vec::new());
            self.studio.clock += 1.0 / 60.0;
            let own = seconds(|| {
                self.bench.update(&mut Unhurried, FRAME, 60.0);
                commands = self.studio.encode(&self.bench);
            });
            self.studio.renderer.gpu.queue.submit(commands);
            self.studio.renderer.gpu.wait()?;
            self.samples.push(Sample {
                own,
                whole: start.elapsed().as_secs_f64(),
                had_tick: self.bench.selected_track().picture().record.ticks > 0,
            });
        }
        Ok(())
    }

    fn without_tick(&self) -> f64 {
        median(self.samples.iter().filter(|sample| !sample.had_tick).map(|sample| sample.own))
    }
}

pub fn measure(gpu: &Gpu) -> Result<Vec<Figure>, String> {
    let (mut first, mut crowd, mut hour) = (
        Case::new(gpu, None, 10 * SECOND)?,
        Case::new(gpu, Some(100_000), 10 * SECOND)?,
        Case::new(gpu, None, HOUR)?,
    );
    for _ in 0..ROUNDS {
        first.run(60)?;
        hour.run(18)?;
        crowd.run(6)?;
    }
    let own: Vec<_> = first.samples.iter().map(|sample| 1e3 * sample.own).collect();
    let usual = median(own.clone()) / 1e3;
    let fps = |case: &Case| {
        case.samples.len() as f64 / case.samples.iter().map(|sample| sample.whole).sum::<f64>()
    };
    Ok(vec![
        figure(
            "frame_cpu_median_ms",
            "the app's own work in a frame of the first screen",
            1e3 * usual,
        ),
        figure("frame_cpu_p99_ms", "its 99th percentile", percentile(own, 0.99)),
        figure(
            "frame_cpu_100k_bodies_ratio",
            "a frame with no tick at 100,000 bodies, against the median",
            crowd.without_tick() / usual,
        ),
        figure(
            "frame_cpu_hour_ratio",
            "the same with an hour of history in view",
            hour.without_tick() / usual,
        ),
        figure(
            "first_screen_fps",
            "drawn in full at 1280×720, offscreen, with no vsync",
            fps(&first),
        ),
        figure("crowd_fps", "the same with 100,000 bodies", fps(&crowd)),
    ])
}
