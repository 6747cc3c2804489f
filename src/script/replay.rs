//! The machine of a lane with a script. It gives the frames of the script's log.

use std::sync::Arc;

use super::{ScriptFrame, ScriptLog};
use crate::machine::{Machine, NextFrame, Work};
use crate::sim::{FrameRecord, Lane, LaneFault, LoggedTicks, ScriptedFrame, Settings};
use crate::units::Nanos;

#[derive(Debug, Clone)]
pub struct ScriptReplay {
    log: Arc<ScriptLog>,
    /// How many frames have begun. A log with a mistake has one more than it lists, which fails.
    begun: usize,
}

impl ScriptReplay {
    pub fn new(log: Arc<ScriptLog>) -> Self {
        Self { log, begun: 0 }
    }

    fn frame(&self) -> Option<&ScriptFrame> {
        self.log.frames.get(self.begun.checked_sub(1)?)
    }

    fn next_start(&self) -> Nanos {
        self.log.frames.get(self.begun).map_or(self.log.end, |next| next.start)
    }
}

impl Machine for ScriptReplay {
    fn next_frame(&self, _: Nanos) -> NextFrame {
        let frames = self.log.frames.len() + usize::from(self.log.mistake.is_some());
        if self.begun < frames { NextFrame::At(self.next_start()) } else { NextFrame::Over }
    }

    fn begin_frame(&mut self) -> Work {
        self.begun += 1;
        Work::Given
    }

    fn read_clock(&mut self, _: Nanos, _: &Settings) -> Nanos {
        self.frame().map_or(0, |frame| frame.start)
    }

    fn own_ticks(&mut self, _: &Settings) -> Option<LoggedTicks> {
        self.frame().map(ScriptFrame::as_logged)
    }

    fn scripted_frame(&self) -> Option<Result<ScriptedFrame, LaneFault>> {
        let scripted = |frame: &ScriptFrame| {
            ScriptedFrame::new(self.log.batches.clone(), frame.first_batch, frame.alpha)
        };
        Some(self.frame().map(scripted).ok_or(LaneFault::ScriptFailed))
    }

    fn submit(&mut self, lane: &mut Lane) {
        if let Some(frame) = self.frame() {
            lane.record_mut().spent = frame.spent;
            lane.set_journey(frame.journey);
        }
    }

    fn frame_end(&self) -> Option<Nanos> {
        Some(self.next_start())
    }

    fn report(&mut self, _: &mut FrameRecord) -> bool {
        true
    }
}
