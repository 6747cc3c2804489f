//! A person's hand on the game. What it does belongs to the run, and is no edit of the document.

use std::sync::Arc;

use super::Run;
use crate::sim::{Move, Play};
use crate::units::Nanos;
use crate::units::time::MILLISECOND;

impl Run {
    /// A run that is over takes none: it would start again, and the first move would erase the play.
    pub fn takes_play(&self) -> bool {
        self.scenario.scene.kind.autopilot.is_some() && !self.is_over()
    }

    /// Whether the player has the pointer, so that moving it steers.
    pub fn is_steered(&self) -> bool {
        self.is_steered
    }

    /// Where the pointer is now, in metres, in a scene that has one. The lanes hear of it later.
    pub fn aim(&self) -> Option<f32> {
        self.aim_at(if self.is_steered { self.move_time() } else { self.playhead })
    }

    pub fn aim_at(&self, time: Nanos) -> Option<f32> {
        let scene = self.scenario.scene.kind;
        Some(self.scenario.schedule.play.aim(time, scene.autopilot?, scene.size.x))
    }

    /// Whether the game's key has been pressed within so long before the playhead.
    pub fn was_pressed_within(&self, span: Nanos) -> bool {
        let play = &self.scenario.schedule.play;
        let autopilot = self.scenario.scene.kind.autopilot;
        autopilot.is_some_and(|own| {
            play.presses_in(self.playhead - span, self.playhead, own).next().is_some()
        })
    }

    /// Whether the run would take note of that move, if it were made now.
    pub fn is_changed_by(&self, made: Move) -> bool {
        self.scenario.schedule.play.is_changed_by(self.move_time(), made)
    }

    /// Takes over from the autopilot or from a recording, whose later moves are forgotten. A run
    /// that was paused goes on.
    pub fn steer(&mut self, made: Move) {
        if !self.takes_play() {
            return;
        }
        if !self.machine.can_look_ahead() && !self.is_at_present() {
            self.seek(self.horizon);
        }
        self.resume();
        let at = self.move_time();
        self.forget_play_after(at);
        if self.is_changed_by(made) {
            Arc::make_mut(&mut self.scenario.schedule.play).add(at, made);
            self.play_changed_at(at);
        }
        self.is_steered = true;
    }

    /// Has a modelled run played as another was.
    pub fn take_over_play(&mut self, play: Arc<Play>, is_steered: bool) {
        self.scenario.schedule.play = play;
        self.is_steered = is_steered;
        self.run_again_from(0);
    }

    /// A loop has come round. Whoever is playing goes on, from a clean sheet.
    pub(super) fn steer_anew(&mut self, from: Nanos) {
        let Some(start) = self.scenario.schedule.play.start() else { return };
        let last_aim = self.scenario.schedule.play.aims.last().map(|&(_, aim)| aim);
        let at = (from / MILLISECOND + 1) * MILLISECOND;
        let mut play = Play::default();
        if let Some(aim) = last_aim {
            play.add(at, Move::Aim(aim));
        }
        self.scenario.schedule.play = Arc::new(play);
        self.play_changed_at(start.min(at));
    }

    fn forget_play_after(&mut self, time: Nanos) {
        if self.scenario.schedule.play.has_moves_after(time) {
            Arc::make_mut(&mut self.scenario.schedule.play).forget_after(time);
            self.play_changed_at(time);
        }
    }

    fn play_changed_at(&mut self, time: Nanos) {
        if self.machine.can_look_ahead() {
            // Whatever lay ahead would have to be worked out again after every move.
            self.horizon = self.playhead;
            self.run_again_from(time);
        }
    }

    /// The first whole millisecond that no lane has met.
    fn move_time(&self) -> Nanos {
        (self.edit_time() + MILLISECOND - 1) / MILLISECOND * MILLISECOND
    }
}
