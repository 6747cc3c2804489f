//! What one lane's picture of packets is drawn from, and where each of its rows is.

use egui::{Pos2, Rangef, Rect, pos2};

use crate::run::Track;
use crate::screen::ui::TimeAxis;
use crate::sim::{Delivery, FrameRecord, MissReason, Network, Traffic};
use crate::units::Nanos;

/// A row of words, such as the ticks' numbers.
pub const LINE: f32 = 16.0;
/// More messages than this on their way, as in a long outage, would be drawn over one another.
const MOST_ON_THE_WAY: usize = 256;

pub struct LaneView<'a> {
    pub axis: TimeAxis,
    /// The time at the right end of all that is drawn.
    pub now: Nanos,
    pub period: Nanos,
    pub frames: Vec<&'a FrameRecord>,
    pub packets: Vec<Delivery>,
    pub snapshots: Vec<Delivery>,
    /// The server's ticks, each with the reason why its input was missed.
    pub ticks: Vec<(u64, Option<MissReason>)>,
    pub frames_row: Rangef,
    /// Messages pass from the top of this to its bottom, and back.
    pub link: Rangef,
    pub server_row: Rangef,
}

impl<'a> LaneView<'a> {
    /// The numbers of the client's ticks go above its frames. The server's numbers and the reasons
    /// for its misses go below its ticks.
    pub fn new(
        track: &'a Track,
        network: &Network,
        traffic: &Traffic,
        axis: TimeAxis,
        down: Rangef,
    ) -> Self {
        let (now, from) = (network.now(), axis.span().start);
        let period = track.runner().lane().record().period;
        let known = track.trace().records_in(from..now + 1).chain(track.beyond_trace());
        let bar = (0.11 * down.span()).clamp(12.0, 26.0).round();
        let frames_row = Rangef::new(down.min + LINE, down.min + LINE + bar);
        let server_row = Rangef::new(down.max - 2.0 * LINE - bar, down.max - 2.0 * LINE);
        Self {
            axis,
            now,
            period,
            frames: known.filter(|frame| frame.start <= now).collect(),
            packets: in_view(traffic.packets(), network.packets_on_the_way(), from),
            snapshots: in_view(traffic.snapshots(), network.snapshots_on_the_way(), from),
            ticks: traffic.ticks().filter(|&(tick, _)| tick as Nanos * period >= from).collect(),
            frames_row,
            link: Rangef::new(frames_row.max + 1.0, server_row.min - 1.0),
            server_row,
        }
    }

    pub fn time_of(&self, tick: u64) -> Nanos {
        tick as Nanos * self.period
    }

    /// Unlike the axis, this goes on beyond the picture's edges, so that a line keeps its slope there.
    pub fn point(&self, time: Nanos, y: f32) -> Pos2 {
        let pixels = (time - self.axis.span().start) as f64 / self.axis.resolution as f64;
        pos2(self.axis.across.min + pixels as f32 * self.axis.pixel, y)
    }

    /// The distance from one of the server's ticks to the next.
    pub fn pitch(&self) -> f32 {
        self.period as f32 / self.axis.resolution as f32 * self.axis.pixel
    }

    /// Every so many ticks have their number written, as far as there is room.
    pub fn numbered_every(&self) -> u64 {
        let digits = self.ticks.last().map_or(1, |&(tick, _)| tick.max(1).ilog10() + 1);
        let width = 7.5 * digits as f32 + 26.0;
        let fits = |&step: &u64| step as f32 * self.pitch() >= width;
        [1, 2, 5, 10, 20].into_iter().find(fits).unwrap_or(50)
    }

    /// It has a little room for the dot at a line's end.
    pub fn link_area(&self) -> Rect {
        let across = Rangef::new(self.axis.across.min, self.axis.across.max + 4.0);
        Rect::from_x_y_ranges(across, self.link.expand(4.0))
    }
}

/// The messages that have ended their way since `from`, and an even choice of those still on it.
fn in_view(
    ended: impl Iterator<Item = Delivery>,
    on_the_way: impl Iterator<Item = Delivery>,
    from: Nanos,
) -> Vec<Delivery> {
    let mut messages: Vec<Delivery> =
        ended.filter(|own| own.arrived.unwrap_or(own.trip.due) >= from).collect();
    // Those that were due before the picture starts all wait on one line, so one stands for them.
    let (mut waiting, recent): (Vec<Delivery>, Vec<Delivery>) =
        on_the_way.partition(|own| own.trip.due < from);
    let every = recent.len().div_ceil(MOST_ON_THE_WAY).max(1);
    waiting.retain(|own| !own.trip.is_lost);
    messages.extend(waiting.pop().into_iter().chain(recent.into_iter().step_by(every)));
    messages
}
