//! How fast a lane has run over the last second.

use crate::run::Track;
use crate::sim::FrameRecord;
use crate::units::{Nanos, SECOND, time};

/// Each rate is per second.
#[derive(Debug, Clone, Copy)]
pub struct Rates {
    pub frames: f64,
    /// `None` where every frame was shown.
    pub pictures: Option<f64>,
    pub ticks: f64,
    /// The seconds of the world's time.
    pub speed: f64,
}

impl Rates {
    /// `None` until two frames have run. `feeds_back` is whether a frame's costs lengthen it, as
    /// they do not in a replay.
    pub fn of(track: &Track, feeds_back: bool) -> Option<Self> {
        let now = track.last_frame();
        let second_ago = track.trace().at(now.start - SECOND).filter(|then| then.frame < now.frame);
        let then = second_ago.or(track.trace().get(now.frame.saturating_sub(1)))?;
        // In a spiral each frame ticks through the shorter frame before it. Against those deltas the
        // world would seem to keep up, so the ticks are set against the time that they took.
        let ends = |frame: &FrameRecord| frame.start + frame.length().max(frame.spent.total());
        let is_behind = feeds_back && now.is_overloaded();
        let took =
            if is_behind { ends(now) - ends(then) } else { now.total.elapsed - then.total.elapsed };
        if took <= 0 {
            return None;
        }
        // The part of a tick that is held counts too, or these would flicker with each tick. A loop
        // that is behind runs all that it may, and what it holds is only chance.
        let part = |frame: &FrameRecord| frame.total.held - frame.backlog as Nanos * frame.period;
        let held = if is_behind { 0 } else { part(now) - part(then) };
        let ticks = (now.total_ticks - then.total_ticks) as f64 + held as f64 / now.period as f64;
        let simulated = time::seconds(now.total.simulated - then.total.simulated + held);
        let (frames, pictures) = (now.frame - then.frame, pictures_shown(track, then, now));
        let per_second = |count: f64| (count / time::seconds(took)).max(0.0);
        Some(Self {
            frames: per_second(frames as f64),
            pictures: (pictures != frames).then(|| per_second(pictures as f64)),
            ticks: per_second(ticks),
            speed: per_second(simulated),
        })
    }
}

/// Counts the shown frames after one, up to another. A frame with no report yet counts too.
fn pictures_shown(track: &Track, after: &FrameRecord, up_to: &FrameRecord) -> u64 {
    let frames = after.frame + 1..=up_to.frame;
    let is_shown = |&frame: &u64| track.trace().get(frame).is_none_or(|own| own.shown.is_some());
    frames.filter(is_shown).count() as u64
}
