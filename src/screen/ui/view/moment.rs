//! The one moment that the words, the gauges and the graphs' values are all about.

use super::View;
use crate::document::LessonStep;
use crate::run::{Remark, Run, Topic, Track};
use crate::sim::FrameRecord;
use crate::units::{MILLISECOND, Nanos, SECOND, time};

/// A sample of a frame stays for this long. It is no multiple of any usual tick, or every sample
/// would find the same alpha.
const SAMPLE_STAYS: Nanos = 437 * MILLISECOND;
/// A frame's ticks stay lit for this much real time, since cells that followed each frame would flash.
const AFTERGLOW: Nanos = 250 * MILLISECOND;
const MOST_FRAMES_OF_AFTERGLOW: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MomentKind {
    /// The playhead, while nothing has happened that is worth lingering on.
    Now,
    /// A recent frame in which something happened, such as a stall.
    Event,
    /// The user has stopped the playhead on a frame.
    Examined,
    /// The user is pointing at a frame in a graph.
    Pointed,
}

#[derive(Debug, Clone, Copy)]
pub struct Moment {
    pub time: Nanos,
    pub kind: MomentKind,
}

impl Moment {
    pub fn of(run: &Run, view: &View, lanes: &[usize], step: Option<&LessonStep>) -> Self {
        if let Some(time) = view.pointing.time() {
            return Self { time, kind: MomentKind::Pointed };
        }
        if view.is_examining {
            return Self { time: run.playhead(), kind: MomentKind::Examined };
        }
        // What matters about a client's stall is how the client stands now.
        if run.scenario().has_a_network() {
            return Self { time: run.playhead(), kind: MomentKind::Now };
        }
        // What has left the graphs can no longer be marked on them.
        let in_view_since = if view.range.is_close() { 0 } else { view.range.start };
        let since = in_view_since.max(step.map_or(0, |step| step.from));
        let remark_of = |&lane: &usize| (lingering(run, &run.tracks()[lane]), lane);
        let is_news = |(remark, _): &(Remark, usize)| {
            remark.topic >= Topic::CaughtUp && remark.frame.start >= since
        };
        let news = lanes.iter().map(remark_of).filter(is_news);
        match news.max_by_key(|&(remark, lane)| (remark.topic, lane == run.selected())) {
            Some((remark, _)) => Self { time: remark.frame.start, kind: MomentKind::Event },
            None => Self { time: run.playhead(), kind: MomentKind::Now },
        }
    }

    pub fn is_now(self) -> bool {
        self.kind == MomentKind::Now
    }

    /// A lane's frame at this moment.
    pub fn frame(self, run: &Run, lane: usize) -> &FrameRecord {
        let track = &run.tracks()[lane];
        let latest = track.last_frame();
        match self.kind {
            MomentKind::Examined if run.transport().is_at_a_tick() && lane == run.selected() => {
                track.runner().lane().record()
            }
            MomentKind::Examined => latest,
            MomentKind::Now => steady_frame(run, lane),
            MomentKind::Pointed => {
                let lead_in = track.trace().lead_in().filter(|lead_in| self.time < lead_in.end);
                lead_in.or(track.trace().at(self.time)).unwrap_or(latest)
            }
            // Lanes on different displays come out of one stall at slightly different times.
            MomentKind::Event => {
                let Some(under_way) = track.trace().at(self.time) else { return latest };
                let is_nearly_over = under_way.end - self.time < self.time - under_way.start;
                let next = if is_nearly_over { track.trace().at(under_way.end) } else { None };
                next.unwrap_or(under_way)
            }
        }
    }

    /// Where frames pass too fast to be read, the one of the last few with the most ticks.
    pub fn busiest_of_late(self, run: &Run, lane: usize) -> Option<&FrameRecord> {
        let track = &run.tracks()[lane];
        let now = track.last_frame();
        let glow = time::scaled(AFTERGLOW, run.transport().apparent_speed());
        if self.kind != MomentKind::Now || run.is_paused() || glow < 2 * now.delta() {
            return None;
        }
        let recent = track.trace().records_in(now.start - glow..now.start);
        recent.take(MOST_FRAMES_OF_AFTERGLOW).chain([now]).max_by_key(|record| record.due())
    }
}

/// The lane's recent frame that is most worth a word.
fn lingering(run: &Run, track: &Track) -> Remark {
    let mut remark = track.runner().tally().remark;
    let latest = track.last_frame();
    if run.is_paused() && Topic::of(latest) >= remark.topic {
        return Remark::about(latest);
    }
    // A live frame is on the screen before it is tallied.
    if latest.frame > track.runner().tally().frames {
        remark.consider(latest);
    }
    remark
}

/// Whether a change that comes so often, in run time, would be seen as a flicker.
pub fn would_flicker(run: &Run, every: Nanos) -> bool {
    /// Three flashes a second is the usual limit for people who are sensitive to them.
    const SHORTEST_CALM: Nanos = SECOND / 3;
    !run.is_paused() && every < time::scaled(SHORTEST_CALM, run.transport().apparent_speed())
}

/// A lane's latest frame, or one of a moment ago where that would change too fast to be read.
pub fn steady_frame(run: &Run, lane: usize) -> &FrameRecord {
    let track = &run.tracks()[lane];
    let now = track.last_frame();
    let stays = time::scaled(SAMPLE_STAYS, run.transport().apparent_speed()).max(1);
    let earlier = track.trace().at(now.start / stays * stays);
    if would_flicker(run, now.delta()) && now.frame > 0 { earlier.unwrap_or(now) } else { now }
}
