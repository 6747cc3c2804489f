//! What a script did in one whole run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Mistake;
use super::limits::CONSOLE_LINES;
use crate::sim::{Journey, LoggedJobs, LoggedTicks, Spent, TickBatch};
use crate::units::{Nanos, counted, moment};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, derive_more::Debug)]
#[debug("ScriptLog({} frames, {mistake:?})", frames.len())]
pub struct ScriptLog {
    pub frames: Vec<ScriptFrame>,
    /// Every tick, in order. No batch lies in two frames.
    pub batches: Arc<[TickBatch]>,
    /// When the last frame ends.
    pub end: Nanos,
    /// What the script was running in when it last ticked, and when it last drew.
    pub ticked_by: Driver,
    pub drawn_by: Driver,
    /// When the script had nothing left to run, if that was before the end of the run.
    pub stopped_at: Option<Nanos>,
    pub console: Console,
    /// What cut the run short. The frames before it still stand.
    pub mistake: Option<Mistake>,
}

/// One picture, with the ticks that ran since the last.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ScriptFrame {
    pub start: Nanos,
    pub ticks: u64,
    pub first_batch: usize,
    /// The mean length of its ticks, or of those of the nearest frame that has any.
    pub period: Nanos,
    pub alpha: f64,
    pub spent: Spent,
    pub journey: Journey,
    /// How far the script's ticks are behind the clock after this frame.
    pub owed: Nanos,
    /// How much of `owed` the script goes on to make up.
    pub made_up_later: Nanos,
}

/// What a script's code is running in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Driver {
    /// The script is a native game, whose draws wait for the display.
    #[default]
    TopLevel,
    AnimationFrame,
    Timeout,
    Interval,
    /// A listener for an event, or a promise that the top level has left.
    Other,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Console {
    /// The first lines, each with the model's time.
    pub lines: Vec<(Nanos, String)>,
    /// How many more there were.
    pub left_out: u64,
}

impl ScriptLog {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.frames[..]) + size_of_val(&self.batches[..])
    }
}

impl Console {
    /// Each line after its moment, and a last line about any that were left out.
    pub fn in_words(&self) -> Vec<String> {
        let line = |(at, text): &(Nanos, String)| format!("{}  {text}", moment(*at));
        let more = (self.left_out > 0).then(|| {
            format!(
                "The console keeps {CONSOLE_LINES} lines, and left out {}.",
                counted(self.left_out, "more line")
            )
        });
        self.lines.iter().map(line).chain(more).collect()
    }
}

impl From<Mistake> for ScriptLog {
    fn from(mistake: Mistake) -> Self {
        Self { mistake: Some(mistake), ..Self::default() }
    }
}

impl ScriptFrame {
    /// The frame as a row of a game's own log, from which its lost time is worked out.
    pub fn as_logged(&self) -> LoggedTicks {
        LoggedTicks {
            ticks: self.ticks,
            // Only an alpha below 1 tells what the script holds.
            alpha: (0.0..1.0).contains(&self.alpha).then_some(self.alpha),
            made_up_later: self.made_up_later,
            time_in_ticks: self.spent.ticks,
            jobs: Some(LoggedJobs { count: 0, work: 0, deferred: 0 }),
            ..LoggedTicks::none(self.period)
        }
    }
}
