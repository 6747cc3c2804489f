//! How far a spiral of death has come in the selected lane, and what to say of it.

use super::{Protection, Rates};
use crate::run::{Motion, Run};
use crate::sim::{FrameRecord, Settings, limits};
use crate::units::{Nanos, SECOND, counted, millis, readable, rounded, time};

/// So many frames' lengths are enough to see them grow.
const FRAMES_QUOTED: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SpiralStage {
    /// The frames are still growing.
    Spiralling,
    /// The safety valve has paused the run.
    Stopped,
    /// The frames no longer grow, and the game runs slow instead.
    Limited,
}

#[derive(Debug, Clone, Copy)]
pub struct Spiral {
    stage: SpiralStage,
    /// The real time that one tick has, and what it takes. The valve can also open for other
    /// reasons, such as heavy physics or jobs, and then this is `None`.
    pub covers_and_costs: Option<(Nanos, Nanos)>,
    settings: Settings,
}

impl Spiral {
    /// `None` while the lane can keep up, and for a replay, whose frames stay as they were.
    pub fn of(run: &Run) -> Option<Self> {
        let settings = run.settings(run.selected());
        let is_too_costly = settings.load() >= 1.0 && run.machine().capture().is_none();
        let stage = if run.transport().motion() == Motion::Tripped {
            SpiralStage::Stopped
        } else if !is_too_costly {
            return None;
        } else if Protection::can_tighten(&settings) && !is_at_its_limit(run, &settings) {
            SpiralStage::Spiralling
        } else {
            SpiralStage::Limited
        };
        let covers_and_costs = is_too_costly.then(|| {
            (time::scaled(settings.period(), 1.0 / settings.pace()), settings.tick_cost.mean())
        });
        Some(Self { stage, covers_and_costs, settings })
    }

    /// Whether Protect has anything to do. After the valve it at least lets the run go on.
    pub fn can_protect(&self, protection: &Protection) -> bool {
        self.stage == SpiralStage::Stopped || !protection.lanes.is_empty()
    }

    pub fn headline(&self) -> &'static str {
        match self.stage {
            SpiralStage::Spiralling => "A spiral of death",
            SpiralStage::Stopped => "The safety valve stopped the spiral",
            SpiralStage::Limited if self.settings.slowdown().is_some() => {
                "Protected, but the game runs slow"
            }
            SpiralStage::Limited => "The loop cannot keep up",
        }
    }

    /// Tells the spiral's cause and its effect. `frame` is the frame that the screen is about.
    pub fn explain(&self, run: &Run, frame: &FrameRecord) -> String {
        let cause = self.covers_and_costs.map(|(covers, costs)| {
            format!("A tick costs {} and covers only {}. ", readable(costs), readable(covers))
        });
        let effect = match self.stage {
            SpiralStage::Spiralling => match growing_lengths(run, frame) {
                Some(lengths) => format!("So each frame is longer than the last: {lengths}."),
                None => "So each frame will owe more ticks than the last.".into(),
            },
            SpiralStage::Stopped => format!(
                "A frame had worked for {} and was cut short. A game would have hung.",
                readable(limits::VALVE)
            ),
            SpiralStage::Limited => self.price(run, frame),
        };
        cause.unwrap_or_default() + &effect
    }

    fn price(&self, run: &Run, frame: &FrameRecord) -> String {
        let is_under_the_limit = frame.cap == self.settings.max_ticks
            && self.settings.most_ticks().is_none_or(|most| frame.ticks <= most);
        let rates = Rates::of(run.selected_track(), true);
        let Some(rates) = rates.filter(|_| is_under_the_limit) else {
            return "The limit holds from the next frame on.".into();
        };
        // Both figures are of the last second, so that the one follows from the other.
        let length = time::scaled(SECOND, 1.0 / rates.frames);
        let speed = 100.0 * rates.speed;
        let others = if frame.books.lost() > 0 { " and gives up the rest" } else { "" };
        format!(
            "A frame runs {} in {}{others}. The game answers, but at {speed:.0}% speed.",
            counted(frame.ticks, "tick"),
            readable(length)
        )
    }
}

/// Whether the frames have grown as far as the lane's cap or clamp lets them.
fn is_at_its_limit(run: &Run, settings: &Settings) -> bool {
    let frame = run.selected_track().last_frame();
    // The part of a tick that is left over can leave a frame one short.
    let is_full = |most: u64| frame.ticks + 1 >= most || frame.books.lost() > 0;
    settings.most_ticks().is_some_and(is_full)
}

/// Such as "183 → 283 → 433 ms": the deltas up to that frame, for as far back as they were growing.
fn growing_lengths(run: &Run, frame: &FrameRecord) -> Option<String> {
    let trace = run.selected_track().trace();
    let back = std::iter::successors(Some(frame), |later| {
        let earlier = trace.get(later.frame.checked_sub(1)?)?;
        let grew_by_its_ticks = earlier.is_overloaded() && earlier.spent.hitch == 0;
        (earlier.delta() < later.delta() && grew_by_its_ticks).then_some(earlier)
    });
    let mut lengths: Vec<String> =
        back.take(FRAMES_QUOTED).map(|own| rounded(millis(own.delta()))).collect();
    lengths.reverse();
    (lengths.len() > 1).then(|| format!("{} ms", lengths.join(" → ")))
}
