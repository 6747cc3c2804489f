//! What every machine does for its lane.

use std::fmt::Debug;

use dyn_clone::DynClone;

use super::Work;
use crate::sim::{FrameRecord, Settings};
use crate::units::Nanos;

/// One lane's machine. It is cloned with a checkpoint. In each frame, its methods are called in
/// the order in which they stand here.
pub trait Machine: Debug + DynClone + Send + Sync {
    /// `duration` is the scenario's, for a machine that has no end of its own.
    fn next_frame(&self, duration: Nanos) -> NextFrame;

    /// Starts the frame that `next_frame` gave, and says how its costs are to be spent.
    fn begin_frame(&mut self) -> Work;

    /// What the clock reads in the frame that has begun, after being moved by `jump`.
    fn read_clock(&mut self, jump: Nanos, settings: &Settings) -> Nanos;

    /// Takes a frame whose work is done.
    fn submit(&mut self, record: &FrameRecord, settings: &Settings);

    /// What became of the frame that has begun, once that is known.
    fn report(&self) -> Option<Report>;
}

dyn_clone::clone_trait_object!(Machine);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NextFrame {
    At(Nanos),
    NotYet,
    Over,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Report {
    /// When the loop is free to start another frame.
    pub end: Nanos,
    /// When the frame reaches the screen, or `None` if it never does.
    pub shown: Option<Nanos>,
}

impl Report {
    /// For a loop that waits until its frame is on the screen.
    pub(super) fn shown_at_end(end: Nanos) -> Self {
        Self { end, shown: Some(end) }
    }
}
