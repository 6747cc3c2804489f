//! How soon a user's own loop is checked and shown, and what typing it costs a frame.

use std::time::{Duration, Instant};

use super::measure::{Measurement, measurement, median, seconds};
use crate::analysis::checks::Checker;
use crate::app::{Command, Intent, Workbench};
use crate::cli::failure::Failure;
use crate::cli::studio::Studio;
use crate::desktop::{self, SystemClock};
use crate::document::Opened;
use crate::formats::built_in;
use crate::machine::{DisplayRate, Host};
use crate::run::slices;
use crate::screen::render::Gpu;
use crate::statistics::percentile;
use crate::units::{Nanos, SECOND};

const TWENTY_LINES: &str = "const STEP = 1 / 60;
let previous = performance.now();
let saved = 0;
function update() {
  scope.tick(STEP);
}
function render() {
  scope.draw(saved / STEP);
}
function loop(now) {
  saved += Math.min((now - previous) / 1000, 0.1);
  previous = now;
  while (saved >= STEP) {
    update();
    saved -= STEP;
  }
  render();
  requestAnimationFrame(loop);
}
requestAnimationFrame(loop); // ";
/// This goes into the comment at the loop's end, so that every key gives a script that runs.
const TYPED: &str = "each of these keys has the loop run again, and each pause has it checked";
const FRAME: Nanos = SECOND / 60;
/// A quick typist presses about eight keys a second.
const FRAMES_A_KEY: usize = 8;
/// The pause after a word is long enough for the checks to start.
const FRAMES_A_PAUSE: usize = 40;

fn twenty_lines() -> Opened {
    let mut opened = built_in::your_loop();
    opened.scenario.lanes[0].script = Some(TWENTY_LINES.into());
    opened
}

/// As `tickscope check` does it, with the start of the interpreter's processes.
pub fn checking() -> Vec<Measurement> {
    let scenario = twenty_lines().scenario;
    let check = || {
        let scripts = desktop::scripts(0);
        slices::without_pause(Checker::new(&scenario, &scripts).check(0)).is_ok()
    };
    let took = median((0..9).map(|_| seconds(check)));
    vec![measurement("check_ms", "all seven checks of a twenty-line loop", 1e3 * took)]
}

/// Your loop, in real time, since the interpreter works in other processes between the frames.
struct Typist {
    bench: Workbench,
    studio: Studio,
    clock: SystemClock,
}

impl Typist {
    fn at_the_end_of_the_script(gpu: &Gpu) -> Result<Self, Failure> {
        let mut typist = Self {
            bench: Workbench::new(twenty_lines(), desktop::scripts(1)),
            studio: Studio::new(gpu.clone(), [1280, 720], 1.0),
            clock: SystemClock::default(),
        };
        typist.frames(FRAMES_A_PAUSE)?;
        let (pos, button) = (egui::pos2(300.0, 650.0), egui::PointerButton::Primary);
        typist.studio.events.push(egui::Event::PointerMoved(pos));
        for pressed in [true, false] {
            typist.frame()?;
            let modifiers = egui::Modifiers::NONE;
            typist.studio.events.push(egui::Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers,
            });
        }
        typist.frames(FRAMES_A_PAUSE)?;
        Ok(typist)
    }

    /// Runs a frame and waits for the next. Returns the app's own work, in seconds.
    fn frame(&mut self) -> Result<f64, Failure> {
        let start = Instant::now();
        self.studio.clock += 1.0 / 60.0;
        self.bench.update(&mut Host::new(&self.clock, DisplayRate::default()), FRAME)?;
        let commands = self.studio.encode(&self.bench);
        for intent in std::mem::take(&mut self.studio.intents) {
            if let Intent::Command(command @ Command::SetScript(..))
            | Intent::During(_, command @ Command::SetScript(..)) = intent
            {
                self.bench.apply(command)?;
            }
        }
        let own = start.elapsed().as_secs_f64();
        self.studio.renderer.gpu.queue.submit(commands);
        self.studio.renderer.gpu.wait()?;
        std::thread::sleep(Duration::from_nanos(FRAME as u64).saturating_sub(start.elapsed()));
        Ok(own)
    }

    fn frames(&mut self, count: usize) -> Result<Vec<f64>, Failure> {
        (0..count).map(|_| self.frame()).collect()
    }

    /// Presses a key. Returns the own work of each frame until one shows the new script's run.
    fn press(&mut self, key: char) -> Result<Vec<f64>, Failure> {
        self.studio.events.push(egui::Event::Text(key.into()));
        let mut work = vec![self.frame()?];
        assert!(self.bench.run().is_waiting_for_a_script(), "the key did not reach the editor");
        while self.bench.run().is_waiting_for_a_script() || !self.bench.run().has_reached_playhead()
        {
            work.push(self.frame()?);
        }
        Ok(work)
    }
}

pub fn typing(gpu: &Gpu) -> Result<Vec<Measurement>, Failure> {
    let mut typist = Typist::at_the_end_of_the_script(gpu)?;
    let (mut at_rest, mut while_typing, mut waits) = (Vec::new(), Vec::new(), Vec::new());
    for word in TYPED.split_inclusive(' ') {
        for key in word.chars() {
            let pressed = Instant::now();
            let work = typist.press(key)?;
            waits.push(1e3 * pressed.elapsed().as_secs_f64());
            while_typing.extend(typist.frames(FRAMES_A_KEY.saturating_sub(work.len()))?);
            while_typing.extend(work);
        }
        while_typing.extend(typist.frames(FRAMES_A_PAUSE)?);
        at_rest.extend(typist.frames(FRAMES_A_KEY)?);
    }
    let slow_frame = percentile(&mut while_typing, 990).unwrap_or(0.0);
    let slow_wait = percentile(&mut waits, 950).unwrap_or(0.0);
    Ok(vec![
        measurement("edit_shown_ms", "from a key to the new script's picture", median(waits)),
        measurement("edit_shown_p95_ms", "its 95th percentile", slow_wait),
        measurement(
            "typing_cpu_p99_ms",
            "the 99th percentile of a frame's own work while typing",
            1e3 * slow_frame,
        ),
        measurement(
            "typing_cpu_p99_ratio",
            "that against the median frame with no typing",
            slow_frame / median(at_rest),
        ),
    ])
}
