//! The cost of the app's own frame.

use std::time::Instant;

use super::measure::{Measurement, measurement, median};
use crate::app::{Command, Workbench};
use crate::cli::failure::Failure;
use crate::cli::studio::Studio;
use crate::desktop;
use crate::formats::built_in::{self, Course, Lesson};
use crate::machine::Host;
use crate::screen::render::Gpu;
use crate::statistics::percentile;
use crate::units::{HOUR, Nanos, SECOND};

const USUAL_FRAME: &str =
    "the app's own work in a frame of the first screen, with the pointer moving";
const WITH_A_CROWD: &str = "a frame with no tick at 100,000 bodies, against the median";
const WITH_AN_HOUR: &str = "the same with an hour of history in view";
const DRAWN_IN_FULL: &str = "drawn in full at 1280×720, offscreen, with no vsync";
const SLOWEST_STEP: &str = "the same for the slowest step of the core course";
const SLOWEST_NETWORK_STEP: &str = "and of the lessons about a client and its server";
const FRAME: Nanos = SECOND / 60;
/// The cases take turns, so that a busy moment of the computer falls on all alike.
const ROUNDS: usize = 20;

/// Four seconds, by when its picture has filled and any bats have come.
const FRAMES_INTO_A_STEP: usize = 240;

struct Sample {
    own: f64,
    whole: f64,
    had_tick: bool,
}

/// The first screen, live, on a clock that gives every frame 1/60 s and spends no injected cost. The
/// pointer circles over the graphs, so that the words are about another frame each time.
struct Case {
    bench: Workbench,
    studio: Studio,
    samples: Vec<Sample>,
}

impl Case {
    fn showing(gpu: &Gpu, bench: Workbench) -> Self {
        Self { bench, studio: Studio::new(gpu.clone(), [1280, 720], 1.0), samples: Vec::new() }
    }

    fn new(gpu: &Gpu, bodies: Option<u32>, span: Nanos) -> Result<Self, Failure> {
        let mut opened = built_in::first_screen();
        opened.scenario.scene.bodies = bodies.unwrap_or(opened.scenario.scene.bodies);
        let mut case = Self::showing(gpu, Workbench::new(opened, desktop::scripts(1)));
        for _ in 0..span / FRAME + 2 {
            case.bench.update(&mut Host::frozen(), FRAME)?;
        }
        case.studio.settle(&case.bench);
        let range = &mut case.studio.screen.interface.view.range;
        range.start = 0;
        range.span = span;
        case.run(10)?;
        case.samples.clear();
        Ok(case)
    }

    /// One step of a lesson, as it plays.
    fn of_step(gpu: &Gpu, lesson: &Lesson, step: usize) -> Result<Self, Failure> {
        let mut bench = Workbench::new(lesson.open(), desktop::scripts(1));
        bench.apply(Command::GoToStep(step))?;
        bench.apply(Command::Begin(None))?;
        while bench.run().is_waiting_for_a_script() || bench.session().grader().is_working() {
            bench.update(&mut Host::frozen(), 0)?;
        }
        let mut case = Self::showing(gpu, bench);
        case.studio.settle(&case.bench);
        for _ in 0..FRAMES_INTO_A_STEP {
            case.bench.update(&mut Host::frozen(), FRAME)?;
        }
        case.run(3)?;
        case.samples.clear();
        Ok(case)
    }

    fn fps(&self) -> f64 {
        self.samples.len() as f64 / self.samples.iter().map(|sample| sample.whole).sum::<f64>()
    }

    fn run(&mut self, frames: usize) -> Result<(), Failure> {
        for _ in 0..frames {
            self.studio.clock += 1.0 / 60.0;
            let angle = 2.0 * self.studio.clock as f32;
            let pointer = egui::pos2(1120.0 + 120.0 * angle.cos(), 240.0 + 190.0 * angle.sin());
            self.studio.events.push(egui::Event::PointerMoved(pointer));

            let start = Instant::now();
            self.bench.update(&mut Host::frozen(), FRAME)?;
            let commands = self.studio.encode(&self.bench);
            let own = start.elapsed().as_secs_f64();
            self.studio.renderer.gpu.queue.submit(commands);
            self.studio.renderer.gpu.wait()?;
            self.samples.push(Sample {
                own,
                whole: start.elapsed().as_secs_f64(),
                had_tick: self.bench.run().selected_track().last_frame().ticks > 0,
            });
        }
        Ok(())
    }

    fn without_tick(&self) -> f64 {
        median(self.samples.iter().filter(|sample| !sample.had_tick).map(|sample| sample.own))
    }
}

fn slowest_step(gpu: &Gpu, course: Course) -> Result<f64, Failure> {
    let mut slowest = f64::INFINITY;
    for lesson in built_in::lessons_of(course) {
        for step in 0..lesson.open().scenario.steps.len() {
            let mut case = Case::of_step(gpu, lesson, step)?;
            case.run(30)?;
            slowest = slowest.min(case.fps());
        }
    }
    Ok(slowest)
}

pub fn measure(gpu: &Gpu) -> Result<Vec<Measurement>, Failure> {
    let mut first = Case::new(gpu, None, 10 * SECOND)?;
    let mut crowd = Case::new(gpu, Some(100_000), 10 * SECOND)?;
    let mut hour = Case::new(gpu, None, HOUR)?;
    for _ in 0..ROUNDS {
        first.run(60)?;
        hour.run(18)?;
        crowd.run(6)?;
    }
    let mut own: Vec<_> = first.samples.iter().map(|sample| 1e3 * sample.own).collect();
    let usual = median(own.clone()) / 1e3;
    let p99 = percentile(&mut own, 990).unwrap_or(0.0);
    Ok(vec![
        measurement("frame_cpu_median_ms", USUAL_FRAME, 1e3 * usual),
        measurement("frame_cpu_p99_ms", "its 99th percentile", p99),
        measurement("frame_cpu_100k_bodies_ratio", WITH_A_CROWD, crowd.without_tick() / usual),
        measurement("frame_cpu_hour_ratio", WITH_AN_HOUR, hour.without_tick() / usual),
        measurement("first_screen_fps", DRAWN_IN_FULL, first.fps()),
        measurement("crowd_fps", "the same with 100,000 bodies", crowd.fps()),
        measurement("slowest_lesson_fps", SLOWEST_STEP, slowest_step(gpu, Course::Core)?),
        measurement(
            "slowest_network_lesson_fps",
            SLOWEST_NETWORK_STEP,
            slowest_step(gpu, Course::Third)?,
        ),
    ])
}
