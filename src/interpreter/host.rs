//! The modelled computer that a script runs on. It knows nothing of JavaScript.

use std::collections::VecDeque;

use super::clock::ScriptClock;
use super::due_events::DueEvents;
use super::explain::{self, Draws};
use super::page::{CallbackId, Page, PageTask};
use super::recorder::{Destination, Recorder};
use super::usage::{Usage, Use, in_digits};
use crate::machine::sleep;
use crate::script::{Console, Driver, Mistake, Place, ScriptJob, ScriptLog, limits};
use crate::sim::{self, CostSampler, Disturbance, Settings};
use crate::units::{MILLISECOND, Nanos, SECOND, time};

/// A frame that is under way at the end of the run gets as long again to finish, and at least this.
const LEAST_TIME_TO_FINISH: Nanos = 10 * SECOND;
/// A callback that has drawn, slept and spun for so long is taken never to return.
const LONGEST_CALLBACK: Nanos = 10 * SECOND;
/// A picture that is guessed further ahead or behind than this many ticks is drawn at this many.
const LARGEST_ALPHA: f64 = 100.0;

/// Why the script is to go no further.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum ScriptStop {
    RunIsOver,
    /// These sentences say what the script did wrong.
    Mistake(String),
}

impl From<String> for ScriptStop {
    fn from(text: String) -> Self {
        Self::Mistake(text)
    }
}

pub(super) struct ScriptHost {
    duration: Nanos,
    /// The end of the run, or of a stall that reaches past it.
    ends_at: Nanos,
    settings: Settings,
    changes: VecDeque<(Nanos, Settings)>,
    clock: ScriptClock,
    hitches: DueEvents,
    page: Page,
    recorder: Recorder,
    usage: Usage,
    /// What is running, and what was when the script last ticked and last drew.
    driver: Driver,
    ticked_by: Driver,
    drawn_by: Driver,
    /// When the thread last came out of a wait.
    woke: Nanos,
    /// When the frame that is under way began, once it has ticked or drawn.
    frame_start: Option<Nanos>,
    /// How long the task that is running has spent on anything but ticks and stalls.
    lingered: Nanos,
    simulated: Nanos,
    console: Console,
}

impl ScriptHost {
    pub fn new(job: &ScriptJob) -> Self {
        let mut host = Self {
            duration: job.duration,
            ends_at: job.duration,
            settings: job.settings,
            changes: job.changes.iter().copied().collect(),
            clock: ScriptClock::new(job),
            hitches: DueEvents::of(&job.events, |what| matches!(what, Disturbance::Hitch { .. })),
            page: Page::new(&job.events),
            recorder: Recorder::new(CostSampler { seed: job.seed }),
            usage: Usage::default(),
            driver: Driver::TopLevel,
            ticked_by: Driver::TopLevel,
            drawn_by: Driver::TopLevel,
            woke: 0,
            frame_start: None,
            lingered: 0,
            simulated: 0,
            console: Console::default(),
        };
        host.wake_at(0);
        host
    }

    pub fn now(&self) -> Nanos {
        self.clock.now()
    }

    /// As on the model machine, the last frame is the first that starts at the duration or later.
    pub fn is_running(&self) -> bool {
        !self.has_last_frame() && !self.is_out_of_time()
    }

    /// Refuses to go on with a frame that is never going to end.
    pub fn check_overtime(&self) -> Result<(), ScriptStop> {
        if self.lingered > LONGEST_CALLBACK {
            Err(explain::never_returns(LONGEST_CALLBACK).into())
        } else if self.is_out_of_time() {
            Err(ScriptStop::RunIsOver)
        } else {
            Ok(())
        }
    }

    pub fn count_steps(&mut self, steps: u64) -> Result<(), ScriptStop> {
        Ok(self.usage.count_steps(steps, self.now())?)
    }

    pub fn tick(&mut self, seconds: f64) -> Result<(), ScriptStop> {
        self.check_running()?;
        let advice = explain::advice_on_many_ticks(self.simulated, self.now());
        self.usage.count(Use::Tick, self.now(), advice)?;
        let length = explain::tick_length(seconds, self.simulated, self.clock.most_passed())?;
        if self.recorder.batches().len() >= limits::TICK_BATCHES {
            return Err(too_many(limits::TICK_BATCHES, "runs of equal ticks"));
        }
        self.simulated += length;
        self.ticked_by = self.driver;
        self.frame_start.get_or_insert(self.woke);
        self.clock.spend(self.recorder.tick(self.woke, length, &self.settings));
        Ok(())
    }

    pub fn draw(&mut self, alpha: f64) -> Result<(), ScriptStop> {
        self.check_running()?;
        self.usage.count(Use::Draw, self.now(), "Draw once in each frame.")?;
        if self.recorder.frames().len() >= limits::PICTURES {
            return Err(too_many(limits::PICTURES, "pictures"));
        }
        let start = *self.frame_start.get_or_insert(self.woke);
        let alpha = alpha.clamp(-LARGEST_ALPHA, LARGEST_ALPHA);
        let hitch = self.take_stall(start);
        self.drawn_by = self.driver;
        let is_the_first_draw = !self.recorder.has_drawn();
        let render = self.recorder.draw(start, alpha, hitch, &self.settings);
        self.clock.spend(render + hitch);
        if is_the_first_draw {
            self.ends_at = self.ends_at.max(self.now());
        }
        if self.driver == Driver::TopLevel {
            self.submit(Destination::Native);
        } else {
            self.lingered += render;
        }
        Ok(())
    }

    pub fn sleep(&mut self, milliseconds: f64) -> Result<(), ScriptStop> {
        self.check_running()?;
        let length = ((milliseconds * MILLISECOND as f64).round() as Nanos).min(sim::limits::SPAN);
        let before = self.now();
        self.clock.wait_until(sleep(before, before + length.max(0), &self.settings));
        self.note_wait(before);
        Ok(())
    }

    /// What `performance.now()` gives.
    pub fn read_clock(&mut self) -> f64 {
        self.count_reading();
        time::millis(self.clock.read(&self.settings))
    }

    /// What `Date.now()` gives.
    pub fn read_date(&mut self) -> f64 {
        self.count_reading();
        self.clock.read_date(&self.settings) as f64
    }

    /// What an animation callback is told of the refresh at that time.
    pub fn timestamp(&self, refresh: Nanos) -> f64 {
        time::millis(refresh - refresh % self.settings.clock_step.max(1))
    }

    pub fn set_timer(
        &mut self,
        milliseconds: i32,
        repeats: bool,
    ) -> Result<CallbackId, ScriptStop> {
        self.check_room_for_a_callback()?;
        Ok(self.page.set_timer(self.clock.now(), milliseconds, repeats))
    }

    pub fn clear_timer(&mut self, id: CallbackId) {
        self.page.clear_timer(id);
    }

    pub fn request_frame(&mut self) -> Result<CallbackId, ScriptStop> {
        self.check_room_for_a_callback()?;
        Ok(self.page.request_frame())
    }

    pub fn cancel_frame(&mut self, id: CallbackId) {
        self.page.cancel_frame(id);
    }

    pub fn log(&mut self, line: &str) -> Result<(), ScriptStop> {
        self.usage.count(Use::LogLine, self.now(), "Look for a loop that never ends.")?;
        if self.console.lines.len() < limits::CONSOLE_LINES {
            self.console.lines.push((self.now(), explain::shortened(line)));
        } else {
            self.console.left_out += 1;
        }
        Ok(())
    }

    /// From now on the script is a page, whose draws wait for their callback to return.
    pub fn leave_top_level(&mut self) {
        self.driver = Driver::Other;
        self.frame_start = None;
    }

    /// Waits for the next task of the page. `None` if the run is over, or nothing is left to run.
    pub fn begin_task(&mut self) -> Option<PageTask> {
        let start = self.page.next_start(self.now(), self.settings.refresh_hz)?;
        if self.has_last_frame() || start >= self.ends_at + SECOND {
            return None;
        }
        self.wake_at(start);
        // A change of the refresh rate that has just landed may have moved the next refresh.
        self.wake_at(self.page.next_start(start, self.settings.refresh_hz)?);
        let task = self.page.take_task(self.now(), self.settings.refresh_hz)?;
        self.driver = task.driver();
        self.lingered = 0;
        self.frame_start = None;
        Some(task)
    }

    pub fn begin_callback(&mut self) -> Result<(), ScriptStop> {
        self.clock.begin_callback();
        Ok(self.usage.count(Use::Callback, self.now(), "Is a new timer set in each frame?")?)
    }

    /// Submits the picture, if the task's callbacks have drawn one.
    pub fn end_task(&mut self) {
        if self.recorder.has_drawn() {
            self.submit(if self.page.is_hidden() { Destination::None } else { Destination::Page });
        }
        self.frame_start = None;
    }

    /// `mistake` is what stopped the script, if anything did, with its place.
    pub fn finish(mut self, mistake: Option<(String, Option<Place>)>) -> ScriptLog {
        let now = self.now();
        let is_idle = self.page.waiting_callbacks() == 0 && now < self.duration;
        let last_work = self.recorder.frames().last().map_or(0, |last| last.start);
        let last_work = last_work.max(self.recorder.batches().last().map_or(0, |last| last.at));
        let has_stopped = is_idle && mistake.is_none() && last_work + SECOND < self.duration;
        let stopped_at = has_stopped.then_some(last_work);
        let has_ticked = !self.recorder.batches().is_empty();
        let could_draw_again = !self.page.is_hidden() && !self.is_out_of_time();
        let draws = match self.usage.count_of(Use::Draw) {
            0 => Draws::Never,
            1 if could_draw_again && !self.has_last_frame() => Draws::Once,
            _ => Draws::Again,
        };
        let omission = explain::omission(has_ticked, draws, stopped_at);
        // In a short run, a sound loop may not have come to its first tick.
        let omission = omission.filter(|_| self.duration >= 2 * SECOND);
        let mut end = now;
        if mistake.is_none() && !self.has_last_frame() {
            let start = self.frame_start.unwrap_or(now.max(self.duration));
            end = self.recorder.close(start, now.max(start), &self.settings);
        }
        let mistake = match mistake {
            Some((text, place)) => Some(Mistake::new(text, place, now)),
            None => omission.map(Mistake::omission),
        };
        let Self { ticked_by, drawn_by, console, .. } = self;
        ScriptLog {
            ticked_by,
            drawn_by,
            stopped_at,
            console,
            mistake,
            ..self.recorder.finish(end, &self.settings)
        }
    }

    fn has_last_frame(&self) -> bool {
        self.recorder.frames().last().is_some_and(|last| last.start >= self.duration)
    }

    fn is_out_of_time(&self) -> bool {
        self.now() >= self.ends_at + self.duration.max(LEAST_TIME_TO_FINISH)
    }

    fn check_running(&self) -> Result<(), ScriptStop> {
        if self.has_last_frame() { Err(ScriptStop::RunIsOver) } else { self.check_overtime() }
    }

    fn wake_at(&mut self, time: Nanos) {
        self.clock.wait_until(time);
        self.woke = self.now();
        self.land_changes();
    }

    /// A change lands when the script wakes or reads the clock, which is how any frame starts. So it
    /// reaches a loop that has stopped drawing too.
    fn land_changes(&mut self) {
        let now = self.now();
        while let Some((_, settings)) = self.changes.pop_front_if(|(at, _)| *at <= now) {
            self.settings = settings;
        }
    }

    /// A native game's frame starts after its wait. A callback that has waited is still at work.
    fn note_wait(&mut self, since: Nanos) {
        if self.driver == Driver::TopLevel {
            self.wake_at(self.now());
        } else {
            self.lingered += self.now() - since;
        }
    }

    fn count_reading(&mut self) {
        self.land_changes();
        let before = self.now();
        self.clock.count_reading();
        if self.now() > before {
            self.note_wait(before);
        }
    }

    /// Takes the stalls that have fallen due by the start of the frame.
    fn take_stall(&mut self, start: Nanos) -> Nanos {
        let is_native = self.driver == Driver::TopLevel;
        let away = if is_native { self.page.take_aways_as_stall(start) } else { 0 };
        let hitches = self.hitches.take(start).filter_map(|due| due.what.stall());
        hitches.fold(away, Nanos::saturating_add).min(sim::limits::LATEST)
    }

    fn submit(&mut self, destination: Destination) {
        let start = self.frame_start.take().unwrap_or(self.woke);
        let free_at = self.recorder.submit(start, self.now(), destination, &self.settings);
        self.wake_at(free_at);
    }

    fn check_room_for_a_callback(&self) -> Result<(), ScriptStop> {
        if self.page.waiting_callbacks() < limits::WAITING_CALLBACKS {
            return Ok(());
        }
        Err(format!(
            "The script passed its limit of {} timers and animation callbacks that wait at once. Does each frame ask for more than one?",
            in_digits(limits::WAITING_CALLBACKS as u64)
        )
        .into())
    }
}

fn too_many(limit: usize, things: &str) -> ScriptStop {
    let limit = in_digits(limit as u64);
    format!(
        "The script passed its limit of {limit} {things} in one run. Choose a shorter duration."
    )
    .into()
}
