use crate::sim::Present;
use crate::units::Nanos;

/// What a frame's work is done on.
pub trait Processor {
    /// Returns the time taken.
    fn spend(&mut self, cost: Nanos) -> Nanos;

    /// Stalls for the hitches that fell due. Returns the time taken.
    fn stall(&mut self, due: Nanos) -> Nanos;

    /// Whether a frame has a picture to render, on a machine that presents so.
    fn renders(&self, present: Present) -> bool;

    /// Steps the world. Returns what that cost the frame.
    fn run_physics(&mut self, physics: impl FnOnce()) -> Nanos;

    /// Whether the frame has to end before its next tick or job: the safety valve.
    fn is_out_of_time(&self) -> bool;
}
