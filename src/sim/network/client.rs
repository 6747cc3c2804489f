//! What a lane does because it has a server: it listens, steers its clock, corrects its world and
//! sends its inputs.

use std::ops::RangeInclusive;

use super::messages::{Packet, Snapshot};
use super::prediction::Prediction;
use super::record::NetworkFrame;
use super::steering::Remedy;
use crate::sim::Settings;
use crate::units::{Nanos, SECOND, time};
use crate::world::scenes::platformer;
use crate::world::{TickInput, World};
use crate::{FrameClock, TickId};

/// Each snapshot moves an estimate by one part in so many, as each packet does in TCP.
const SMOOTHING: Nanos = 8;

#[derive(Debug, Clone)]
pub struct Client {
    period: Nanos,
    /// How fast its clock runs, in parts per billion.
    drift_ppb: Nanos,
    /// What must be added to its clock to give the server's time when a packet sent now arrives.
    /// The manual's rule calls it `out`.
    send_offset: Nanos,
    /// What must be added to its clock to give the time of the snapshots that now arrive. The
    /// rule calls it `back`.
    snapshot_offset: Nanos,
    newest: Option<NewestSnapshot>,
    /// The count of missed inputs that it has already corrected its world for.
    missed_corrected: u64,
    ticks_to_replay: u64,
    starved_frames: u64,
    /// The highest tick that it has run or jumped over. It makes an input only for a higher one.
    highest_tick: u64,
    oldest_to_resend: u64,
    /// This is `None` in any scene but the game, and in a lane that skips the physics.
    prediction: Option<Prediction>,
}

#[derive(Debug, Clone, Copy, Default)]
struct NewestSnapshot {
    tick: u64,
    missed: u64,
}

/// What the network must hear of a client's frame.
pub struct Outgoing {
    pub packet: Option<Packet>,
    /// The ticks that it has just jumped over, and has never run.
    pub skipped: Option<RangeInclusive<u64>>,
}

impl Client {
    /// Joins in step with the server, and sets the clock to the position that this takes.
    pub fn join(settings: &Settings, clock: &mut FrameClock, world: Option<&mut World>) -> Self {
        let period = settings.period();
        let mean_delay = settings.delay + settings.jitter / 2;
        let position = mean_delay + Nanos::from(settings.margin) * period;
        let tick = (position / period) as u64;
        clock.set_tick(TickId::new(tick));
        clock.hold(time::duration(position % period));
        let game = world.filter(|world| *world.kind() == platformer::KIND);
        Self {
            period,
            drift_ppb: (settings.drift_ppm * 1e3).round() as Nanos,
            send_offset: mean_delay,
            snapshot_offset: -mean_delay,
            newest: None,
            missed_corrected: 0,
            ticks_to_replay: 0,
            starved_frames: 0,
            highest_tick: tick,
            oldest_to_resend: tick + 1,
            prediction: game.map(|world| Prediction::join(world, tick, period)),
        }
    }

    /// What its clock reads at that true time. The two parts keep the product within 64 bits.
    pub fn clock_at(&self, time: Nanos) -> Nanos {
        let in_whole_seconds = time / SECOND * self.drift_ppb;
        time + in_whole_seconds + (time % SECOND * self.drift_ppb).div_euclid(SECOND)
    }

    pub fn hear(&mut self, snapshot: Snapshot, arrived: Nanos, interp: Nanos) {
        let now = self.clock_at(arrived);
        self.snapshot_offset += (snapshot.tick as Nanos * self.period - now - self.snapshot_offset)
            .div_euclid(SMOOTHING);
        if let Some(echo) = snapshot.echo {
            self.send_offset += (echo - self.send_offset).div_euclid(SMOOTHING);
        }
        if self.newest.is_none_or(|newest| snapshot.tick > newest.tick) {
            self.newest = Some(NewestSnapshot { tick: snapshot.tick, missed: snapshot.missed });
        }
        if let Some(prediction) = &mut self.prediction {
            prediction.hear(snapshot, now + self.snapshot_offset - interp);
        }
    }

    /// Steers, starts any correction, and writes the packet of the frame that started at `start`.
    /// The clock must have been given that frame's delta, and none of its ticks may have run.
    pub fn plan_frame(
        &mut self,
        start: Nanos,
        settings: &Settings,
        clock: &mut FrameClock,
        mut world: Option<&mut World>,
    ) -> (NetworkFrame, Outgoing) {
        let now = self.clock_at(start);
        let tick_before = clock.tick().get();
        self.steer(now, settings, clock);
        let tick = clock.tick().get();
        let is_corrected = self.begin_correction(tick, world.as_deref_mut());

        let last_tick = tick + u64::from(clock.pending_ticks());
        let first_sent =
            (tick + 1).saturating_sub(settings.resend.into()).max(self.oldest_to_resend);
        let packet = (last_tick > tick).then_some(Packet {
            stamp: now,
            ticks: first_sent..=last_tick,
            first_new: tick + 1,
        });
        let skipped = (tick > self.highest_tick).then_some(self.highest_tick + 1..=tick);
        self.highest_tick = self.highest_tick.max(tick);

        let drawn_time = now + self.snapshot_offset - settings.interp;
        if let (Some(prediction), Some(world)) = (&self.prediction, world) {
            prediction.place_other_player(world, drawn_time);
        }
        let is_starved =
            self.newest.is_some_and(|newest| drawn_time > newest.tick as Nanos * self.period);
        self.starved_frames += u64::from(is_starved);
        let record = NetworkFrame {
            tick: last_tick,
            jumped: tick as i64 - tick_before as i64,
            is_corrected,
            is_starved,
            total_starved: self.starved_frames,
            ..self.record_of_position(start, settings, clock)
        };
        (record, Outgoing { packet, skipped })
    }

    /// The parts of a frame's record that say where the client stands.
    pub fn record_of_position(
        &self,
        start: Nanos,
        settings: &Settings,
        clock: &FrameClock,
    ) -> NetworkFrame {
        NetworkFrame {
            tick: clock.tick().get(),
            lead: self.position(clock) - start,
            needed_lead: settings.delay + settings.jitter + time::nanos(clock.render_dt()),
            speed_ppm: clock.speed_ppm(),
            ..NetworkFrame::default()
        }
    }

    pub fn has_ticks_to_replay(&self) -> bool {
        self.ticks_to_replay > 0
    }

    pub fn replay_tick(&mut self, world: Option<&mut World>) {
        self.ticks_to_replay -= 1;
        if let (Some(prediction), Some(world)) = (&mut self.prediction, world) {
            prediction.replay_tick(world);
        }
    }

    pub fn end_correction(&mut self, world: Option<&mut World>) {
        if let (Some(prediction), Some(world)) = (&mut self.prediction, world) {
            prediction.end_correction(world);
        }
    }

    /// Runs the tick of that number. `read_input` is not asked twice for one number, since the
    /// server may already have the first answer.
    pub fn run_tick(
        &mut self,
        tick: u64,
        world: Option<&mut World>,
        read_input: impl FnOnce() -> TickInput,
    ) {
        let fresh = (tick > self.highest_tick).then(read_input);
        self.highest_tick = self.highest_tick.max(tick);
        match (&mut self.prediction, world) {
            (Some(prediction), Some(world)) => prediction.run_tick(world, tick, fresh),
            (None, Some(world)) => {
                let input = fresh.unwrap_or(world.held_input());
                world.tick(time::seconds(self.period) as f32, input);
            }
            (_, None) => {}
        }
    }

    /// What the player did in that tick of the game.
    pub fn input(&self, tick: u64) -> Option<TickInput> {
        self.prediction.as_ref()?.input(tick)
    }

    /// Forgets the inputs that neither the server nor a replay can ask for again.
    pub fn forget_old_inputs(&mut self, servers_tick: u64, are_snapshots_coming: bool) {
        let NewestSnapshot { tick: newest_tick, missed } = self.newest.unwrap_or_default();
        let may_replay = are_snapshots_coming || missed > self.missed_corrected;
        if let Some(prediction) = &mut self.prediction {
            prediction.forget_inputs_up_to(if may_replay { newest_tick } else { servers_tick });
        }
    }

    pub fn without_world(&self) -> Self {
        Self { prediction: None, ..*self }
    }

    /// Roughly how many bytes a clone holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.prediction.as_ref().map_or(0, Prediction::bytes)
    }

    fn position(&self, clock: &FrameClock) -> Nanos {
        clock.tick().get() as Nanos * self.period + time::nanos(clock.held())
    }

    fn steer(&mut self, now: Nanos, settings: &Settings, clock: &mut FrameClock) {
        let wanted = now + self.send_offset + Nanos::from(settings.margin) * self.period;
        clock.forget_part_of_a_nanosecond();
        match settings.sync.remedy(wanted - self.position(clock), self.period) {
            Remedy::Speed(ppm) => clock.set_speed_ppm(ppm),
            Remedy::Jump(ticks) => {
                let tick = clock.tick().get().saturating_add_signed(ticks);
                clock.set_tick(TickId::new(tick));
                clock.set_speed_ppm(0);
                self.oldest_to_resend = tick + 1;
            }
        }
    }

    /// Returns whether the newest snapshot calls for a correction.
    fn begin_correction(&mut self, own_tick: u64, world: Option<&mut World>) -> bool {
        let Some(NewestSnapshot { tick, missed }) = self.newest else { return false };
        if missed <= self.missed_corrected {
            return false;
        }
        self.missed_corrected = missed;
        self.ticks_to_replay = own_tick.saturating_sub(tick);
        if let (Some(prediction), Some(world)) = (&mut self.prediction, world) {
            prediction.begin_correction(world, own_tick);
        }
        true
    }
}
