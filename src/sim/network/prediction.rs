//! The game on a client: it runs ahead of its server, and is put right when the two differ.
//! Nothing here affects the client's timing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec2;

use super::messages::Snapshot;
use crate::units::{Nanos, time};
use crate::world::scenes::platformer;
use crate::world::{TickInput, World};

#[derive(Debug, Clone)]
pub struct Prediction {
    period: Nanos,
    /// What the player did in each tick that the server or a replay may still ask for.
    inputs: BTreeMap<u64, TickInput>,
    /// The tick that the client's world has reached. After a jump back, the world waits for the
    /// client's count to pass this again, since the server will run each tick only once.
    world_tick: u64,
    /// The world and its tick from before the first jump forward that no correction has yet made up for.
    before_jump: Option<(u64, Arc<World>)>,
    newest_world: Option<Arc<World>>,
    /// Where the hero was before the correction that is under way.
    corrected_from: Option<Vec2>,
    /// The ticks of the snapshots from which the other player may still be drawn.
    snapshots: BTreeSet<u64>,
}

impl Prediction {
    /// Runs the world to the tick at which the client joins, as the server will.
    pub fn join(world: &mut World, tick: u64, period: Nanos) -> Self {
        let mut prediction = Self {
            period,
            inputs: BTreeMap::new(),
            world_tick: 0,
            before_jump: None,
            newest_world: None,
            corrected_from: None,
            snapshots: BTreeSet::from([0]),
        };
        for _ in 0..tick {
            prediction.replay_tick(world);
        }
        prediction
    }

    pub fn input(&self, tick: u64) -> Option<TickInput> {
        self.inputs.get(&tick).copied()
    }

    /// `drawn_time` is the server's time at which the other player is now drawn.
    pub fn hear(&mut self, snapshot: Snapshot, drawn_time: Nanos) {
        if snapshot.tick > self.newest_snapshot() {
            self.newest_world = snapshot.world;
        }
        self.snapshots.insert(snapshot.tick);
        while self.snapshots.iter().nth(1).is_some_and(|&next| self.time_of(next) <= drawn_time) {
            self.snapshots.pop_first();
        }
    }

    pub fn forget_inputs_up_to(&mut self, tick: u64) {
        while self.inputs.first_key_value().is_some_and(|(&oldest, _)| oldest <= tick) {
            self.inputs.pop_first();
        }
    }

    /// Takes the world of the newest snapshot. A client that is behind that snapshot has nothing to
    /// replay, and goes on from it under its own numbers.
    pub fn begin_correction(&mut self, world: &mut World, own_tick: u64) {
        let Some(servers) = &self.newest_world else { return };
        self.corrected_from = world.lead().map(|hero| hero.position);
        world.take_state_of(servers);
        self.before_jump = None;
        self.world_tick = self.newest_snapshot().min(own_tick);
    }

    pub fn replay_tick(&mut self, world: &mut World) {
        self.world_tick += 1;
        let input = self.input(self.world_tick).unwrap_or(world.held_input());
        world.tick(time::seconds(self.period) as f32, input);
    }

    pub fn end_correction(&mut self, world: &mut World) {
        if let Some(from) = self.corrected_from.take() {
            world.note_correction(from);
        }
    }

    /// `fresh` is the player's input, unless the client has run a tick of this number before.
    pub fn run_tick(&mut self, world: &mut World, tick: u64, fresh: Option<TickInput>) {
        if tick <= self.world_tick {
            self.run_skipped_ticks(world, tick);
            return world.wait();
        }
        if tick > self.world_tick + 1 && self.before_jump.is_none() {
            self.before_jump = Some((self.world_tick, Arc::new(world.clone())));
        }
        if let Some(input) = fresh
            && tick > self.newest_snapshot()
        {
            self.inputs.insert(tick, input);
        }
        let input = fresh.or(self.input(tick)).unwrap_or(world.held_input());
        world.tick(time::seconds(self.period) as f32, input);
        self.world_tick = tick;
    }

    /// Puts the other player between the two snapshots around that time. With no later snapshot,
    /// they stand where the last one had them.
    pub fn place_other_player(&self, world: &mut World, drawn_time: Nanos) {
        let is_past = |&&tick: &&u64| self.time_of(tick) <= drawn_time;
        let before = self.snapshots.iter().take_while(is_past).last().or(self.snapshots.first());
        let from = self.time_of(before.copied().unwrap_or_default());
        let to = self
            .snapshots
            .iter()
            .find(|tick| !is_past(tick))
            .map_or(from, |&own| self.time_of(own));
        let share = if to > from { (drawn_time - from) as f32 / (to - from) as f32 } else { 0.0 };
        world.show_other_player(platformer::other_player(from, to, share));
    }

    /// Roughly what a clone holds on the heap.
    pub fn bytes(&self) -> usize {
        self.inputs.len() * size_of::<(u64, TickInput)>() + self.snapshots.len() * size_of::<u64>()
    }

    /// A jump back to before a jump forward sends the skipped ticks after all. The server may then
    /// miss none, so no correction would come, and the world must run them for itself.
    fn run_skipped_ticks(&mut self, world: &mut World, tick: u64) {
        let is_undone = |(last_run, _): &mut (u64, Arc<World>)| tick <= *last_run + 1;
        let Some((last_run, earlier)) = self.before_jump.take_if(is_undone) else { return };
        let reached = std::mem::replace(&mut self.world_tick, last_run);
        world.take_state_of(&earlier);
        while self.world_tick < reached {
            self.replay_tick(world);
        }
    }

    fn newest_snapshot(&self) -> u64 {
        self.snapshots.last().copied().unwrap_or_default()
    }

    fn time_of(&self, tick: u64) -> Nanos {
        tick as Nanos * self.period
    }
}
