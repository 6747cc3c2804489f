//! One real frame, from the clock to the screen.

use super::{Intent, Pace, Pacer, Shell};
use crate::machine::{FrameLimit, Host};
use crate::run::Run;
use crate::units::{MILLISECOND, Nanos};

/// An event loop's own timers are rough, so it wakes this early and waits out the rest precisely.
pub const TIMER_SLACK: Nanos = if cfg!(windows) { 3 * MILLISECOND } else { MILLISECOND };

/// Work of the shell that takes longer than this would show in a live run as a hitch.
const NOTICEABLE: Nanos = 2 * MILLISECOND;

pub struct App {
    pub shell: Shell,
    pub pacer: Pacer,
    last_start: Option<Nanos>,
    due: Nanos,
}

/// How a frame is to be put on the screen.
#[derive(Debug, Clone, Copy)]
pub struct Presenting {
    pub vsync: bool,
    /// The `present` limiter holds the finished frame until then.
    pub not_before: Option<Nanos>,
}

/// What came of drawing a frame.
#[derive(Debug, Default)]
pub struct Drawn {
    pub intents: Vec<Intent>,
    /// Time spent waiting for the display, rasterising and presenting, which is not the app's own work.
    pub waited: Nanos,
    /// Whether drawing had slow work to do besides, such as finding a font or taking a still.
    pub had_slow_work: bool,
}

impl App {
    pub fn new(shell: Shell) -> Self {
        Self { shell, pacer: Pacer::default(), last_start: None, due: 0 }
    }

    /// The next frame will not start before this, by the platform's clock.
    pub fn due(&self) -> Nanos {
        self.due
    }

    /// Says that no frame is drawn for a while, and that this time is not the run's.
    pub fn rest(&mut self) {
        self.take_off_the_clock();
        self.last_start = None;
    }

    /// Has the shell do what an event of the system has asked for, between two frames.
    pub fn request(&mut self, intent: impl Into<Intent>) {
        self.with_shell(|shell| shell.carry_out(intent.into()));
    }

    /// Says that the system kept the loop waiting since the last frame. A game would have had that
    /// stall too, so the lanes count it.
    pub fn note_window_held(&mut self) {
        for frame in self.shell.bench.run_mut().live_frames() {
            frame.was_held = true;
        }
    }

    /// For a window that is not being drawn. Unless a followed file's rows are still taken, a pipe
    /// fills up and the game waits on it.
    pub fn keep_up_unseen(&mut self) {
        const ROUNDS: usize = 8;
        for _ in 0..ROUNDS {
            self.with_shell(Shell::poll);
            let Shell { bench, platform, notices, .. } = &mut self.shell;
            if bench.run().machine().feed().is_none() {
                return;
            }
            notices.report(bench.update(&mut Host::new(platform.clock(), self.pacer.rate()), 0));
        }
    }

    /// `draw` lays out the panels and puts the picture on the screen.
    pub fn frame<E>(
        &mut self,
        draw: impl FnOnce(&mut Shell, Presenting) -> Result<Drawn, E>,
    ) -> Result<(), E> {
        // Read the clock.
        let Shell { bench, platform, .. } = &mut self.shell;
        platform.clock().wait_until(self.due);
        let mut host = Host::new(platform.clock(), self.pacer.rate());
        let start = host.frame_start();
        let delta = self.last_start.map_or(0, |last| start - last);
        self.last_start = Some(start);
        let was_late = start > self.due + 2 * TIMER_SLACK;
        let was_due = if was_late { start } else { self.due };
        if bench.is_busy() && delta > 0 {
            self.pacer.observe(delta, pace_of(bench.run()));
        }

        // Run the lanes, and take in whatever the background has finished.
        let updated = bench.update(&mut host, delta);
        let lanes_took = host.lanes_took();
        self.shell.notices.report(updated);
        self.with_shell(Shell::poll);

        // Draw. Whatever was neither the lanes' time nor waiting was the app's own work.
        let pace = pace_of(self.shell.bench.run());
        let not_before = self.pacer.hold(was_due, pace);
        let drawn = draw(&mut self.shell, Presenting { vsync: pace.vsync, not_before })?;
        let own_work = self.shell.now() - start - lanes_took - drawn.waited;
        for frame in self.shell.bench.run_mut().live_frames() {
            frame.spent.app += own_work.max(0);
        }

        if drawn.had_slow_work {
            self.take_off_the_clock();
        }

        // Do what the user asked for, and decide when the next frame may start.
        for intent in drawn.intents {
            self.with_shell(|shell| shell.carry_out(intent));
        }
        let pace = pace_of(self.shell.bench.run());
        self.due = self.pacer.next_start(was_due, self.shell.now(), pace);
        Ok(())
    }

    /// The shell reads and writes files, packs links and starts runs. None of it has to say that
    /// it may be slow, since it is all timed here.
    fn with_shell(&mut self, work: impl FnOnce(&mut Shell)) {
        let start = self.shell.now();
        work(&mut self.shell);
        if self.shell.now() - start > NOTICEABLE {
            self.take_off_the_clock();
        }
    }

    /// Keeps the time since the live frame was drawn out of the lanes' figures.
    fn take_off_the_clock(&mut self) {
        self.shell.bench.run_mut().end_frame_uncounted();
    }
}

/// While the lanes follow the real clock, the selected one's vsync and limit are the window's.
fn pace_of(run: &Run) -> Pace {
    if !run.transport().follows_clock() {
        return Pace { vsync: true, limit: None };
    }
    let settings = run.selected_track().head().lane().settings();
    Pace { vsync: settings.vsync(), limit: FrameLimit::of(settings) }
}
