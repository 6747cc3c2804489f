//! Has the lanes run the rows of a followed file as they come, wherever the playhead is.

use super::state::Readiness;
use super::{Run, Runner, Track, Transport};
use crate::units::Nanos;

impl Run {
    /// Whether every lane has run all the rows that it has been given.
    pub fn has_run_every_row(&self) -> bool {
        let is_waiting = |head: &Runner| {
            let lane = head.lane();
            if lane.is_between_frames() {
                head.next_start(&self.scenario).is_none()
            } else {
                !lane.is_working() && head.frame_end().is_none()
            }
        };
        self.tracks.iter().map(Track::head).all(is_waiting)
    }

    /// The number, in the followed stream, of the first row that a lane may still run.
    pub fn first_row_needed(&self) -> Option<u64> {
        let first = self.machine.capture()?.frames().forgotten();
        let running = self.tracks.iter().filter(|track| track.head().fault().is_none());
        // A checkpoint between frames still looks at the row of its last.
        Some(first + running.map(Track::frames_left_behind).min()?.saturating_sub(1))
    }

    pub(super) fn tail(&mut self, out_of_time: &impl Fn() -> bool) {
        let is_tailing = self.transport == Transport::Tailing;
        // The one that is furthest behind goes first, so that none is starved.
        let mut lanes: Vec<usize> = (0..self.tracks.len()).collect();
        lanes.sort_by_key(|&lane| self.tracks[lane].trace().frames());
        for lane in lanes {
            let track = &mut self.tracks[lane];
            track.run_to_newest(&self.scenario, is_tailing, out_of_time, &mut self.journal);
        }
        let running = self.tracks.iter().map(Track::head).filter(|head| head.fault().is_none());
        self.horizon = self.end().or(running.map(reach).min()).unwrap_or(0).max(self.horizon);
        if !is_tailing {
            return;
        }
        self.playhead = self.horizon;
        self.readiness = Readiness::AtHorizon;
        if self.end().is_some() {
            self.seek(self.horizon);
        }
    }
}

/// The newest row's frame has done its work, and has no end until the next row comes.
fn reach(head: &Runner) -> Nanos {
    let lane = head.lane();
    if lane.is_between_frames() { head.reached() } else { lane.record().start + 1 }
}
