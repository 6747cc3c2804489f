//! A client's server, and the link between the two.

use glam::Vec2;

use super::client::{Client, Outgoing};
use super::link::{Direction, Link, Trip};
use super::messages::{Packet, Snapshot};
use super::outages::Outages;
use super::server::Server;
use super::traffic::{Delivery, Traffic};
use crate::sim::{FrameRecord, Lane, LaneFault, Schedule, Settings, limits};
use crate::units::{Nanos, time};
use crate::world::scenes::platformer;
use crate::world::{SceneSpec, World};

/// A long stall leaves the server many ticks to run. It can be stopped after each so many.
const TICKS_IN_A_SLICE: u64 = 64;

#[derive(Debug, Clone)]
pub struct Network {
    lane: usize,
    period: Nanos,
    /// Everything up to and including this time has happened.
    now: Nanos,
    /// The lane's settings at that time. The lane itself takes up a change only in its next frame.
    settings: Settings,
    server: Server,
    to_server: Link<Packet>,
    to_client: Link<Snapshot>,
    /// `None` if the schedule may have been edited since it was made.
    outages: Option<Outages>,
    /// The end of the latest outage.
    clear_from: Nanos,
    /// The server's count of missed inputs at the start of the client's last frame.
    missed_before: u64,
    /// Whether more has been on its way than there is memory for. No further snapshot is then sent.
    has_overflowed: bool,
    /// Only a lane with a world is looked at, so no other keeps its traffic.
    traffic: Option<Traffic>,
}

impl Network {
    /// The network of a new lane, if that lane is a client.
    pub fn of(lane: &Lane, scene: SceneSpec, seed: u64) -> Option<Self> {
        let joined_at = lane.record().network?.tick;
        let period = lane.settings().period();
        let plays_the_game = lane.world().is_some() && *scene.kind == platformer::KIND;
        let world = plays_the_game.then(|| World::new(scene, seed, time::seconds(period) as f32));
        Some(Self {
            lane: lane.index(),
            period,
            now: -1,
            settings: *lane.settings(),
            server: Server::new(joined_at, world),
            to_server: Link::new(seed, Direction::ToServer),
            to_client: Link::new(seed, Direction::ToClient),
            outages: None,
            clear_from: 0,
            missed_before: 0,
            has_overflowed: false,
            traffic: lane.world().map(|_| Traffic::default()),
        })
    }

    /// Why the lane must end after the frame that it has just finished, if it must.
    pub fn fault(&self, finished: &FrameRecord) -> Option<LaneFault> {
        let lead = finished.network.map_or(0, |network| network.lead);
        if self.has_overflowed {
            Some(LaneFault::TooManyPackets)
        } else if lead > Nanos::from(limits::TICKS_AHEAD) * self.period {
            Some(LaneFault::TooFarAhead)
        } else {
            None
        }
    }

    /// Runs the server up to the start of the lane's frame, lets the lane listen and steer, and
    /// takes its packet. Returns false if `stop` has interrupted that, and it must be called again.
    pub fn serve(
        &mut self,
        lane: &mut Lane,
        schedule: &Schedule,
        mut stop: impl FnMut(&FrameRecord) -> bool,
    ) -> bool {
        let Some((client, record)) = lane.listening_client() else { return true };
        let (frame, start) = (record.frame, record.start);
        if !self.run_until(start, client, schedule, || stop(record)) {
            return false;
        }
        let are_snapshots_coming = self.to_client.on_the_way().len() > 0;
        client.forget_old_inputs(self.server.tick(), are_snapshots_coming);
        let missed = self.server.missed() - self.missed_before;
        self.missed_before += missed;
        let Outgoing { packet, skipped } = lane.end_listening(missed as u32, self.missed_before);
        if let Some(skipped) = skipped {
            if let Some(traffic) = &mut self.traffic {
                traffic.note_jump(&skipped);
            }
            self.server.note_jump(skipped);
        }
        if let Some(packet) = packet {
            let trip = self.to_server.draw_trip(frame, start, &self.settings);
            self.to_server.send(frame, trip, packet);
        }
        true
    }

    /// A copy that has run on towards `time` while its client is busy with a frame, so that the
    /// screen can show a server that does not stall. It runs no more than `most_ticks`.
    pub fn run_ahead(
        &self,
        lane: &Lane,
        schedule: &Schedule,
        time: Nanos,
        most_ticks: u64,
    ) -> Self {
        let mut ahead = self.clone();
        if let Some(mut client) = lane.client().cloned() {
            let time = time.min(self.now + most_ticks as Nanos * self.period).max(self.now);
            ahead.run_until(time, &mut client, schedule, || false);
        }
        ahead
    }

    /// Call this whenever the schedule may have been edited.
    pub fn reread_schedule(&mut self) {
        self.outages = None;
    }

    pub fn now(&self) -> Nanos {
        self.now
    }

    /// Whether an outage is under way, or ended less than that long ago.
    pub fn was_out_within(&self, time: Nanos) -> bool {
        self.clear_from > 0 && self.clear_from > self.now - time
    }

    pub fn server(&self) -> &Server {
        &self.server
    }

    /// Where the player is on the server, between its last two ticks.
    pub fn servers_hero(&self) -> Option<Vec2> {
        let since_the_tick = self.now - self.server.tick() as Nanos * self.period;
        let world = self.server.world()?;
        let blend = if world.is_stopped() {
            1.0
        } else {
            since_the_tick.max(0) as f32 / self.period as f32
        };
        Some(world.lead()?.drawn(blend))
    }

    pub fn traffic(&self) -> Option<&Traffic> {
        self.traffic.as_ref()
    }

    pub fn packets_on_the_way(&self) -> impl Iterator<Item = Delivery> {
        let of = |(trip, packet): &(Trip, Packet)| Delivery {
            trip: *trip,
            arrived: None,
            packet: Some(packet.clone()),
        };
        self.to_server.on_the_way().map(of)
    }

    pub fn snapshots_on_the_way(&self) -> impl Iterator<Item = Delivery> {
        self.to_client.on_the_way().map(|&(trip, _)| Delivery { trip, arrived: None, packet: None })
    }

    /// A copy that keeps the same time and skips the physics.
    pub fn without_world(&self) -> Self {
        Self {
            server: self.server.without_world(),
            to_server: self.to_server.clone(),
            to_client: self.to_client.clone(),
            outages: self.outages.clone(),
            traffic: None,
            ..*self
        }
    }

    /// Roughly how many bytes a clone holds.
    pub fn bytes(&self) -> usize {
        let one_world = if self.server.world().is_some() { size_of::<World>() } else { 0 };
        size_of::<Self>()
            + self.server.bytes()
            + self.to_server.on_the_way().len() * size_of::<(Trip, Packet)>()
            + self.to_client.on_the_way().len() * (size_of::<(Trip, Snapshot)>() + one_world)
            + self.traffic.as_ref().map_or(0, Traffic::bytes)
    }

    /// Returns whether it got there before `stop` said so.
    fn run_until(
        &mut self,
        time: Nanos,
        client: &mut Client,
        schedule: &Schedule,
        mut stop: impl FnMut() -> bool,
    ) -> bool {
        for ticks_run in 1.. {
            let tick_time = (self.server.tick() + 1) as Nanos * self.period;
            if tick_time > time {
                break;
            }
            self.move_to(tick_time, client, schedule);
            self.run_tick(client);
            if ticks_run % TICKS_IN_A_SLICE == 0 && stop() {
                return false;
            }
        }
        self.move_to(time, client, schedule);
        true
    }

    /// Takes up the changes and the outages up to that time, and delivers what has arrived by then.
    fn move_to(&mut self, time: Nanos, client: &mut Client, schedule: &Schedule) {
        schedule.apply_changes(&mut self.settings, self.lane, self.now, time);
        let mut outages =
            self.outages.take().unwrap_or_else(|| Outages::after(self.now, &schedule.events));
        while let Some((start, end)) = outages.take_next(time) {
            self.deliver(start - 1, client);
            self.clear_from = self.clear_from.max(end);
        }
        self.outages = Some(outages);
        self.deliver(time, client);
        self.now = time;
    }

    /// Whatever was due before the latest outage has been delivered, so the rest waits for its end.
    fn deliver(&mut self, time: Nanos, client: &mut Client) {
        if time < self.clear_from {
            return;
        }
        while let Some((trip, packet)) = self.to_server.take_due(time) {
            let arrived = (!trip.is_lost).then_some(trip.due.max(self.clear_from));
            if let Some(traffic) = &mut self.traffic {
                traffic.add_packet(Delivery { trip, arrived, packet: Some(packet.clone()) });
            }
            match arrived {
                Some(arrived) => self.server.receive(packet, arrived),
                None => self.server.note_loss(packet),
            }
        }
        while let Some((trip, snapshot)) = self.to_client.take_due(time) {
            let arrived = trip.due.max(self.clear_from);
            if let Some(traffic) = &mut self.traffic {
                traffic.add_snapshot(Delivery { trip, arrived: Some(arrived), packet: None });
            }
            client.hear(snapshot, arrived, self.settings.interp);
        }
    }

    fn run_tick(&mut self, client: &Client) {
        let miss =
            self.server.run_tick(time::seconds(self.period) as f32, |tick| client.input(tick));
        let tick = self.server.tick();
        if let Some(traffic) = &mut self.traffic {
            traffic.add_tick(tick, miss, self.period);
        }
        let on_the_way = self.to_server.on_the_way().len() + self.to_client.on_the_way().len();
        self.has_overflowed |= on_the_way > limits::PACKETS_ON_THE_WAY as usize;
        if self.has_overflowed || !tick.is_multiple_of(self.settings.send_every.into()) {
            return;
        }
        let snapshot = self.server.take_snapshot();
        let trip = self.to_client.draw_trip(tick, self.now, &self.settings);
        if !trip.is_lost {
            self.to_client.send(tick, trip, snapshot);
        } else if let Some(traffic) = &mut self.traffic {
            traffic.add_snapshot(Delivery { trip, arrived: None, packet: None });
        }
    }
}
