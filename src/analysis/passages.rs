//! A stretch of a lane's frames on their way to the screen, and the path of one press among them.

use std::ops::Range;

use crate::run::Track;
use crate::sim::{FrameRecord, Route};
use crate::units::{Nanos, time};

/// More frames than this in view are thinner than a pixel.
const MOST_FRAMES: usize = 12_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// It stays on the screen until the next picture's turn, if that is known yet.
    Shown { until: Option<Nanos> },
    /// A newer picture took its turn, at that time.
    Replaced(Nanos),
    /// It only waited, or had no display, or is still at work.
    NoPicture,
}

#[derive(Debug, Clone, Copy)]
pub struct Passage<'a> {
    pub record: &'a FrameRecord,
    pub fate: Fate,
}

impl Passage<'_> {
    /// Its route, if it drew a picture for the GPU and the display.
    pub fn route(&self) -> Option<Route> {
        self.record.route.filter(|_| self.fate != Fate::NoPicture)
    }

    pub fn shown_at(&self) -> Option<Nanos> {
        matches!(self.fate, Fate::Shown { .. }).then(|| self.record.showing())
    }
}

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
pub struct Passages<'a>(pub Vec<Passage<'a>>);

impl<'a> Passages<'a> {
    /// Those that have anything to do with the span.
    pub fn of(track: &'a Track, span: Range<Nanos>) -> Self {
        let mut passages: Vec<Passage> = Vec::new();
        let mut last_picture: Option<usize> = None;
        for record in track.frames_in_view(span).take(MOST_FRAMES) {
            let mut fate = Fate::NoPicture;
            if let Some(route) = record.route.filter(|_| record.drew_a_picture()) {
                if let Some(last) = last_picture.take() {
                    passages[last].fate = if route.replaces_previous {
                        Fate::Replaced(route.gpu_done)
                    } else {
                        Fate::Shown { until: Some(route.showing) }
                    };
                }
                if record.has_display() {
                    fate = Fate::Shown { until: None };
                    last_picture = Some(passages.len());
                }
            }
            passages.push(Passage { record, fate });
        }
        Self(passages)
    }

    /// The latest real press that is both made and shown within the span.
    pub fn last_press(&self, span: &Range<Nanos>) -> Option<PressPath> {
        let saw_one = |&place: &usize| self.0[place].record.presses.count > 0;
        let path = |place: usize| self.path_from(place, self.0[place].record.presses.first);
        let mut paths = (0..self.0.len()).rev().filter(saw_one).filter_map(path);
        paths.find(|path| span.start <= path.pressed_at && path.shown_at <= span.end)
    }

    /// What would become of a press at that time, if it waited for the next tick.
    pub fn press_at(&self, time: Nanos) -> Option<PressPath> {
        let would_see_it =
            |passage: &Passage| passage.record.start >= time && passage.record.ticks > 0;
        self.path_from(self.0.iter().position(would_see_it)?, time)
    }

    /// Pictures a second, and their mean latency, once a few have been shown within the span.
    pub fn rate_and_latency(&self, span: &Range<Nanos>) -> Option<(f64, Nanos)> {
        let timed = |passage: &Passage| Some((passage.record.start, passage.shown_at()?));
        let shown: Vec<(Nanos, Nanos)> =
            self.0.iter().filter_map(timed).filter(|(_, at)| span.contains(at)).collect();
        let [(_, first), _, .., (_, last)] = shown[..] else { return None };
        let rate = (shown.len() - 1) as f64 / time::seconds((last - first).max(1));
        let latencies: Nanos = shown.iter().map(|(start, at)| at - start).sum();
        Some((rate, latencies / shown.len() as Nanos))
    }

    fn path_from(&self, place: usize, pressed_at: Nanos) -> Option<PressPath> {
        let shown = self.0[place..].iter().find(|passage| passage.shown_at().is_some())?.record;
        Some(PressPath {
            pressed_at,
            seen_by: self.0[place].record.frame,
            seen_at: self.0[place].record.start,
            shown_by: shown.frame,
            shown_at: shown.showing(),
        })
    }
}
