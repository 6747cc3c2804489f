//! The server. It never stalls, and never waits for an input.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::messages::{Packet, Snapshot};
use super::record::MissReason;
use crate::units::Nanos;
use crate::world::{TickInput, World};

#[derive(Debug, Clone)]
pub struct Server {
    /// The last tick that has run.
    tick: u64,
    /// For each coming tick, why its input would be missed if it ran now. An input that has arrived
    /// has `None`. A real server cannot know the reasons, and they change nothing that it does.
    coming: VecDeque<Option<MissReason>>,
    /// How many inputs it has missed for each reason.
    missed: [u64; MissReason::ALL.len()],
    echo: Option<Nanos>,
    world: Option<World>,
}

impl Server {
    /// The client has just joined, and the server has its inputs up to `joined_at`.
    pub fn new(joined_at: u64, world: Option<World>) -> Self {
        let coming = std::iter::repeat_n(None, joined_at as usize).collect();
        Self { tick: 0, coming, missed: [0; MissReason::ALL.len()], echo: None, world }
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    pub fn missed(&self) -> u64 {
        self.missed.iter().sum()
    }

    pub fn missed_because(&self, reason: MissReason) -> u64 {
        self.missed[reason as usize]
    }

    pub fn receive(&mut self, packet: Packet, arrived: Nanos) {
        self.echo = Some(arrived - packet.stamp);
        for input in self.coming_inputs(packet.ticks) {
            *input = None;
        }
    }

    /// Notes that a packet would have arrived now, if it had not been lost.
    pub fn note_loss(&mut self, packet: Packet) {
        for reason in self.coming_inputs(packet.ticks).flatten() {
            *reason = MissReason::Lost;
        }
    }

    /// Notes that the client has skipped these ticks, for none of which it has made an input. Those
    /// that have already run were counted as late.
    pub fn note_jump(&mut self, skipped: RangeInclusive<u64>) {
        let already_run = (self.tick.min(*skipped.end()) + 1).saturating_sub(*skipped.start());
        self.missed[MissReason::Late as usize] -= already_run;
        self.missed[MissReason::JumpedOver as usize] += already_run;
        for input in self.coming_inputs(skipped) {
            *input = Some(MissReason::JumpedOver);
        }
    }

    /// Runs the next tick, and returns why its input was missed, if it was. `input_of` gives what
    /// the player did in a tick.
    pub fn run_tick(
        &mut self,
        seconds: f32,
        input_of: impl FnOnce(u64) -> Option<TickInput>,
    ) -> Option<MissReason> {
        self.tick += 1;
        let miss = self.coming.pop_front().unwrap_or(Some(MissReason::Late));
        if let Some(reason) = miss {
            self.missed[reason as usize] += 1;
        }
        if let Some(world) = &mut self.world {
            let input = if miss.is_none() { input_of(self.tick) } else { None };
            world.tick(seconds, input.unwrap_or(world.held_input()));
        }
        miss
    }

    pub fn take_snapshot(&mut self) -> Snapshot {
        let world = self.world.clone().map(Arc::new);
        Snapshot { tick: self.tick, missed: self.missed(), echo: self.echo.take(), world }
    }

    pub fn without_world(&self) -> Self {
        Self { world: None, coming: self.coming.clone(), ..*self }
    }

    /// Roughly what a clone holds on the heap.
    pub fn bytes(&self) -> usize {
        self.coming.len()
    }

    /// The state of each input in that range, leaving out the ticks that have already run.
    fn coming_inputs(
        &mut self,
        ticks: RangeInclusive<u64>,
    ) -> impl Iterator<Item = &mut Option<MissReason>> {
        let end = ticks.end().saturating_sub(self.tick) as usize;
        let start = (ticks.start().saturating_sub(self.tick + 1) as usize).min(end);
        if self.coming.len() < end {
            self.coming.resize(end, Some(MissReason::Late));
        }
        self.coming.range_mut(start..end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use MissReason::{JumpedOver, Late, Lost};

    #[test]
    fn each_missed_input_has_its_reason_and_a_second_copy_mends_a_loss() {
        let packet = |ticks| Packet { stamp: 0, ticks, first_new: 0 };
        let mut server = Server::new(1, None);
        server.note_loss(packet(1..=3));
        server.receive(packet(3..=4), 0);
        server.note_jump(5..=5);
        let misses = [(); 7].map(|()| server.run_tick(0.1, |_| None));
        assert_eq!(
            misses,
            [None, Some(Lost), None, None, Some(JumpedOver), Some(Late), Some(Late)]
        );

        server.note_jump(7..=8);
        assert_eq!(MissReason::ALL.map(|reason| server.missed_because(reason)), [1, 1, 2]);
        assert_eq!(server.run_tick(0.1, |_| None), Some(JumpedOver));
    }
}
