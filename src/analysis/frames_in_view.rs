//! A stretch of a modelled lane's frames on their way to the screen, and one press among them.

use std::ops::Range;

use crate::run::Track;
use crate::sim::{FrameRecord, Journey};
use crate::units::{Nanos, time};

/// More frames than this in view are thinner than a pixel.
const MOST_FRAMES: usize = 12_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PressPath {
    pub pressed_at: Nanos,
    /// The frame whose tick saw it, and when that frame started.
    pub seen_by: u64,
    pub seen_at: Nanos,
    /// The frame whose picture first shows what it did.
    pub shown_by: u64,
    pub shown_at: Nanos,
}

#[derive(Debug)]
pub struct FramesInView<'a>(pub Vec<&'a FrameRecord>);

impl<'a> FramesInView<'a> {
    /// Takes the frames that have anything to do with the span.
    pub fn of(track: &'a Track, span: Range<Nanos>) -> Self {
        Self(track.frames_in_view(span).take(MOST_FRAMES).collect())
    }

    /// The picture after that of the frame at `place`. It ends that one's stay on the screen, or
    /// else takes its place in the mailbox.
    pub fn next_picture(&self, place: usize) -> Option<Journey> {
        self.0[place + 1..].iter().find(|later| later.drew_a_picture())?.journey
    }

    /// The latest real press that is both made and shown within the span.
    pub fn last_press(&self, span: &Range<Nanos>) -> Option<PressPath> {
        let saw_one = |&place: &usize| self.0[place].presses.count > 0;
        let path = |place: usize| self.path_from(place, self.0[place].presses.first);
        let mut paths = (0..self.0.len()).rev().filter(saw_one).filter_map(path);
        paths.find(|path| span.start <= path.pressed_at && path.shown_at <= span.end)
    }

    /// What would become of a press at that time, if it waited for the next tick.
    pub fn press_at(&self, time: Nanos) -> Option<PressPath> {
        let would_see_it = |frame: &&FrameRecord| frame.start >= time && frame.ticks > 0;
        self.path_from(self.0.iter().position(would_see_it)?, time)
    }

    /// Pictures a second, and their mean latency, once a few have been shown within the span.
    pub fn rate_and_latency(&self, span: &Range<Nanos>) -> Option<(f64, Nanos)> {
        let all_shown = (0..self.0.len()).filter_map(|place| self.shown(place));
        let shown: Vec<Journey> = all_shown.filter(|own| span.contains(&own.flip)).collect();
        let [first, _, .., last] = shown[..] else { return None };
        let rate = (shown.len() - 1) as f64 / time::seconds((last.flip - first.flip).max(1));
        let latencies: Nanos = shown.iter().map(|own| own.flip - own.began).sum();
        Some((rate, latencies / shown.len() as Nanos))
    }

    /// The journey of the frame at `place`, if it drew a picture that no later one has replaced.
    fn shown(&self, place: usize) -> Option<Journey> {
        let journey = self.0[place].modelled_picture()?;
        let is_replaced = self.next_picture(place).is_some_and(|next| next.replaces_previous);
        (!is_replaced).then_some(journey)
    }

    fn path_from(&self, place: usize, pressed_at: Nanos) -> Option<PressPath> {
        let shown = self.0[(place..self.0.len()).find(|&later| self.shown(later).is_some())?];
        Some(PressPath {
            pressed_at,
            seen_by: self.0[place].frame,
            seen_at: self.0[place].start,
            shown_by: shown.frame,
            shown_at: shown.flip(),
        })
    }
}
