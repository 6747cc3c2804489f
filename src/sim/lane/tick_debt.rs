//! How far a game's own ticks are behind the clock, and how much of that is lost.
//!
//! No engine logs what it gives up. But time by which its ticks fell behind, beyond the one tick
//! that it may hold, and which it does not make up later, is lost.

use std::cmp::Ordering;

use crate::sim::{LoggedTicks, RateFrom, limits};
use crate::units::{MILLISECOND, Nanos, time};

/// A shorter frame is within the usual caps and clamps, so its ticks cover all of its time.
pub const USUALLY_COVERED: Nanos = 50 * MILLISECOND;
/// A loop may tick ahead of the clock by up to so many ticks. A larger lead is a game that ran
/// fast, and that does not excuse a later loss.
const LARGEST_LEAD: Nanos = 2;

#[derive(Debug, Clone, Default)]
pub struct TickDebt {
    /// The time that the game was meant to cover, less the ticks that it ran or dropped. The
    /// stretch that is under way counts in real time.
    behind: Nanos,
    stretch: ScaledStretch,
    /// The ticks whose period was inferred, and what it was last taken to be.
    inferred_ticks: Nanos,
    period: Nanos,
    /// How many ticks the game has run or dropped.
    all_ticks: Nanos,
    /// The part of a tick that the log's alpha says is held.
    held_part: Option<Nanos>,
    lost: Nanos,
}

/// An unbroken pause, slow motion or fast forward.
#[derive(Debug, Clone, Default)]
struct ScaledStretch {
    /// How its scale compares with 0 and with 1. A scale may glide within a stretch.
    kind: [Option<Ordering>; 2],
    /// How much less time the scale gave the game than really passed.
    scaled_away: Nanos,
    /// Most engines run fewer ticks in slow motion, but Godot runs as many, and shortens them.
    /// This rises while the ticks follow real time as Godot's do, and falls otherwise.
    evidence_of_shortening: Nanos,
}

impl TickDebt {
    /// Takes a frame, and returns the time that it lost. That is negative if a followed log makes
    /// up time that had been counted as lost.
    pub fn take(&mut self, delta: Nanos, row: &LoggedTicks) -> Nanos {
        self.count(delta, row);
        let for_good = self.owed().saturating_sub(row.made_up_later);
        let lost_before = self.lost;
        // A period is rounded to the nanosecond, so each tick may count half of one too little.
        let may_be_held = row.period + self.all_ticks / 2;
        if row.rate_from == RateFrom::Unknown || for_good <= may_be_held {
            self.lost = 0;
        } else if for_good < self.lost || for_good - self.lost > row.period {
            self.lost = for_good;
        }
        self.lost - lost_before
    }

    /// How far the game's ticks are behind the clock after each frame.
    pub fn owed_after_each(rows: impl Iterator<Item = (Nanos, LoggedTicks)>) -> Vec<Nanos> {
        let mut debt = Self::default();
        let owed_after = |(delta, row)| {
            debt.count(delta, &row);
            debt.owed()
        };
        rows.map(owed_after).collect()
    }

    /// Turns what the game owed after each frame into how much of that it goes on to make up.
    pub fn made_up_later(owed: Vec<Nanos>) -> Vec<Nanos> {
        let mut amounts = owed;
        let mut least = Nanos::MAX;
        for amount in amounts.iter_mut().rev() {
            least = least.min(*amount);
            *amount = amount.saturating_sub(least);
        }
        amounts
    }

    /// The whole ticks that the game still has to run, and the part of one that it holds.
    pub fn held(&self, row: &LoggedTicks) -> (u64, Nanos) {
        let owed = self.owed().saturating_sub(self.lost).max(0);
        let backlog = if row.rate_from == RateFrom::Unknown { 0 } else { owed / row.period };
        (backlog as u64, self.held_part.unwrap_or(owed % row.period))
    }

    /// Whether the game's time scale changes the length of its ticks, and not their number.
    pub fn shortens_ticks(&self) -> bool {
        self.stretch.evidence_of_shortening > self.period
    }

    fn excused(&self) -> Nanos {
        if self.shortens_ticks() { 0 } else { self.stretch.scaled_away }
    }

    fn owed(&self) -> Nanos {
        self.behind.saturating_sub(self.excused()).saturating_sub(self.held_part.unwrap_or(0))
    }

    fn count_scale(&mut self, delta: Nanos, covered: Nanos, scale: f64) {
        let kind = [0.0, 1.0].map(|mark| scale.partial_cmp(&mark));
        if kind != self.stretch.kind {
            self.behind = self.behind.saturating_sub(self.excused());
            self.stretch = ScaledStretch { kind, ..ScaledStretch::default() };
        }
        let scaled = time::scaled(delta, scale);
        self.stretch.scaled_away = self.stretch.scaled_away.saturating_add(delta - scaled);
        if delta <= USUALLY_COVERED {
            let nearer_to_real = covered.min(limits::SPAN) - delta.midpoint(scaled);
            let evidence = &mut self.stretch.evidence_of_shortening;
            *evidence = evidence.saturating_add((delta - scaled).signum() * nearer_to_real);
        }
    }

    fn count(&mut self, written: Nanos, row: &LoggedTicks) {
        let delta = row.rounded_frames.map_or(written, |all| all.unrounded(written, row.period));
        let is_the_first = self.period == 0;
        let ticks = (row.ticks + row.dropped.unwrap_or(0)) as Nanos;
        self.all_ticks = self.all_ticks.saturating_add(ticks);
        let mut covered = ticks.saturating_mul(row.period);
        self.count_scale(delta, covered, row.time_scale);
        if row.rate_from != RateFrom::Stated {
            // A better guess at a followed log's rate holds for its earlier ticks too.
            covered = covered
                .saturating_add(self.inferred_ticks.saturating_mul(row.period - self.period));
            self.inferred_ticks = self.inferred_ticks.saturating_add(ticks);
        }
        self.behind = self.behind.saturating_add(delta).saturating_sub(covered);
        self.period = row.period;
        self.held_part = row.alpha.map(|alpha| (alpha * row.period as f64).round() as Nanos);
        // A log that starts in the middle of a game starts with a part of a tick in hand.
        if is_the_first && self.held_part.is_some() {
            self.behind += self.owed().saturating_neg().clamp(0, row.period);
        }
        let is_lead_sure = row.rate_from != RateFrom::Unknown && self.stretch.scaled_away == 0;
        if is_lead_sure && self.owed() < -(LARGEST_LEAD * row.period + row.time_in_ticks) {
            self.behind = self.held_part.unwrap_or(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What each frame loses, in ms, given its length in ms and its ticks of 10 ms.
    fn losses(frames: &[(Nanos, u64)], has_hindsight: bool) -> Vec<Nanos> {
        let row = |&(length, ticks): &(Nanos, u64)| {
            (length * MILLISECOND, LoggedTicks { ticks, ..LoggedTicks::none(10 * MILLISECOND) })
        };
        let later = TickDebt::made_up_later(TickDebt::owed_after_each(frames.iter().map(row)));
        let mut debt = TickDebt::default();
        let take = |((delta, row), later): ((Nanos, LoggedTicks), Nanos)| {
            let made_up_later = if has_hindsight { later } else { 0 };
            debt.take(delta, &LoggedTicks { made_up_later, ..row }) / MILLISECOND
        };
        frames.iter().map(row).zip(later).map(take).collect()
    }

    #[test]
    fn only_what_is_never_made_up_is_lost_and_in_the_frame_that_fell_behind() {
        // The stall leaves 70 ms, of which the next two frames make up 40.
        let frames = [(10, 1), (100, 3), (10, 3), (10, 3), (10, 1)];
        assert_eq!(losses(&frames, true), [0, 30, 0, 0, 0]);
        assert_eq!(losses(&frames, false), [0, 70, -20, -20, 0]);
    }

    #[test]
    fn an_earlier_lead_excuses_no_loss() {
        assert_eq!(losses(&[(10, 60), (10, 1), (100, 3)], true), [0, 0, 70]);
    }

    #[test]
    fn a_rounded_period_does_not_turn_a_held_tick_into_a_lost_one() {
        // A second has 120 such ticks and 40 ns. The game runs all but one of ten seconds' ticks.
        let row = LoggedTicks { ticks: 1_199, ..LoggedTicks::none(8_333_333) };
        assert_eq!(TickDebt::default().take(10_000 * MILLISECOND, &row), 0);
    }

    #[test]
    fn one_tick_may_be_held() {
        assert_eq!(losses(&[(20, 1), (10, 1)], true), [0, 0]);
        assert_eq!(losses(&[(21, 1), (10, 1)], true), [11, 0]);
    }
}
