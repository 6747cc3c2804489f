//! What a client and its server send to each other.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::units::Nanos;
use crate::world::World;

/// A client's inputs for some ticks. An input never changes once it is made, so the packet holds
/// only their numbers, and the server looks their values up in the client's own list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Packet {
    /// What the client's clock read when it sent the packet.
    pub stamp: Nanos,
    pub ticks: RangeInclusive<u64>,
    /// The inputs before this tick's are repeats.
    pub first_new: u64,
}

/// The server's state after one of its ticks.
#[derive(Debug, Clone)]
pub struct Snapshot {
    pub tick: u64,
    /// How many inputs the server has missed since the start.
    pub missed: u64,
    /// The arrival time of the last packet less its stamp, if one has arrived since the previous snapshot.
    pub echo: Option<Nanos>,
    /// Only the game has a world on the server.
    pub world: Option<Arc<World>>,
}
