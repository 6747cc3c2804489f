//! What a player did with the pointer, and when. Every lane gets the same.

use crate::units::{MILLISECOND, Nanos};
use crate::world::Autopilot;

/// The right edge of the scene. An aim is counted in such parts of its width.
pub const FULL_WIDTH: u16 = 1_000;
/// Aims are at least this far apart, so that a quarter of an hour of them fits a scenario file.
const LEAST_GAP: Nanos = 10 * MILLISECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Aim(u16),
    Press,
}

/// Both lists are sorted by time, and times are whole milliseconds.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Play {
    pub aims: Vec<(Nanos, u16)>,
    pub presses: Vec<Nanos>,
}

impl Play {
    pub fn is_empty(&self) -> bool {
        self.aims.is_empty() && self.presses.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.aims[..]) + size_of_val(&self.presses[..])
    }

    /// When the player took over from the autopilot.
    pub fn start(&self) -> Option<Nanos> {
        let first_aim = self.aims.first().map(|&(at, _)| at);
        first_aim.into_iter().chain(self.presses.first().copied()).min()
    }

    /// Whether a move at that time is worth keeping.
    pub fn is_changed_by(&self, at: Nanos, made: Move) -> bool {
        match (made, self.aims.last()) {
            (Move::Aim(aim), Some(&(last_at, last))) => {
                aim != last && (at == last_at || at >= last_at + LEAST_GAP)
            }
            (Move::Aim(_), None) => true,
            (Move::Press, _) => self.presses.last() != Some(&at),
        }
    }

    /// Makes a move, and forgets any that were to come after it.
    pub fn take_over(&mut self, at: Nanos, made: Move) {
        self.aims.truncate(self.aims.partition_point(|&(time, _)| time <= at));
        self.presses.truncate(self.presses.partition_point(|&time| time <= at));
        if !self.is_changed_by(at, made) {
            return;
        }
        match made {
            Move::Aim(aim) => {
                self.aims.pop_if(|&mut (last_at, _)| last_at == at);
                self.aims.push((at, aim));
            }
            Move::Press => self.presses.push(at),
        }
    }

    /// Forgets every move. The pointer stays where it is, from that time on.
    pub fn start_again_at(&mut self, at: Nanos) {
        let aims = self.aims.last().map(|&(_, aim)| (at, aim)).into_iter().collect();
        *self = Self { aims, presses: Vec::new() };
    }

    pub fn has_moves_after(&self, time: Nanos) -> bool {
        self.aims.last().is_some_and(|&(at, _)| at > time)
            || self.presses.last().is_some_and(|&at| at > time)
    }

    /// Where the pointer is, in metres. The autopilot steers until the player first does, so the
    /// game can be played with its one key alone.
    pub fn aim(&self, time: Nanos, autopilot: &Autopilot, width: f32) -> f32 {
        match self.aims.partition_point(|&(at, _)| at <= time).checked_sub(1) {
            Some(latest) => width * f32::from(self.aims[latest].1) / f32::from(FULL_WIDTH),
            None => autopilot.aim(time),
        }
    }

    /// The times of the presses in `after + 1 ..= up_to`: the autopilot's until the player takes over.
    pub fn presses_in(
        &self,
        after: Nanos,
        up_to: Nanos,
        autopilot: &Autopilot,
    ) -> impl Iterator<Item = Nanos> {
        let robots_last = self.start().map_or(Nanos::MAX, |start| start - 1);
        let by_robot = |time: Nanos| autopilot.presses_by(time.min(robots_last));
        let by_player = |time: Nanos| self.presses.partition_point(|&at| at <= time);
        let robots = (by_robot(after)..by_robot(up_to)).map(|number| autopilot.press_time(number));
        robots.chain(self.presses[by_player(after)..by_player(up_to)].iter().copied())
    }
}
