//! Keeps the workbench supplied with the rows of a file that is being written.

use super::follower::{FollowRequest, Follower};
use super::state::{Shell, ShellError};
use crate::app::{Command, OpenError};
use crate::capture::Capture;
use crate::formats::capture::CaptureError;
use crate::formats::scenario::overrides;
use crate::machine::Host;
use crate::run::{Run, Track};

impl Shell {
    /// The run waits until the first frame has come.
    pub fn follow(&mut self, request: FollowRequest) {
        self.bench.run_mut().pause();
        self.notices.waiting_for = Some(request.name.clone());
        let (follower, task) = Follower::start(request);
        self.follower = Some(follower);
        self.platform.start(task);
    }

    pub(super) fn stop_following(&mut self) {
        self.follower = None;
        self.notices.silent_for = None;
        self.notices.waiting_for = None;
    }

    /// Gives the newest frame an end, so that a recording has it.
    pub(super) fn conclude_following(&mut self) {
        self.stop_following();
        if self.bench.run().machine().feed().is_some() && self.platform.is_recording() {
            _ = self.bench.update(&mut Host::frozen(), 0);
        }
    }

    pub fn take_followed_rows(&mut self) {
        let Some(mut follower) = self.follower.take() else { return };
        let is_replaced = self.bench.capture().is_some_and(|capture| capture.feed().is_none());
        if is_replaced && follower.shown.is_some() {
            self.notices.silent_for = None;
            return self.say(format!("{} is no longer being followed.", follower.request.name));
        }
        let run = self.bench.run();
        let is_on_it = run.machine().feed() == Some(&follower.feed);
        // Rows wait while the lanes are behind, so that none has to be kept for longer.
        let ending = if is_on_it && !run.has_run_every_frame() { None } else { follower.receive() };
        self.notices.silent_for = follower.silence(self.now()).filter(|_| ending.is_none());
        let supplied = self.supply(&mut follower);
        self.report(supplied);
        match ending {
            None => self.follower = Some(follower),
            Some(ending) => self.say_how_it_ended(&follower, ending),
        }
    }

    fn supply(&mut self, follower: &mut Follower) -> Result<(), ShellError> {
        // After an undo, the workbench may have the file from before it was started afresh.
        let mut captures = self.bench.capture().into_iter().chain(&follower.shown);
        let present = captures.find(|own| own.feed() == Some(&follower.feed)).map(Capture::chosen);
        let now = self.now();
        if let Some(stream) = follower.better_stream(present) {
            follower.sum_up(stream, now);
            let capture = Capture::following(follower.request.name.clone(), &follower.feed, stream);
            let earlier = follower.shown.replace(capture.clone());
            return self.show_followed(capture, earlier.as_ref(), &follower.request);
        }
        let run = self.bench.run();
        let is_on_it = run.machine().feed() == Some(&follower.feed);
        follower.feed.forget(present, if is_on_it { first_row_needed(run) } else { None });
        // The work would show in a live run's frames.
        if let Some(stream) = present.filter(|_| !run.transport().follows_clock()) {
            follower.sum_up(stream, now);
        }
        Ok(())
    }

    fn show_followed(
        &mut self,
        capture: Capture,
        earlier: Option<&Capture>,
        request: &FollowRequest,
    ) -> Result<(), ShellError> {
        self.notices.waiting_for = None;
        match (earlier, &request.overrides) {
            (None, Some(set)) => {
                self.open(
                    overrides::for_capture(capture.stream().has_ticks(), set)?,
                    Some(capture),
                    "",
                );
            }
            (Some(_), _) if self.bench.run().machine().feed().is_none() => {
                self.bench.keep_capture(capture);
            }
            _ => {
                let is_afresh = earlier.is_some_and(|earlier| earlier.feed() != capture.feed());
                self.bench.apply(Command::UseCapture(Some(Box::new(capture))))?;
                if is_afresh {
                    self.say(format!("{} was started afresh, and so was the run.", request.name));
                }
            }
        }
        Ok(())
    }

    fn say_how_it_ended(&mut self, follower: &Follower, ending: Result<(), CaptureError>) {
        let name = &follower.request.name;
        self.notices.waiting_for = None;
        match ending {
            Err(why) => self.report(Err(OpenError::Capture(name.into(), why))),
            Ok(()) if follower.shown.is_none() => {
                let of = follower
                    .request
                    .stream
                    .map(|stream| format!(" of stream {}", stream.wrapping_add(1)));
                self.report(Err(format!(
                    "{name} ended before any frame{} came",
                    of.unwrap_or_default()
                )));
            }
            Ok(()) => {}
        }
    }
}

/// The number, in the followed stream, of the first row that a lane may still run.
fn first_row_needed(run: &Run) -> Option<u64> {
    let first = run.machine().capture()?.frames().forgotten();
    let running = run.tracks().iter().filter(|track| track.head().fault().is_none());
    // A checkpoint between frames still looks at the row of its last frame.
    Some(first + running.map(Track::frames_left_behind).min()?.saturating_sub(1))
}
