//! What every machine does for its lane.

use std::fmt::Debug;

use dyn_clone::DynClone;

use super::Work;
use crate::sim::{FrameRecord, Journey, Lane, LaneFault, LoggedTicks, ScriptedFrame, Settings};
use crate::statistics::FrameTimes;
use crate::units::Nanos;

/// One lane's machine. It is cloned with a checkpoint. In each frame, its methods are called in
/// the order in which they stand here.
pub trait Machine: Debug + DynClone + Send + Sync {
    /// What became of frame 0, if the machine knows. It is asked once, before any other frame.
    fn journey_of_frame_zero(&mut self) -> Option<Journey> {
        None
    }

    /// `duration` is the scenario's, for a machine that has no end of its own.
    fn next_frame(&self, duration: Nanos) -> NextFrame;

    /// Starts the frame that `next_frame` gave, and says how its costs are to be spent.
    fn begin_frame(&mut self) -> Work;

    /// What the clock reads in the frame that has begun, after being moved by `jump`.
    fn read_clock(&mut self, jump: Nanos, settings: &Settings) -> Nanos;

    /// What the game's own loop did in the frame that has begun, if that was logged.
    fn own_ticks(&mut self, _settings: &Settings) -> Option<LoggedTicks> {
        None
    }

    /// What the lane's script did in the frame that has begun, if the lane has a script.
    fn scripted_frame(&self) -> Option<Result<ScriptedFrame, LaneFault>> {
        None
    }

    /// Takes a frame whose work is done. If the machine knows its way to the screen, it sets that.
    fn submit(&mut self, lane: &mut Lane);

    /// When the loop is free to start another frame after the one that has begun, once that is known.
    fn frame_end(&self) -> Option<Nanos>;

    /// Is given the oldest frame that has ended and has not been reported. If the machine knows by
    /// now what became of it, it writes that in and returns true. Later frames may run first.
    fn report(&mut self, record: &mut FrameRecord) -> bool;

    /// The figures of all its frames' deltas, if it has known those from the start.
    fn known_frame_times(&self) -> Option<FrameTimes> {
        None
    }

    /// Hears that no more frames will come. After this, it must report on all that have ended.
    fn end_run(&mut self) {}
}

dyn_clone::clone_trait_object!(Machine);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NextFrame {
    At(Nanos),
    NotYet,
    Over,
}
