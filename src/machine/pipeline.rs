//! The model's rule for a frame's way to the screen, and for when the next may start.
//! `docs/pipeline.md` gives it in letters.

use super::FrameLimit;
use super::refresh::Refresh;
use crate::sim::{Fate, Journey, Present, Settings, limits};
use crate::units::{Nanos, SECOND, time};

/// A server wakes at least this often, so that it applies changes even while its time stands still.
const LONGEST_SLEEP: Nanos = SECOND;

/// A frame whose work on the CPU is done.
#[derive(Debug, Clone, Copy)]
pub struct Submission {
    pub start: Nanos,
    pub cpu: Nanos,
    pub gpu: Nanos,
    /// What the next frame will spend on events, between waking and reading the clock.
    pub next_events: Nanos,
    /// Whether it drew one. A frame that only waited takes its time, but replaces no picture.
    pub has_picture: bool,
}

/// What the frames so far leave behind. Before frame 0, it is all zero.
#[derive(Debug, Clone, Default)]
pub struct Pipeline {
    refresh: Refresh,
    gpu_done: Nanos,
    /// The last frame's flip, and the same with the compositor's delay.
    flip: Nanos,
    showing: Nanos,
    was_in_mailbox: bool,
    /// The refresh at which the last picture is first seen, on a display of a fixed rate.
    last_picture: Option<Nanos>,
    /// Whether the last flip is a picture's, which a newer one can take.
    is_picture_in_mailbox: bool,
    /// When the latest frames' slots are freed, the newest first.
    freed: [Nanos; limits::QUEUE as usize],
    deadline: Nanos,
    /// What the frame that is under way spent on events before it started.
    events: Nanos,
    /// When the next frame starts, and when its slot was freed.
    pub next_start: Nanos,
    pub next_slot: Nanos,
}

impl Pipeline {
    #[inline]
    pub fn submit(&mut self, frame: Submission, settings: &Settings) -> Journey {
        let present = settings.present;
        let never_waits = matches!(present, Present::Mailbox | Present::Immediate);
        let cpu = frame.cpu.max(if never_waits { limits::LEAST_RENDER_COST_UNSYNCED } else { 1 });
        let limit = FrameLimit::of(settings);

        let mut submitted = frame.start.saturating_add(cpu);
        let woke = frame.start - std::mem::replace(&mut self.events, frame.next_events);
        let held_until = limit.and_then(|limit| limit.holds_frame_until(woke));
        if let Some(until) = held_until {
            submitted = sleep(submitted, until, settings);
        }
        let gpu_start = submitted.max(self.gpu_done);
        self.gpu_done = gpu_start.saturating_add(frame.gpu);
        self.take_flip(settings);
        self.free_slot(if present == Present::Mailbox { self.gpu_done } else { self.flip });

        // More than one frame has to be waited for only if the queue has just been shortened.
        let waited_for = &self.freed[settings.queue as usize - 1..];
        self.next_slot = waited_for.iter().copied().fold(self.next_slot, Nanos::max);
        let mut start = submitted.max(self.next_slot).saturating_add(frame.next_events);
        // A limiter that waits here, after the events, hides their cost from the clock.
        if let (Some(limit), None) = (limit, held_until) {
            start = sleep(start, limit.next_start(frame.start, &mut self.deadline), settings);
        }
        if let Some(margin) = settings.just_in_time {
            let gpu_and_margin = frame.gpu + margin;
            let ready = start.saturating_add(cpu).max(self.gpu_done).saturating_add(gpu_and_margin);
            start = start.max(self.next_flip(ready, settings) - gpu_and_margin - cpu);
        }
        self.next_start = start;

        let mut journey = self.journey(frame.start, submitted, gpu_start, present);
        if frame.has_picture {
            self.follow_last_picture(&mut journey, settings);
        }
        journey
    }

    /// For a loop with nothing to draw, whose next tick is due so long after the frame's start.
    pub fn serve(&mut self, frame: Submission, until_tick: Nanos, settings: &Settings) -> Journey {
        let submitted = frame.start.saturating_add(frame.cpu.max(1));
        let tick_due = frame.start.saturating_add(until_tick.clamp(0, LONGEST_SLEEP));
        self.next_start = sleep(submitted, tick_due, settings);
        self.next_slot = self.next_start;
        self.events = 0;
        self.flip = self.flip.max(submitted);
        self.showing = self.showing.max(submitted);
        self.was_in_mailbox = false;
        self.is_picture_in_mailbox = false;
        self.last_picture = None;
        self.free_slot(submitted);
        let journey = self.journey(frame.start, submitted, submitted, Present::None);
        Journey { gpu_done: submitted, ..journey }
    }

    /// Whether a frame that is still to come could take the last picture's flip.
    pub fn may_replace_last_picture(&self) -> bool {
        self.is_picture_in_mailbox && self.next_start < self.flip
    }

    /// The first flip of its own that a frame could have, if it were ready then.
    #[inline]
    fn next_flip(&mut self, ready: Nanos, settings: &Settings) -> Nanos {
        match settings.present {
            Present::Fifo | Present::Mailbox => {
                self.refresh.go_to(ready.max(self.flip.saturating_add(1)), settings.refresh_hz)
            }
            Present::Vrr => {
                ready.max(self.flip.saturating_add(time::period_of(settings.refresh_hz)))
            }
            Present::Immediate | Present::None => ready.max(self.flip),
        }
    }

    #[inline]
    fn take_flip(&mut self, settings: &Settings) {
        let is_in_mailbox = settings.present == Present::Mailbox;
        let shares_last_flip = is_in_mailbox && self.was_in_mailbox && self.gpu_done <= self.flip;
        self.was_in_mailbox = is_in_mailbox;
        if shares_last_flip {
            return;
        }
        let is_composited = settings.compositor && settings.present.waits_for_refresh();
        if !is_composited {
            // A compositor that has just been switched off may still hold the last frame.
            self.flip = self.showing;
        }
        self.flip = self.next_flip(self.gpu_done, settings);
        self.showing = if is_composited {
            // The last showing is after this flip only if the refresh rate has just risen.
            let after = self.flip.max(self.showing);
            self.refresh.go_to(after.saturating_add(1), settings.refresh_hz)
        } else {
            self.flip
        };
        self.is_picture_in_mailbox = false;
    }

    fn free_slot(&mut self, at: Nanos) {
        let [first, second, third, _] = self.freed;
        self.freed = [at, first, second, third];
    }

    fn journey(&self, began: Nanos, submitted: Nanos, gpu_start: Nanos, mode: Present) -> Journey {
        Journey {
            began,
            submitted,
            gpu_start,
            gpu_done: self.gpu_done,
            // The flip that counts is the one that the player sees, after any compositor.
            flip: self.showing,
            fate: Fate::Shown,
            missed_refreshes: 0,
            replaces_previous: false,
            present: Some(mode),
        }
    }

    /// Notes what a new picture does to the one before: it replaces it, or leaves it to be repeated.
    #[inline]
    fn follow_last_picture(&mut self, journey: &mut Journey, settings: &Settings) {
        journey.replaces_previous = self.is_picture_in_mailbox;
        self.is_picture_in_mailbox = self.was_in_mailbox;
        let first_seen = match settings.present {
            Present::Fifo | Present::Mailbox => Some(self.showing),
            Present::Immediate => Some(self.refresh.go_to(self.showing, settings.refresh_hz)),
            Present::Vrr | Present::None => None,
        };
        if let (Some(earlier), Some(later)) = (self.last_picture, first_seen) {
            journey.missed_refreshes = self.refresh.count_between(earlier, later);
        }
        self.last_picture = first_seen;
    }
}

/// When a sleep that begins at `now` ends.
pub fn sleep(now: Nanos, until: Nanos, settings: &Settings) -> Nanos {
    match settings.sleep_step {
        _ if until <= now => now,
        0 => until,
        step => until.saturating_add(step - 1) / step * step,
    }
}
