//! How a lane meets the changes, events and play that have fallen due by the start of a frame.

use super::agenda::Agenda;
use super::arrivals::Bursts;
use super::policies::Carry;
use super::{Change, Disturbance, Key, Lane, Ledger, Script};
use crate::units::Nanos;
use crate::units::time;

impl Lane {
    /// Returns whether they changed anything.
    pub(super) fn meet_changes(
        &mut self,
        script: &Script,
        start: Nanos,
        books: &mut Ledger,
    ) -> bool {
        let mut changed = false;
        for change in script.changes_in(self.record.start, start) {
            if change.reaches(self.index) {
                changed |= self.apply(change, books);
            }
        }
        changed
    }

    fn apply(&mut self, change: &Change, books: &mut Ledger) -> bool {
        let old = self.settings;
        let held_before = self.policy.held();
        self.settings.set_all(&change.settings);
        let new = self.settings;
        let spec = new.policy.spec();
        if new.policy != old.policy || new.get(Key::TickHz) != old.get(Key::TickHz) {
            let goes_on = new.policy == old.policy && self.policy.set_rate(&new);
            if !goes_on {
                let mut carry = Carry::of(&*self.policy);
                if spec.has_alpha && !old.policy.spec().has_alpha {
                    carry.fraction = 1.0;
                }
                self.policy = (spec.build)(&new, Some(carry));
            }
            self.dropped_remainder = 0;
        }
        let discards = change.discard_pending && spec.discards;
        if discards {
            self.policy.discard_pending();
        }
        books.adjusted += held_before - self.policy.held();
        self.budget.set_allowance(time::duration(new.allowance));
        new != old || discards
    }

    /// Returns how far the clock jumps.
    pub(super) fn meet_events(&mut self, script: &Script, start: Nanos) -> Nanos {
        let after = self.record.start;
        let agenda = self.agenda.get_or_insert_with(|| Agenda::new(&script.events, after));
        let mut clock_jump: Nanos = 0;
        for &index in agenda.take_due(&script.events, start) {
            let event = &script.events[index];
            match event.what {
                Disturbance::Hitch { length } => {
                    self.hitch_due = self.hitch_due.saturating_add(length);
                }
                Disturbance::Work { jobs, cost } => {
                    self.queue.add(event.when.bursts(after, start, jobs), cost);
                }
                Disturbance::Press => self.presses.add(event.when.bursts(after, start, 1)),
                Disturbance::ClockJump { by } => {
                    let times = event.when.count(after, start);
                    clock_jump = clock_jump.saturating_add(by.saturating_mul(times as Nanos));
                }
            }
        }
        let next_change = script.changes_in(start, Nanos::MAX).first().map(|change| change.at);
        self.quiet_until =
            next_change.into_iter().chain(agenda.next_time()).min().unwrap_or(Nanos::MAX);
        clock_jump
    }

    #[inline]
    pub(super) fn meet_play(&mut self, script: &Script, start: Nanos) {
        let Some(autopilot) = self.scene.autopilot else { return };
        self.aim = script.play.aim(start, autopilot, self.scene.size.x);
        for at in script.play.presses_in(self.record.start, start, autopilot) {
            self.presses.add(Bursts::one(at));
        }
    }
}
